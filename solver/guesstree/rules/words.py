"""What counts as a word, and its one spelling."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.errors import BadInput, quoted

LENGTHS = range(2, 11)
MOST_LETTERS = 255
MOST_WORDS = 200_000


class WordList(NamedTuple):
    """Distinct words of one length, in code point order."""

    words: tuple[str, ...]
    #: A positive integer for each word, summing to less than 2**50; None if the list has none.
    weights: tuple[int, ...] | None = None
    #: A weight of `scale` is 1 in the file's own units.
    scale: int = 1
    #: What the reader left out or assumed, for the user to see.
    notes: tuple[str, ...] = ()


def fold(text: str, dotless: bool = False) -> str:
    """Lower case, with one code point for each letter wherever Unicode has one.

    `dotless` is for alphabets with two i's, such as Turkish, where I is the capital of ı.
    """
    if text.isascii() and not dotless:
        return text.lower()
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    if dotless:
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))


def capitals(word: str, dotless: bool = False) -> str:
    """A word as tiles show it: one capital for each letter, so that ß stays ß."""
    word = word.replace("i", "İ") if dotless else word
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)


def is_word(text: str) -> bool:
    """Whether `text` is letters alone. Vowel signs, as in Devanagari, count as letters."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )


def split_words(typed: Iterable[str]) -> list[str]:
    """The words or clues in some arguments, which spaces or commas may also separate."""
    return " ".join(typed).replace(",", " ").split()


def parse_word(text: str, length: int | None = None, dotless: bool = False) -> str:
    """A word as someone typed it. It need not be in any list."""
    word = fold(text.strip(), dotless)
    if not is_word(word):
        raise BadInput(f"{quoted(text)} is not a word. Use letters only.")
    if length is not None and len(word) != length:
        raise BadInput(
            f"{quoted(word)} has {len(word)} letters, but this game's words have {length}. "
            "Check the spelling."
        )
    if len(word) not in LENGTHS:
        raise BadInput(f"{quoted(word)} is too short or too long. Use words of 2 to 10 letters.")
    return word
