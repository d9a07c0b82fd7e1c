"""An order of guesses, as data."""

from typing import NamedTuple


class Key(NamedTuple):
    """A measure of `Splits`, by name, and the sign that makes less better."""

    measure: str
    sign: int


def most(measure: str) -> Key:
    return Key(measure, -1)


def least(measure: str) -> Key:
    return Key(measure, +1)


class Order(NamedTuple):
    #: The first decides, and each later one settles ties. A last tie goes to the commoner word.
    keys: tuple[Key, ...]
    #: The bits that a word earns because it could win.
    bonus: float
    #: The measure, in bits, by which a review tells that a word comes close to the best.
    yardstick: Key
