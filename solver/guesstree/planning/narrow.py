"""A good guess where the best is out of reach: searches that try only the most promising ones."""

from contextlib import suppress
from dataclasses import replace

from guesstree.ranking.pool import Pool
from guesstree.search.limits import NEVER, OutOfWork
from guesstree.search.searcher import Searcher

#: The guesses that each round tries in a later position. It tries half their square in the first.
_WIDTHS = (4, 8, 16, 32, 64, 128)
#: With no more turns than these, and this price for all the games, totals fit 64 bits.
_MOST_TURNS, _MOST_PRICE = 100, 1 << 58


def narrow_search(
    pool: Pool, price: int, work: int, deadline: float, top: int = 1
) -> dict[int, float | None]:
    """The `top` guesses that this work finds, each with the share of games lost if that shows.

    Each round starts with the last one's leaders, so one that is cut short still counts.
    """
    pool, highest = replace(pool, turns=min(pool.turns, _MOST_TURNS)), _MOST_PRICE // pool.weight
    searcher = Searcher(pool, min(price, highest))
    hopefuls, totals = searcher.hopefuls(pool), dict[int, int]()
    searcher.deadline = deadline
    searcher.allow(work)

    def leaders() -> list[int]:
        return sorted(totals, key=totals.__getitem__)[:top]

    with suppress(OutOfWork):
        for width in _WIDTHS:
            searcher.restart(width)
            known = leaders()
            for guess in known:
                totals[guess] = searcher.total(pool, NEVER, guess)
            totals = {guess: totals[guess] for guess in known}
            for guess in (g for g in hopefuls[: width * width // 2] if g not in known):
                budget = totals[leaders()[-1]] if len(totals) >= top else NEVER
                if (total := searcher.total(pool, budget, guess)) < budget:
                    totals[guess] = total
    shows = price >= highest
    return {g: totals[g] // highest / pool.weight if shows else None for g in leaders()}
