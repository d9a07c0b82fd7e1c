"""An estimate of the misses that a game on several boards still takes after each guess.

A game takes a guess for each board, and its misses. Those to come depend on the *doubt* that a
guess leaves on each board, which is the logarithm of the words left, in three ways:

- some board may need a miss. One miss serves them all, so this levels off at one;
- much doubt takes further misses;
- with no word known the game *stalls*: the next guess is a gamble.

More boards make each doubt count for less, since their words must be played anyway and tell
something too. Each term is a sum or a product over the boards, which are all but independent. So
its mean follows from each board's own, and no combination of clues is ever listed.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from guesstree.ranking.lexicon import Words
from guesstree.ranking.measures import Measure, Splits, measure
from guesstree.ranking.pool import Pool

#: How fast a board stops counting as known as its doubt grows. Two equal words are 98% unknown.
_SHARPNESS = 6
#: One, in fixed point. No term reaches four.
_UNIT = 2**29


class Model(NamedTuple):
    """Fitted to games on our own lists, and then adjusted to what played best on those."""

    #: The worth of a unit of doubt on one board, and the power of the boards that divides it.
    first: float = 1.0
    first_relief: float = 0.8
    further: float = 0.16
    further_relief: float = 0.9
    stall: float = 0.25

    def terms(self, doubt: Measure, boards: int) -> tuple[Measure, Measure, Measure]:
        """A board's chance to need no miss, its further misses, and its chance to be unknown."""
        return (
            np.exp(-self.first * doubt / boards**self.first_relief),
            self.further * doubt / boards**self.further_relief,
            1 - np.exp(-_SHARPNESS * doubt),
        )

    def misses(self, free: Measure, further: Measure, unknown: Measure) -> Measure:
        """From those terms, with a row for each board."""
        stalled = unknown.prod(axis=0) * (len(unknown) > 1)
        return 1 - free.prod(axis=0) + further.sum(axis=0) + self.stall * stalled


MODEL = Model()


def doubt_of(masses: Measure, squares: Measure) -> Measure:
    """Of groups, from the sums of their weights and of their squared weights.

    A group counts as the equally likely words that are as hard to hit.
    """
    return np.log(np.maximum(masses**2 / squares, 1))


def hit_chance(pools: Sequence[tuple[Pool, int]], guesses: Words) -> Measure:
    """That each guess solves a board. Each pool comes with the number of boards that it is for."""
    chances = (
        np.minimum(1, boards * pool.lexicon.weights[guesses] / pool.weight) * pool.possible[guesses]
        if boards < len(pool.candidates)
        else pool.possible[guesses] * 1.0
        for pool, boards in pools
    )
    return sum(chances, np.zeros(len(guesses)))


def estimated_misses(pools: Sequence[tuple[Pool, int]], guesses: Words) -> Measure:
    """The mean misses from here to the end, counting each of `guesses` if it is one."""
    counts = [count for _, count in pools]
    kind = partial(_BoardSplits, sum(counts))
    each = [measure(pool, guesses, ["free", "further", "unknown"], kind=kind) for pool, _ in pools]
    terms: Measure = np.repeat(np.array(each), counts, axis=0).swapaxes(0, 1)
    return 1 - hit_chance(pools, guesses) + MODEL.misses(*terms)


class _BoardSplits(Splits):
    """The mean of each term over a guess's groups, on one of so many boards."""

    def __init__(self, boards: int, *splits: Any) -> None:
        super().__init__(*splits)
        self._boards = boards

    @property
    def free(self) -> Measure:
        return self._means[0]

    @property
    def further(self) -> Measure:
        return self._means[1]

    @property
    def unknown(self) -> Measure:
        """A board that the guess solves has no word left to offer either."""
        wins = self.possible * self._pool.lexicon.weights[self._guesses]
        return self._means[2] + wins / self._weight

    @cached_property
    def _means(self) -> Measure:
        if self._pool.game.weights:
            squares = np.maximum(self._tally(self._weights**2), 1)
            terms = MODEL.terms(doubt_of(self._masses, squares), self._boards)
            return np.array([np.einsum("sg,sg->g", self._masses, t) for t in terms]) / self._weight
        sizes = np.arange(len(self._weights) + 1)
        terms = MODEL.terms(np.log(np.maximum(sizes, 1)), self._boards)
        # A row of four integers is looked up as quickly as one number.
        shares = np.zeros((len(sizes), 4), np.int32)
        shares[:, :3] = np.rint(_UNIT * sizes / self._weight * np.array(terms)).T
        return shares.take(self._sizes, axis=0).sum(axis=0, dtype=np.int32).T / _UNIT
