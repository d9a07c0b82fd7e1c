"""The way to ask for a move: on one board, on several, or against the adversary.

A lookup needs none of the numeric libraries, so each study is imported only when it is wanted.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.engine.score import Analysis
from guesstree.engine.strategies import Method, Strategy
from guesstree.engine.study import Study
from guesstree.rules.boards import Boards
from guesstree.rules.position import Position

if TYPE_CHECKING:
    from guesstree.engine.planner import Planner
    from guesstree.engine.pool import Pool


class Engine:
    """Answers questions about any number of positions, by one strategy.

    With `keep`, an exact search keeps its table, and uses it again for each position whose
    candidates it has seen. That changes no answer. Such an engine is for one thread at a time.
    A search with a limit on its work always starts afresh, so that a position has only one move.
    """

    def __init__(self, strategy: Strategy, keep: bool = False) -> None:
        self.strategy, self._keep = strategy, keep
        self._kept: Planner | None = None

    def analyse(
        self, position: Position | Boards, limit: Limit = NO_LIMIT, opening: Sequence[str] = ()
    ) -> Analysis:
        """Return the move in a position that is not solved, after any words of a fixed opening."""
        return self.study(position, limit, opening).analyse(opening)

    def study(
        self, position: Position | Boards, limit: Limit = NO_LIMIT, words: Sequence[str] = ()
    ) -> Study:
        """Return the position, ready for several questions. They may be about `words` too."""
        if isinstance(position, Boards):
            from guesstree.engine.boards.study import BoardsStudy

            return BoardsStudy(position, self.strategy.for_game(position.game), limit, words)
        from guesstree.engine.pool import Pool

        game, remaining = position.game, len(position.candidates)
        strategy = self.strategy.for_game(game).in_force(remaining, position.turns_left)
        return self._on_one_board(strategy, Pool.of(position).knowing(words), limit)

    def _on_one_board(self, strategy: Strategy, pool: "Pool", limit: Limit) -> Study:
        match strategy.method:
            case Method.GREEDY:
                from guesstree.engine.greedy import GreedyStudy

                return GreedyStudy(strategy, pool, limit)
            case Method.BOUNDED:
                from guesstree.engine.bounded import BoundedStudy

                return BoundedStudy(strategy, pool, limit)
            case Method.ADVERSARY:
                from guesstree.engine.adversary import AdversaryStudy

                return AdversaryStudy(strategy, pool, limit)
            case Method.EXACT | Method.RECURSIVE:
                from guesstree.engine.totals import TotalsStudy

                return TotalsStudy(strategy, pool, self._planner(strategy, pool).within(limit))

    def _planner(self, strategy: Strategy, pool: "Pool") -> "Planner":
        if self._kept and self._kept.serves(strategy, pool):
            return self._kept
        planner = planner_for(strategy, pool, many_openers=not pool.clues)
        self._kept = planner if self._keep else None
        return planner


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
