"""The planner: whatever chooses a move asks it, be it a build, a player or a review."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.planning.outlook import Outlook
from guesstree.planning.strategies import Strategy
from guesstree.ranking.appraisal import Appraisal, appraise
from guesstree.ranking.keys import Order
from guesstree.ranking.lexicon import Words
from guesstree.ranking.order import describe, in_order, places
from guesstree.ranking.pool import Opening, Pool
from guesstree.ranking.split import Split
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.position import Position
from guesstree.search.limits import (
    BOUNDED_MEMORY,
    DEFAULT_MEMORY,
    NEVER,
    OutOfTime,
    check_matrix_fits,
)

if TYPE_CHECKING:
    from guesstree.search.searcher import Searcher


class Move(NamedTuple):
    guess: str
    #: The mean guesses still to play, counting this one, and the chance of winning, where known.
    expected: float | None = None
    win_chance: float | None = None
    #: Where that chance is not known, the chance by the best plan that was found.
    win_estimate: float | None = None
    proved: bool = False


class Plan(NamedTuple):
    moves: Moves
    proved: bool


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
    def hopefuls(self, pool: Pool) -> list[int]:
        """The guesses worth totalling, the most promising first. That order settles ties."""

    @abstractmethod
    def total_after(self, pool: Pool, opening: Opening, budget: int = NEVER) -> int:
        """What it costs to play `opening` and then the strategy, summed by weight."""

    @abstractmethod
    def contenders(self) -> list[int]:
        """The root's guesses of which the strategy picks the one with the least total."""

    @abstractmethod
    def move(self, words: Sequence[str] = ()) -> Move:
        """The move in the root: the first of a fixed opening, or else the strategy's own."""

    def pick(self) -> str:
        """The guess of `move`, with no thought for how the game goes on."""
        return self.root.lexicon.words[self.choose(self.root)]

    def outlook(self, word: str | None = None) -> Outlook | None:
        """How the game goes from the root after `word`, or its own move, if it can tell."""
        return None

    @property
    def weight(self) -> int:
        """The weight of the root's candidates that a total counts."""
        return self.root.weight

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        """The moves until every candidate is found."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        opening = opening or (self.choose(pool),)
        then = []
        for clue, group, rest in pool.steps(opening):
            then.append((clue, self.moves(group, rest)))
        return new_moves(pool.lexicon.words[opening[0]], then)

    def plan(self, pool: Pool, opening: Opening = ()) -> Plan:
        """The moves for a branch of a tree."""
        return Plan(self.moves(pool, opening), self.strategy.proves)

    def floors(self, pool: Pool, opening: Opening) -> NDArray[np.int64]:
        """For every word, what any strategy costs at least if it follows `opening` with that."""
        floors = np.full(len(pool.lexicon.words), pool.weight)
        for _, group, rest in pool.steps(opening):
            if len(rest) < len(opening) - 1 or group.turns < 2:  # it may never be played
                floors += group.weight
            elif rest:
                floors += self.floors(group, rest)
            else:
                floors += self._bounds.floors(replace(group, turns=3))
        return floors

    def guesses_in(self, total: int) -> int:
        """A total as people read it, which for `safest` is without the price of its losses."""
        return total

    def rank(self, top: int, words: Sequence[str] = ()) -> tuple[list[Split], list[Split]]:
        """The splits of the root's `top` guesses, best first, and those of `words`."""
        pool, asked = self.root, self.root.lexicon.find(words)
        ranking = self._ranking(top, asked)
        best = ranking[np.isin(ranking, pool.playable)][:top]
        return (
            self._describe(best, range(1, len(best) + 1)),
            self._describe(asked, places(pool, ranking, asked)),
        )

    def appraise(self, words: Sequence[str]) -> list[Appraisal]:
        """How `words` look in the root, and after them the first word of the ranking."""
        return appraise(self.root, self._order(self.root), self.root.lexicon.find(words))

    def warm_up(self) -> None:  # noqa: B027 (most have nothing to do)
        """Do what is done once, before a clock or a worker starts."""

    def why_unready(self) -> str | None:
        """Why a move would keep a player waiting. It gets ready meanwhile, for a later run."""
        return None

    def rule_out(self, opening: Opening) -> None:  # noqa: B027
        """Raise NoTree if it can tell, far sooner than `moves` would, that the root has none."""

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        """Whether a stand-in's moves keep the promises of this strategy's trees."""
        return True

    def _order(self, pool: Pool) -> Order:
        return self.strategy.in_force(len(pool.candidates), pool.turns).order

    def _ranking(self, top: int, asked: Words) -> Words:
        """The playable guesses and those `asked`, in order at least as far as `top` and they."""
        return in_order(self.root, self._order(self.root), np.union1d(self.root.playable, asked))

    def _describe(self, guesses: Words, ranks: Sequence[int]) -> list[Split]:
        return describe(self.root, guesses, ranks)

    @cached_property
    def _bounds(self) -> "Searcher":
        """No strategy beats the search's bounds, which rule most guesses out cheaply."""
        from guesstree.search.searcher import Searcher

        return Searcher(replace(self.root, turns=3), many_openers=True)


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
    pool = Pool.of(position).knowing(words)
    if strategy.live:
        return planner_for(strategy, pool, BOUNDED_MEMORY)
    return planner_for(strategy, pool, many_openers=not position.clues)
