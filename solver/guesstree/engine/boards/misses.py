"""Estimate the misses that a game on several boards still takes after each guess.

A game takes a guess for each board, and its misses. Those to come depend on the *doubt* that a
guess leaves on each board, which is the logarithm of the words left, in three ways:

- some board may need a miss. One miss serves them all, so this levels off at one;
- much doubt takes further misses;
- with no word known the game *stalls*: the next guess is a gamble.

More boards make each doubt count for less, since their words must be played anyway and tell
something too. Each term is a sum or a product over the boards, which are all but independent. So
its mean follows from each board's own, and no combination of clues is ever listed.

The sizes of a guess's groups don't show how well a single next guess serves a group of each board.
So `misses_ahead` gives each *draw* of groups, one for each board, the best of some follow-ups.
"""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from guesstree.engine.limit import Limit
from guesstree.engine.measures import Measure, Measures, measure
from guesstree.engine.pool import Pool, Words
from guesstree.engine.shuffle import permutation

#: How fast a board stops counting as known as its doubt grows. Two equal words are 98% unknown.
_SHARPNESS = 6
#: The number one in fixed point. No term reaches four.
_UNIT = 2**29
#: The misses of a game seldom lie much further from their mean than this.
_SPREAD = 0.5


class Model(NamedTuple):
    """The estimate's constants, fitted to games on our lists and then tuned by what played best."""

    #: The worth of a unit of doubt on one board, and the power of the boards that divides it.
    first: float = 1.0
    first_relief: float = 0.8
    further: float = 0.16
    further_relief: float = 0.9
    stall: float = 0.25

    def terms(self, doubt: Measure, boards: int) -> tuple[Measure, Measure, Measure]:
        """Return a board's chance of no miss, its further misses, and its chance to be unknown."""
        return (
            np.exp(-self.first * doubt / boards**self.first_relief),
            self.further * doubt / boards**self.further_relief,
            1 - np.exp(-_SHARPNESS * doubt),
        )

    def misses(self, free: Measure, further: Measure, unknown: Measure) -> Measure:
        """Return the estimated misses from the results of `terms`, with a row for each board."""
        stalled = unknown.prod(axis=0) if len(unknown) > 1 else 0.0
        return 1 - free.prod(axis=0) + further.sum(axis=0) + self.stall * stalled


MODEL = Model()


def doubt_of(masses: Measure, squares: Measure) -> Measure:
    """Return the doubt of groups, from the sums of their weights and of their squared weights.

    A group counts as the equally likely words that are as hard to hit.
    """
    return np.log(np.maximum(masses**2 / squares, 1))


def hit_chance(pools: Sequence[tuple[Pool, int]], guesses: Words) -> Measure:
    """Return each guess's chance to solve a board. Each pool comes with its number of boards."""
    chances = (
        np.minimum(1, boards * pool.lexicon.weights[guesses] / pool.weight) * pool.possible[guesses]
        if boards < len(pool.candidates)
        else pool.possible[guesses] * 1.0
        for pool, boards in pools
    )
    return sum(chances, np.zeros(len(guesses)))


def excess_share(boards: int) -> float:
    """Return the share of the estimate's later misses that games on so many boards do not take.

    The model is tuned to pick moves. This is fitted to its own games on `likely`.
    """
    return max(0, 1 - (7.4 / boards) ** 0.82)


def chance_of_losing(misses: Measure, hit: Measure, spare: int) -> Measure:
    """Estimate the chance of more than `spare` misses, from their mean and that of a hit now."""
    later = np.maximum(misses - (1 - hit), 0)

    def beyond(allowed: int) -> Measure:
        if allowed < 0:
            return np.ones_like(later)
        excess = (later - allowed - 0.5) / _SPREAD
        return np.minimum((1 + np.tanh(excess)) / 2, later / (allowed + 1))

    return hit * beyond(spare) + (1 - hit) * beyond(spare - 1)


def estimated_misses(pools: Sequence[tuple[Pool, int]], guesses: Words, limit: Limit) -> Measure:
    """Return the mean misses from here to the end after each guess, counting it if it misses."""
    counts = [count for _, count in pools]
    kind = partial(_BoardMeasures, sum(counts))
    names = ["free", "further", "unknown"]
    each = [measure(pool, guesses, names, limit=limit, kind=kind) for pool, _ in pools]
    terms: Measure = np.repeat(np.array(each), counts, axis=0).swapaxes(0, 1)
    return 1 - hit_chance(pools, guesses) + MODEL.misses(*terms)


class _BoardMeasures(Measures):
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
        """The chance that the board offers no known word, as when the guess has solved it."""
        wins = self.possible * self._pool.lexicon.weights[self._guesses]
        return self._means[2] + wins / self._weight

    @cached_property
    def _means(self) -> Measure:
        if self._pool.game.weights:
            # Most slots are empty, and the terms are dear, so only the groups are taken.
            guess, slot = np.nonzero(self._masses.T)
            masses, squares = self._masses[slot, guess], self._tally(self._weights**2)[slot, guess]
            terms = MODEL.terms(doubt_of(masses, squares), self._boards)
            return np.array([np.bincount(guess, masses * term) for term in terms]) / self._weight
        sizes = np.arange(len(self._weights) + 1, dtype=float)
        terms = MODEL.terms(np.log(np.maximum(sizes, 1)), self._boards)
        # A row of four integers is looked up as quickly as one number.
        shares = np.zeros((len(sizes), 4), np.int32)
        shares[:, :3] = np.rint(_UNIT * sizes / self._weight * np.array(terms)).T
        return shares.take(self._sizes, axis=0).sum(axis=0, dtype=np.int32).T / _UNIT


