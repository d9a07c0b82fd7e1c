"""`guesstree solve`: a strategy's game against an answer that it cannot see."""

from typing import Annotated

from typer import Argument

from guesstree.advice.advisor import Advisor
from guesstree.advice.reports import Playthrough
from guesstree.cli.drawing import HighContrast, tiles
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_for, takes
from guesstree.cli.output import show_json, wrapped
from guesstree.errors import counted
from guesstree.rules.game import Game
from guesstree.setup.options import Options


@takes(*EVERY_OPTION)
def solve(
    options: Options,
    answer: Annotated[str, Argument(metavar="ANSWER", help="The word to find.")],
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Watch a strategy play.

    Example: guesstree solve crane --strategy minimax
    """
    advisor = advisor_for(options, [answer])
    if advisor.setup.options.names_strategy:  # then no other may stand in, however long it takes
        advisor = Advisor(advisor.setup)
    played = advisor.solve(answer)
    if as_json:
        show_json(played)
    else:
        print(_describe(played, advisor.game, high_contrast))


def _describe(played: Playthrough, game: Game, high_contrast: bool) -> str:
    lines = [
        tiles(clue, game.alphabet, high_contrast)
        + ("" if clue.wins else f"  {counted(remaining, 'word')} left")
        for clue, remaining in zip(played.clues, played.remaining, strict=True)
    ]
    answer, guesses = played.guesses[-1], counted(len(played.clues), "guess")
    if played.solved:
        lines.append(f"Solved in {guesses}.")
    else:
        lines.append(wrapped(f"Lost: it took {guesses}, and the game allows {game.max_guesses}."))
    if answer not in game.weight:
        how = ", so the search was widened" if played.widened else ""
        lines.append(wrapped(f"{game.alphabet.capitals(answer)} is not among the answers{how}."))
    return "\n".join(lines)
