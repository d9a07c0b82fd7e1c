"""Compute the measures of a split, for many guesses at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.pool import Pool, Words
from guesstree.rules.feedback import Feedback
from guesstree.rules.feedback.matrix import Patterns

#: One number for each guess.
Measure = NDArray[Any]
#: A column for each guess, with a slot for each of its groups and zero in the spare slots.
Tally = NDArray[Any]

_PATTERNS_AT_ONCE = 1 << 23  # bounds memory
_SLOTS_AT_ONCE = 1 << 16  # keeps the counters in the cache


def guesses_for(bits: Measure, rule: Feedback) -> Measure:
    """Estimate the guesses that it takes to find a word among so many bits of doubt."""
    factor, power = rule.pace
    return 1 + factor * np.maximum(bits.round(9), 0) ** power


def measure(
    pool: Pool,
    guesses: Words,
    names: Sequence[str],
    bonus: float = 0,
    limit: Limit = NO_LIMIT,
    kind: "Callable[..., Measures] | None" = None,
) -> list[Measure]:
    """Return the named properties of `Measures`, or of a `kind` that has more, for each guess."""
    splits = ((kind or Measures)(pool, *block, bonus) for block in _blocks(pool, guesses, limit))
    blocks = [[getattr(block, name) for name in names] for block in splits]
    return [np.concatenate(parts) for parts in zip(*blocks, strict=True)]


def _blocks(pool: Pool, guesses: Words, limit: Limit) -> Iterator[tuple[Words, Patterns]]:
    count = len(pool.candidates)
    wide = max(1, _PATTERNS_AT_ONCE // count)
    narrow = wide if _few(pool) else max(64, _SLOTS_AT_ONCE // _slots(pool))
    for start in range(0, len(guesses), wide):
        limit.check()
        some = guesses[start : start + wide]
        shown = pool.patterns(some)
        for at in range(0, len(some), narrow):
            yield some[at : at + narrow], shown[:, at : at + narrow]


def _few(pool: Pool) -> bool:
    """Whether comparing every pair of candidates beats a counter for each pattern."""
    return len(pool.candidates) <= (24 if pool.game.weights else 56)


def _slots(pool: Pool) -> int:
    """Return how many counters a guess needs: one a pattern, or one a candidate if far fewer."""
    count = len(pool.candidates)
    return pool.game.outcomes if pool.game.outcomes <= 16 * count else count


class Measures:
    """What some guesses do to the candidates. Each public property is a measure."""

    def __init__(self, pool: Pool, guesses: Words, shown: Patterns, bonus: float) -> None:
        self._pool = pool
        self._guesses = guesses
        self._shown = shown
        self._bonus = bonus
        self._weights = pool.weights.astype(float)
        self._weight = self._weights.sum()

    @property
    def possible(self) -> Measure:
        return self._pool.possible[self._guesses]

    @property
    def likelihood(self) -> Measure:
        """log₂ of the chance that the guess wins: minus infinity if it is no candidate."""
        weights = self.possible * self._pool.lexicon.weights[self._guesses]
        with np.errstate(divide="ignore"):
            return np.log2(weights / self._weight)

    @property
    def groups(self) -> Measure:
        return (self._sizes > 0).sum(axis=0, dtype=np.int32)

    @property
    def largest(self) -> Measure:
        return self._sizes.max(axis=0)

    @property
    def singles(self) -> Measure:
        return (self._sizes == 1).sum(axis=0, dtype=np.int32)

    @property
    def words_left(self) -> Measure:
        """The mean size of the answer's group."""
        return np.einsum("sg,sg->g", self._masses, self._sizes, dtype=float) / self._weight

    @property
    def likely_left(self) -> Measure:
        """The mean size of the answer's group, without the words that are obscure."""
        is_likely = self._pool.likely
        if is_likely.all():
            return self.words_left
        sizes = self._tally(is_likely.astype(float))
        return np.einsum("sg,sg->g", self._masses, sizes, dtype=float) / self._weight

    @cached_property
    def bits(self) -> Measure:
        """The entropy of the split, which is −Σ p log₂ p over the groups."""
        if self._pool.game.weights:
            terms = _times_own_log(self._masses)
        else:
            terms = _times_own_log(np.arange(len(self._weights) + 1)).take(self._sizes)
        return np.maximum(np.log2(self._weight) - terms.sum(axis=0) / self._weight, 0)

    @property
    def merit(self) -> Measure:
        """The bits, plus the bonus for a word that could win."""
        return self.bits + self._bonus * self.possible

    @property
    def tiles(self) -> Measure:
        """The mean points, at two a green and one a yellow. A useless guess gets less than any."""
        points = _points(self._pool.game.feedback, self._pool.game.length)
        mean = np.einsum("a,ag->g", self._weights, points.take(self._shown)) / self._weight
        return np.where(self._tells_something, mean, -1)

    @property
    def steps(self) -> Measure:
        """The estimated guesses to play: this one, and on a miss those that the bits left take."""
        doubt = np.log2(self._weight) - _times_own_log(self._weights).sum() / self._weight
        miss = 1 - self.possible * self._pool.lexicon.weights[self._guesses] / self._weight
        left = (doubt - self.bits) / np.maximum(miss, 1e-300)
        steps = 1 + miss * guesses_for(left, self._pool.game.feedback)
        return np.where(self._tells_something, steps, np.inf)

    @property
    def commonness(self) -> Measure:
        """The share of candidates with each of a word's letters, plus twice that for its place."""
        letters = self._pool.lexicon.letters
        candidates, guesses = letters[self._pool.candidates], letters[self._guesses]
        commonness = np.zeros(len(guesses))
        for letter in np.unique(guesses):
            theirs, ours = candidates == letter, guesses == letter
            commonness += ours.any(axis=1) * self._weights[theirs.any(axis=1)].sum()
            in_place = np.einsum("a,ap->p", self._weights, theirs)
            commonness += 2 * np.einsum("gp,p->g", ours, in_place)
        return commonness / self._weight

    @property
    def _tells_something(self) -> Measure:
        return self.possible | (self._shown != self._shown[0]).any(axis=0)

    @cached_property
    def _sizes(self) -> Tally:
        return self._tally(None)

    @cached_property
    def _masses(self) -> Tally:
        return self._tally(self._weights) if self._pool.game.weights else self._sizes

    def _tally(self, weights: NDArray[np.float64] | None) -> Tally:
        """Return each group's size, or with `weights` its weight."""
        if _few(self._pool):
            return _tally_by_pairs(self._shown, weights)
        slots, width = _slots(self._pool), len(self._guesses)
        slot = self._shown if slots == self._pool.game.outcomes else _renumber(self._shown)
        counter = slot + np.arange(0, slots * width, slots)
        each = None if weights is None else np.repeat(weights, width)
        return np.bincount(counter.ravel(), each, slots * width).reshape(width, slots).T