#: The follow-ups are so many words with fresh letters, and so many candidates.
_FRESH, _LIKELIEST = 30, 100


class _BoardGroups(NamedTuple):
    """What a guess leaves of one board, with a row for each group."""

    chance: Measure
    solved: Measure
    #: For each follow-up, its chance of a hit and then the model's three terms.
    outlook: Measure


def misses_ahead(
    boards: Sequence[Pool], guess: int, ranked: Words, draws: int, limit: Limit
) -> float:
    """Return the mean misses from here to the end, counting `guess` if it misses.

    `ranked` has the best words first. Beyond so many `draws`, it takes a fixed sample of them.
    """
    limit.check()
    group = {
        pool: np.unique(pool.patterns(np.array([guess])).ravel(), return_inverse=True)[1]
        for pool in dict.fromkeys(boards)
    }
    follow_ups = np.union1d(_fresh(boards[0], guess, ranked), _likeliest(group))
    left = {pool: _groups(pool, group[pool], guess, follow_ups, len(boards)) for pool in group}
    each = [left[pool] for pool in boards]
    drawn, chance = _drawn([groups.chance for groups in each], draws)
    outlooks = [g.outlook.take(rows, axis=1) for g, rows in zip(each, drawn, strict=True)]
    hit, *terms = np.array(outlooks).swapaxes(0, 1)
    later = (1 - hit.sum(axis=0) + MODEL.misses(*terms)).min(axis=1)
    solved = np.any([g.solved[rows] for g, rows in zip(each, drawn, strict=True)], axis=0)
    return float(chance @ (later + ~solved))


def _fresh(pool: Pool, guess: int, ranked: Words) -> Words:
    """Return the best of the words that share the fewest letters with the guess."""
    letters = pool.lexicon.letters
    played = np.isin(np.arange(256), letters[guess]).view(np.uint8)
    repeated = played.take(letters.T).sum(axis=0, dtype=np.uint8)
    return ranked[repeated[ranked].argsort(kind="stable")[:_FRESH]]


def _likeliest(group: dict[Pool, Words]) -> Words:
    """Return the candidates with the largest shares of their groups."""
    shares = [pool.weights / np.bincount(own, pool.weights)[own] for pool, own in group.items()]
    candidates = np.concatenate([pool.candidates for pool in group])
    return candidates[(-np.concatenate(shares)).argsort(kind="stable")[:_LIKELIEST]]


def _groups(pool: Pool, group: Words, guess: int, follow_ups: Words, boards: int) -> _BoardGroups:
    weights = pool.weights / pool.weight
    chance, solved = np.bincount(group, weights), np.bincount(group, pool.candidates == guess) > 0

    # A cell is a group under one follow-up, which parts it by pattern.
    cells = group[:, None] * len(follow_ups) + np.arange(len(follow_ups))
    patterns, each = pool.game.outcomes, weights.repeat(len(follow_ups))
    keys = (cells.astype(np.int64) * patterns + pool.patterns(follow_ups)).ravel()
    parts, part = np.unique(keys, return_inverse=True)
    masses, squares = np.bincount(part, each), np.bincount(part, each**2)

    def mean(cells: Words, values: Measure) -> Measure:
        return np.bincount(cells.ravel(), values).reshape(len(chance), -1) / chance[:, None]

    hit = mean(cells, each * (pool.candidates[:, None] == follow_ups).ravel())
    terms = MODEL.terms(doubt_of(masses, squares), boards)
    cell_of_part = (parts // patterns).astype(np.intp)
    free, further, unknown = (mean(cell_of_part, masses * term) for term in terms)
    hit[solved], unknown[solved] = 0, boards > 2  # one board alone never stalls
    return _BoardGroups(chance, solved, np.array([hit, free, further, unknown + hit], np.float32))


def _drawn(chances: list[Measure], most: int) -> tuple[list[Words], Measure]:
    """Return each board's group in each draw, and the chances of the draws."""
    if prod(map(len, chances)) <= most:
        drawn = list(np.indices(list(map(len, chances))).reshape(len(chances), -1))
        return drawn, np.prod([own[rows] for own, rows in zip(chances, drawn, strict=True)], 0)
    drawn = []
    for board, own in enumerate(chances):
        order = own.round(9).argsort(kind="stable")
        drawn.append(order[own[order].cumsum().round(9).searchsorted(_quantiles(board, most))])
    return drawn, np.full(most, 1 / most)


@cache
def _quantiles(board: int, count: int) -> Measure:
    """Return even steps from 0 to 1, in an order of the board's own."""
    return (np.array(permutation(count, board)) + 0.5) / count
