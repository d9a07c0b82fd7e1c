"""An alphabet says what counts as a word, which letters it has, and how it is shown.

A word is kept as its list spells it. Whatever compares letters asks the alphabet for them.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from guesstree.errors import BadInput, quoted, unknown
from guesstree.rules.tiling import FINAL_FORMS, Tiles, cut, without_accents
from guesstree.rules.words import LENGTHS, MOST_WORDS, split_words

#: The sign that stands for a letter that is not known.
BLANK = "_"
MOST_LETTERS = 255

DIGITS, OPERATORS = "0123456789", "+-*/="
#: What may fill a tile besides a letter. Every other sign parts words, or quotes them.
SYMBOLS = DIGITS + OPERATORS + "×÷−^().<>!?%&@$~²³√°"

#: The fields of an alphabet that users set.
READING = ("tiles", "ignore_accents", "own_letters", "count_as", "first_letter")

APOSTROPHES = "'’‘ʼʻ"
#: The signs that part or quote words and clues, or stand for a blank. No tile can hold one.
_RESERVED = ',:;|#_"`[]{}“”„«»，、'


class Alphabet(NamedTuple):
    """How a game reads words."""

    tiles: Tiles = Tiles.CHARACTERS
    ignore_accents: bool = False
    own_letters: tuple[str, ...] = ()
    #: Pairs of a character and the letters that it counts as.
    count_as: tuple[tuple[str, str], ...] = ()
    first_letter: str = ""
    #: The digits and signs that the words may hold.
    symbols: str = ""
    #: Whether the words hold nothing but those symbols.
    numeric: bool = False
    #: Whether the alphabet has ı, as Turkish does. Then I is the capital of ı, and İ that of i.
    dotless: bool = False

    @property
    def options(self) -> dict[str, Any]:
        """The options from which `new_alphabet` would make this alphabet, without the defaults."""
        as_typed = self._asdict() | {
            "own_letters": ",".join(self.own_letters),
            "count_as": ",".join(map("=".join, self.count_as)),
        }
        given = (name for name in READING if getattr(self, name) != getattr(PLAIN, name))
        return {name: as_typed[name] for name in given}

    @property
    def unit(self) -> str:
        """What fills a tile, for a sentence."""
        return "symbol" if self.numeric else "letter"

    def admitting(self, words: Iterable[str]) -> "Alphabet":
        """Return the alphabet with the symbols that these words use, and their ı if they have one.

        One digit brings in all ten, and one operator brings in all the operators.
        """
        text = self._translated("".join(words))
        found = set() if text.isalpha() else set(text).difference(self.own_letters)
        for family in (DIGITS, OPERATORS):
            found.update(() if found.isdisjoint(family) else family)
        symbols = "".join(sign for sign in SYMBOLS if sign in found)
        numeric = bool(symbols) and not any(map(str.isalpha, found))
        return self._replace(symbols=symbols, numeric=numeric, dotless="ı" in text)

    def fold(self, text: str) -> str:
        """Return the text in lower case, with one code point for a letter where Unicode has one."""
        if text.isascii() and not (self.dotless or self.own_letters):
            return text.lower()
        text = composed(text, quoted(text)).replace("İ", "i")
        if self.dotless:
            text = text.replace("I", "ı")
        text = unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))
        return "".join(map(self._as_own, text)) if self.own_letters else text

    def is_word(self, text: str) -> bool:
        """Whether all of the text may stand on tiles."""
        text = self._translated(text)
        if self.numeric:
            return bool(text) and set(text).issubset([*self.symbols, *"".join(self.own_letters)])
        signs = "" if text.isalpha() else self.symbols + "".join(self.own_letters)
        return is_word(text.translate(dict.fromkeys(map(ord, signs), "a")) if signs else text)

    def is_literal(self, text: str) -> bool:
        """Whether each character is sure to be a letter, and to stand for itself."""
        if self.own_letters or (self.count_as and self._translated(text) != text):
            return False
        if text.isascii():
            return True
        plain = self.tiles == Tiles.CHARACTERS and not self.ignore_accents
        return plain and not any(map(text.__contains__, FINAL_FORMS))

    def letters(self, word: str) -> Sequence[str]:
        """Return the letter that each tile counts as. Words with the same letters are one word."""
        return word if self.is_literal(word) else _letters(self, word)

    def faces(self, word: str) -> list[str]:
        """Return what each tile shows: its letter as the word spells it, in capitals."""
        return list(map(self.capitals, self._cut(word)))

    def capitals(self, word: str) -> str:
        """Return the word with one capital for each character, so that ß stays ß."""
        word = word.replace("i", "İ") if self.dotless else word
        return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)

    def starts_rightly(self, word: str) -> bool:
        return not self.first_letter or self.letters(word)[0] == self.letters(self.first_letter)[0]

    def parse(self, text: str, length: int | None = None) -> str:
        """Read a word that someone typed. It need not be in any list."""
        word, noun = self.fold(text.strip()), "guess" if self.numeric else "word"
        if not self.is_word(word):
            raise BadInput(f"{quoted(text)} is not a {noun}.", self._what_to_use(word))
        size = len(self.letters(word))
        if length is not None and size != length:
            raise BadInput(
                f"{quoted(word)} has {size} {self.unit}s, but this game's "
                f"{'guesses' if self.numeric else 'words'} have {length}. Check the spelling."
            )
        if size not in LENGTHS:
            raise BadInput(
                f"{quoted(word)} is too short or too long. Use words of 2 to 10 letters."
            )
        if not self.starts_rightly(word):
            raise BadInput(
                f"{quoted(word)} does not start with {self.capitals(self.first_letter)}, as every "
                "word of this game does. Check the word and the first letter."
            )
        return word

    def own_letters_hint(self, text: str) -> str:
        """Return the way out that makes a word of `text`, if an option does."""
        signs = {sign for sign in text if not self.is_word(sign) and not is_word(f"a{sign}")}
        if len(signs) != 1 or not _may_be_own(sign := signs.pop()) or sign.isdigit():
            return ""
        own = ",".join([*self.own_letters, sign])
        return f" Add {{own_letters:{own}}} if {sign} fills a tile."

    def _cut(self, word: str) -> list[str]:
        """Return the tiles as the word spells them, but with œ written out if it counts as oe."""
        for character, letters in self.count_as:
            if len(letters) > 1:
                word = word.replace(character, letters)
        return cut(word, self.tiles, self.own_letters, self.ignore_accents)

    def _translated(self, text: str) -> str:
        """Return the text with each character of `count_as` replaced by what it counts as."""
        for character, letters in self.count_as:
            text = text.replace(character, letters)
        return text

    def _as_own(self, sign: str) -> str:
        """Return the own letter that a ligature or any apostrophe writes, or else the sign."""
        forms = APOSTROPHES if sign in APOSTROPHES else [unicodedata.normalize("NFKC", sign)]
        own = "".join(self.own_letters) if sign in APOSTROPHES else self.own_letters
        return next((form for form in forms if form in own), sign)

    def _what_to_use(self, word: str) -> str:
        if self.symbols:
            return f"Use {self.symbols if self.numeric else f'letters and {self.symbols}'} only."
        if re.fullmatch(r"[-+*/=\d]+", word):
            return "Use letters only, or add {answers:equations}, {answers:primes} or a {puzzle}."
        return f"Use letters only.{self.own_letters_hint(word)}"


#: The alphabet for a text whose game is not known yet.
PLAIN = Alphabet()


def new_alphabet(
    tiles: str | None = None,
    ignore_accents: bool | None = None,
    own_letters: str | None = None,
    count_as: str | None = None,
    first_letter: str | None = None,
) -> Alphabet:
    """Return the alphabet for the options as someone typed them."""
    if tiles is not None and tiles.lower() not in list(Tiles):
        raise unknown("kind of tile", tiles, Tiles, option="tiles")
    own = {unicodedata.normalize("NFKC", PLAIN.fold(x)) for x in split_words([own_letters or ""])}
    for letter in own:
        if len(letter) > 4 or not all(map(_may_be_own, letter)):
            raise BadInput(f"{quoted(letter)} cannot be a letter. Give letters such as ñ,ij,'.")
    kind = Tiles((tiles or Tiles.CHARACTERS).lower())
    alphabet = Alphabet(kind, bool(ignore_accents), tuple(sorted(own)), _pairs(count_as or "", own))
    if first_letter is None:
        return alphabet
    first = alphabet.fold(first_letter.strip())
    if not alphabet.admitting([first]).is_word(first) or len(alphabet.letters(first)) != 1:
        raise BadInput(f"the first letter cannot be {quoted(first_letter)}. Give one letter.")
    return alphabet._replace(first_letter=first)


def composed(text: str, name: str) -> str:
    """Return the text in Unicode's NFC. Refuse a long run of marks, which takes quadratic time."""
    for run in re.finditer(r"[^\w\0-\x7f]{100,}", "" if text.isascii() else text):
        if sum(unicodedata.category(sign)[0] == "M" for sign in run[0]) >= 100:
            raise BadInput(f"{name} has a letter with over 100 marks on it. Remove them.")
    return unicodedata.normalize("NFC", text)