@cache
def _points(rule: Feedback, length: int) -> NDArray[np.uint8]:
    return np.array([rule.points(each, length) for each in range(rule.outcomes(length))], np.uint8)


def _times_own_log(values: NDArray[Any]) -> NDArray[np.float64]:
    return values * np.log2(np.maximum(values, 1))


def _tally_by_pairs(shown: Patterns, weights: NDArray[np.float64] | None) -> Tally:
    """Tally by comparing pairs of candidates. A group's slot is that of its first candidate."""
    tally = np.empty(shown.shape, np.uint8 if weights is None else float)
    first = np.ones(shown.shape, np.bool_)
    for row, own in enumerate(shown):
        same = shown[row:] == own
        if weights is None:
            same.view(np.uint8).sum(axis=0, dtype=np.uint8, out=tally[row])
        else:
            np.einsum("a,ag->g", weights[row:], same, out=tally[row])
        first[row + 1 :] &= ~same[1:]
    return tally * first


def _renumber(shown: Patterns) -> NDArray[np.intp]:
    """Number each guess's groups from zero."""
    order = shown.argsort(axis=0, kind="stable")
    in_order = np.take_along_axis(shown, order, axis=0)
    numbers = np.zeros(shown.shape, np.intp)
    np.put_along_axis(numbers, order[1:], (in_order[1:] != in_order[:-1]).cumsum(axis=0), axis=0)
    return numbers
