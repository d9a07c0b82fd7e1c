"""`search`: the safest move that a fixed amount of work can find, so that no player waits long.

Each planner starts from an empty table and counts its work, so a position always gets the same
move. The branches of a tree get more work, and a contest of openers takes all that it needs.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesstree.planning.core_first import CoreFirst
from guesstree.planning.narrow import Narrow
from guesstree.planning.outlook import Outlook
from guesstree.planning.planner import Move, Plan, Planner
from guesstree.planning.searching import Totalled
from guesstree.ranking.lexicon import Words
from guesstree.ranking.order import best_guess
from guesstree.ranking.pool import Opening, Pool
from guesstree.rules.moves import new_moves
from guesstree.rules.patterns import pattern_bytes
from guesstree.search import native
from guesstree.search.limits import BOUNDED_MEMORY, NEVER, OutOfWork

# The work for a proof, for the narrow searches that follow if it fails, and for each further
# question. A thousand million take about a second.
PROOF_WORK, NARROW_WORK, QUESTION_WORK = 1_000_000_000, 400_000_000, 250_000_000
#: With more candidates than these, no proof is tried.
MOST_CANDIDATES = 1000
#: With more bytes of patterns, setting a search out would itself take too long.
MOST_BYTES = 40_000_000

#: A branch of a tree gets so many times the work of a player's move.
_BUILD_EFFORT = 15


class _Best(NamedTuple):
    guess: int
    #: By the best plan that was found for the core, if any was.
    risk: float | None = None
    #: The core's total, if the guess is proved the best.
    total: int | None = None


class Bounded(CoreFirst):
    def pick(self) -> str:
        return self.root.lexicon.words[self._best.guess]

    def move(self, words: Sequence[str] = ()) -> Move:
        if words:
            return Move(words[0])
        best = self._best
        if best.total is not None:
            with self._within(QUESTION_WORK):
                (played, lost), weight = self._played_out(self.root), self.root.weight
                return Move(self.pick(), played / weight, 1 - lost / weight, proved=True)
        estimate = None if best.risk is None else 1 - best.risk
        return Move(self.pick(), win_estimate=estimate, proved=best.total is not None)

    def outlook(self, word: str | None = None) -> Outlook | None:
        """Where its own move is not proved, a word's is an estimate; but an opener's is tried."""
        if not self._may_be_searched or not (word or self._may_be_proved):
            return None
        if (word and not self.root.clues) or self._best.total is not None:
            with self._within(QUESTION_WORK):
                return super().outlook(word)
        elif word:
            return self._narrow.outlook(self.root.lexicon.place[word], QUESTION_WORK)
        return None

    def plan(self, pool: Pool, opening: Opening = ()) -> Plan:
        own = Bounded(self.strategy, pool, BOUNDED_MEMORY)
        own.deadline = self.deadline
        with own._within(_BUILD_EFFORT * PROOF_WORK):
            return Plan(own.moves(pool, opening), proved=True)
        opening = opening or (own._unproved(_BUILD_EFFORT * NARROW_WORK).guess,)
        then = [(clue, self.plan(group, rest).moves) for clue, group, rest in pool.steps(opening)]
        return Plan(new_moves(pool.lexicon.words[opening[0]], then), proved=False)

    def why_unready(self) -> str | None:
        """A player's default must not be compiled afresh in every run."""
        if not native.is_ready() and native.writable_folder() is None:
            return "the search cannot be kept until NUMBA_CACHE_DIR names a writable folder"
        return super().why_unready()

    def _ranking(self, top: int, asked: Words) -> Words:
        if self._best.total is not None:
            return super()._ranking(top, asked)
        self._totals, by_split = {}, Planner._ranking(self, top, asked).tolist()
        leaders = [self._best.guess, *self._leaders(top, QUESTION_WORK)]
        return np.array(list(dict.fromkeys(leaders + by_split)))

    def _totalled(self, entrants: list[int], top: int, asked: list[int]) -> Iterator[Totalled]:
        yield self._best.guess, self._best.total or NEVER
        with self._within(QUESTION_WORK):
            yield from super()._totalled(entrants, top, asked)

    @cached_property
    def _best(self) -> _Best:
        core = self.root.core
        if self._may_be_proved:
            with self._within(PROOF_WORK):
                guess, total = self.choose(core), self.total(core)
                return _Best(guess, self._lost(core, (guess,), total) / core.weight, total)
        return self._unproved(NARROW_WORK)

    def _unproved(self, work: int) -> _Best:
        """The best guess by narrow searches, or failing that by its split."""
        for guess, outlook in self._leaders(1, work).items():
            return _Best(guess, outlook.risk if outlook else None)
        return _Best(best_guess(self.root, self._order(self.root)))

    def _leaders(self, top: int, work: int) -> dict[int, Outlook | None]:
        return self._narrow.leaders(top, work) if top and self._may_be_searched else {}

    @cached_property
    def _narrow(self) -> Narrow:
        return Narrow(self.root.core, self._price, self.deadline)

    @property
    def _may_be_searched(self) -> bool:
        patterns = len(self.root.core.candidates) * len(self.root.game.guesses)
        return patterns * pattern_bytes(self.root.game.length) <= MOST_BYTES

    @property
    def _may_be_proved(self) -> bool:
        return self._may_be_searched and len(self.root.core.candidates) <= MOST_CANDIDATES

    @contextmanager
    def _within(self, work: int) -> Iterator[None]:
        """Leave the block if it takes more."""
        self.allow(work)
        with suppress(OutOfWork):
            yield
