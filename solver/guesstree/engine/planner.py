"""A planner works a strategy out on one board: its moves, and what they cost in all."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.engine.order import ranked_first
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import DEAREST, NEVER, NoTree, Score
from guesstree.engine.strategies import ENTROPY, Strategy
from guesstree.errors import counted
from guesstree.rules.moves import Moves, depth_of, new_moves

if TYPE_CHECKING:
    from guesstree.engine.searcher import Searcher

Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False)
class Planner(ABC):
    """Plans in one position, its `root`, and in any whose candidates are among the root's.

    A total that is asked for within a `budget` is exact if it is below the budget, and otherwise
    only a bound of the budget or more. Where the strategy has no play, the total is NEVER and a
    request for a move raises NoTree.
    """

    #: Whether a tree of the usual size takes less time than starting workers does.
    brief: ClassVar[bool] = True
    #: How many unpromising openers make a job that is worth sending to a worker.
    batch: ClassVar[int] = 8
    #: Whether it refutes an opening without Python's lock, so that threads can share the work.
    refutes_in_kernels: ClassVar[bool] = False

    strategy: Strategy
    root: Pool
    #: The bytes that its table of known positions may take.
    memory: int = DEFAULT_MEMORY
    #: Whether to spend some time on a start that repays a long search.
    many_openers: bool = False
    limit: Limit = NO_LIMIT
    #: Its tables by name. They are shared with the planners that `within` makes from it.
    tables: dict[str, Any] = field(default_factory=dict)

    def within(self, limit: Limit) -> Self:
        """Return a planner that knows all that this one does, and obeys `limit` from now on."""
        return replace(self, limit=limit)

    def crew(self, threads: int) -> list["Planner"]:
        """Return a planner like this one for each of so many threads, which work at once."""
        return [replace(self, tables={}) for _ in range(threads)]

    def serves(self, strategy: Strategy, pool: Pool) -> bool:
        """Whether this planner can plan for a strategy in that position too."""
        root, own = self.root, self.strategy
        is_same = (strategy.name, strategy.loss_cost) == (own.name, own.loss_cost)
        is_later = pool.game == root.game and pool.turns <= root.turns
        if not (is_same and is_later and root.possible[pool.candidates].all()):
            return False
        # Unless clues go by traits, a search knows only of the guesses that its root allows.
        return pool.game.feedback.reveals_traits or bool(np.isin(pool.legal, root.legal).all())

    @abstractmethod
    def choose(self, pool: Pool) -> int:
        """Return the strategy's guess."""

    @abstractmethod
    def hopefuls(self, pool: Pool) -> list[int]:
        """Return the guesses worth totalling, the most promising first. That order settles ties."""

    @abstractmethod
    def total(self, pool: Pool, opening: Opening = (), budget: int = NEVER) -> int:
        """Return what it costs to play `opening` and then the strategy."""

    def contenders(self, pool: Pool) -> list[int]:
        """Return the guesses of which the strategy picks the one with the least total."""
        return self.hopefuls(pool)

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        """Return the moves until every candidate is found."""
        self.limit.check()
        if pool.turns < 1 and self.price < NEVER:  # the game is lost, but a tree goes on
            opening = (ranked_first(pool, ENTROPY, self.limit),)
        opening = opening or (self.choose(pool),)
        then = []
        for clue, group, rest in pool.steps(opening):
            then.append((clue, self.moves(group, rest)))
        return new_moves(pool.lexicon.words[opening[0]], then)

    def score(self, pool: Pool, opening: Opening = ()) -> Score:
        """Return the score of `opening` and then the strategy."""
        total, weight = self.total(pool, opening), pool.weight
        if total == NEVER:
            raise no_play(pool)
        lost = self.lost(pool, opening, total)
        price = self.strategy.price_in_values(pool.game.max_guesses)
        if lost and self.price == NEVER:  # the total counts the guesses after the limit too
            late = _late(self.moves(pool, opening), pool, each_guess=True)
            return Score((total - late + price * lost) / weight, lost / weight, total / weight)
        return Score.of(lost / weight, (total - lost * self.price) / weight, price)

    def lost(self, pool: Pool, opening: Opening, total: int) -> int:
        """Return the weight of the games that are lost by the moves that have this total."""
        return _late(self.moves(pool, opening), pool)

    def floors(self, pool: Pool, opening: Opening) -> NDArray[np.int64]:
        """Return for every word what any strategy costs at least, if it follows `opening` so."""
        floors = np.full(len(pool.lexicon.words), pool.weight)
        for _, group, rest in pool.steps(opening):
            if len(rest) < len(opening) - 1 or group.turns < 2:  # the word may never be played
                floors += group.weight
            elif rest:
                floors += self.floors(group, rest)
            else:
                floors += self._bounds.floors(replace(group, turns=3))
        return floors

    def rule_out(self, pool: Pool, opening: Opening) -> None:  # noqa: B027 (most cannot tell)
        """Raise NoTree if it is plain, far sooner than `moves` would find, that there is none."""

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        """Whether another strategy's moves keep the promises of this strategy's trees."""
        return True

    @cached_property
    def price(self) -> int:
        return self.strategy.price(self.root.game.max_guesses)

    def _table(self, name: str, make: Callable[[], Kept]) -> Kept:
        if name not in self.tables:
            self.tables[name] = make()
        return self.tables[name]

    @cached_property
    def _bounds(self) -> "Searcher":
        """No strategy beats the search's bounds, which rule most guesses out cheaply."""
        from guesstree.engine.searcher import Searcher

        root = replace(self.root, turns=3)
        return self._table("bounds", lambda: Searcher(root, many_openers=True)).within(self.limit)


