"""`guesstree review`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from guesstree.advice.advisor import Advisor
from guesstree.advice.grades import Grade, Review, Turn
from guesstree.advice.options import Options
from guesstree.advice.review import clues_from_answer
from guesstree.advice.review import review as graded
from guesstree.advice.share import clues_from_share, is_hard_mode
from guesstree.cli.drawing import HighContrast, cells, split_table, tiles
from guesstree.cli.options import EVERY_OPTION, Json, advisor_for, takes
from guesstree.cli.output import columns, note, show_json, styled, widening_notice, wrapped
from guesstree.cli.reading import read_text
from guesstree.errors import BadInput, counted
from guesstree.files import MEGABYTE
from guesstree.rules.clues import Clues
from guesstree.rules.patterns import TILES
from guesstree.rules.words import capitals, is_word, split_words

Played = Annotated[
    list[str],
    Argument(
        metavar="GUESS...",
        help="The guesses in order; without --answer or --share, each with its colours.",
        show_default=False,
    ),
]
Answer = Annotated[str | None, Option("--answer", metavar="WORD", help="The puzzle's answer.")]
Share = Annotated[
    str | None,
    Option("--share", metavar="FILE", help="A share text with the colours; - is standard input."),
]
Exact = Annotated[
    bool, Option("--exact", help="Add each guess's cost against perfect play. May take minutes.")
]

_GRADE_COLOURS = {Grade.BEST: "green", Grade.RANKED: None, Grade.WASTED: "red"}


@takes(*EVERY_OPTION)
def review(
    options: Options,
    played: Played,
    answer: Answer = None,
    share: Share = None,
    exact: Exact = False,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Grade each guess of a game, with luck apart from skill.

    Example: guesstree review crane moist abide --answer abide
    """
    text = None if share is None else read_text(share, "share text", MEGABYTE)
    if text and is_hard_mode(text) and options.mode is None and options.tree is None:
        note("the share text has a star, so the game is graded in hard mode.")
        options = replace(options, mode="hard")
    advisor = advisor_for(options, played)
    clues = _clues(advisor, split_words(played), answer, text)
    result = graded(advisor, clues, exact, answer=answer, warn=note)
    for message in result.notes:
        note(message)
    if as_json:
        show_json(result.as_json())
    else:
        print(describe_review(result, high_contrast))


def describe_review(review: Review, high_contrast: bool) -> str:
    turns = ["\n".join(_describe_turn(review, turn, high_contrast)) for turn in review.turns]
    return "\n\n".join([*turns, wrapped(review.summary)])


def _describe_turn(review: Review, turn: Turn, high_contrast: bool) -> list[str]:
    grade = styled(
        turn.grade_text, bold=True, fg=None if high_contrast else _GRADE_COLOURS[turn.grade]
    )
    row = tiles(turn.clue, review.dotless, high_contrast)
    heading = row + ("   " if cells(row) + 3 + cells(grade) <= columns() else "\n") + grade
    if turn.best is None:
        return [heading]
    facts = f"{counted(turn.remaining_before, 'word')} before"
    facts += "." if turn.clue.wins else f", {turn.remaining_after:,} after."
    if turn.best != turn.clue.guess:
        facts += f" The solver plays {capitals(turn.best, review.dotless)}."
    lines = [heading, wrapped(facts), wrapped(turn.luck_text)]
    if turn.widened_to:
        lines.append(widening_notice(turn.widened_to))
    if review.exact and turn.cost is None:
        lines.append("Cost: after it, no play is sure to finish in time.")
    elif review.exact:
        lines.append(f"Cost: {turn.cost:.3f} guesses against perfect play.")
    if turn.splits and turn.grade != Grade.WASTED:
        lines += [f"{turn.why_text(review.dotless)}:", split_table(turn.splits, review.dotless)]
    return lines


def _clues(advisor: Advisor, parts: list[str], answer: str | None, share: str | None) -> Clues:
    """The game, from whichever of its three forms was given."""
    if share is not None:
        return clues_from_share(advisor, parts, share, answer)
    if not all(is_word(part) and not set(part.lower()) <= TILES.keys() for part in parts):
        return advisor.clues(parts)
    if answer is None:
        raise BadInput(
            "the guesses have no colours. Add --answer WORD or --share FILE, or write each as "
            "slate:bygbb."
        )
    return clues_from_answer(advisor, parts, answer)
