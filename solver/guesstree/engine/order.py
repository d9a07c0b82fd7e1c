"""Put guesses in the order of some measures, and describe their splits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.measures import Measure, measure
from guesstree.engine.openings import opening_bits
from guesstree.engine.pool import Pool, Words
from guesstree.engine.splits import Split
from guesstree.engine.strategies import SortKey, Strategy
from guesstree.engine.study import Ranked


def scores(
    pool: Pool, guesses: Words, keys: Sequence[SortKey], bonus: float, limit: Limit = NO_LIMIT
) -> list[Measure]:
    """Return each key's value for each guess, less being better.

    Values are rounded, so that equal splits tie whatever the order of the sums.
    """
    values = _measures(pool, guesses, [key.measure for key in keys], bonus, limit)
    return [key.sign * v.astype(float).round(9) for key, v in zip(keys, values, strict=True)]


def ranked_first(pool: Pool, strategy: Strategy, limit: Limit) -> int:
    """Return the guess of a strategy that looks one turn ahead."""
    if len(pool.candidates) <= 2:
        return int(pool.candidates[0])
    return best_guess(pool, strategy, limit)


def best_guess(pool: Pool, strategy: Strategy, limit: Limit) -> int:
    """Return the first of the playable guesses. Only the leaders on one key need the others."""
    (first,) = scores(
        pool, pool.playable, _in_force(strategy, pool).keys[:1], strategy.bonus, limit
    )
    return int(in_order(pool, strategy, pool.playable[first == first.min()], limit)[0])


def in_order(pool: Pool, strategy: Strategy, guesses: Words, limit: Limit) -> Words:
    if len(guesses) < 2:
        return guesses
    values = scores(pool, guesses, _in_force(strategy, pool).keys, strategy.bonus, limit)
    return guesses[np.lexsort([guesses, *reversed(values)])]


def ranked_splits(
    pool: Pool, strategy: Strategy, leaders: list[int], top: int, words: Sequence[str], limit: Limit
) -> Ranked:
    """Rank the `leaders` first, and the other guesses in the order of the strategy's keys."""
    asked = pool.lexicon.find(words)
    ranking = in_order(pool, strategy, np.union1d(pool.playable, asked), limit)
    if leaders:
        ranking = np.array(list(dict.fromkeys(leaders + ranking.tolist())))
    best = ranking[np.isin(ranking, pool.playable)][:top]
    return Ranked(
        describe(pool, best, range(1, len(best) + 1)),
        describe(pool, asked, places(pool, ranking, asked)),
    )


def _in_force(strategy: Strategy, pool: Pool) -> Strategy:
    return strategy.in_force(len(pool.candidates), pool.turns)


def places(pool: Pool, ranking: Words, guesses: Words) -> list[int]:
    """Return each guess's place among the playable ones, or the place that it would take."""
    playable = np.isin(ranking, pool.playable)
    return [int(playable[: (ranking == guess).argmax()].sum()) + 1 for guess in guesses]


def describe(pool: Pool, guesses: Words, ranks: Sequence[int]) -> list[Split]:
    """Return the splits of `guesses`, which stand at these places in a ranking."""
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


def _measures(
    pool: Pool, guesses: Words, names: list[str], bonus: float, limit: Limit
) -> list[Measure]:
    """Return the measures, from a stored opening where that has all that is asked for."""
    bits = opening_bits(pool, guesses) if {"merit", "possible"}.issuperset(names) else None
    if bits is None:
        return measure(pool, guesses, names, bonus, limit)
    possible = pool.possible[guesses]
    return [bits + bonus * possible if name == "merit" else possible for name in names]


def _sizes(pool: Pool, guesses: Words) -> list[tuple[int, ...]]:
    blocks = (pool.patterns(guesses[at : at + 512]) for at in range(0, len(guesses), 512))
    counts = (np.bincount(column) for block in blocks for column in block.T)
    return [tuple(np.sort(count[count > 0])[::-1].tolist()) for count in counts]


class Appraisal(NamedTuple):
    """How a word's split compares with those of all the guesses in a position."""

    split: Split
    #: The strategy's keys and then its yardstick, less being better. Equal words have equal keys.
    keys: tuple[float, ...]
    #: The bits of the yardstick by which the word trails the playable word that has the most.
    behind: float
    #: The percentage of playable words that are strictly worse, rounded down and under 100.
    better_than: int


def appraise(pool: Pool, strategy: Strategy, words: Sequence[str]) -> list[Appraisal]:
    """Appraise each of `words`, playable or not, and then the first word by the strategy's keys."""
    pool, strategy = pool.knowing(words), _in_force(strategy, pool)
    asked = pool.lexicon.find(words)
    guesses = np.union1d(pool.playable, asked)
    playable = np.isin(guesses, pool.playable)
    keys = scores(pool, guesses, (*strategy.keys, strategy.yardstick), strategy.bonus)
    ranking = np.lexsort([guesses, *reversed(keys[:-1])])
    asked = np.append(asked, guesses[ranking[playable[ranking].argmax()]])

    def appraisal(split: Split, at: int) -> Appraisal:
        worse = np.zeros(len(guesses), np.bool_)
        for key in reversed(keys):
            worse = (key > key[at]) | ((key == key[at]) & worse)
        return Appraisal(
            split,
            tuple(float(key[at]) for key in keys),
            round(float(keys[-1][at] - keys[-1][playable].min()), 9),
            min(99, 100 * int(worse[playable].sum()) // len(pool.playable)),
        )

    splits = describe(pool, asked, places(pool, guesses[ranking], asked))
    return list(map(appraisal, splits, guesses.searchsorted(asked)))
