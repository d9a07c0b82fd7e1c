"""Working a one-turn strategy out for every answer."""

from guesstree.ranking.board import Board
from guesstree.ranking.order import best_guesses
from guesstree.ranking.strategies import Strategy
from guesstree.rules.moves import Moves, new_moves


def grow(board: Board, strategy: Strategy, opener: int | None = None) -> Moves:
    """The strategy's moves from this position on, until every candidate is found."""
    if opener is None and len(board.candidates) == 1:
        return new_moves(board.lexicon.words[board.candidates[0]])
    board = board.with_rows() if len(board.candidates) > 2 else board
    guess = int(best_guesses(board, strategy)[0]) if opener is None else opener
    then = [(clue, grow(group, strategy)) for clue, group in board.groups(guess)]
    return new_moves(board.lexicon.words[guess], then)
