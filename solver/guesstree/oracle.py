"""`guesstree.Oracle` is the face that Python users see of values and reviews in bulk."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import polars as pl

from guesstree.arguments import AnyGame, checked, wrong_type
from guesstree.errors import BadInput, NoFit, NoResult
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reviewing.bulk import Bulk, frame_of_rows
from guesstree.rules.boards import AnyPosition, Boards
from guesstree.trees.tree import Tree

_VALUES = {"word": str, "value": float, "cost": float, "estimated": bool}


class Oracle:
    """It values guesses and reviews games for one game's lists and rules, and keeps what it learns.

    A *value* is the mean number of guesses still to play, where a lost game counts as `loss_cost`.
    With `exact`, nothing on one board is estimated, however long that takes. An oracle takes a
    bounded amount of memory, and can be sent to worker processes.
    """

    def __init__(
        self, game: AnyGame | Tree, loss_cost: int | None = None, *, exact: bool = False
    ) -> None:
        self._bulk = _bulk(game, loss_cost, exact)

    @checked
    def values(self: Any, clues: str | Iterable[str] = ()) -> pl.DataFrame:
        """Return every legal guess after the clues, best first, with its value and its cost."""
        valuer = self._bulk.valuer
        with self._bulk.alone:
            position = self._position(clues)
            if isinstance(position, Boards):
                raise BadInput("the values of all the guesses are for one board.")
            (_, best, least, _), scores = valuer.valued(position), valuer.values(position)
        rows = [
            (word, own.value, max(0.0, own.value - least.value), least.estimated or own.estimated)
            for word, own in scores.items()
        ]
        # Among equals the solver's move comes first, and then the commoner word.
        rows.sort(key=lambda row: (round(row[1], 9), row[0] != best))
        return pl.DataFrame(rows, _VALUES, orient="row")

    @checked
    def cost(self: Any, clues: str | Iterable[str], guess: str) -> float:
        """Return the guesses that a word costs after the clues. It need not be listed or legal."""
        valuer = self._bulk.valuer
        with self._bulk.alone:
            _, _, score, own = valuer.valued(self._position(clues), valuer.solver.game.word(guess))
        return max(0.0, own.value - score.value) if own else 0.0

    def review(self, games: Iterable[Any] | pl.DataFrame) -> pl.DataFrame:
        """Return a row for each turn of some `(guesses, answer)` pairs, or of a frame with those.

        A game that cannot be read gets one row, with the cause in `error`.
        """
        if isinstance(games, pl.DataFrame) and {"guesses", "answer"} <= set(games.columns):
            games = games.select("guesses", "answer").iter_rows()
        if isinstance(games, str | pl.DataFrame) or not isinstance(games, Iterable):
            raise wrong_type("games", games, "pairs of guesses and an answer")
        return frame_of_rows(self._bulk.rows(enumerate(games)))

    def _position(self, clues: str | Iterable[str]) -> AnyPosition:
        """Return an unsolved position on the game's own list."""
        solver = self._bulk.valuer.solver
        position = reduce(self._bulk.valuer.after, solver.clues(clues), solver.position())
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to value a guess.")
        if solver.widened_to(position):
            raise NoFit(
                "no answer of the game fits the clues. "
                "Check their colours, or load the game with the puzzle's own answers."
            )
        return position


@checked
def _bulk(game: AnyGame | Tree, loss_cost: int | None, exact: bool) -> Bulk:
    return Bulk(set_up(Options(loaded=game, loss_cost=loss_cost)), exact)
