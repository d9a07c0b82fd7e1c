"""Cutting a word into tiles, and telling which letter each tile counts as."""

import re
import unicodedata
from enum import StrEnum
from functools import cache

#: Greek and Hebrew letters in the form that they take at the end of a word, and in the usual one.
FINAL_FORMS = dict(zip("ςםןץףך", "σמנצפכ", strict=True))

#: Accents, Hebrew points and Arabic vowel marks. The vowel signs of Indic scripts are no accents.
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u064b-\u065f\u0670]"


class Tiles(StrEnum):
    """What fills a tile."""

    CHARACTERS = "characters"
    #: A grapheme cluster, such as a Tamil consonant with its vowel sign.
    CLUSTERS = "clusters"
    #: One of the two or three letters of a Korean syllable.
    JAMO = "jamo"


def cut(word: str, tiles: Tiles, own_letters: tuple[str, ...], ignore_accents: bool) -> list[str]:
    """Each tile as the word spells it. The longest of `own_letters` that fits comes first."""
    if tiles == Tiles.JAMO:
        word = "".join(map(_jamo_of, word))
    return _cutter(tiles, own_letters, ignore_accents).findall(word)


def without_accents(tile: str) -> str:
    bare = re.sub(_ACCENT, "", unicodedata.normalize("NFD", tile))
    return unicodedata.normalize("NFC", bare)


@cache
def _cutter(tiles: Tiles, own_letters: tuple[str, ...], ignore_accents: bool) -> re.Pattern[str]:
    own = map(re.escape, sorted(own_letters, key=len, reverse=True))
    if tiles == Tiles.CLUSTERS:
        import regex

        return regex.compile("|".join([*own, r"\X"]))  # type: ignore[return-value]
    return re.compile("|".join([*own, "." + f"{_ACCENT}*" * ignore_accents]), re.DOTALL)


@cache
def _jamo_of(sign: str) -> str:
    """As a keyboard shows them, where a consonant is the same at either end of a syllable."""
    names = [
        unicodedata.name(part, "").split(" ", 2) for part in unicodedata.normalize("NFD", sign)
    ]
    if names[0][0] != "HANGUL":
        return sign
    try:
        return "".join(unicodedata.lookup(f"HANGUL LETTER {name[-1]}") for name in names)
    except KeyError:  # one that is no longer in use
        return sign
