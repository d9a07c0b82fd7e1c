"""`guesstree.Oracle` is the face that Python users see of values and reviews in bulk."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

import polars as pl

from guesstree.arguments import AnyGame, checked, wrong_type
from guesstree.errors import BadInput, NoFit, NoResult
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reading.fields import fields_of
from guesstree.reading.logs import log_of_games
from guesstree.reading.moves import invalid_named
from guesstree.reading.sources import load_log
from guesstree.reviewing.bulk import Bulk, frame_of_rows, with_columns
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

    def review(
        self,
        games: Iterable[Any] | pl.DataFrame | str | os.PathLike[str],
        *,
        field: str | Iterable[str] | Mapping[str, str] = (),
        invalid: str = "spend",
    ) -> pl.DataFrame:
        """Return a row for each turn of some games, with the other short columns that they have.

        The games are `(guesses, answer)` pairs, dicts, a frame, or the path of a log or of a folder
        of pictures. `field` says where they keep a part, as in `{"guesses": "turns[].word"}`. With
        `invalid="skip"`, a move that is no listed word uses no turn. A game that cannot be read
        gets one row, with the cause in `error`.
        """
        rule, fields = invalid_named(invalid), fields_of(_field_texts(field))
        if isinstance(games, str | os.PathLike):
            options = Options(loaded=self._bulk.valuer.solver.game)
            log = load_log(games, fields, options, warnings.warn)
        elif isinstance(games, pl.DataFrame):
            log = log_of_games(games.iter_rows(named=True), fields)
        elif isinstance(games, Iterable):
            log = log_of_games(games, fields)
        else:
            raise wrong_type("games", games, "pairs of guesses and an answer")
        rows = self._bulk.rows(enumerate(log.entries), rule)
        return with_columns(frame_of_rows(rows), log.columns)

    def _position(self, clues: str | Iterable[str]) -> AnyPosition:
        """Return an unsolved position on the game's own list."""
        solver = self._bulk.valuer.solver
        position = reduce(self._bulk.valuer.after, solver.clues(clues), solver.position())
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to value a guess.")
        if solver.widened_to(position):
            raise NoFit(
                "no answer of the game fits the clues. "
                "Check them, or load the game with the puzzle's own answers."
            )
        return position


def _field_texts(field: object) -> list[str]:
    """Return the fields as the command line has them."""
    if isinstance(field, Mapping):
        return [f"{name}={path}" for name, path in field.items()]
    if not isinstance(field, Iterable):
        raise wrong_type("field", field, "a path for each name")
    return [field] if isinstance(field, str) else list(map(str, field))


@checked
def _bulk(game: AnyGame | Tree, loss_cost: int | None, exact: bool) -> Bulk:
    return Bulk(set_up(Options(loaded=game, loss_cost=loss_cost)), exact)
