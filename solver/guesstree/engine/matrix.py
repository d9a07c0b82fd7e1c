"""Compute patterns in bulk, with numpy alone.

The tiles of one letter in a guess depend only on where the guess has that letter and where the
answer has it. So a row of the matrix is a sum of a few shared rows, one for each letter of the
answer, and costs a handful of byte additions for each pattern.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.rules.patterns import GREEN, YELLOW, pattern_bytes

#: Words as rows of letter codes.
Letters = NDArray[np.uint8]
#: A row for each answer and a column for each guess: bytes up to five letters, then 16 bits.
Patterns = NDArray[np.unsignedinteger[Any]]

_BLOCK = 1 << 19  # patterns added at a time, so that the sums stay in the cache


def pattern_type(length: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if pattern_bytes(length) == 1 else np.uint16


def patterns(answers: Letters, guesses: Letters) -> Patterns:
    """Return the pattern of every guess for every answer."""
    length = answers.shape[1]
    pieces, piece_at = np.unique(_pieces(answers), return_inverse=True)
    piece_at = piece_at.reshape(answers.shape)
    letter, answer_places = np.divmod(pieces, 1 << length)
    codes, letter = np.unique(letter, return_inverse=True)
    guess_places = _places(guesses, codes.astype(np.uint8))
    shared = np.empty((len(pieces), len(guesses)), pattern_type(length))
    for row, (code, places) in enumerate(zip(letter, answer_places.tolist(), strict=True)):
        _tiles(length, places).take(guess_places[code], out=shared[row], mode="clip")

    matrix: Patterns = np.empty((len(answers), len(guesses)), pattern_type(length))
    step = max(1, _BLOCK // max(1, len(guesses)))
    for start in range(0, len(answers), step):
        block, parts = matrix[start : start + step], piece_at[start : start + step]
        block[:] = shared[parts[:, 0]]
        for place in range(1, length):
            block += shared[parts[:, place]]
    return matrix


def _pieces(words: Letters) -> NDArray[np.int64]:
    """Return each letter's code and its places (as bits) in one number, or zero for a repeat."""
    length = words.shape[1]
    place_bits = 1 << np.arange(length)
    places = (words[:, :, None] == words[:, None, :]) @ place_bits
    first = places & (place_bits - 1) == 0
    return np.where(first, (words.astype(np.int64) << length) + places, 0)


def _places(words: Letters, codes: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Return, for each of these letter codes and each word, the places of that letter as bits."""
    places = np.zeros((len(codes), len(words)), np.uint16)
    for letters in np.ascontiguousarray(words.T[::-1]):
        places += places
        places += letters == codes[:, None]
    return places


@cache
def _tiles(length: int, answer_places: int) -> Patterns:
    """Return what one letter adds to the pattern, for each set of places that a guess has it in."""
    guess_places = np.arange(1 << length)
    unclaimed = np.bitwise_count(answer_places & ~guess_places).astype(int)
    pattern = np.zeros(1 << length, int)
    for place in range(length):
        played = guess_places >> place & 1
        if answer_places >> place & 1:
            pattern = 3 * pattern + GREEN * played
        else:
            pattern = 3 * pattern + np.where(unclaimed > 0, YELLOW * played, 0)
            unclaimed -= played
    return pattern.astype(pattern_type(length))
