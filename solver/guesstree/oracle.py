"""`guesstree.Oracle` is the face that Python users see of the reviewer in bulk."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from guesstree.arguments import AnyGame, checked, wrong_type
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reviewing.bulk import frame_of_rows
from guesstree.reviewing.reviewer import Reviewer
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
        self._reviewer = _reviewer(game, loss_cost, exact)

    @checked
    def values(self: Any, clues: str | Iterable[str] = ()) -> pl.DataFrame:
        """Return every legal guess after the clues, best first, with its value and its cost."""
        return pl.DataFrame(self._reviewer.values(clues), _VALUES, orient="row")

    @checked
    def cost(self: Any, clues: str | Iterable[str], guess: str) -> float:
        """Return the guesses that a word costs after the clues. It need not be listed or legal."""
        return self._reviewer.cost(clues, guess)

    def review(self, games: Iterable[Any] | pl.DataFrame) -> pl.DataFrame:
        """Return a row for each turn of some `(guesses, answer)` pairs, or of a frame with those.

        A game that cannot be read gets one row, with the cause in `error`.
        """
        if isinstance(games, pl.DataFrame) and {"guesses", "answer"} <= set(games.columns):
            games = games.select("guesses", "answer").iter_rows()
        if isinstance(games, str | pl.DataFrame) or not isinstance(games, Iterable):
            raise wrong_type("games", games, "pairs of guesses and an answer")
        return frame_of_rows(self._reviewer.rows(enumerate(games)))


@checked
def _reviewer(game: AnyGame | Tree, loss_cost: int | None, exact: bool) -> Reviewer:
    return Reviewer(set_up(Options(loaded=game, loss_cost=loss_cost)), exact)
