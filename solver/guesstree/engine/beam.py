"""Narrow searches try only the most promising guesses in each position, and so prove nothing."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from guesstree.engine.layout import has_few_patterns
from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.measures import guesses_for
from guesstree.engine.memory import bounded_memory
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER, Score
from guesstree.engine.searcher import Searcher
from guesstree.rules.modes import Mode

#: With more bytes of patterns, setting a search out would itself take too long for a move.
MOST_BYTES = 40_000_000

#: A round of width w tries w² / 2 guesses for the move itself, and w in each later position.
#: Narrower rounds mislead, above all in hard mode, and leave too little work for these.
_WIDTHS = (16, 64, 128)
#: Where patterns are few, a search is far dearer, and its order of the guesses far better.
_WIDTHS_WITH_FEW = (5, 16, 64)
#: The widths that an estimate tries in turn. In hard mode the best guess is often far down.
_WIDTHS_OF_ESTIMATES = {Mode.NORMAL: (8,), Mode.HARD: (8, 64), Mode.STRICT: (8, 64)}
#: An estimate sets out so many bytes of patterns in all, and guesses at the groups beyond them.
_MOST_BYTES_OF_ESTIMATES = 800_000_000
#: With no more turns than these, and this price for all the games, totals fit 64 bits.
_MOST_TURNS, _MOST_PRICE = 100, 1 << 58
#: Where all the words are too many, the lightest are left out, up to this share of the weight.
_LEFT_OUT = 0.01
#: A move may leave out this share, if that brings a search within reach.
_MOST_LEFT_OUT = 0.05
#: A word that is left out takes about so many guesses more than the others, and is lost so often.
_LIGHT_GUESSES, _LIGHT_LOST = 0.9, {Mode.NORMAL: 0.03, Mode.HARD: 0.08, Mode.STRICT: 0.08}


def bytes_of(pool: Pool) -> int:
    """Return the size of the patterns that a search of this position sets out."""
    return len(pool.candidates) * len(pool.game.guesses) * pool.game.pattern_bytes


def fits(pool: Pool) -> bool:
    return bytes_of(pool) <= MOST_BYTES


def bulk_of(pool: Pool) -> Pool:
    """Return the position without its lightest words. Words of equal weight stay together."""
    weights = pool.weights
    first_of_weight = np.flatnonzero(np.diff(weights, prepend=0))
    from_there_on = pool.weight - (weights.cumsum() - weights)[first_of_weight]
    ends = first_of_weight[from_there_on <= _LEFT_OUT * pool.weight]
    return pool.at(slice(int(ends[0]))) if len(ends) else pool


def leaders(pool: Pool, price: int, top: int, limit: Limit) -> dict[int, Score]:
    """Return the best guesses that the limit's work finds, best first, with their estimates.

    Each round starts with the last one's leaders, so one that is cut short still counts. There are
    none if the position is too large.
    """
    whole, most = pool, MOST_BYTES * len(pool.candidates) // bytes_of(pool)
    pool = _countable(pool if fits(pool) else bulk_of(pool).at(slice(most)))
    if pool.weight < (1 - _MOST_LEFT_OUT) * whole.weight:
        return {}
    searcher, totals = _searcher(pool, price, limit), dict[int, int]()
    hopefuls = searcher.without_twins(pool, searcher.hopefuls(pool))
    first_twins, searcher = searcher.first_twins(pool), searcher.within(limit)

    def best() -> list[int]:
        return sorted(totals, key=totals.__getitem__)[:top]

    with suppress(OutOfWork):
        for width in _WIDTHS_WITH_FEW if has_few_patterns(pool.game) else _WIDTHS:
            searcher.restart(width)
            totals = {guess: totals[guess] for guess in best()}
            for guess in totals:
                totals[guess] = searcher.total(pool, NEVER, guess)
            for guess in hopefuls[: width * width // 2]:
                budget = totals[best()[-1]] if len(totals) >= top else NEVER
                if guess not in totals and (t := searcher.total(pool, budget, guess)) < budget:
                    totals[guess] = t
    found = [
        (twin, totals[g]) for g in best() for twin in np.flatnonzero(first_twins == g).tolist()
    ]
    return {guess: _estimated(whole, pool, total, price) for guess, total in found[:top]}


def estimate(pool: Pool, guess: int, price: int, limit: Limit) -> Score:
    """Estimate a guess's value, by narrow searches of its groups."""
    bulk = _countable(bulk_of(pool))
    total, room = float(bulk.weight), _MOST_BYTES_OF_ESTIMATES
    for groups in _bundles(bulk, guess):
        room -= sum(map(bytes_of, groups))
        totals = dict(_narrow_totals(bulk, groups, price, limit)) if room > 0 else {}
        total += sum(totals.get(group) or _rough_total(group, price) for group in groups)
    return _estimated(pool, bulk, total, price)


def _estimated(pool: Pool, counted: Pool, total: float, price: int) -> Score:
    """Estimate a value from the total for the words that were counted."""
    left_out = 1 - counted.weight / pool.weight
    more = left_out * (_LIGHT_GUESSES + price * _LIGHT_LOST[pool.game.mode])
    return Score(min(total / counted.weight + more, pool.turns + price), estimated=True)


def _narrow_totals(
    pool: Pool, groups: list[Pool], price: int, limit: Limit
) -> Iterator[tuple[Pool, int]]:
    """Yield the groups with their totals, again for each wider search, while the work lasts."""
    together = pool.among(np.sort(np.concatenate([group.candidates for group in groups])))
    searcher = _searcher(together, price, limit).within(limit)
    with suppress(OutOfWork):
        for width in _WIDTHS_OF_ESTIMATES[pool.game.mode]:
            searcher.restart(width)
            for group in groups:
                yield group, searcher.total(group)


def _bundles(pool: Pool, guess: int) -> Iterator[list[Pool]]:
    """Yield the guess's groups, smallest first, in bundles that one search can set out."""
    bundle, size = list[Pool](), 0
    for _, group in sorted(pool.groups(guess), key=lambda pair: len(pair[1].candidates)):
        if bundle and size + bytes_of(group) > MOST_BYTES:
            yield bundle
            bundle, size = [], 0
        bundle.append(group)
        size += bytes_of(group)
    if bundle:
        yield bundle


def _rough_total(pool: Pool, price: int) -> float:
    """Estimate a position's total from its bits of doubt alone."""
    guesses = float(guesses_for(np.asarray(pool.doubt), pool.game.feedback))
    lost = min(1, max(0, guesses + 0.5 - pool.turns))
    return pool.weight * (min(guesses, pool.turns) + price * lost)


def _countable(pool: Pool) -> Pool:
    return replace(pool, turns=min(pool.turns, _MOST_TURNS))


def _searcher(pool: Pool, price: int, limit: Limit) -> Searcher:
    return Searcher(pool, min(price, _MOST_PRICE // pool.weight), bounded_memory(limit))
