"""Word lists as people save them."""

from pathlib import Path

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes
from guesstree.rules.text import decode
from guesstree.rules.words import WordList, parse_word


def read_list(path: Path, length: int | None = None) -> WordList:
    """The words in a file, with their weights if it has any."""
    content = read_bytes(path, "word list", 32 * MEGABYTE)
    return parse_list(decode(content, str(path)), str(path), length)


def parse_list(text: str, source: str, length: int | None = None) -> WordList:
    """The words in a text. `source` names it in messages."""
    rows = [row for line in text.splitlines() if (row := line.replace(",", " ").split())]
    if not rows:
        raise BadInput(f"{source} has no words. Put one word on each line.")
    weights = {parse_word(row[0], length): int(row[1]) if row[1:] else 0 for row in rows}
    words = tuple(sorted(weights))
    return WordList(words, tuple(weights[w] for w in words) if all(weights.values()) else None)
