"""A shortest win against the adversary. Its replies are known, so a win is just a list of words."""

import hashlib
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from guesstree.ranking.lexicon import Words
from guesstree.ranking.measures import Measure, measure
from guesstree.ranking.pool import Pool
from guesstree.rules.adversary import preference
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position
from guesstree.search.limits import OutOfWork, check_matrix_fits

#: In patterns: about a second for a move that a player waits for, and ten for a whole game.
BRIEF, PATIENT = 100_000_000, 1_000_000_000
_LEAST_WORK = 30_000  # what a step costs, however small


class Win(NamedTuple):
    guesses: list[str]
    #: Whether there is no shorter one.
    proved: bool


def shortest_win(position: Position, work: int) -> Win:
    """Starts from the greedy win, and asks for one guess fewer until the work runs out.

    Short wins mostly start with good guesses, so each search first tries only the best few.
    """
    game = position.game
    check_matrix_fits(len(position.candidates), len(game.guesses), game.length)
    pool = Pool.of(position).with_rows()
    duel, proved = _Duel(), False
    best = duel.greedy(pool)
    duel.work = work
    with suppress(OutOfWork):
        for width in (3, 10, 30, 100, 300, len(pool.legal)):
            while shorter := duel.win_within(pool, len(best) - 1, width):
                best = shorter
        proved = True
    return Win([pool.lexicon.words[guess] for guess in best], proved)


class _Ranked(NamedTuple):
    #: The legal guesses that tell something, by the words that each leaves, and those counts.
    guesses: Words
    left: Measure
    most_groups: int


class _Duel:
    def __init__(self) -> None:
        self.work = np.inf
        self._ranked: dict[bytes, _Ranked] = {}
        #: A position, with the turns and the width in which no win was found.
        self._failed: set[tuple[bytes, int, int]] = set()

    def greedy(self, pool: Pool) -> list[int]:
        guesses = []
        while len(pool.candidates) > 1:
            guesses.append(int(self._ranked.setdefault(_key(pool), self._rank(pool)).guesses[0]))
            pool = _kept(pool, guesses[-1])
        return [*guesses, int(pool.candidates[0])]

    def win_within(self, pool: Pool, turns: int, width: int) -> list[int] | None:
        """Trying no more than `width` guesses in a position."""
        if len(pool.candidates) == 1 and turns > 0:
            return [int(pool.candidates[0])]
        key = _key(pool)
        if turns < 2 or (attempt := (key, turns, width if turns > 2 else 1)) in self._failed:
            return None
        guesses, left, most_groups = ranked = self._ranked.get(key) or self._rank(pool)
        if turns > 2:
            self._ranked[key] = ranked
        # No later guess makes more groups than the best does here, and the largest is kept.
        for guess in guesses[left <= float(most_groups) ** min(turns - 2, 20)][:width].tolist():
            self._spend(len(pool.candidates))
            if rest := self.win_within(_kept(pool, guess), turns - 1, width):
                return [guess, *rest]
        self._failed.add(attempt)
        return None

    def _rank(self, pool: Pool) -> _Ranked:
        self._spend(len(pool.candidates) * len(pool.legal))
        largest, groups = measure(pool, pool.legal, ["largest", "groups"])
        order = largest.argsort(kind="stable")[: (groups > 1).sum()]
        return _Ranked(pool.legal[order], largest[order], int(groups.max()))

    def _spend(self, patterns: int) -> None:
        self.work -= _LEAST_WORK + patterns
        if self.work < 0:
            raise OutOfWork


def _kept(pool: Pool, guess: int) -> Pool:
    """The position after the adversary's reply."""
    shown = pool.patterns(np.array([guess]))[:, 0]
    sizes = np.bincount(shown)
    largest = np.flatnonzero(sizes == sizes.max()).tolist()
    pattern = min(largest, key=lambda each: preference(each, int(sizes[each]), pool.game.length))
    return pool.after(guess, pattern, shown == pattern)[1]


def _key(pool: Pool) -> bytes:
    rules = b"" if pool.game.mode == Mode.NORMAL else hashlib.sha256(pool.legal.tobytes()).digest()
    return pool.candidates.tobytes() + rules
