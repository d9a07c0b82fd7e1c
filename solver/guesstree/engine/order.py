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

#: A move within a limit ranks every guess against every candidate only up to so many patterns.
MOST_PATTERNS = 40_000_000
#: Beyond that, a sample of the candidates and then a shortlist of the guesses each get so many.
SAMPLED_PATTERNS = 10_000_000


class Appraisal(NamedTuple):
    split: Split
    #: The percentage of playable words that rank strictly lower, rounded down and under 100.
    better_than: int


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


def shortlist(pool: Pool, guesses: Words, key: SortKey, limit: Limit) -> Words:
    """Return `guesses`, or if they take too long to rank, the best of them against a sample."""
    if len(pool.candidates) * len(guesses) <= MOST_PATTERNS:
        return guesses
    sample = pool.sample(SAMPLED_PATTERNS // len(guesses))
    (rough,) = scores(sample, guesses, [key], 0, limit)
    kept = max(1, SAMPLED_PATTERNS // len(pool.candidates))
    return np.sort(guesses[rough.argsort(kind="stable")[:kept]])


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
    names = ["bits", "words_left", "likely_left", "possible"]
    figures = (each.tolist() for each in measure(pool, guesses, names))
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
            likely_left=round(likely_left, 9),
        )
        for word, rank, sizes, bits, words_left, likely_left, possible in rows
    ]


def describe_together(pool: Pool, guesses: Sequence[int], rank: int) -> Split:
    """Return the split that some guesses make between them."""
    _, group, sizes = np.unique(
        pool.patterns(np.array(guesses)), axis=0, return_inverse=True, return_counts=True
    )
    chances = np.bincount(group, pool.weights / pool.weight)
    return Split(
        word=",".join(pool.lexicon.words[guess] for guess in guesses),
        rank=rank,
        bits=round(abs(float(chances @ np.log2(chances))), 9),
        groups=len(sizes),
        largest=int(sizes.max()),
        singles=int((sizes == 1).sum()),
        words_left=round(float(chances @ sizes), 9),
        possible=bool(pool.possible[list(guesses)].any()),
        sizes=tuple(sorted(sizes.tolist(), reverse=True)),
        likely_left=round(float(chances @ np.bincount(group, pool.likely)), 9),
    )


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


def appraisals(pool: Pool, strategy: Strategy, words: Sequence[str]) -> list[Appraisal]:
    """Compare the split of each of `words`, playable or not, with those of the playable words."""
    asked = pool.lexicon.find(words)
    guesses = np.union1d(pool.playable, asked)
    playable = np.isin(guesses, pool.playable)
    keys = scores(pool, guesses, _in_force(strategy, pool).keys, strategy.bonus)
    ranking = guesses[np.lexsort([guesses, *reversed(keys)])]
    splits = describe(pool, asked, places(pool, ranking, asked))
    rivals = [key[playable] for key in keys]
    return [
        Appraisal(split, percent_worse(rivals, [key[at] for key in keys]))
        for split, at in zip(splits, guesses.searchsorted(asked), strict=True)
    ]


def percent_worse(keys: Sequence[Measure], own: Sequence[float]) -> int:
    """Return the percentage of guesses whose keys are strictly worse than `own`, under 100."""
    worse = np.zeros(len(keys[0]), np.bool_)
    for key, value in zip(reversed(keys), reversed(own), strict=True):
        worse = (key > value) | ((key == value) & worse)
    return min(99, 100 * int(worse.sum()) // len(worse))
