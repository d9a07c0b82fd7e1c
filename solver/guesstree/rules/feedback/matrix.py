"""Compute patterns in bulk, with numpy alone.

Under each rule, a pattern is a sum with one term for each tile of the answer, and many answers
have a term in common. So a row of the matrix is a sum of a few shared rows, and costs a handful of
byte additions for each pattern.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Words as rows of letter codes, which are in the order of the letters.
Letters = NDArray[np.uint8]
#: A row for each answer and a column for each guess: bytes if they suffice, or else 16 bits.
Patterns = NDArray[np.unsignedinteger[Any]]
Numbers = NDArray[Any]
#: A function that says what one letter adds to a pattern. It takes the places of that letter, as
#: ones among zeros: a row for each of several guesses, and then those of the answer.
Share = Callable[[Numbers, Numbers], Numbers]

_BLOCK = 1 << 19  # patterns added at a time, so that the sums stay in the cache


def pattern_type(outcomes: int) -> np.dtype[Any]:
    return np.min_scalar_type(outcomes - 1)


def summed_by_letter(share: Share, outcomes: int, answers: Letters, guesses: Letters) -> Patterns:
    """Return the matrix of a rule under which each letter of the answer adds its own share."""
    length = answers.shape[1]
    pieces, piece_at = np.unique(_pieces(answers), return_inverse=True)
    letter, answer_places = np.divmod(pieces, 1 << length)
    codes, letter = np.unique(letter, return_inverse=True)
    guess_places = _places(guesses, codes.astype(np.uint8))
    shared = np.empty((len(pieces), len(guesses)), pattern_type(outcomes))
    for row, (code, places) in enumerate(zip(letter, answer_places.tolist(), strict=True)):
        shares = _shares(share, outcomes, length, places)
        shares.take(guess_places[code], out=shared[row], mode="clip")
    return _sums(shared, piece_at.reshape(answers.shape))


def marked_by_place(
    mark: Callable[[Numbers, int], Numbers], marks: int, answers: Letters, guesses: Letters
) -> Patterns:
    """Return the matrix of a rule that gives a tile one of some `marks` by its letters alone."""
    length, by_place = answers.shape[1], np.ascontiguousarray(guesses.T)
    pieces, piece_at = np.unique(answers + 256 * np.arange(length), return_inverse=True)
    shared = np.empty((len(pieces), len(guesses)), pattern_type(marks**length))
    for row, piece in enumerate(pieces.tolist()):
        place, letter = divmod(piece, 256)
        shares = mark(np.arange(256), letter) * marks ** (length - 1 - place)
        shares.astype(shared.dtype).take(by_place[place], out=shared[row], mode="clip")
    return _sums(shared, piece_at.reshape(answers.shape))


def _sums(shared: Patterns, terms: NDArray[np.intp]) -> Patterns:
    """Return, for each row of `terms`, the sum of those rows of `shared`."""
    matrix: Patterns = np.empty((len(terms), shared.shape[1]), shared.dtype)
    step = max(1, _BLOCK // max(1, shared.shape[1]))
    for start in range(0, len(terms), step):
        block, parts = matrix[start : start + step], terms[start : start + step]
        block[:] = shared[parts[:, 0]]
        for place in range(1, terms.shape[1]):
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
def _shares(share: Share, outcomes: int, length: int, answer_places: int) -> Patterns:
    """Return what one letter adds to the pattern, for each set of places that a guess has it in."""
    ones = np.arange(1 << length)[:, None] >> np.arange(length) & 1
    return share(ones, ones[answer_places]).astype(pattern_type(outcomes))
