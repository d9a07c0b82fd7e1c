"""`guesstree solve` shows a strategy's game against answers that it cannot see."""

from dataclasses import replace
from typing import Annotated

from typer import Argument

from guesstree.cli.drawing import HighContrast, board_rows, tiles
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_with_notes, takes
from guesstree.cli.output import show_json, wrapped
from guesstree.errors import BadInput, counted
from guesstree.play.defaults import as_usual
from guesstree.play.options import Options
from guesstree.play.reports import Playthrough, ShortestWin, count_of
from guesstree.rules.boards import answers_of
from guesstree.rules.game import Game
from guesstree.rules.words import split_words

Answers = Annotated[
    list[str] | None,
    Argument(
        metavar="ANSWER...", help="The word to find, or one for each board.", show_default=False
    ),
]


@takes(*EVERY_OPTION, "adversary")
def solve(
    options: Options,
    hidden: Answers = None,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Watch a strategy play.

    With --adversary it takes no answer, and finds a shortest win.

    Example: guesstree solve crane --strategy minimax
    """
    words = split_words(hidden or ())
    if (adversary := as_usual(options).adversary) and words:
        raise BadInput("the adversary hides no word. Leave out the answer, or the adversary.")
    if not (adversary or words):
        raise BadInput("there is no ANSWER to find. Give one for each board, or --adversary.")
    options = replace(options, boards=options.boards or len(words) or None)
    advisor = advisor_with_notes(options, words)
    played = advisor.solve(",".join(words))
    if as_json:
        show_json(played)
    else:
        print(_rows(played, advisor.game, high_contrast))
        print("\n".join(map(wrapped, _outcome(played, advisor.game, bool(advisor.setup.opening)))))


def _rows(played: Playthrough, game: Game, high_contrast: bool) -> str:
    if game.boards > 1:
        return board_rows(played.clues, high_contrast)
    return "\n".join(
        tiles(clue, high_contrast)
        + ("" if clue.wins else f"  {count_of(size, obscure, game.noun)} left")
        for clue, size, obscure in zip(played.clues, played.remaining, played.obscure, strict=True)
    )


def _outcome(played: Playthrough, game: Game, opened: bool) -> list[str]:
    guesses = counted(len(played.clues), "guess")
    lost = f"Lost: it took {guesses}, and the game allows {game.max_guesses}."
    lines = [f"Solved in {guesses}." if played.solved else lost]
    if isinstance(played, ShortestWin):
        shortest = "No win with this opening is shorter." if opened else "No win is shorter."
        lines.append(shortest if played.proved else "A shorter win may exist.")
    for answer in answers_of(played.clues):
        if answer not in game.weight:
            how = ", so the search was widened" if played.widened else ""
            lines.append(f"{game.alphabet.capitals(answer)} is not among the answers{how}.")
    return lines
