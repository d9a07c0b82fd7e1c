"""`guesstree review`."""

from typing import Annotated

from typer import Argument, Option

from guesstree.cli.drawing import HighContrast, cells, tiles
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_with_notes, takes
from guesstree.cli.output import columns, note, show_json, styled, widening_notice, wrapped
from guesstree.cli.reading import read_text
from guesstree.files import MEGABYTE
from guesstree.play.grades import Grade, Review, Turn
from guesstree.play.options import Options
from guesstree.play.played import Played
from guesstree.play.review import review as review_game
from guesstree.rules.alphabet import Alphabet

GuessArguments = Annotated[
    list[str] | None,
    Argument(
        metavar="[GUESS]...",
        help="The guesses in order; without --answer or --share, each with its colours. "
        "A share text that spells them out needs none.",
        show_default=False,
    ),
]
Answer = Annotated[
    str | None,
    Option("--answer", metavar="WORD", help="The puzzle's answer; for several boards, A,B,C,D."),
]
Share = Annotated[
    str | None,
    Option("--share", metavar="FILE", help="A share text with the colours; - is standard input."),
]
ExactFlag = Annotated[
    bool, Option("--exact", help="Search in full where a cost is an estimate. May take minutes.")
]

_GRADE_COLOURS = {Grade.BEST: "green", Grade.RANKED: None, Grade.WASTED: "red"}


@takes(*EVERY_OPTION, "adversary")
def review(
    options: Options,
    typed: GuessArguments = None,
    answer: Answer = None,
    share: Share = None,
    exact: ExactFlag = False,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Show what each guess of a game cost, and what luck saved or added, in guesses.

    Example: guesstree review crane moist abide --answer abide
    """
    text = None if share is None else read_text(share, "share text", MEGABYTE)
    played = Played(typed or [], answer, text)
    advisor = advisor_with_notes(played.options(options, note), played.guesses)
    clues = played.clues(advisor)

    def show(turn: Turn) -> None:
        if not as_json:
            print(describe_turn(turn, advisor.game.alphabet, high_contrast), end="\n\n", flush=True)

    result = review_game(advisor, clues, exact, answer=answer, note=note, graded=show)
    if as_json:
        show_json(result)
    else:
        print(describe_outcome(result))


def describe_turn(turn: Turn, alphabet: Alphabet, high_contrast: bool) -> str:
    """Return the guess with its grade, then its cost and its luck, and last the lesser facts."""
    colour = None if high_contrast or turn.best is None else _GRADE_COLOURS[turn.grade]
    grade, row = styled(turn.grade_text, bold=True, fg=colour), tiles(turn.clue, high_contrast)
    is_short = "\n" not in row and cells(row) + 3 + cells(grade) <= columns()
    lines = [f"{row}   {grade}" if is_short else f"{row}\n{grade}"]
    if turn.best is None:
        return lines[0]
    if comparison := " ".join(filter(None, [turn.cost_text, turn.reason])):
        lines.append(wrapped(comparison))
    if turn.had_chance:
        lines.append(wrapped(turn.luck_text))
    if turn.widened_to:
        lines.append(widening_notice(turn.widened_to))
    return "\n".join([*lines, styled(wrapped(turn.facts_text or ""), dim=True)])


def describe_outcome(review: Review) -> str:
    lines = [styled(wrapped(review.sum_text), bold=True)] if review.sum_text else []
    lines.append(wrapped(review.summary))
    if review.skill is not None:
        luck = f", luck {review.luck} of 100" if any(t.had_chance for t in review.turns) else ""
        lines.append(f"Skill {review.skill} of 99{luck}.")
    if review.solver_game:
        guesses = review.game.alphabet.capitals(" ".join(review.solver_game))
        loses = ", which loses" if len(review.solver_game) > review.game.max_guesses else ""
        lines.append(wrapped(f"The solver's game{loses}: {guesses}."))
    return "\n".join(lines)
