"""We write *clean* lists, which have a lower-case word a line, perhaps with its weight.

Lookups read such lists, so they are loaded at once, without the libraries that other files need.
"""

from operator import lt

from guesstree.lists.headings import Heading, meaning_of, names_words
from guesstree.lists.tables import MOST_CELLS
from guesstree.rules.words import LENGTHS, WordList

_LETTERS, _DIGITS = b"abcdefghijklmnopqrstuvwxyz", b"0123456789"


def clean_text(listed: WordList) -> str:
    """Return the text of a file that is read as this very list."""
    if listed.weights is None:
        return "".join(f"{word}\n" for word in listed.words)
    from decimal import Decimal

    weights = dict(zip(listed.words, listed.weights, strict=True))
    weights |= dict.fromkeys(listed.weightless, 0)
    rows = [(word, f"{Decimal(weights[word]) / listed.scale:f}") for word in sorted(weights)]
    if _may_be_index([weight for _, weight in rows]) or not rows[0][0].isalpha():
        rows.insert(0, ("word", "weight"))
    return "".join(f"{word} {weight}\n" for word, weight in rows)


def load_clean(content: bytes, length: int | None) -> WordList | None:
    """Return the list if it is clean and in a to z, or in digits and operators; otherwise None.

    It may have been through an editor that likes capitals, or other line ends.
    """
    content = content.lower().replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\n"
    lines = content.count(b"\n")
    is_weighted = content.translate(None, _LETTERS + _DIGITS) == b" \n" * lines
    is_plain = not content.translate(None, _LETTERS + b"\n")
    is_numeric = not content.translate(None, _DIGITS + b"+-*/=\n") and content[:1].isdigit()
    if not (is_weighted or is_plain or is_numeric) or lines > MOST_CELLS:
        return None
    cells = content.decode().split()
    if len(cells) != (2 * lines if is_weighted else lines) or names_words(cells[0]):
        return None
    words = cells[::2] if is_weighted else cells
    size, *other_sizes = set(map(len, words))
    if other_sizes or size not in ([length] if length else LENGTHS):
        return None
    listed = _weighted(words, cells[1::2]) if is_weighted else WordList(tuple(sorted(words)))
    return listed if listed and all(map(lt, listed.words, listed.words[1:])) else None


def _weighted(words: list[str], weights: list[str]) -> WordList | None:
    value = {text: int(text) for text in set(weights) if text.isdigit() and len(text) < 10}
    if len(value) < len(set(weights)) or 0 in value.values() or not "".join(words).isalpha():
        return None
    if _may_be_index(weights) or meaning_of(words[-1]) == Heading.TOTAL:
        return None
    return WordList(tuple(words), tuple(map(value.__getitem__, weights)))


def _may_be_index(weights: list[str]) -> bool:
    return weights[:3] in (["0", "1"], ["1", "2"], ["0", "1", "2"], ["1", "2", "3"])
