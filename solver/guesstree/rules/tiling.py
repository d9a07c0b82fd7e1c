"""Cut a word into tiles, and tell which letter each tile counts as."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache

#: Greek and Hebrew letters in the form that they take at the end of a word, and in the usual one.
FINAL_FORMS = dict(zip("ςםןץףך", "σמנצפכ", strict=True))

#: Accents, Hebrew points and Arabic vowel marks. The vowel signs of Indic scripts are no accents.
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u064b-\u065f\u0670]"
#: A Cyrillic letter such as й, ї or ў is a letter of its own, though Unicode can take a mark off
#: it. Only ё, ѐ and ѝ have an accent.
_CYRILLIC_LETTER = "(?![ёѐѝ])[\u0400-\u04ff]"
#: The jamo that Korean puzzles split further, each followed by its parts.
_COMPOUNDS = """ㄲㄱㄱ ㄸㄷㄷ ㅃㅂㅂ ㅆㅅㅅ ㅉㅈㅈ
ㅐㅏㅣ ㅒㅑㅣ ㅔㅓㅣ ㅖㅕㅣ ㅘㅗㅏ ㅙㅗㅏㅣ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅓㅣ ㅟㅜㅣ ㅢㅡㅣ
ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ"""
_COMPOUND_JAMO = {ord(jamo[0]): jamo[1:] for jamo in _COMPOUNDS.split()}


class Tiles(StrEnum):
    """What fills a tile."""

    CHARACTERS = "characters"
    #: A grapheme cluster, such as a Tamil consonant with its vowel sign.
    CLUSTERS = "clusters"
    #: One of the two or three letters of a Korean syllable.
    JAMO = "jamo"
    #: One of the 24 basic jamo, into which compound vowels and consonants are split too.
    BASIC_JAMO = "basic-jamo"


def cut(word: str, tiles: Tiles, own_letters: tuple[str, ...], ignore_accents: bool) -> list[str]:
    """Return each tile as the word spells it. The longest of `own_letters` that fits is taken."""
    if tiles in (Tiles.JAMO, Tiles.BASIC_JAMO):
        word = "".join(map(_jamo_of, word))
    if tiles == Tiles.BASIC_JAMO:
        word = word.translate(_COMPOUND_JAMO)
    if tiles == Tiles.CLUSTERS:
        return list(_clusters(word, own_letters))
    return _cutter(own_letters, ignore_accents).findall(word)


def without_accents(tile: str) -> str:
    parts = (c if re.match(_CYRILLIC_LETTER, c) else unicodedata.normalize("NFD", c) for c in tile)
    bare = re.sub(_ACCENT, "", "".join(parts))
    return unicodedata.normalize("NFC", bare)


@cache
def _cutter(own_letters: tuple[str, ...], ignore_accents: bool) -> re.Pattern[str]:
    own = map(re.escape, sorted(own_letters, key=len, reverse=True))
    letter = f".{_ACCENT}*" if ignore_accents else "."
    return re.compile("|".join([*own, letter]), re.DOTALL)


def _clusters(word: str, own_letters: tuple[str, ...]) -> Iterator[str]:
    first_cluster = _cluster_finder()
    while word:
        tile = max(filter(word.startswith, own_letters), key=len, default="") or first_cluster(word)
        yield tile
        word = word[len(tile) :]


@cache
def _cluster_finder() -> Callable[[str], str]:
    """Return a function that gives a text's first cluster. `regex` has no build for browsers."""
    if sys.platform == "emscripten":
        from guesstree_host import first_cluster

        return first_cluster
    import regex

    return lambda text: regex.findall(r"^\X", text)[0]


@cache
def _jamo_of(sign: str) -> str:
    """Return a syllable's jamo as on a keyboard, where a consonant is the same at either end."""
    names = [
        unicodedata.name(part, "").split(" ", 2) for part in unicodedata.normalize("NFD", sign)
    ]
    if names[0][0] != "HANGUL":
        return sign
    try:
        return "".join(unicodedata.lookup(f"HANGUL LETTER {name[-1]}") for name in names)
    except KeyError:  # a jamo that is no longer in use
        return sign
