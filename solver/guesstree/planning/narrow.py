"""Where the best is out of reach: searches that try only the most promising guesses."""

from contextlib import suppress
from dataclasses import replace

from guesstree.planning.outlook import Outlook
from guesstree.ranking.pool import Pool
from guesstree.search.limits import BOUNDED_MEMORY, NEVER, OutOfWork
from guesstree.search.searcher import Searcher

#: The guesses that each round tries in a later position. It tries half their square in the first.
_WIDTHS = (4, 8, 16, 32, 64, 128)
_WIDTH_OF_ESTIMATES = 16
#: With no more turns than these, and this price for all the games, totals fit 64 bits.
_MOST_TURNS, _MOST_PRICE = 100, 1 << 58


class Narrow:
    def __init__(self, pool: Pool, price: int, deadline: float) -> None:
        self._pool = replace(pool, turns=min(pool.turns, _MOST_TURNS))
        self._price, self._highest = price, _MOST_PRICE // pool.weight
        self._searcher = Searcher(self._pool, min(price, self._highest), BOUNDED_MEMORY)
        self._hopefuls = self._searcher.hopefuls(self._pool)
        self._searcher.deadline = deadline

    def leaders(self, top: int, work: int) -> dict[int, Outlook | None]:
        """The best guesses that this work finds.

        Each round starts with the last one's leaders, so one that is cut short still counts.
        """
        pool, searcher, totals = self._pool, self._searcher, dict[int, int]()

        def best() -> list[int]:
            return sorted(totals, key=totals.__getitem__)[:top]

        searcher.allow(work)
        with suppress(OutOfWork):
            for width in _WIDTHS:
                searcher.restart(width)
                totals = {guess: totals[guess] for guess in best()}
                for guess in totals:
                    totals[guess] = searcher.total(pool, NEVER, guess)
                for guess in self._hopefuls[: width * width // 2]:
                    budget = totals[best()[-1]] if len(totals) >= top else NEVER
                    if guess not in totals and (t := searcher.total(pool, budget, guess)) < budget:
                        totals[guess] = t
        return {guess: self._outlook_of(totals[guess]) for guess in best()}

    def outlook(self, guess: int, work: int) -> Outlook | None:
        """At one width for every guess, so that they can be compared."""
        self._searcher.restart(_WIDTH_OF_ESTIMATES)
        self._searcher.allow(work)
        with suppress(OutOfWork):
            return self._outlook_of(self._searcher.total(self._pool, NEVER, guess))
        return None

    def _outlook_of(self, total: int) -> Outlook | None:
        """None if the price is too low to tell losses from guesses."""
        if self._price < self._highest:
            return None
        lost, played = divmod(total, self._highest)
        return Outlook(lost / self._pool.weight, played / self._pool.weight, estimated=True)
