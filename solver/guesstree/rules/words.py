"""Hold several words: a word list, or the words that someone typed."""

from collections.abc import Iterable
from typing import NamedTuple

from guesstree.errors import some_of

LENGTHS = range(2, 11)
BOARDS = range(1, 33)
#: The most guesses that one game may have, whatever its rules allow.
MOST_GUESSES = 1000
MOST_WORDS = 200_000
#: Weights sum to less than this, so that totals are exact in 64 bits.
WEIGHT_LIMIT = 2**50


class WordList(NamedTuple):
    """Distinct words of one length, in code point order."""

    words: tuple[str, ...]
    #: A positive integer for each word, summing to less than WEIGHT_LIMIT, or else None.
    weights: tuple[int, ...] | None = None
    #: A weight of `scale` is 1 in the file's own units.
    scale: int = 1
    #: What the reader left out or assumed, for the user to see.
    notes: tuple[str, ...] = ()
    #: Further words, whose weight is zero: guesses, but never answers.
    weightless: tuple[str, ...] = ()


def how_they_differ(given: Iterable[str], stored: Iterable[str]) -> str:
    """Return the end of a sentence about the `given` words: `have x and lack y`, or nothing."""
    ours, theirs = set(given), set(stored)
    parts = {"also have": sorted(ours - theirs), "lack": sorted(theirs - ours)}
    return ", and ".join(f"{verb} {some_of(words)}" for verb, words in parts.items() if words)


def split_words(typed: Iterable[str]) -> list[str]:
    """Return the words or clues in some arguments, which spaces or commas may also separate."""
    return " ".join(typed).replace(",", " ").split()
