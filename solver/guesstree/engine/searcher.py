"""Call the kernels of the exact search from Python."""

import hashlib
import sys
import threading
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.layout import for_thread, in_table_of_clues, lay_out, most_turns
from guesstree.engine.limit import NO_LIMIT, Limit, OutOfWork
from guesstree.engine.memory import DEFAULT_MEMORY, check_matrix_fits, table_memory
from guesstree.engine.pool import Pool, Words
from guesstree.engine.score import DEAREST, NEVER
from guesstree.errors import BadInput
from guesstree.kernels import state
from guesstree.kernels.state import LANES, NONE, Node, Search
from guesstree.rules.modes import Mode
from guesstree.rules.moves import Moves, new_moves

if sys.platform == "emscripten":
    from guesstree.kernels.browser import bound_to
else:
    from guesstree.kernels.native import bound_to

_BRIEF_WORK = 200_000_000  # about a tenth of a second
_WORK_FOR_LOSS = 3 * _BRIEF_WORK
_MANY = 200  # with so many candidates and no budget, a search is seldom brief


@dataclass
class _Rules:
    """The legal guesses that the kernels' arrays now hold, and their 128-bit hash."""

    legal: Words | None = None
    digest: list[int] = field(default_factory=list)


class Searcher:
    """Solves positions whose candidates are among those of one pool, and keeps what it learns.

    A lost game counts as the guesses that it took and `price` more. NEVER allows no loss, and
    DEAREST puts losses before all else.

    A method with a `budget` returns the least total if that is below the budget. Otherwise it
    returns a lower bound of the budget or more, which is NEVER if the turns left cannot suffice.
    """

    def __init__(
        self,
        pool: Pool,
        price: int = NEVER,
        memory: int = DEFAULT_MEMORY,
        many_openers: bool = False,
        eager: bool = False,
        threads: int = 1,
    ) -> None:
        """Lay the search out for the candidates of `pool`.

        `many_openers` spends some time on an order of the guesses that repays long searches.
        `eager` makes every cut at every chance, so that small games can put them to the test.
        `threads` is how many searchers will share this one's patterns and table.
        """
        if price < DEAREST and pool.weight * (most_turns(pool) + price) >= state.INFINITE // 2:
            raise BadInput(
                "the loss cost is too high to count with these weights.",
                "Lower it, or use {strategy:safest}.",
                option="loss_cost",
            )
        rows = len(pool.candidates) + len(in_table_of_clues(pool))
        check_matrix_fits(rows, len(pool.lexicon.words), pool.game)
        self._price = price
        own_price, memory = min(price, state.INFINITE), table_memory(memory * threads)
        self._work_on(lay_out(pool, own_price, memory, many_openers, eager, threads))
        # From the kernels' columns and answers to places in the lexicon, and back.
        self._words = self._search.commonness[: len(pool.lexicon.words)].astype(np.intp)
        self._column = np.argsort(self._words)
        self._answers = self._words[self._search.word_of]
        self._answer = np.zeros(len(self._words), np.uint32)
        self._answer[self._answers] = np.arange(len(self._answers))
        self._most_groups = int(self._search.block_cap[0].max())
        self._set_out = _Rules()
        self._twins: dict[tuple[Pool, bool], Words] = {}  # of the latest position alone
        self._limit, self._last_work = NO_LIMIT, state.INFINITE

    def for_thread(self, thread: int) -> Self:
        """Return a searcher that shares this one's table, and can work while this one does."""
        other = copy(self)
        other._work_on(for_thread(self._search, thread))
        other._set_out, other._twins = _Rules(), {}
        return other

    def within(self, limit: Limit) -> Self:
        """Return a searcher that shares this one's table, and obeys `limit` from now on."""
        other = copy(self)
        work = state.INFINITE if limit.work is None else limit.work
        other._limit, other._last_work = limit, min(self.count("work") + work, state.INFINITE)
        return other

    @property
    def nodes(self) -> int:
        """The positions searched or scanned so far: a signature of the search's behaviour."""
        return self.count("nodes") + self.count("scans")

    def count(self, event: str) -> int:
        """Return one of the kernels' counters, by its name in `state.COUNTERS`."""
        return int(self._search.counters[0][event])

    def restart(self, width: int) -> None:
        """Forget all, and from now on try only so many guesses in a position.

        A total is then that of some good tree, and proves nothing.
        """
        use = self._search.table_use[0]
        self._search.table[: use["size"]] = 0
        use["count"], self._search.counters[0]["width"] = 0, width

    def total(self, pool: Pool, budget: int = NEVER, guess: int | None = None) -> int:
        """Return the least total, with `guess` played first if it is given.

        Losses that come before all else would not fit in 64 bits beside the guesses. So the least
        of them is found first, and then the fewest guesses with no more.
        """
        if guess is not None and len(self._search.symbols):  # so that the table serves all twins
            guess = int(self.first_twins(pool)[guess])
        lost, (most_lost, spare) = 0, divmod(budget - 1, DEAREST)
        if self._price == DEAREST and most_lost > 0:
            lost = self.lost(pool, most_lost + 1, guess)
            if lost > most_lost:
                return lost * DEAREST
        within = spare + 1 if lost == most_lost else NEVER
        total = self._call(state.TOTAL, pool, guess, within if budget > 0 else 0, lost)
        if total == state.INFINITE:  # there is no tree without one more loss
            return min((lost + 1) * self._price, NEVER)
        return lost * DEAREST + total

    def lost(self, pool: Pool, budget: int = NEVER, guess: int | None = None) -> int:
        """Return the least weight of games lost, with `guess` played first if it is given."""
        return self._call(state.LOST, pool, guess, budget)

    def soon_loses(self, pool: Pool, guess: int, work: int = _BRIEF_WORK // 2) -> bool:
        """Whether a brief search finds that a game must be lost after this guess."""
        counters = self._search.counters[0]
        counters["stop_at"] = min(counters["work"] + work, self._last_work)
        lost = self._run(self._root(pool, 1, 0), state.LOST, int(self._column[guess]), 1)
        return lost > 0 and counters["work"] <= counters["stop_at"]

    def lower_bound(self, pool: Pool, enough: int = NEVER) -> int:
        """Return a bound below the total, from one scan or from an earlier search."""
        return self._call(state.ESTIMATE, pool, None, enough)

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        """Return the guesses that may cost less than `budget`, in the order that settles ties.

        That is the order of their ranks (for Wordle with equal weights, the most groups, a
        candidate counting as one more), and then the commoner word. Only the position decides it.
        """
        guesses, ranks = self._listed(state.RANK, pool, budget)
        return list(dict.fromkeys(guesses[np.lexsort([guesses, ranks])].tolist()))

    def first_twins(self, pool: Pool, by_split: bool = True) -> Words:
        """Return, for every word, the commonest that a symmetry shows to have the same total.

        `by_split` is as in `kernels.symmetry.drop_twins`.
        """
        if (pool, by_split) not in self._twins:
            twins, listed = np.arange(len(self._words)), len(pool.game.guesses)
            if len(self._search.symbols) and self._call(state.TWINS, pool, None, by_split):
                codes = self._search.codes[self._column[:listed]]
                _, firsts, kinds = np.unique(codes, return_index=True, return_inverse=True)
                twins[:listed] = firsts[kinds]
            self._twins.clear()
            self._twins[pool, by_split] = twins
        return self._twins[pool, by_split]

    def without_twins(self, pool: Pool, guesses: list[int], by_split: bool = True) -> list[int]:
        """Return those of `guesses` that are the first of their twins."""
        first = self.first_twins(pool, by_split).tolist()
        return [guess for guess in guesses if first[guess] == guess]

    def floors(self, pool: Pool) -> NDArray[np.int64]:
        """Return the scan's bound for every word. One that is not playable gets a general one."""
        guesses, bounds = self._listed(state.LIST, pool, NEVER)
        floors = np.full(len(self._words), 2 * pool.weight - int(pool.weights[0]), np.int64)
        floors[guesses] = state.INFINITE
        np.minimum.at(floors, guesses, bounds)
        return floors

    def choose(self, pool: Pool) -> int | None:
        """Return the first of the `hopefuls` that has the least total, if there is one."""
        column = self._call(state.CHOOSE, pool, None, NEVER, self._unavoidable(pool))
        return None if column == NONE else int(self._words[column])

    def wins_all(self, pool: Pool, guess: int | None = None) -> bool:
        """Whether the moves of `choose`, after `guess` if given, lose no game at a finite price."""
        return self._call(state.RECORD, pool, guess, NEVER) > 0

    def moves(self, pool: Pool, guess: int | None = None) -> Moves | None:
        """Return every move of `choose`, after `guess` if given; or None if a game is lost."""
        if self._price == DEAREST and self.lost(pool, 1, guess):
            return None
        count = self._call(state.RECORD, pool, guess, NEVER)
        depths, answers, columns = self._search.record[:count][::-1].T
        spell, clue_for = pool.lexicon.spell, pool.game.clue_for
        record = depths.tolist(), spell(self._answers[answers]), spell(self._words[columns])
        below: dict[int, list[tuple[str, Moves]]] = {}  # by depth, each with one of its candidates
        for depth, candidate, word in zip(*record, strict=True):
            then = [(clue_for(word, answer), moves) for answer, moves in below.pop(depth + 1, ())]
            below.setdefault(depth, []).append((candidate, new_moves(word, then)))
        return below[0][0][1] if below else None

    def _work_on(self, search: Search) -> None:
        self._search, self._run = search, bound_to(search)

    def _listed(self, task: int, pool: Pool, budget: int) -> tuple[Words, NDArray[np.int64]]:
        """Return guesses and their bounds. A candidate comes again, as if it could not win."""
        count = self._call(task, pool, None, budget)
        return self._words[self._search.columns[:count]], self._search.bounds[:count]

    def _unavoidable(self, pool: Pool) -> int:
        return self.lost(pool) if self._price == DEAREST else 0

    def _call(self, task: int, pool: Pool, guess: int | None, budget: int, lost: int = 0) -> int:
        """Run a kernel. One that is or turns out to be long runs where it can be stopped."""
        node = self._root(pool, (guess is not None) + (task == state.PAIR_TOTAL), lost)
        word = NONE if guess is None else int(self._column[guess])
        counters, results = self._search.counters[0], []

        def attempt() -> None:
            results.append(self._run(node, task, word, min(budget, state.INFINITE)))

        counters["stop_at"] = min(counters["work"] + _BRIEF_WORK, self._last_work)
        self._limit.check()
        if node.size < _MANY or budget < NEVER:
            attempt()
        if not results or counters["stop_at"] < counters["work"] <= self._last_work:
            # In a deep game most openers have no tree at all, which shows far sooner than a total.
            may_have_none = results and task == state.TOTAL and self._price == NEVER
            if may_have_none and guess is not None and self.soon_loses(pool, guess, _WORK_FOR_LOSS):
                return state.INFINITE
            counters["stop_at"] = self._last_work
            self._watched(attempt)
        if counters["work"] > self._last_work:
            raise OutOfWork
        return min(results[-1], state.INFINITE)

    def _watched(self, attempt: Callable[[], None]) -> None:
        """Run a kernel on a thread, and stop it if the limit says so. A browser has no threads."""
        if sys.platform == "emscripten":
            self._limit.check()
            attempt()
            return
        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                self._limit.check()
                thread.join(0.1)
        finally:  # also on Ctrl-C
            self._search.counters[0]["stop_at"] = 0
            thread.join()

    def _root(self, pool: Pool, fixed: int, lost: int) -> Node:
        """Return the position, with no more turns than are of use after so many `fixed` words."""
        search, size = self._search, len(pool.candidates)
        search.members[0, :size] = np.sort(self._answer[pool.candidates])
        # A position that is given other guesses than its mode allows may lack the game's symmetry.
        allowed = len(pool.game.guesses) if pool.game.mode == Mode.NORMAL else size
        search.counters[0]["symmetric"] = len(search.symbols) > 0 and len(pool.legal) == allowed
        turns = max(0, min(pool.turns, size + fixed, len(search.played) - 3))
        place = 0, 0, size, pool.weight, turns, 0, len(search.legal) - 1, NONE
        rules0, rules1 = self._rules(pool)
        return Node(*place, rules0, rules1, lost, 0, self._most_groups)

    def _rules(self, pool: Pool) -> list[int]:
        """Set out the pool's legal guesses, without the reserve, and return their 128-bit hash."""
        if self._set_out.legal is not pool.legal:
            legal = np.zeros(self._search.legal.shape[1] * LANES, np.bool_)
            legal[self._column[pool.legal]] = ~pool.lexicon.reserve[pool.legal]
            bits = np.packbits(legal, bitorder="little")
            self._search.legal[-1] = bits.view("<i8")
            digest = hashlib.blake2b(bits.tobytes(), digest_size=16).digest()
            self._set_out.legal = pool.legal
            self._set_out.digest = np.frombuffer(digest, "<i8").tolist()
        return self._set_out.digest
