"""The exact search, as Python sees it."""

import hashlib
import math
import threading
import time

import numpy as np

from guesstree.ranking.lexicon import Words
from guesstree.ranking.measures import measure
from guesstree.ranking.pool import Pool
from guesstree.rules.game import Game
from guesstree.rules.position import Position
from guesstree.search.kernels import entry
from guesstree.search.kernels.lanes import LANES
from guesstree.search.kernels.state import NONE
from guesstree.search.layout import lay_out
from guesstree.search.limits import DEFAULT_MEMORY, NEVER, OutOfTime, table_memory

_MOST_TURNS = 1000  # keeps totals within 64 bits
_BRIEF_WORK = 200_000_000  # about a tenth of a second


def compile_kernels() -> None:
    """Have the kernels ready, so that worker processes find them in the cache."""
    Searcher(Pool.of(Position.of(Game(("ab",), ("ab",)))), memory=0)


class Searcher:
    """Solves positions whose candidates are among those of one pool, and keeps what it learns.

    A method with a `budget` returns the least total if that is below the budget. Otherwise it
    returns a lower bound of the budget or more, which is NEVER if the turns left cannot suffice.
    """

    def __init__(
        self,
        pool: Pool,
        memory: int = DEFAULT_MEMORY,
        many_openers: bool = False,
        eager: bool = False,
    ) -> None:
        """`many_openers` spends some time on an order of the guesses that repays long searches.

        `eager` narrows at every chance, so that small games can put frames to the test.
        """
        self._words = np.arange(len(pool.lexicon.words))
        caps = np.full(len(self._words), min(len(pool.candidates), 3**pool.game.length))
        if many_openers:
            (groups,) = measure(pool, self._words, ["groups"])
            self._words = np.argsort(-groups, kind="stable")
            caps = groups[self._words]
        self._pool = pool
        self._column = np.argsort(self._words)
        self._most_turns = min(pool.turns, len(pool.candidates) + 1, _MOST_TURNS)
        self._search = lay_out(
            pool, self._words, caps, self._most_turns, table_memory(memory), eager
        )
        self._run = entry.compiled(self._search)
        self._rules_of: tuple[Words | None, np.ndarray, list[int]] = (None, np.empty(0), [])
        #: The `time.monotonic` from which a search raises OutOfTime.
        self.deadline = math.inf

    @property
    def nodes(self) -> int:
        """The positions searched or scanned so far: a signature of the search's behaviour."""
        return self.count("nodes") + self.count("scans")

    def count(self, event: str) -> int:
        """One of the kernels' counters, by its name in `state.COUNTERS`."""
        return int(self._search.counters[0][event])

    def total(self, pool: Pool, budget: int = NEVER) -> int:
        return self._call(entry.SOLVE, pool, NONE, budget)

    def total_after(self, pool: Pool, guess: int, budget: int = NEVER) -> int:
        """The total when `guess`, which must be legal, is played first."""
        return self._call(entry.SOLVE, pool, int(self._column[guess]), budget)

    def lower_bound(self, pool: Pool, enough: int = NEVER) -> int:
        """What one scan, or an earlier search, says that the total is at least."""
        return self._call(entry.ESTIMATE, pool, NONE, enough)

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        """The guesses that may cost less than `budget`, in the order that settles equal totals.

        That is the order of the scan's bound (with equal weights, the most groups, a candidate
        counting as one more), and then the commoner word. It depends on the position alone.
        """
        count = self._call(entry.LIST, pool, NONE, budget)
        guesses = self._words[self._search.columns[:count]]
        in_order = guesses[np.lexsort([guesses, self._search.bounds[:count]])]
        return list(dict.fromkeys(in_order.tolist()))

    def _call(self, task: int, pool: Pool, word: int, budget: int) -> int:
        """Run a kernel. One that turns out to be long is run again, where it can be stopped."""
        search, size = self._search, len(pool.candidates)
        legal, rules = self._rules(pool)
        search.members[0, :size] = self._pool.candidates.searchsorted(pool.candidates)
        turns = min(pool.turns, size + (word != NONE), self._most_turns)
        arguments = (task, size, pool.weight, turns, *rules, word, min(budget, NEVER))
        counters, results = search.counters[0], []

        def attempt() -> None:
            search.legal[0] = legal
            results.append(self._run(search, *arguments))

        counters["stop_at"] = counters["work"] + _BRIEF_WORK
        if time.monotonic() > self.deadline:
            raise OutOfTime
        attempt()
        if counters["work"] > counters["stop_at"]:
            counters["stop_at"] = NEVER
            thread = threading.Thread(target=attempt, daemon=True)
            thread.start()
            try:
                while thread.is_alive():
                    if time.monotonic() > self.deadline:
                        raise OutOfTime
                    thread.join(0.1)
            finally:  # also on Ctrl-C
                counters["stop_at"] = 0
                thread.join()
            del results[0]
        return min(results[0], NEVER)

    def _rules(self, pool: Pool) -> tuple[np.ndarray, list[int]]:
        """The pool's legal guesses as bits, without the reserve, and their 128-bit hash."""
        if self._rules_of[0] is not pool.legal:
            legal = np.zeros(self._search.legal.shape[1] * LANES, np.bool_)
            legal[self._column[pool.legal]] = ~pool.lexicon.reserve[pool.legal]
            bits = np.packbits(legal, bitorder="little")
            digest = hashlib.blake2b(bits.tobytes(), digest_size=16).digest()
            self._rules_of = (pool.legal, bits.view("<i8"), np.frombuffer(digest, "<i8").tolist())
        return self._rules_of[1:]
