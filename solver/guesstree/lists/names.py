"""Name a file's lists, and read `FILE#NAME`, which picks among them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import printable

#: The keys that lead to a list, from the outside in: those of objects, a sheet, a column.
Name = tuple[str, ...]


class Part(str):
    """A key that is a single letter or a length. It names a part of a list, and not a list."""


class ListSource(NamedTuple):
    path: Path
    #: What follows the `#`, if anything does.
    pick: str | None = None


def split_source(given: str | os.PathLike[str]) -> ListSource:
    """Split `FILE#NAME` in two. A path that exists as it is written is just a path."""
    text = os.fspath(given)
    marks = [place for place, sign in enumerate(text) if sign == "#"]
    if not os.path.exists(text):  # noqa: PTH110 (this never raises)
        for place in reversed(marks):
            if os.path.isfile(text[:place]) or Path(text[:place]).is_fifo():  # noqa: PTH113
                return ListSource(Path(text[:place]), text[place + 1 :])
    return ListSource(Path(text))


def as_key(text: str) -> str:
    is_part = (len(text) == 1 and text.isalpha()) or (len(text) <= 2 and text.isdecimal())
    return Part(text) if is_part else text


def whole_of(name: Name) -> Name:
    """Return the name of the list that this one is, or is a part of."""
    return tuple(key for key in name if not isinstance(key, Part))


def spelled(name: Name) -> str:
    return printable(".".join(name))


def matching(pick: str, names: Sequence[Name]) -> list[int]:
    """Return the places of the names that start with `pick`, or else of those that hold it."""
    dotted = [f".{spelled(name)}." for name in names]
    if starting := [place for place, name in enumerate(dotted) if name.startswith(f".{pick}.")]:
        return starting
    return [place for place, name in enumerate(dotted) if f".{pick.lower()}." in name.lower()]
