"""The `recursive` strategy: the search, cut down to a few guesses in each large position.

It ignores the limit on guesses, like the one-turn strategies. Each of those that it mixes has its
own move on the shortlist everywhere, so by induction none of them has a lower total.
"""

import hashlib
from collections.abc import Iterator

import numpy as np

from guesstree.ranking.board import Board
from guesstree.ranking.order import scores
from guesstree.ranking.strategies import MIXED, Strategy
from guesstree.rules.moves import Moves, new_moves
from guesstree.search.limits import DEFAULT_MEMORY, NEVER
from guesstree.search.searcher import Searcher

#: With this few candidates, trying every guess is quicker than drawing up a shortlist.
SMALL = 20
_ANY_TURNS = SMALL + 1


def shortlist(board: Board, strategy: Strategy) -> list[int]:
    """The best `width` guesses of each mixed strategy: all their firsts, then their seconds..."""
    keys = list(dict.fromkeys(key for mixed in MIXED for key in mixed.order))
    guesses = board.playable
    score = dict(zip(keys, scores(board, guesses, keys, strategy.bonus), strict=True))
    orders = [np.lexsort([score[key] for key in reversed(mixed.order)]) for mixed in MIXED]
    best = guesses[np.column_stack(orders)[: strategy.width]]
    return list(dict.fromkeys(best.ravel().tolist()))


class Recursive:
    """Answers as a Searcher does, whose totals for small positions and bounds for all it uses."""

    def __init__(self, board: Board, strategy: Strategy, memory: int = DEFAULT_MEMORY) -> None:
        self._strategy = strategy
        self._exact = Searcher(board, _ANY_TURNS, memory)
        #: For each large position met: a bound and None, or its total and its move.
        self._known: dict[bytes, tuple[int, int | None]] = {}

    def stop_at(self, deadline: float) -> None:
        self._exact.stop_at(deadline)

    def hopefuls(self, board: Board, turns: int, budget: int = NEVER) -> Iterator[int]:
        if len(board.candidates) <= SMALL:
            return self._exact.hopefuls(board, _ANY_TURNS, budget)
        return iter(shortlist(board, self._strategy))

    def total_after(self, board: Board, turns: int, guess: int, budget: int = NEVER) -> int:
        """The same stages as the exact search: bound every group, then solve each in turn."""
        groups = sorted(
            (group for _, group in board.groups(guess)), key=lambda g: len(g.candidates)
        )
        bounds = [2 * int(group.weights.sum()) - int(group.weights[0]) for group in groups]
        total = int(board.weights.sum()) + sum(bounds)
        open_groups = [i for i, group in enumerate(groups) if len(group.candidates) > 2]
        for stage, indexes in ((self._bound, open_groups[::-1]), (self._total, open_groups)):
            for i in indexes:
                if total >= budget:
                    return total
                others = total - bounds[i]
                bounds[i] = max(bounds[i], stage(groups[i], budget - others))
                total = others + bounds[i]
        return total

    def best_move(self, board: Board, turns: int) -> tuple[int, int]:
        if len(board.candidates) <= SMALL:
            return self._exact.best_move(board, _ANY_TURNS)
        total, guess = self._search(board, NEVER)
        assert guess is not None
        return guess, total

    def moves(self, board: Board, turns: int, guess: int | None = None) -> Moves:
        if guess is None and len(board.candidates) <= SMALL:
            return self._exact.moves(board, _ANY_TURNS)
        if guess is None:
            guess, _ = self.best_move(board, turns)
        then = [(clue, self.moves(group, turns)) for clue, group in board.groups(guess)]
        return new_moves(board.lexicon.words[guess], then)

    def _bound(self, board: Board, enough: int) -> int:
        return self._exact.lower_bound(board, _ANY_TURNS, enough)

    def _total(self, board: Board, budget: int) -> int:
        if len(board.candidates) <= SMALL:
            return self._exact.total(board, _ANY_TURNS, budget)
        return self._search(board, budget)[0]

    def _search(self, board: Board, budget: int) -> tuple[int, int | None]:
        key = hashlib.blake2b(board.candidates.tobytes() + b"|" + board.legal.tobytes()).digest()
        best, move = self._known.get(key, (0, None))
        if move is None and best < budget:
            best = budget
            for guess in shortlist(board, self._strategy):
                shown = board.patterns(np.array([guess]))
                if shown.min() < shown.max():
                    total = self.total_after(board, _ANY_TURNS, guess, best)
                    best, move = (total, guess) if total < best else (best, move)
            self._known[key] = best, move
        return best, move
