"""Find a shortest win against the adversary, whose known replies make a win a list of words."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.measures import Measure, measure
from guesstree.engine.order import SAMPLED_PATTERNS, ranked_splits, shortlist
from guesstree.engine.pool import Pool, Words
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import Strategy, least
from guesstree.engine.study import Ranked, Study
from guesstree.rules.modes import Mode
from guesstree.rules.position import preference

#: The work that one pattern counts as, in a word of up to six letters and in a longer one.
_SHORT_PATTERN, _LONG_PATTERN = 10, 40
#: The patterns that are added to every step for its overhead.
_LEAST_PATTERNS = 30_000


class AdversaryStudy(Study):
    def __init__(self, strategy: Strategy, pool: Pool, limit: Limit) -> None:
        self.strategy, self._pool, self._limit = strategy, pool, limit

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        return Analysis(opening[0], self.strategy.name) if opening else self._shortest_win

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        leaders = [self._pool.lexicon.place[self._shortest_win.guess]]
        return ranked_splits(self._pool, self.strategy, leaders, top, words, self._limit)

    def score(self, word: str) -> Score:
        pool, guess = self._pool, self._pool.lexicon.place[word]
        if pool.candidates.tolist() == [guess]:
            return Score(1)
        rest = AdversaryStudy(self.strategy, _kept(pool, guess), self._limit).analyse()
        return Score(2 + len(rest.then), estimated=not rest.proved)

    @cached_property
    def _shortest_win(self) -> Analysis:
        """Start from the greedy win, and ask for one guess fewer until the work runs out.

        Short wins mostly start with good guesses, so each search first tries only the best few.
        """
        pool, proved = self._pool.with_rows(), False
        ranked: dict[bytes, _Choices] = {}
        best = _WinSearch(ranked, self._limit.with_any_work()).greedy(pool)
        search = _WinSearch(ranked, self._limit.scaled(1))
        with suppress(OutOfWork):
            for width in (3, 10, 30, 100, 300, len(pool.playable)):
                while shorter := search.win_within(pool, len(best) - 1, width):
                    best = shorter
            proved = True
        words = [pool.lexicon.words[guess] for guess in best]
        shortlisted = not all(choices.complete for choices in ranked.values())
        return Analysis.of_win(self.strategy.name, words, pool.turns, proved and not shortlisted)


class _Choices(NamedTuple):
    #: The playable guesses that tell something, sorted by `left`: how many words each leaves.
    guesses: Words
    left: Measure
    most_groups: int
    #: Whether these are all such guesses, and not a shortlist.
    complete: bool


class _WinSearch:
    def __init__(self, ranked: dict[bytes, _Choices], limit: Limit) -> None:
        """Share `ranked`, a cache of each position's choices, with other searches."""
        self._ranked, self._limit = ranked, limit
        self._work_left = math.inf if limit.work is None else limit.work
        #: The attempts that found no win, each as a position, its turns and its width.
        self._failed: set[tuple[bytes, int, int]] = set()

    def greedy(self, pool: Pool) -> list[int]:
        guesses = []
        while len(pool.candidates) > 1:
            self._ranked[_key(pool)] = choices = self._rank(pool)
            guesses.append(int(choices.guesses[0]))
            pool = _kept(pool, guesses[-1])
        return [*guesses, int(pool.candidates[0])]

    def win_within(self, pool: Pool, turns: int, width: int) -> list[int] | None:
        """Return a win in so many turns, trying no more than `width` guesses in a position."""
        if len(pool.candidates) == 1 and turns > 0:
            return [int(pool.candidates[0])]
        key = _key(pool)
        if turns < 2 or (attempt := (key, turns, width if turns > 2 else 1)) in self._failed:
            return None
        guesses, left, most_groups, complete = ranked = self._ranked.get(key) or self._rank(pool)
        if turns > 2 or not complete:
            self._ranked[key] = ranked
        # No later guess makes more groups than the best does here, and the largest is kept.
        for guess in guesses[left <= float(most_groups) ** min(turns - 2, 20)][:width].tolist():
            self._spend(pool, len(pool.candidates))
            if rest := self.win_within(_kept(pool, guess), turns - 1, width):
                return [guess, *rest]
        self._failed.add(attempt)
        return None

    def _rank(self, pool: Pool) -> _Choices:
        guesses = shortlist(pool, pool.playable, least("words_left"), self._limit)
        sampled = 0 if guesses is pool.playable else SAMPLED_PATTERNS
        self._spend(pool, sampled + len(pool.candidates) * len(guesses))
        largest, groups = measure(pool, guesses, ["largest", "groups"], limit=self._limit)
        order = largest.argsort(kind="stable")[: (groups > 1).sum()]
        return _Choices(guesses[order], largest[order], int(groups.max()), guesses is pool.playable)

    def _spend(self, pool: Pool, patterns: int) -> None:
        self._limit.check()
        each = _SHORT_PATTERN if pool.game.length <= 6 else _LONG_PATTERN
        self._work_left -= each * (_LEAST_PATTERNS + patterns)
        if self._work_left < 0:
            raise OutOfWork


def _kept(pool: Pool, guess: int) -> Pool:
    """Return the position after the adversary's reply."""
    shown = pool.patterns(np.array([guess]))[:, 0]
    sizes = np.bincount(shown)
    largest = np.flatnonzero(sizes == sizes.max()).tolist()
    pattern = min(largest, key=lambda each: preference(each, int(sizes[each]), pool.game))
    return pool.after(guess, pattern, shown == pattern)[1]


def _key(pool: Pool) -> bytes:
    rules = b"" if pool.game.mode == Mode.NORMAL else hashlib.sha256(pool.legal.tobytes()).digest()
    return pool.candidates.tobytes() + rules
