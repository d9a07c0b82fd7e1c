"""An advisor as the service runs it: quick along its tree, and bounded off it."""

from contextlib import suppress
from functools import lru_cache

from guesstree.advice.advisor import Advisor
from guesstree.advice.reports import Advice
from guesstree.errors import BadInput, NoResult
from guesstree.rules.clues import Clues
from guesstree.rules.game import Position
from guesstree.web.limits import CACHED_POSITIONS, check_work


class Desk:
    """Serves one game with one strategy."""

    def __init__(self, advisor: Advisor) -> None:
        self.advisor = advisor
        self._along_tree = lru_cache(CACHED_POSITIONS)(self._step)

    def look_up(self, clues: Clues) -> Advice | None:
        """The advice if every guess so far was the tree's own; else None, and quickly."""
        advice = self._along_tree(())
        for turn, clue in enumerate(clues, 1):
            if advice is None or advice.guess != clue.guess or clue.wins:
                return None
            advice = self._along_tree(clues[:turn])
        return advice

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

    def _step(self, clues: Clues) -> Advice | None:
        """Sifts only the candidates of the turn before, which makes a new lookup cheap too."""
        game = self.advisor.game
        if clues and (before := self._along_tree(clues[:-1])):
            position = Position(game, clues[:-1], before.candidates).after(clues[-1])
        else:
            position = Position.of(game, clues)
        return self.advisor.look_up(position) if position.candidates else None
