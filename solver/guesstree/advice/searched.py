"""A position's guesses by their totals, for `optimal` and `recursive` off the trees."""

import numpy as np

from guesstree.errors import NoResult
from guesstree.ranking.board import Board, Words
from guesstree.ranking.order import in_order
from guesstree.ranking.strategies import Strategy
from guesstree.rules.game import Position
from guesstree.search.limits import NEVER, NoTree
from guesstree.search.recursive import Recursive
from guesstree.search.searcher import Searcher
from guesstree.trees.contest import budget_for


class Searched:
    def __init__(self, position: Position, board: Board, strategy: Strategy) -> None:
        self._board, self._strategy, self._turns = board, strategy, max(0, position.turns_left)
        self._planner: Recursive | Searcher = (
            Recursive(board, strategy)
            if strategy.name == "recursive"
            else Searcher(board, self._turns, many_openers=not position.clues)
        )

    def total(self, word: str | None) -> int | None:
        """The least total, after `word` if one is given; None if the turns left cannot suffice."""
        try:
            return self._move(word)[1]
        except NoTree:
            return None

    def move(self, word: str | None) -> tuple[int, int]:
        """The best guess, or else `word`, and its total. NoResult if the turns cannot suffice."""
        try:
            return self._move(word)
        except NoTree:
            raise self._too_few_turns() from None

    def leaders(self, top: int) -> list[int]:
        """The `top` guesses with the least totals, or as many as have one."""
        totals: dict[int, int] = {}
        budget = NEVER
        for guess in self._planner.hopefuls(self._board, self._turns):
            total = self._planner.total_after(self._board, self._turns, guess, budget)
            if total < budget:
                totals[guess] = total
                budget = budget_for(totals.values(), top) - (len(totals) >= top)  # ties come later
        if not totals:
            raise self._too_few_turns()
        return sorted(totals, key=totals.__getitem__)[:top]

    def ranks(self, guesses: Words) -> list[int]:
        """Each guess's place: by total among the hopefuls, which the rest follow by their bits."""
        board, turns, total_after = self._board, self._turns, self._planner.total_after
        hopefuls = list(self._planner.hopefuls(board, turns))
        outsiders = np.setdiff1d(guesses, board.playable).tolist()
        totals = {
            g: total_after(board, turns, g) for g in guesses.tolist() if g in hopefuls + outsiders
        }
        budget = max(totals.get(guess, NEVER) for guess in guesses.tolist()) + 1
        totals = {g: total_after(board, turns, g, budget) for g in hopefuls} | totals
        order = sorted(
            (g for g in totals if totals[g] < min(budget, NEVER)), key=totals.__getitem__
        )
        by_bits = in_order(board, self._strategy, np.union1d(board.playable, guesses))
        order = list(dict.fromkeys([*order, *by_bits.tolist()]))
        return [1 + len(set(order[: order.index(g)]) - set(outsiders)) for g in guesses.tolist()]

    def _move(self, word: str | None) -> tuple[int, int]:
        if word is None:
            return self._planner.best_move(self._board, self._turns)
        guess = self._board.lexicon.place[word]
        total = self._planner.total_after(self._board, self._turns, guess)
        if total >= NEVER:
            raise NoTree
        return guess, total

    def _too_few_turns(self) -> NoResult:
        return NoResult(
            f"no play is sure to find the answer within {self._board.game.max_guesses} guesses "
            "from here. Raise --max-guesses, or leave out --strategy for the best try."
        )
