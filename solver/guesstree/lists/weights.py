"""Turn weights as people write them into the integers that the solver counts in."""

import re
from collections.abc import Sequence
from fractions import Fraction

from guesstree.errors import BadInput, Note, quoted
from guesstree.lists.tables import ListEntry
from guesstree.rules.words import WEIGHT_LIMIT

_MOST_PLACES = 18
_NUMERIC = re.compile(r"[-+−(]?[.,]?\d[\d.,'’_\s]*(?:[eE][-+]?\d+)?\s?[%)]?")
#: A number, by its decimal mark. Thousands are parted by the other mark, a space or the like.
_NUMBER = {
    mark: re.compile(
        rf"(?P<sign>[-+−]?)(?=[{mark}]?\d)"
        rf"(?P<whole>\d{{0,40}}|[1-9]\d{{0,2}}(?:[{other}'’_\s]\d\d){{0,5}}"
        rf"(?:[{other}'’_\s]\d{{3}}){{1,12}})"
        rf"(?:[{mark}](?P<part>\d{{0,60}}))?(?:[eE](?P<power>[-+]?\d{{1,3}}))?\s?(?P<percent>%?)"
    )
    for mark, other in (".,", ",.")
}

Weight = int | Fraction


def looks_numeric(cell: str) -> bool:
    """Whether the cell is meant as a number, well written or not."""
    return cell.isdecimal() or bool(_NUMERIC.fullmatch(cell[:200]))


def read_weights(entries: Sequence[ListEntry], note: Note) -> list[Weight]:
    """Return the exact value of each entry's weight."""
    mark = _decimal_mark(entries, note)
    weights = [_value(entry.weight or "", mark) for entry in entries]
    for entry, weight in zip(entries, weights, strict=True):
        if weight < 0:
            raise BadInput(
                f"{entry.place}: the weight {quoted(entry.weight)} is below zero. "
                "Give a positive weight, or remove the word."
            )
    return weights


def ends_with_sum(cells: Sequence[str]) -> bool:
    """Whether the last cell is the sum of the others. Decimals may have been rounded."""
    for mark, number in _NUMBER.items():
        if all(map(number.fullmatch, cells)):
            *values, last = (_value(cell, mark) for cell in cells)
            leeway = 0 if all(map(_is_plain, cells)) else Fraction(last) / 200
            if abs(Fraction(sum(values) - last)) <= leeway:
                return True
    return False


def as_integers(weights: Sequence[Weight], source: str, note: Note) -> tuple[tuple[int, ...], int]:
    """Return positive integers in the same proportions, and the one that stands for 1.

    They are exact unless their sum would reach `WEIGHT_LIMIT`; then they are rounded, with a note.
    """
    exact = places = max(map(_decimal_places, {weight.denominator for weight in weights}))
    whole = [weight.numerator * 10**exact // weight.denominator for weight in weights]
    total = sum(whole)
    if total >= WEIGHT_LIMIT:
        while total // 10 ** (exact - places) + len(whole) >= WEIGHT_LIMIT:
            places -= 1
        step = 10 ** (exact - places)
        whole = [max((weight + step // 2) // step, 1) for weight in whole]
        note(f"{source}: rounded the weights to multiples of 1e{-places}, none to zero.")
    scale_places = min(max(places, 0), _MOST_PLACES)
    if scale_places != places:
        note(f"{source}: weights and totals are in units of 1e{scale_places - places}.")
    return tuple(whole), 10**scale_places


def _decimal_mark(entries: Sequence[ListEntry], note: Note) -> str:
    """Return the one mark, point or comma, with which every weight is a number."""
    delimiter = entries[0].table.delimiter
    marks = [",", "."] if delimiter == ";" else [".", ","]
    unclear: list[tuple[ListEntry, str]] = []
    for entry in entries:
        if _is_plain(cell := entry.weight or ""):
            continue
        fitting = [mark for mark in marks if _NUMBER[mark].fullmatch(cell)]
        if not fitting:
            raise BadInput(f"{entry.place}: {_fault(cell)}")
        marks = fitting
        if "," in cell or "." in cell:
            unclear.append((entry, cell))
    if len(marks) == 1 or not unclear:
        return marks[0]

    # Every cell with a mark is like 1,234. That is safe to guess at where commas part the cells,
    # or where all cells are alike, since their proportions are then the same either way.
    entry, cell = unclear[0]
    alike = len(unclear) == len(entries) and len({"," in cell for _, cell in unclear}) == 1
    likely, other = (cell.replace(ignored, "").replace(",", ".") for ignored in reversed(marks))
    if delimiter != "," and not alike:
        raise BadInput(
            f"{entry.place}: {quoted(cell)} could be {likely} or {other}. Write "
            "thousands without a separator, or decimals with a fourth digit."
        )
    if delimiter == ";" or "," in cell:
        note(f"{entry.place}: read {quoted(cell)} as {likely}, and so on.")
    return marks[0]


def _fault(cell: str) -> str:
    if not cell:
        return "this word has no weight, though others do. Give every word a weight, or none."
    if any(pattern.fullmatch(cell) for pattern in _NUMBER.values()):
        return f"{quoted(cell)} has another decimal mark than the weights above. Use one mark."
    return f"the weight {quoted(cell)} is not a number. Write it like 1234 or 0.5."


def _value(cell: str, mark: str) -> Weight:
    if _is_plain(cell):
        return int(cell)
    parts = _NUMBER[mark].fullmatch(cell)
    assert parts, "the mark was chosen to fit every cell"
    part = parts["part"] or ""
    digits = int(re.sub(r"\D", "", parts["whole"]) + part)
    if parts["sign"] in ("-", "−"):
        digits = -digits
    power = int(parts["power"] or 0) - len(part) - 2 * len(parts["percent"])
    return Fraction(digits * 10 ** max(power, 0), 10 ** max(-power, 0))


def _is_plain(cell: str) -> bool:
    return cell.isdecimal() and len(cell) <= 40


def _decimal_places(denominator: int) -> int:
    """Return how many decimal places a fraction has, given that it was written as a decimal."""
    places = 0
    while 10**places % denominator:
        places += 1
    return places
