"""Moves and rankings worked out on the spot. Only a searching strategy loads the search."""

from collections.abc import Sequence

import numpy as np

from guesstree.ranking.board import Board
from guesstree.ranking.order import best_guesses, describe, ranks
from guesstree.ranking.report import Split
from guesstree.ranking.strategies import OPTIMAL, Strategy
from guesstree.rules.game import Position
from guesstree.search.limits import check_matrix_fits


def move(position: Position, strategy: Strategy, opener: str | None) -> tuple[str, float | None]:
    """The strategy's guess, and the mean guesses still to play where that is known."""
    board = _board(position, [opener] if opener else [])
    if strategy.searches:
        from guesstree.advice.searched import Searched

        guess, total = Searched(position, board, strategy).move(opener)
        return board.lexicon.words[guess], total / position.weight
    word = board.lexicon.words[best_guesses(board, strategy)[0]]
    return word, 2 - int(board.weights[0]) / position.weight if len(board.candidates) <= 2 else None


def rank(position: Position, strategy: Strategy, top: int) -> list[Split]:
    board = _board(position)
    guesses = best_guesses(board, strategy, top)
    if strategy.searches:
        from guesstree.advice.searched import Searched

        leaders = Searched(position, board, strategy).leaders(top)
        guesses = np.array(list(dict.fromkeys([*leaders, *guesses.tolist()]))[:top])
    return describe(board, guesses, range(1, len(guesses) + 1))


def explain(position: Position, strategy: Strategy, words: Sequence[str]) -> list[Split]:
    board = _board(position, words)
    guesses = board.lexicon.find(words)
    if strategy.searches:
        from guesstree.advice.searched import Searched

        return describe(board, guesses, Searched(position, board, strategy).ranks(guesses))
    return describe(board, guesses, ranks(board, strategy, guesses))


def perfect_play(position: Position, guess: str | None = None) -> float | None:
    """The least mean guesses still to play, after `guess` if one is given, counting it.

    None if no play is sure to finish within the guesses allowed.
    """
    from guesstree.advice.searched import Searched

    total = Searched(position, _board(position, [guess] if guess else []), OPTIMAL).total(guess)
    return None if total is None else total / position.weight


def _board(position: Position, words: Sequence[str] = ()) -> Board:
    check_matrix_fits(len(position.candidates), len(position.game.guesses), position.game.length)
    return Board.of(position).knowing(words)
