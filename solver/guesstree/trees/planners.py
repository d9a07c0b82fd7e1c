"""One face for every kind of strategy, so that trees and opener tables are built the same way."""

import math
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol

from guesstree.ranking.board import Board
from guesstree.ranking.order import in_order
from guesstree.ranking.strategies import Strategy
from guesstree.rules.game import Position
from guesstree.rules.moves import Moves
from guesstree.search.limits import DEFAULT_MEMORY, NEVER, OutOfTime, table_memory
from guesstree.trees.grow import grow
from guesstree.trees.referee import total_of

if TYPE_CHECKING:
    from guesstree.search.searcher import Searcher


class Planner(Protocol):
    """Works a strategy out in the positions of one board. See Searcher for `budget`."""

    def stop_at(self, deadline: float) -> None:
        """Raise OutOfTime from this `time.monotonic` on."""

    def hopefuls(self, board: Board, turns: int, budget: int = NEVER) -> Iterator[int]:
        """The guesses worth totalling, in the order that settles equal totals."""

    def total_after(self, board: Board, turns: int, guess: int, budget: int = NEVER) -> int: ...

    def moves(self, board: Board, turns: int, guess: int | None = None) -> Moves: ...


def planner_for(
    board: Board, strategy: Strategy, memory: int = DEFAULT_MEMORY, many_openers: bool = False
) -> Planner:
    if not strategy.searches:
        return _OneTurn(strategy)
    from guesstree.search.recursive import Recursive
    from guesstree.search.searcher import Searcher

    if strategy.name == "recursive":
        return Recursive(board, strategy, table_memory(memory))
    return Searcher(board, board.game.max_guesses, table_memory(memory), many_openers)


def openers_in_order(board: Board, strategy: Strategy) -> list[str]:
    """The openers that are worth totalling, the most promising first. Ties go by this order."""
    planner = planner_for(board, strategy, memory=0)
    return [board.lexicon.words[guess] for guess in planner.hopefuls(board, board.game.max_guesses)]


class _OneTurn:
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._deadline = math.inf
        self._searcher: Searcher | None = None

    def stop_at(self, deadline: float) -> None:
        self._deadline = deadline

    def hopefuls(self, board: Board, turns: int, budget: int = NEVER) -> Iterator[int]:
        return iter(in_order(board, self._strategy, board.playable).tolist())

    def total_after(self, board: Board, turns: int, guess: int, budget: int = NEVER) -> int:
        """For an opener only, since the referee counts it from the start of the game."""
        if budget < NEVER and (bound := self._least_total(board, guess)) >= budget:
            return bound
        return total_of(self.moves(board, turns, guess), Position.of(board.game))

    def moves(self, board: Board, turns: int, guess: int | None = None) -> Moves:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        return grow(board, self._strategy, guess)

    def _least_total(self, board: Board, guess: int) -> int:
        """No strategy beats the search's bounds, which rule most openers out far more cheaply."""
        from guesstree.search.searcher import Searcher

        searcher = self._searcher = self._searcher or Searcher(board, 3, many_openers=True)
        bounds = (searcher.lower_bound(group, 3) for _, group in board.groups(guess))
        return int(board.weights.sum()) + sum(bounds)
