"""Guesses in the order of a one-turn strategy."""

from collections.abc import Sequence

import numpy as np

from guesstree.ranking.board import Board, Words
from guesstree.ranking.openings import opening_bits
from guesstree.ranking.report import Split
from guesstree.ranking.splits import Measure, measure
from guesstree.ranking.strategies import Key, Strategy


def scores(board: Board, guesses: Words, keys: Sequence[Key], bonus: float) -> list[Measure]:
    """Each key's value for each guess, less being better.

    Values are rounded, so that equal splits tie whatever the order of the sums.
    """
    values = _measures(board, guesses, [key.measure for key in keys], bonus)
    return [key.sign * v.astype(float).round(9) for key, v in zip(keys, values, strict=True)]


def best_guesses(board: Board, strategy: Strategy, top: int = 1) -> Words:
    """The strategy's `top` guesses, best first."""
    strategy = strategy.in_force(len(board.candidates))
    guesses = board.playable
    if len(board.candidates) <= 2 and top == 1:
        return board.candidates[:1]
    if top < len(guesses):  # only the leaders on the first key need the others worked out
        (first,) = scores(board, guesses, strategy.order[:1], strategy.bonus)
        guesses = guesses[first <= np.partition(first, top - 1)[top - 1]]
    return in_order(board, strategy, guesses)[:top]


def in_order(board: Board, strategy: Strategy, guesses: Words) -> Words:
    """`guesses`, the strategy's favourite first."""
    if len(guesses) < 2:
        return guesses
    strategy = strategy.in_force(len(board.candidates))
    keys = scores(board, guesses, strategy.order, strategy.bonus)
    return guesses[np.lexsort([guesses, *reversed(keys)])]


def ranks(board: Board, strategy: Strategy, guesses: Words) -> list[int]:
    """Each guess's place in the ranking. One that is not playable gets the place it would take."""
    order = in_order(board, strategy, np.union1d(board.playable, guesses))
    playable = np.isin(order, board.playable)
    return [int(playable[: (order == guess).argmax()].sum()) + 1 for guess in guesses]


def describe(board: Board, guesses: Words, places: Sequence[int]) -> list[Split]:
    """The splits of `guesses`, which stand at these places in a ranking."""
    splits = []
    figures = zip(*measure(board, guesses, ["bits", "words_left", "possible"]), strict=True)
    for guess, place, sizes, (bits, words_left, possible) in zip(
        guesses, places, _sizes(board, guesses), figures, strict=True
    ):
        splits.append(
            Split(
                word=board.lexicon.words[guess],
                rank=place,
                bits=round(float(bits), 9),
                groups=len(sizes),
                largest=sizes[0],
                singles=sizes.count(1),
                words_left=round(float(words_left), 9),
                possible=bool(possible),
                sizes=sizes,
            )
        )
    return splits


def _measures(board: Board, guesses: Words, names: list[str], bonus: float) -> list[Measure]:
    """As `measure`, but from a stored opening where that has all that is asked for."""
    bits = opening_bits(board, guesses) if {"merit", "possible"}.issuperset(names) else None
    if bits is None:
        return measure(board, guesses, names, bonus)
    possible = board.possible[guesses]
    return [bits + bonus * possible if name == "merit" else possible for name in names]


def _sizes(board: Board, guesses: Words) -> list[tuple[int, ...]]:
    blocks = (board.patterns(guesses[at : at + 512]) for at in range(0, len(guesses), 512))
    counts = (np.bincount(column) for block in blocks for column in block.T)
    return [tuple(np.sort(count[count > 0])[::-1].tolist()) for count in counts]
