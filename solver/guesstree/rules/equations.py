"""In a puzzle of equations, the answer also wins with its operands in another order."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from guesstree.rules.clues import Clues

_EQUATION = re.compile(r"\d+(?:[-+*/]\d+)*=\d+")


def is_equation(word: str) -> bool:
    """Return whether the word is whole numbers joined by + - * /, and then = and a number."""
    return bool(_EQUATION.fullmatch(word))


def reorderings(word: str) -> list[str]:
    """Return the word, and then each other order of its terms and factors if it is an equation.

    An operand keeps the sign before it, so 9-4+7=12 is also 7+9-4=12, but never 4-9+7=12.
    """
    if not is_equation(word):
        return [word]
    expression, value = word.split("=")
    orders = [word]
    for terms in _orders(expression, "+", "-"):
        products = [["".join(factors) for factors in _orders(t[1:], "*", "/")] for t in terms]
        for chosen in product(*products):
            signed = "".join(t[0] + factors[1:] for t, factors in zip(terms, chosen, strict=True))
            orders.append(f"{signed[1:]}={value}")
    return list(dict.fromkeys(orders))


def answer_of_win(clues: Clues, given: str | None = None) -> str | None:
    """Return the answer of a game that was won on one board, or None if its clues rule that out.

    The answer is the winning guess if the earlier clues fit it, and otherwise a reordering of it
    that they fit. A `given` answer must be one of those, and is preferred to other reorderings.
    """
    *earlier, last = clues
    orders = reorderings(last.guess) if last.wins else []
    fitting = [order for order in orders if all(clue.fits(order) for clue in earlier)]
    if not fitting or given not in (None, *fitting):
        return None
    return last.guess if last.guess in fitting else given or fitting[0]


def _orders(expression: str, operator: str, inverse: str) -> Iterator[tuple[str, ...]]:
    """Yield each order of the operands, with their signs, that does not start with the inverse."""
    operands = re.findall(f"[{inverse}{operator}][^{inverse}{operator}]+", operator + expression)
    return (order for order in permutations(operands) if order[0].startswith(operator))
