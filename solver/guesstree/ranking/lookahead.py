"""The misses on several boards, estimated one guess further on.

The sizes of a guess's groups don't show how well a single next guess serves a group of each board.
So each *draw* of groups, one for each board, gets the best of some follow-ups by `misses.py`.
"""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np

from guesstree.ranking.lexicon import Words
from guesstree.ranking.measures import Measure
from guesstree.ranking.misses import MODEL, doubt_of
from guesstree.ranking.pool import Pool

#: The follow-ups are so many words with fresh letters, and so many candidates.
_FRESH, _LIKELIEST = 30, 100


class _Groups(NamedTuple):
    """What a guess leaves of one board, with a row for each group."""

    chance: Measure
    solved: Measure
    #: For each follow-up, its chance of a hit and then the model's three terms.
    outlook: Measure


def misses_ahead(boards: Sequence[Pool], guess: int, ranked: Words, draws: int) -> float:
    """The mean misses from here to the end, counting `guess` if it is one.

    `ranked` has the best words first. Beyond so many `draws`, it takes a fixed sample of them.
    """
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
    """The best of the words that share the fewest letters with the guess."""
    letters = pool.lexicon.letters
    played = np.isin(np.arange(256), letters[guess]).view(np.uint8)
    repeated = played.take(letters.T).sum(axis=0, dtype=np.uint8)
    return ranked[repeated[ranked].argsort(kind="stable")[:_FRESH]]


def _likeliest(group: dict[Pool, Words]) -> Words:
    """The candidates with the largest shares of their groups."""
    shares = [pool.weights / np.bincount(own, pool.weights)[own] for pool, own in group.items()]
    candidates = np.concatenate([pool.candidates for pool in group])
    return candidates[(-np.concatenate(shares)).argsort(kind="stable")[:_LIKELIEST]]


def _groups(pool: Pool, group: Words, guess: int, follow_ups: Words, boards: int) -> _Groups:
    weights = pool.weights / pool.weight
    chance, solved = np.bincount(group, weights), np.bincount(group, pool.candidates == guess) > 0

    # A cell is a group under one follow-up, which parts it by pattern.
    cells = group[:, None] * len(follow_ups) + np.arange(len(follow_ups))
    patterns, each = 3**pool.game.length, weights.repeat(len(follow_ups))
    keys = (cells * patterns + pool.patterns(follow_ups)).ravel()
    parts, part = np.unique(keys, return_inverse=True)
    masses, squares = np.bincount(part, each), np.bincount(part, each**2)

    def mean(cells: Words, values: Measure) -> Measure:
        return np.bincount(cells.ravel(), values).reshape(len(chance), -1) / chance[:, None]

    hit = mean(cells, each * (pool.candidates[:, None] == follow_ups).ravel())
    terms = MODEL.terms(doubt_of(masses, squares), boards)
    free, further, unknown = (mean(parts // patterns, masses * term) for term in terms)
    hit[solved], unknown[solved] = 0, boards > 2  # one board alone never stalls
    return _Groups(chance, solved, np.array([hit, free, further, unknown + hit], np.float32))


def _drawn(chances: list[Measure], most: int) -> tuple[list[Words], Measure]:
    """Each board's group in each draw, and the chances of the draws."""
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
    """Even steps, shuffled. `RandomState` gives the same shuffle in every version of numpy."""
    return (np.random.RandomState(board).permutation(count) + 0.5) / count
