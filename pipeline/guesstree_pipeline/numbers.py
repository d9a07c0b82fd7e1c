"""Make the lists that follow from a rule: equations and primes."""

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path

from guesstree.files import write_text

EQUATION_LENGTHS = range(5, 9)


def write_numbers(out: Path) -> dict[str, int]:
    """Write every list into `out`, and return each one's size by the name of its file."""
    lists = {f"equations-{length}": equations(length) for length in EQUATION_LENGTHS}
    lists["primes-5"] = primes(5)
    for name, entries in lists.items():
        write_text(out / f"{name}.txt", "".join(f"{entry}\n" for entry in entries))
    return {name: len(entries) for name, entries in lists.items()}


def equations(length: int) -> list[str]:
    """Return the equations of two or more positive whole numbers that give one too, or zero."""
    return sorted(
        equation
        for first in range(1, 10 ** (length - 4))
        for left, value in _sums(str(first), 0, first, length - 2)
        if value >= 0 and value.denominator == 1
        if len(equation := f"{left}={value}") == length
    )


def primes(digits: int) -> list[str]:
    candidates = range(10 ** (digits - 1), 10**digits)
    return [str(n) for n in candidates if all(n % factor for factor in range(2, isqrt(n) + 1))]


def _sums(
    text: str, earlier: Fraction | int, term: Fraction | int, longest: int
) -> Iterator[tuple[str, Fraction | int]]:
    """Yield every way to go on from `text`, with its value. Only its last `term` may yet grow."""
    for number in range(1, 10 ** max(0, longest - len(text) - 1)):
        steps = {
            "+": (earlier + term, number),
            "-": (earlier + term, -number),
            "*": (earlier, term * number),
            "/": (earlier, Fraction(term, number)),
        }
        for sign, (before, last) in steps.items():
            longer = f"{text}{sign}{number}"
            yield longer, before + last
            yield from _sums(longer, before, last, longest)
