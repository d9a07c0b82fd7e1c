"""Read the lists that ship with guesstree. Every lookup reads them, so this stays light."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import permutations, product
from math import perm

from guesstree.errors import BadInput, listed, unknown
from guesstree.files import ARTIFACTS, protect
from guesstree.lists.clean import load_clean
from guesstree.rules.alphabet import DIGITS
from guesstree.rules.words import LENGTHS, MOST_WORDS, WordList, split_words

ENGLISH = ("answers", "guesses", "accepted", "likely")
#: The lists that follow from a rule, each with its usual length. Each is its own list of guesses.
NUMBERS = {"equations": 8, "primes": 5}
#: The lists of every string of some digits, each with its usual number of different digits.
CODES = {"codes": 6, "distinct-codes": 10}
NAMES = (*ENGLISH, *NUMBERS, *CODES)

_OPERATORS = str.maketrans("", "", "+-*/")
_LISTS = ARTIFACTS / "lists"
#: A rare word is so many times less likely than the likeliest, or more.
_RARE_ODDS = 10


def is_builtin(source: object) -> bool:
    return isinstance(source, str) and source in NAMES


def is_english(source: object) -> bool:
    return isinstance(source, str) and source in ENGLISH


def is_codes(source: object) -> bool:
    return isinstance(source, str) and source in CODES


def usual_length(name: str) -> int:
    return 4 if name in CODES else NUMBERS.get(name, 5)


def numbers_like(typed: Iterable[str]) -> str | None:
    """Return `equations` or `primes` if the first word or clue looks like one, or else None."""
    first = "".join(split_words(typed)[:1])
    left, equals_sign, _ = first.partition(":")[0].partition("=")
    if not left.translate(_OPERATORS).isdecimal():
        return None
    if equals_sign and not left.isdecimal():
        return "equations"
    return "primes" if left.isdecimal() and len(left) == NUMBERS["primes"] else None


@cache
def builtin_list(name: str, length: int) -> WordList:
    """Return the shipped list of that name and word length, even if someone has edited its file."""
    if name not in NAMES:
        raise unknown("list", name, NAMES)
    path = _LISTS / f"{name}-{length}.txt"
    if not path.is_file():
        raise _not_shipped(name, length)
    protect(path)
    if clean := load_clean(path.read_bytes(), length):
        return clean
    from guesstree.lists.reader import read_list

    return read_list(path, length)


@lru_cache(maxsize=8)
def codes(name: str, length: int, symbols: int) -> WordList:
    """Return every code of so many symbols. These start at 1, or at 0 if there are ten."""
    digits, repeats = DIGITS if symbols == 10 else DIGITS[1 : symbols + 1], name == "codes"
    if not 0 < (count := count_codes(name, length, symbols)) <= MOST_WORDS:
        raise BadInput(
            f"{symbols} symbols make {count:,} {name} of length {length}, and a list holds 1 to "
            f"{MOST_WORDS:,}.",
            "Give other {symbols} or another {length}.",
            option="symbols",
        )
    every = product(digits, repeat=length) if repeats else permutations(digits, length)
    return WordList(tuple(map("".join, every)))


def count_codes(name: str, length: int, symbols: int) -> int:
    return int(symbols**length) if name == "codes" else perm(symbols, length)


def lengths_of(name: str) -> list[int]:
    return [length for length in LENGTHS if (_LISTS / f"{name}-{length}.txt").is_file()]


@cache
def never_shown(length: int) -> frozenset[str]:
    """Return the slurs in `accepted`. A player may type one, but none is shown or suggested."""
    slurs = (_LISTS / "never-shown.txt").read_text("utf-8").split()
    return frozenset(slur for slur in slurs if len(slur) == length)


def reserve_of(likely: WordList, guesses: Iterable[str]) -> list[str]:
    """Return the words of `likely` that are too obscure to suggest: rare, and not guesses."""
    weights = likely.weights or (0,) * len(likely.words)
    rare = max(weights) // _RARE_ODDS
    listed, pairs = frozenset(guesses), zip(likely.words, weights, strict=True)
    return [word for word, weight in pairs if weight <= rare and word not in listed]


def _not_shipped(name: str, length: int) -> BadInput:
    shipped = listed(map(str, lengths_of(name)), "or")
    if name in NUMBERS:
        return BadInput(
            f"the built-in {name} have a length of {shipped}, not {length}. "
            "Check the guess, or pass a list of your own."
        )
    return BadInput(
        f"the built-in lists have words of {shipped} letters, not {length}.",
        "Check the spelling. "
        "For 4 to 8 letters, run `guesstree-build lists --length N --out DIR`, then pass "
        "{answers:DIR/answers-N.txt} {guesses:DIR/guesses-N.txt}; or pass lists of your own.",
        option="length",
    )
