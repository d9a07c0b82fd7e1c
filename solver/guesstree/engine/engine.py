"""The engine finds moves and values: on one board, on several, or against the adversary.

A lookup needs none of the numeric libraries, so each study is imported only when it is wanted.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.engine.score import Analysis
from guesstree.engine.strategies import Method, Strategy
from guesstree.engine.study import Study
from guesstree.files import MEGABYTE
from guesstree.rules.boards import AnyPosition, Boards
from guesstree.rules.position import Position

if TYPE_CHECKING:
    from guesstree.engine.order import Appraisal
    from guesstree.engine.planner import Planner
    from guesstree.engine.pool import Pool

#: A position with more bytes of patterns is not kept, so each later one is laid out by itself.
_MOST_KEPT_BYTES = 200 * MEGABYTE


class Engine:
    """An engine answers questions about any number of positions, by one strategy."""

    def __init__(
        self, strategy: Strategy, keep: Position | None = None, with_odds: bool = True
    ) -> None:
        """An exact search has one table for the position to `keep` and for all that follow it.

        That changes no answer, but such an engine is for one thread at a time. A search with a
        limit on its work always starts afresh, so that a position has only one move.

        Without odds, an exact search gives a score its value alone, which is quicker.
        """
        self.strategy, self._keep, self._with_odds = strategy, keep, with_odds

    def analyse(
        self, position: AnyPosition, limit: Limit = NO_LIMIT, opening: Sequence[str] = ()
    ) -> Analysis:
        """Return the move in a position that is not solved, after any words of a fixed opening."""
        return self.study(position, limit, opening).analyse(opening)

    def study(
        self,
        position: AnyPosition,
        limit: Limit = NO_LIMIT,
        words: Sequence[str] = (),
        move: Analysis | None = None,
    ) -> Study:
        """Return the position, ready for several questions. They may be about `words` too.

        `move` is one that was worked out ahead of time, which a search within a limit might miss.
        """
        if isinstance(position, Boards):
            from guesstree.engine.boards.study import BoardsStudy

            return BoardsStudy(position, self.strategy.for_game(position.game), limit, words)
        from guesstree.engine.pool import Pool

        game, remaining = position.game, len(position.candidates)
        strategy = self.strategy.for_game(game).in_force(remaining, position.turns_left)
        pool = Pool.of(position).knowing(words)
        match strategy.method:
            case Method.GREEDY:
                from guesstree.engine.greedy import GreedyStudy

                return GreedyStudy(strategy, pool, limit)
            case Method.BOUNDED:
                from guesstree.engine.bounded import BoundedStudy

                return BoundedStudy(strategy, pool, limit, move)
            case Method.ADVERSARY:
                from guesstree.engine.adversary import AdversaryStudy

                return AdversaryStudy(strategy, pool, limit)
            case Method.EXACT | Method.RECURSIVE:
                from guesstree.engine.totals import TotalsStudy

                planner = self._kept
                if not (planner and planner.serves(strategy, pool)):
                    planner = planner_for(strategy, pool, many_openers=not pool.clues)
                return TotalsStudy(strategy, pool, planner.within(limit), self._with_odds)

    def appraise(
        self, position: AnyPosition, limit: Limit, words: Sequence[str]
    ) -> "list[Appraisal]":
        """Compare the split of each word with those of all the guesses."""
        from guesstree.engine.boards.study import BoardsStudy
        from guesstree.engine.order import appraisals
        from guesstree.engine.pool import Pool

        strategy = self.strategy.by_split
        if isinstance(position, Boards):
            return BoardsStudy(position, strategy, limit, words).appraise(words)
        return appraisals(Pool.of(position).knowing(words), strategy, words)

    @cached_property
    def _kept(self) -> "Planner | None":
        from guesstree.engine.beam import bytes_of
        from guesstree.engine.pool import Pool

        if self._keep is None or bytes_of(root := Pool.of(self._keep)) > _MOST_KEPT_BYTES:
            return None
        return planner_for(self.strategy, root, DEFAULT_MEMORY // 2, many_openers=not root.clues)


def planner_for(
    strategy: Strategy, root: "Pool", memory: int = DEFAULT_MEMORY, many_openers: bool = False
) -> "Planner":
    """Return the planner that works a strategy out for whole trees, from `root` on."""
    if strategy.method == Method.GREEDY:
        from guesstree.engine.greedy import Greedy

        return Greedy(strategy, root, memory, many_openers)
    from guesstree.engine.exact import Exact
    from guesstree.engine.recursive import Recursive

    planner = Recursive if strategy.method == Method.RECURSIVE else Exact
    return planner(strategy.for_game(root.game), root, memory, many_openers)
