"""What counts as a word, its one spelling, and how it is shown."""

import unicodedata

from guesstree.errors import BadInput, quoted
from guesstree.rules.words import LENGTHS

#: In place of a letter that is not known.
BLANK = "_"
MOST_LETTERS = 255


class Alphabet(frozenset[str]):
    """A game's letters. Where ı is among them, as in Turkish, I is its capital and İ is i's."""

    def fold(self, text: str) -> str:
        """Lower case, with one code point for each letter wherever Unicode has one."""
        if text.isascii() and "ı" not in self:
            return text.lower()
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if "ı" in self:
            text = text.replace("I", "ı")
        return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))

    def capitals(self, word: str) -> str:
        """A word as tiles show it: one capital for each letter, so that ß stays ß."""
        word = word.replace("i", "İ") if "ı" in self else word
        return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)

    def parse(self, text: str, length: int | None = None) -> str:
        """A word as someone typed it. It need not be in any list."""
        word = self.fold(text.strip())
        if not is_word(word):
            raise BadInput(f"{quoted(text)} is not a word. Use letters only.")
        if length is not None and len(word) != length:
            raise BadInput(
                f"{quoted(word)} has {len(word)} letters, but this game's words have {length}. "
                "Check the spelling."
            )
        if len(word) not in LENGTHS:
            raise BadInput(
                f"{quoted(word)} is too short or too long. Use words of 2 to 10 letters."
            )
        return word


#: For a text whose game is not known yet.
PLAIN = Alphabet()
TURKISH = Alphabet("ı")


def is_word(text: str) -> bool:
    """Whether `text` is letters alone. Vowel signs, as in Devanagari, count as letters."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )
