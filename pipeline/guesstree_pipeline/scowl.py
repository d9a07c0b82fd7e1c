"""Read SCOWL, the source of the built-in lists, and the compact extract of it that we commit.

The extract has a file for each word length. A file is blocks parted by blank lines, lowest level
first: a heading such as `35 american`, then a word a line.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import BadInput
from guesstree.files import ARTIFACTS, MEGABYTE, read_bytes, write_text
from guesstree.rules.words import LENGTHS

EXTRACT = ARTIFACTS / "scowl"
NOTICE = "SCOWL-NOTICE.txt"
TOP_LEVEL = 80

_FILE_NAME = re.compile(r"(?P<spelling>\w+)-words\.(?P<level>\d+)")
_PLAIN_WORD = re.compile("[a-z]+")
#: SCOWL files the words that every country spells alike under `english`.
_AMERICAN = ("english", "american")


class Scowl(NamedTuple):
    """Each word's lowest level, and the notices that must travel with the words."""

    #: The levels of the words in any spelling.
    levels: dict[str, int]
    #: The levels of the words in American spelling.
    american: dict[str, int]
    notice: str


def read_scowl(folder: Path) -> Scowl:
    """Read the lower-case words of a SCOWL folder up to `TOP_LEVEL`, with their accents folded."""
    files = sorted(
        (int(name["level"]), name["spelling"], path)
        for path in folder.glob("*-words.*")
        if (name := _FILE_NAME.fullmatch(path.name)) and int(name["level"]) <= TOP_LEVEL
    )
    if not files:
        raise BadInput(
            f"{folder} has no SCOWL files such as english-words.10. "
            "Name SCOWL's final/ folder, or Debian's /usr/share/dict/scowl."
        )
    scowl = Scowl({}, {}, _notice_near(folder))
    for level, spelling, path in files:
        for word in _words_in(path):
            _enter(scowl, word, level, spelling)
    return scowl


def write_extract(scowl: Path, out: Path) -> None:
    """Write the extract of the SCOWL folder `scowl` into `out`, with its notices."""
    levels, american, notice = read_scowl(scowl)
    blocks: dict[int, dict[tuple[int, str], list[str]]] = {n: defaultdict(list) for n in LENGTHS}
    for word, level in sorted(levels.items()):
        if word in american:
            blocks[len(word)][american[word], "american"].append(word)
        if level != american.get(word):
            blocks[len(word)][level, "other"].append(word)
    write_text(out / NOTICE, notice)
    for length, by_heading in blocks.items():
        text = "\n".join(
            f"{level} {spelling}\n" + "".join(f"{word}\n" for word in words)
            for (level, spelling), words in sorted(by_heading.items())
        )
        write_text(out / f"words-{length}.txt", text)


def read_extract(folder: Path = EXTRACT) -> Scowl:
    """Return what `read_scowl` gave for the folder that the extract was made from."""
    scowl = Scowl({}, {}, _text_of(folder / NOTICE))
    for length in LENGTHS:
        for block in filter(None, _text_of(folder / f"words-{length}.txt").split("\n\n")):
            level, spelling, *words = block.split()
            for word in words:
                _enter(scowl, word, int(level), spelling)
    return scowl


def _enter(scowl: Scowl, word: str, level: int, spelling: str) -> None:
    """Record a word unless it is there already: callers go from low levels to high."""
    scowl.levels.setdefault(word, level)
    if spelling in _AMERICAN:
        scowl.american.setdefault(word, level)


def _words_in(path: Path) -> Iterator[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", _text_of(path)))
    return (w for w in unaccented.split() if len(w) in LENGTHS and _PLAIN_WORD.fullmatch(w))


def _notice_near(folder: Path) -> str:
    """Return the notices where upstream or Debian keeps them, or else those of our extract."""
    places = (folder / "../Copyright", folder / "../../doc/scowl/copyright")
    found = next((place for place in places if place.is_file()), None)
    return _text_of(found) if found else (EXTRACT / NOTICE).read_text("utf-8")


def _text_of(path: Path) -> str:
    """Return a file's text. Debian's files are UTF-8, and upstream's are ISO-8859-1."""
    content = read_bytes(path, "SCOWL file", 32 * MEGABYTE)
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("iso-8859-1")