def total_in_stages(
    planner: Planner, pool: Pool, opening: Opening, budget: int, bound: Callable[[Pool, int], int]
) -> int:
    """Return the total of an opening as the exact search finds that of a guess.

    Every group first gets a cheap `bound`, and only then is each solved, the smallest first. It
    stops as soon as the sum reaches the budget.
    """
    steps = sorted(pool.steps(opening), key=lambda step: len(step[1].candidates))
    groups, rests = [step[1] for step in steps], [step[2] for step in steps]
    # At best a group's likeliest word is hit next, and every other on the turn after.
    bounds = [g.weight + (g.weight - int(g.weights[0]) if g.turns > 0 else 0) for g in groups]
    total = pool.weight + sum(bounds)
    unsure = [i for i, g in enumerate(groups) if rests[i] or len(g.candidates) > min(2, g.turns)]
    to_bound = [i for i in reversed(unsure) if budget < NEVER and not rests[i]]
    for i, solving in [*((i, False) for i in to_bound), *((i, True) for i in unsure)]:
        if total >= budget:
            break
        others = total - bounds[i]
        room = NEVER if budget == NEVER else budget - others
        found = planner.total(groups[i], rests[i], room) if solving else bound(groups[i], room)
        bounds[i] = max(bounds[i], found)
        total = others + bounds[i]
    return min(total, NEVER)


def guesses_in(total: int) -> int:
    """Return a total as people read it, which for `safest` is without the price of its losses."""
    return total % DEAREST


def no_play(pool: Pool) -> NoTree:
    return NoTree(
        "no play is sure to find the answer within "
        f"{counted(pool.game.max_guesses, 'guess')} from here.",
        "Use {strategy:safest} for the best chance.",
    )


def _late(moves: Moves, pool: Pool, each_guess: bool = False) -> int:
    """Return the weight of the games that go on past the limit, once or for `each_guess` there."""
    if depth_of(moves) <= pool.turns:
        return 0
    own = pool.weight if pool.turns < 1 else 0
    if own and not each_guess:
        return own
    groups = pool.groups(pool.lexicon.place[moves["guess"]])
    return own + sum(_late(moves["then"][c.spelled], group, each_guess) for c, group in groups)