def is_word(text: str) -> bool:
    """Whether `text` is letters alone. Vowel signs, as in Devanagari, count as letters."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )


def runs_from_right(text: str) -> bool:
    """Whether the text is in a script such as Hebrew or Arabic."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def _may_be_own(sign: str) -> bool:
    return sign.isprintable() and not sign.isspace() and sign not in _RESERVED


def _pairs(typed: str, own_letters: set[str]) -> tuple[tuple[str, str], ...]:
    """Return the pairs of `count_as` in a text such as `œ=oe,ё=е`."""
    pairs: dict[str, str] = {}
    for pair in split_words([re.sub(r" ?= ?", "=", PLAIN.fold(typed))]):
        character, sign, letters = pair[:1], pair[1:2], pair[2:]
        are_letters = Alphabet(own_letters=(*own_letters,)).is_word(letters)
        if sign != "=" or len(letters) > 4 or not are_letters or not _may_be_own(character):
            raise BadInput(
                f"{quoted(pair)} does not say what one character counts as. Write it as œ=oe,ё=е."
            )
        if character in own_letters or pairs.setdefault(character, letters) != letters:
            raise BadInput(f"{quoted(character)} is told to count in two ways. Keep one of them.")
    if chained := sorted(pairs.keys() & set("".join(pairs.values()))):
        raise BadInput(
            f"{quoted(chained[0])} stands on both sides of an = in {quoted(typed)}. "
            "Give each character the letters that it counts as in the end."
        )
    return tuple(sorted(pairs.items()))


@lru_cache(maxsize=2 * MOST_WORDS)
def _letters(alphabet: Alphabet, word: str) -> Sequence[str]:
    """Return a word's letters, as a string if each is one character, so it equals that word."""

    def letter(tile: str) -> str:
        bare = without_accents(tile) if alphabet.ignore_accents else tile
        return tile if tile in alphabet.own_letters else FINAL_FORMS.get(bare, bare)

    letters = tuple(letter(alphabet._translated(tile)) for tile in alphabet._cut(word))
    return "".join(letters) if set(map(len, letters)) == {1} else letters
