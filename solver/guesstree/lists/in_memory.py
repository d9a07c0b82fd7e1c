"""Check the words that a program passes, and take them for nothing but words."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any

from guesstree.errors import BadInput, quoted
from guesstree.lists.columns import are_codes
from guesstree.lists.weights import as_integers
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.words import MOST_WORDS, WordList


def list_of(words: Iterable[str], name: str, length: int | None, alphabet: Alphabet) -> WordList:
    """Return the words, with their weights if they are a mapping. `name` is for messages."""
    given = list(words)
    if not 0 < len(given) <= MOST_WORDS:
        raise BadInput(f"the {name} are {len(given):,} words. Give 1 to {MOST_WORDS:,}.")
    if others := [item for item in given if not isinstance(item, str)]:
        raise BadInput(f"{quoted(others[0])} among the {name} is not a string. Give words.")
    shown = alphabet.admitting(given)
    coded = alphabet.symbols or are_codes(given[:1000], alphabet)  # or else a digit is a slip
    alphabet = shown._replace(
        first_letter="", symbols=shown.symbols if coded else "", numeric=False
    )
    length = length or len(alphabet.letters(alphabet.parse(given[0])))
    spelled = [alphabet.parse(word, length) for word in given]
    if not isinstance(words, Mapping):
        return WordList(tuple(sorted(set(spelled))))
    weight = dict.fromkeys(sorted(spelled), Fraction())
    for word, key in zip(spelled, given, strict=True):
        weight[word] += _exact(words[key], alphabet.capitals(word))
    notes: list[str] = []
    weights, scale = as_integers(list(weight.values()), f"the {name}", notes.append)
    return WordList(tuple(weight), weights, scale, tuple(notes))


def _exact(weight: Any, word: str) -> Fraction:
    """Return a weight as it is written, so that 0.1 is a tenth."""
    try:
        if 0 < weight < math.inf:
            return Fraction(int(weight) if isinstance(weight, Integral) else repr(float(weight)))
    except (TypeError, ArithmeticError):
        pass
    raise BadInput(f"{word} has the weight {quoted(weight)}. Give a number above zero.")
