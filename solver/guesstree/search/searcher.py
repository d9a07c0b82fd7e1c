"""The exact search, as Python sees it."""

import hashlib
import math
import threading
import time
from collections.abc import Iterator

import numpy as np

from guesstree.ranking.board import Board, Words
from guesstree.ranking.splits import measure
from guesstree.rules.game import Game, Position
from guesstree.rules.moves import Moves, new_moves
from guesstree.search.kernels import entry
from guesstree.search.kernels.lanes import LANES
from guesstree.search.kernels.state import NONE
from guesstree.search.layout import lay_out
from guesstree.search.limits import DEFAULT_MEMORY, NEVER, NoTree, OutOfTime

_MOST_TURNS = 1000  # keeps totals within 64 bits
_BRIEF_WORK = 200_000_000  # about a tenth of a second


def compile_kernels() -> None:
    """Have the kernels ready, so that worker processes find them in the cache."""
    Searcher(Board.of(Position.of(Game(("ab",), ("ab",)))), turns=1, memory=0)


class Searcher:
    """Solves positions whose candidates are among those of one board, and keeps what it learns.

    A method with a `budget` returns the least total if that is below the budget. Otherwise it
    returns a lower bound of the budget or more, which is NEVER if the turns left cannot suffice.
    """

    def __init__(
        self,
        board: Board,
        turns: int,
        memory: int = DEFAULT_MEMORY,
        many_openers: bool = False,
        eager: bool = False,
    ) -> None:
        """`many_openers` spends some time on an order of the guesses that repays long searches.

        `eager` narrows at every chance, so that small games can put frames to the test.
        """
        self._words = np.arange(len(board.lexicon.words))
        caps = np.full(len(self._words), min(len(board.candidates), 3**board.game.length))
        if many_openers:
            (groups,) = measure(board, self._words, ["groups"])
            self._words = np.argsort(-groups, kind="stable")
            caps = groups[self._words]
        self._board = board
        self._column = np.argsort(self._words)
        self._most_turns = min(turns, len(board.candidates) + 1, _MOST_TURNS)
        self._search = lay_out(board, self._words, caps, self._most_turns, memory, eager)
        self._run = entry.compiled(self._search)
        self._rules_of: tuple[Words | None, np.ndarray, list[int]] = (None, np.empty(0), [])
        self._deadline = math.inf

    def stop_at(self, deadline: float) -> None:
        """Raise OutOfTime from this `time.monotonic` on."""
        self._deadline = deadline

    @property
    def nodes(self) -> int:
        """The positions searched or scanned so far: a signature of the search's behaviour."""
        return self.count("nodes") + self.count("scans")

    def count(self, event: str) -> int:
        """One of the kernels' counters, by its name in `state.COUNTERS`."""
        return int(self._search.counters[0][event])

    def total(self, board: Board, turns: int, budget: int = NEVER) -> int:
        return self._call(entry.SOLVE, board, turns, NONE, budget)

    def total_after(self, board: Board, turns: int, guess: int, budget: int = NEVER) -> int:
        """The total when `guess`, which must be legal, is played first."""
        return self._call(entry.SOLVE, board, turns, int(self._column[guess]), budget)

    def lower_bound(self, board: Board, turns: int, enough: int = NEVER) -> int:
        """What one scan, or an earlier search, says that the total is at least."""
        return self._call(entry.ESTIMATE, board, turns, NONE, enough)

    def hopefuls(self, board: Board, turns: int, budget: int = NEVER) -> Iterator[int]:
        """The guesses that may cost less than `budget`, in the order that settles equal totals.

        That is the order of the scan's bound (with equal weights, the most groups, a candidate
        counting as one more), and then the commoner word. It depends on the position alone.
        """
        count = self._call(entry.LIST, board, turns, NONE, budget)
        guesses = self._words[self._search.columns[:count]]
        in_order = guesses[np.lexsort([guesses, self._search.bounds[:count]])]
        return iter(dict.fromkeys(in_order.tolist()))

    def best_move(self, board: Board, turns: int) -> tuple[int, int]:
        """The first guess that reaches the least total, and that total. Raises NoTree."""
        total = self.total(board, turns)
        if total == NEVER:
            raise NoTree
        if len(board.candidates) <= 2:
            return int(board.candidates[0]), total
        for guess in self.hopefuls(board, turns, total + 1):
            if self.total_after(board, turns, guess, total + 1) == total:
                return guess, total
        raise AssertionError("the search found a total that no guess reaches")

    def moves(self, board: Board, turns: int, guess: int | None = None) -> Moves:
        """The optimal moves, starting with `guess` if it is given. Raises NoTree."""
        if guess is None and len(board.candidates) == 1 and turns > 0:
            return new_moves(board.lexicon.words[board.candidates[0]])
        if guess is None:
            guess, _ = self.best_move(board, turns)
        then = [(clue, self.moves(group, turns - 1)) for clue, group in board.groups(guess)]
        return new_moves(board.lexicon.words[guess], then)

    def _call(self, task: int, board: Board, turns: int, word: int, budget: int) -> int:
        """Run a kernel. One that turns out to be long is run again, where it can be stopped."""
        search, size = self._search, len(board.candidates)
        legal, rules = self._rules(board)
        search.members[0, :size] = self._board.candidates.searchsorted(board.candidates)
        turns = min(turns, size + (word != NONE), self._most_turns)
        arguments = (task, size, int(board.weights.sum()), turns, *rules, word, min(budget, NEVER))
        counters, results = search.counters[0], []

        def attempt() -> None:
            search.legal[0] = legal
            results.append(self._run(search, *arguments))

        counters["stop_at"] = counters["work"] + _BRIEF_WORK
        if time.monotonic() > self._deadline:
            raise OutOfTime
        attempt()
        if counters["work"] > counters["stop_at"]:
            counters["stop_at"] = NEVER
            thread = threading.Thread(target=attempt, daemon=True)
            thread.start()
            try:
                while thread.is_alive():
                    if time.monotonic() > self._deadline:
                        raise OutOfTime
                    thread.join(0.1)
            finally:  # also on Ctrl-C
                counters["stop_at"] = 0
                thread.join()
            del results[0]
        return min(results[0], NEVER)

    def _rules(self, board: Board) -> tuple[np.ndarray, list[int]]:
        """The board's legal guesses as bits, without the reserve, and their 128-bit hash."""
        if self._rules_of[0] is not board.legal:
            legal = np.zeros(self._search.legal.shape[1] * LANES, np.bool_)
            legal[self._column[board.legal]] = ~board.lexicon.reserve[board.legal]
            bits = np.packbits(legal, bitorder="little")
            digest = hashlib.blake2b(bits.tobytes(), digest_size=16).digest()
            self._rules_of = (board.legal, bits.view("<i8"), np.frombuffer(digest, "<i8").tolist())
        return self._rules_of[1:]
