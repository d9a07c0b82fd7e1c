"""Guesses in the order of some measures, and their splits."""

from collections.abc import Sequence

import numpy as np

from guesstree.ranking.keys import Key, Order
from guesstree.ranking.lexicon import Words
from guesstree.ranking.measures import Measure, measure
from guesstree.ranking.openings import opening_bits
from guesstree.ranking.pool import Pool
from guesstree.ranking.split import Split


def scores(pool: Pool, guesses: Words, keys: Sequence[Key], bonus: float) -> list[Measure]:
    """Each key's value for each guess, less being better.

    Values are rounded, so that equal splits tie whatever the order of the sums.
    """
    values = _measures(pool, guesses, [key.measure for key in keys], bonus)
    return [key.sign * v.astype(float).round(9) for key, v in zip(keys, values, strict=True)]


def best_guess(pool: Pool, order: Order) -> int:
    """The first of the playable guesses. Only the leaders on the first key need the others."""
    (first,) = scores(pool, pool.playable, order.keys[:1], order.bonus)
    return int(in_order(pool, order, pool.playable[first == first.min()])[0])


def in_order(pool: Pool, order: Order, guesses: Words) -> Words:
    if len(guesses) < 2:
        return guesses
    return guesses[np.lexsort([guesses, *reversed(scores(pool, guesses, order.keys, order.bonus))])]


def places(pool: Pool, ranking: Words, guesses: Words) -> list[int]:
    """Each guess's place among the playable ones. Any other gets the place that it would take."""
    playable = np.isin(ranking, pool.playable)
    return [int(playable[: (ranking == guess).argmax()].sum()) + 1 for guess in guesses]


def describe(pool: Pool, guesses: Words, ranks: Sequence[int]) -> list[Split]:
    """The splits of `guesses`, which stand at these places in a ranking."""
    if not len(guesses):
        return []
    figures = (m.tolist() for m in measure(pool, guesses, ["bits", "words_left", "possible"]))
    rows = zip(pool.lexicon.spell(guesses), ranks, _sizes(pool, guesses), *figures, strict=True)
    return [
        Split(
            word=word,
            rank=rank,
            bits=round(bits, 9),
            groups=len(sizes),
            largest=sizes[0],
            singles=sizes.count(1),
            words_left=round(words_left, 9),
            possible=possible,
            sizes=sizes,
        )
        for word, rank, sizes, bits, words_left, possible in rows
    ]


def _measures(pool: Pool, guesses: Words, names: list[str], bonus: float) -> list[Measure]:
    """As `measure`, but from a stored opening where that has all that is asked for."""
    bits = opening_bits(pool, guesses) if {"merit", "possible"}.issuperset(names) else None
    if bits is None:
        return measure(pool, guesses, names, bonus)
    possible = pool.possible[guesses]
    return [bits + bonus * possible if name == "merit" else possible for name in names]


def _sizes(pool: Pool, guesses: Words) -> list[tuple[int, ...]]:
    blocks = (pool.patterns(guesses[at : at + 512]) for at in range(0, len(guesses), 512))
    counts = (np.bincount(column) for block in blocks for column in block.T)
    return [tuple(np.sort(count[count > 0])[::-1].tolist()) for count in counts]
