"""The routes wrap each advisor, so that it is quick along its tree, and bounded off it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from guesstree.errors import BadInput, NoResult
from guesstree.play.advisor import Advisor
from guesstree.play.reports import Advice
from guesstree.rules.boards import AnyPosition, Shown
from guesstree.rules.position import Position
from guesstree.web.quotas import CACHED_POSITIONS, check_work

#: The advice in a position on the tree, and the position after each clue that its move can get.
_Step = tuple[Advice, Mapping[Any, Position]]
History = tuple[Shown, ...]


class Served:
    """One game with one strategy, as the routes offer it. It is set up when first asked."""

    def __init__(self, new_advisor: Callable[[], Advisor]) -> None:
        self._new_advisor = new_advisor
        self._advisor: Advisor | None = None
        self._step = lru_cache(CACHED_POSITIONS)(self._new_step)

    @property
    def is_ready(self) -> bool:
        """Whether a lookup is now quick, since the lists and the tree have been read."""
        return self._step.cache_info().currsize > 0

    @property
    def advisor(self) -> Advisor:
        if self._advisor is None:
            self._advisor = self._new_advisor()
        return self._advisor

    def look_up(self, clues: History) -> Advice | None:
        """Return the advice if every guess so far was the tree's own, or else None, and quickly."""
        step = self._step(())
        for turn, clue in enumerate(clues, 1):
            if step is None or clue not in step[1] or clue.wins:
                return None
            step = self._step(clues[:turn])
        return step[0] if step else None

    def advise(self, clues: History) -> Advice:
        position = self.advisor.position(clues)
        return self.advisor.look_up(position) or self.advisor.advise(self._rankable(position))

    def position_to_rank(self, clues: History) -> AnyPosition:
        return self._rankable(self.advisor.position(clues))

    def check_review(self, clues: History) -> None:
        """Refuse a review that is too much work. It ranks each position that some word fits."""
        positions = [self.advisor.position()]
        with suppress(NoResult):
            for clue in clues[:-1]:
                positions.append(self.advisor.after(positions[-1], clue))
        self._rankable(*positions)

    def _rankable(self, *positions: AnyPosition) -> AnyPosition:
        """Return the first position, or raise BadInput if ranking them all takes too much work."""
        if not self.advisor.strategy.live:
            raise BadInput(
                f"the service gives {self.advisor.strategy.name} moves only from its trees, and "
                "this may take long. Leave out the strategy, or use the command line."
            )
        check_work(positions)
        return positions[0]

    def _new_step(self, clues: History) -> _Step | None:
        """Make a step from the step before it, so that no lookup sifts the whole list."""
        before = self._step(clues[:-1]) if clues else None
        position = before[1][clues[-1]] if before else self.advisor.position()
        advice = self.advisor.look_up(position)
        if not (advice and advice.guess):
            return None
        (board,) = position.boards  # since only a game on one board has trees
        return advice, board.split(advice.guess)
