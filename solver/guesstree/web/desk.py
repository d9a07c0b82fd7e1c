"""An advisor as the service runs it: quick along its tree, and bounded off it."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from guesstree.advice.advisor import Advisor
from guesstree.advice.reports import Advice
from guesstree.errors import BadInput, NoResult
from guesstree.rules.clues import Clue, Clues, clue_for
from guesstree.rules.game import Position
from guesstree.web.limits import CACHED_POSITIONS, check_work


class _Step(NamedTuple):
    """A position on the tree."""

    advice: Advice
    #: The candidates after each clue but the win, so that no later lookup sifts the whole list.
    groups: dict[Clue, tuple[str, ...]]


class Desk:
    """Serves one game with one strategy."""

    def __init__(self, advisor: Advisor) -> None:
        self.advisor = advisor
        self._step = lru_cache(CACHED_POSITIONS)(self._new_step)

    def look_up(self, clues: Clues) -> Advice | None:
        """The advice if every guess so far was the tree's own; else None, and quickly."""
        step = self._step((), None)
        for turn, clue in enumerate(clues, 1):
            if step is None or clue not in step.groups:
                return None
            step = self._step(clues[:turn], step.groups[clue])
        return step.advice if step else None

    def advise(self, clues: Clues) -> Advice:
        position = self.advisor.position(clues)
        if found := self.advisor.look_up(position):
            return found
        self._check_ranking(position)
        return self.advisor.advise_in(position)

    def position_to_rank(self, clues: Clues) -> Position:
        position = self.advisor.position(clues)
        self._check_ranking(position)
        return position

    def check_review(self, clues: Clues) -> None:
        """A review ranks the position before each clue, for as long as some word fits."""
        positions = [self.advisor.position()]
        with suppress(NoResult):
            for clue in clues[:-1]:
                positions.append(self.advisor.after(positions[-1], clue))
        self._check_ranking(*positions)

    def _check_ranking(self, *positions: Position) -> None:
        """Refuse to rank these positions if it takes a search, or too much work."""
        if self.advisor.strategy.searches:
            raise BadInput(
                f"the service gives {self.advisor.strategy.name} moves only from its trees, and "
                "this needs a search. Leave out the strategy, or use the command line."
            )
        check_work(positions)

    def _new_step(self, clues: Clues, candidates: tuple[str, ...] | None) -> _Step | None:
        game = self.advisor.game
        advice = self.advisor.look_up(Position(game, clues, candidates or game.answers))
        if advice is None or advice.guess is None:
            return None
        groups = defaultdict(list)
        for answer in advice.candidates:
            if answer != advice.guess:
                groups[clue_for(advice.guess, answer)].append(answer)
        return _Step(advice, {clue: tuple(group) for clue, group in groups.items()})
