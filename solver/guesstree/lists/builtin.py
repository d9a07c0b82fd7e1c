"""The word lists that ship with guesstree. Every lookup reads them, so this stays light."""

from collections.abc import Iterable
from functools import cache
from operator import lt

from guesstree.errors import BadInput, unknown
from guesstree.files import ARTIFACTS
from guesstree.rules.words import WordList

NAMES = ("answers", "guesses", "accepted", "likely")

_LISTS = ARTIFACTS / "lists"
#: A rare word is so many times less likely than the likeliest, or more.
_RARE_ODDS = 10
_LETTERS = b"abcdefghijklmnopqrstuvwxyz"


def is_builtin(source: object) -> bool:
    return isinstance(source, str) and source in NAMES


@cache
def builtin_list(name: str, length: int) -> WordList:
    """The shipped list of that name and word length, even if someone has edited its file."""
    if name not in NAMES:
        raise unknown("list", name, NAMES)
    path = _LISTS / f"{name}-{length}.txt"
    if not path.is_file():
        raise _not_shipped(name, length)
    if as_built := _as_built(path.read_bytes(), length):
        return as_built
    from guesstree.lists.reader import read_list

    return read_list(path, length)


@cache
def never_shown(length: int) -> frozenset[str]:
    """The slurs in `accepted`: a player may type one, but none is ever shown or suggested."""
    slurs = (_LISTS / "never-shown.txt").read_text("utf-8").split()
    return frozenset(slur for slur in slurs if len(slur) == length)


def reserve_of(likely: WordList, guesses: Iterable[str]) -> set[str]:
    """The words of `likely` that are too obscure to suggest: rare ones that are not guesses."""
    weights = likely.weights or (0,) * len(likely.words)
    rare = max(weights) // _RARE_ODDS
    return {w for w, weight in zip(likely.words, weights, strict=True) if weight <= rare} - {
        *guesses
    }


def _as_built(content: bytes, length: int) -> WordList | None:
    """The list, if its file is laid out just as the pipeline writes one."""
    lines = content.count(b"\n")
    layout = content.translate(None, _LETTERS + b"0123456789")
    weighted = layout == b" \n" * lines
    if not weighted and layout != b"\n" * lines:
        return None
    cells = content.decode().split()
    words, weights = (cells[::2], cells[1::2]) if weighted else (cells, [])
    if not (
        len(cells) == len(layout)
        and set(map(len, words)) == {length}
        and "".join(words).isalpha()
        and all(map(lt, words, words[1:]))
    ):
        return None
    if not weighted:
        return WordList(tuple(words))
    small = {text: int(text) for text in set(weights) if text.isdigit() and len(text) < 10}
    if len(small) < len(set(weights)) or 0 in small.values():
        return None
    return WordList(tuple(words), tuple(map(small.__getitem__, weights)))


def _not_shipped(name: str, length: int) -> BadInput:
    shipped = sorted(path.stem.removeprefix(f"{name}-") for path in _LISTS.glob(f"{name}-*.txt"))
    return BadInput(
        f"the built-in lists have words of {' or '.join(shipped)} letters, not {length}. "
        "Check the spelling. "
        "For 4 to 8 letters, run `guesstree-build lists --length N --out DIR`, then pass "
        "--answers DIR/answers-N.txt --guesses DIR/guesses-N.txt; or pass lists of your own."
    )
