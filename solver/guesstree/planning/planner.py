"""The planner: whatever chooses a move asks it, be it a build, a player or a review."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from guesstree.planning.strategies import Strategy
from guesstree.ranking.appraisal import Appraisal, appraise
from guesstree.ranking.keys import Order
from guesstree.ranking.lexicon import Words
from guesstree.ranking.order import describe, in_order, places
from guesstree.ranking.pool import Pool
from guesstree.ranking.split import Split
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.position import Position
from guesstree.search.limits import DEFAULT_MEMORY, NEVER, OutOfTime, check_matrix_fits


class Move(NamedTuple):
    guess: str
    #: The mean guesses still to play, counting this one, where that is known.
    expected: float | None


class Planner(ABC):
    """Works a strategy out in one position, its `root`, and in any whose candidates are among its.

    A total that is asked for within a `budget` is exact if it is below the budget, and otherwise
    only a bound of the budget or more. Where the strategy has no play, the total is NEVER and a
    request for a move raises NoTree.
    """

    #: Whether a tree of the usual size takes less time than starting workers does.
    brief = True
    #: How many unpromising openers make a job that is worth sending to a worker.
    batch = 8
    #: The quicker strategies that fill in what a time limit leaves undone.
    stand_ins: tuple[Strategy, ...] = ()

    def __init__(
        self, strategy: Strategy, root: Pool, memory: int, many_openers: bool = False
    ) -> None:
        self.strategy, self.root = strategy, root
        self._memory, self._many_openers = memory, many_openers
        #: The `time.monotonic` from which it raises OutOfTime.
        self.deadline = math.inf

    @abstractmethod
    def choose(self, pool: Pool) -> int:
        """The strategy's guess."""

    @abstractmethod
    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        """The guesses worth totalling, the most promising first. That order settles ties."""

    @abstractmethod
    def total_after(self, pool: Pool, guess: int, budget: int = NEVER) -> int:
        """The guesses that it takes to play `guess` and then the strategy, summed by weight."""

    @abstractmethod
    def contenders(self) -> list[int]:
        """The root's guesses of which the strategy picks the one with the least total."""

    @abstractmethod
    def move(self, word: str | None = None) -> Move:
        """The strategy's move in the root, or else `word` as its move."""

    def moves(self, pool: Pool, guess: int | None = None) -> Moves:
        """The moves until every candidate is found, starting with `guess` if it is given."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        guess = self.choose(pool) if guess is None else guess
        then = [(clue, self.moves(group)) for clue, group in pool.groups(guess)]
        return new_moves(pool.lexicon.words[guess], then)

    def rank(self, top: int, words: Sequence[str] = ()) -> tuple[list[Split], list[Split]]:
        """The splits of the root's `top` guesses, best first, and those of `words`."""
        pool, asked = self.root, self.root.lexicon.find(words)
        ranking = self._ranking(top, asked)
        best = ranking[np.isin(ranking, pool.playable)][:top]
        return (
            describe(pool, best, range(1, len(best) + 1)),
            describe(pool, asked, places(pool, ranking, asked)),
        )

    def appraise(self, words: Sequence[str]) -> list[Appraisal]:
        """How `words` look in the root, and after them the moves that set a review's standard."""
        return appraise(self.root, self._order(self.root), self.root.lexicon.find(words))

    def warm_up(self) -> None:  # noqa: B027 (most have nothing to do)
        """Do what is done once, before a clock or a worker starts."""

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        """Whether a stand-in's moves keep the promises of this strategy's trees."""
        return True

    def _order(self, pool: Pool) -> Order:
        return self.strategy.in_force(len(pool.candidates), pool.turns).order

    def _ranking(self, top: int, asked: Words) -> Words:
        """The playable guesses and those `asked`, in order at least as far as `top` and they."""
        return in_order(self.root, self._order(self.root), np.union1d(self.root.playable, asked))


def planner_for(
    strategy: Strategy, root: Pool, memory: int = DEFAULT_MEMORY, many_openers: bool = False
) -> Planner:
    """`many_openers` spends some time on a start that repays a long search."""
    module, kind = strategy.planner.split(".")
    planner = getattr(import_module(f"guesstree.planning.{module}"), kind)
    return planner(strategy, root, memory, many_openers)


def planner_in(position: Position, strategy: Strategy, words: Sequence[str] = ()) -> Planner:
    """The planner for one position of a game under way. It may be asked about `words`."""
    game, remaining = position.game, len(position.candidates)
    check_matrix_fits(remaining, len(game.guesses), game.length)
    strategy = strategy.in_force(remaining, position.turns_left)
    return planner_for(strategy, Pool.of(position).knowing(words), many_openers=not position.clues)
