"""Moves and rankings worked out on the spot. Only a searching strategy loads the search."""

from collections.abc import Sequence

from guesstree.ranking.board import Board
from guesstree.ranking.order import best_guesses, describe, ranks
from guesstree.ranking.report import Split
from guesstree.ranking.strategies import Strategy
from guesstree.rules.game import Position


def move(position: Position, strategy: Strategy, opener: str | None) -> tuple[str, float | None]:
    """The strategy's guess, and the mean guesses still to play where that is known."""
    board = Board.of(position)
    guess = best_guesses(board, strategy)[0]
    if len(board.candidates) <= 2:
        return board.lexicon.words[guess], 2 - int(board.weights[0]) / position.weight
    return board.lexicon.words[guess], None


def rank(position: Position, strategy: Strategy, top: int) -> list[Split]:
    board = Board.of(position)
    guesses = best_guesses(board, strategy, top)
    return describe(board, guesses, range(1, len(guesses) + 1))


def explain(position: Position, strategy: Strategy, words: Sequence[str]) -> list[Split]:
    board = Board.of(position).knowing(words)
    guesses = board.lexicon.find(words)
    return describe(board, guesses, ranks(board, strategy, guesses))


def perfect_play(position: Position, guess: str | None = None) -> float | None:
    """The least mean guesses still to play, after `guess` if one is given, counting it.

    None if no play is sure to finish within the guesses allowed.
    """
    raise NotImplementedError
