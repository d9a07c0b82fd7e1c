"""Where some words stand among all the guesses of a position."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from guesstree.ranking.board import Board
from guesstree.ranking.order import describe, scores
from guesstree.ranking.report import Split
from guesstree.ranking.strategies import Strategy, most


class Standing(NamedTuple):
    split: Split
    #: The strategy's keys and then the merit, less being better. Equal words have equal keys.
    keys: tuple[float, ...]
    #: The bits, bonus included, by which it trails the playable word that has the most.
    behind: float
    #: The percentage of playable words that are strictly worse, rounded down and under 100.
    better_than: int


def standings(board: Board, strategy: Strategy, words: Sequence[str]) -> list[Standing]:
    """The standing of the ranking's first word, then that of each of `words`, listed or not."""
    board = board.knowing(words)
    asked = board.lexicon.find(words)
    guesses = np.union1d(board.playable, asked)
    playable = np.isin(guesses, board.playable)
    order = strategy.in_force(len(board.candidates)).order
    keys = scores(board, guesses, (*order, most("merit")), strategy.bonus)
    ranking = np.lexsort([guesses, *reversed(keys[:-1])])

    def standing(at: int) -> Standing:
        ahead = ranking[: (ranking == at).argmax()]
        (split,) = describe(board, guesses[at : at + 1], [int(playable[ahead].sum()) + 1])
        worse = np.zeros(len(guesses), np.bool_)
        for key in reversed(keys):
            worse = (key > key[at]) | ((key == key[at]) & worse)
        return Standing(
            split,
            tuple(float(key[at]) for key in keys),
            round(float(keys[-1][at] - keys[-1][playable].min()), 9),
            min(99, 100 * int(worse[playable].sum()) // len(board.playable)),
        )

    first = ranking[playable[ranking].argmax()]
    return [standing(at) for at in (first, *guesses.searchsorted(asked))]
