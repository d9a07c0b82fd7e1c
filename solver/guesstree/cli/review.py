"""`guesstree review`."""

from typing import Annotated

from typer import Argument, Option

from guesstree.cli.drawing import HighContrast, cells, choice_table, tiles
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_with_notes, takes
from guesstree.cli.output import columns, note, show_json, styled, widening_notice, wrapped
from guesstree.cli.reading import read_text
from guesstree.errors import counted
from guesstree.files import MEGABYTE
from guesstree.play.grades import Grade, Review, Turn
from guesstree.play.options import Options
from guesstree.play.played import Played
from guesstree.play.review import review as review_game
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.boards import Row

Typed = Annotated[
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
Exact = Annotated[
    bool, Option("--exact", help="Add each guess's cost against perfect play. May take minutes.")
]

_GRADE_COLOURS = {Grade.BEST: "green", Grade.RANKED: None, Grade.WASTED: "red"}


@takes(*EVERY_OPTION)
def review(
    options: Options,
    typed: Typed = None,
    answer: Answer = None,
    share: Share = None,
    exact: Exact = False,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Score each guess of a game for skill and for luck, beside the solver's own game.

    Example: guesstree review crane moist abide --answer abide
    """
    text = None if share is None else read_text(share, "share text", MEGABYTE)
    played = Played(typed or [], answer, text)
    advisor = advisor_with_notes(played.options(options, note), played.guesses)
    clues = played.clues(advisor)

    def show(turn: Turn) -> None:
        if not as_json:
            print(
                describe_turn(turn, advisor.game.alphabet, high_contrast, exact),
                end="\n\n",
                flush=True,
            )

    result = review_game(advisor, clues, exact, answer=answer, note=note, graded=show)
    if as_json:
        show_json(result)
    else:
        print(describe_outcome(result))


def describe_turn(turn: Turn, alphabet: Alphabet, high_contrast: bool, exact: bool = False) -> str:
    grade = styled(
        turn.grade_text, bold=True, fg=None if high_contrast else _GRADE_COLOURS[turn.grade]
    )
    row = tiles(turn.clue, high_contrast)
    heading = row + ("   " if cells(row) + 3 + cells(grade) <= columns() else "\n") + grade
    if turn.best is None:
        return heading
    facts = f"Skill {'about ' * turn.estimated}{turn.skill}"
    facts += f", luck {turn.luck}. " if turn.had_luck() else ". "
    facts += f"{counted(turn.remaining_before, 'word')} before"
    facts += "." if turn.clue.wins else f", {turn.remaining_after:,} after."
    lines = [heading, wrapped(facts)]
    if turn.reason:
        lines.append(wrapped(f"The solver plays {alphabet.capitals(turn.best)}. {turn.reason}"))
    if turn.splits and turn.grade != Grade.WASTED:
        lines.append(choice_table(turn.splits, alphabet))
    if turn.chances is None or turn.had_luck():
        lines.append(wrapped(turn.luck_text))
    if turn.widened_to:
        lines.append(widening_notice(turn.widened_to))
    if exact and turn.cost is None and not isinstance(turn.clue, Row):
        lines.append("Cost: after it, no play is sure to finish in time.")
    elif exact and turn.cost is not None:
        lines.append(f"Cost: {turn.cost:.3f} guesses against perfect play.")
    return "\n".join(lines)


def describe_outcome(review: Review) -> str:
    lines = [review.summary]
    if review.skill is not None:
        had_luck = any(turn.had_luck() for turn in review.turns)
        luck = f", luck {review.luck} of 100" if had_luck else ""
        lines.append(f"Skill {review.skill} of 99{luck}.")
    if review.solver_game:
        guesses = review.game.alphabet.capitals(" ".join(review.solver_game))
        lost = ", which loses" * (len(review.solver_game) > review.game.max_guesses)
        lines.append(f"The solver's game{lost}: {guesses}.")
    return "\n".join(map(wrapped, lines))
