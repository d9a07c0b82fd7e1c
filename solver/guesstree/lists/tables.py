"""Every kind of file is turned into named tables of text, and then into entries."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from guesstree.errors import BadInput
from guesstree.lists.names import Name, spelled

#: This limit bounds the memory of the tables, and leaves room for a whole dictionary to pick from.
MOST_CELLS = 4_000_000


class Use(Enum):
    """What a list is read for."""

    #: Exactly one list, which may have weights.
    ANSWERS = auto()
    #: Words that may be played. Several lists are joined, and weights are passed over.
    GUESSES = auto()
    #: Past or excluded answers: one list, which may be empty. Weights are passed over.
    PAST = auto()


class TableRow(NamedTuple):
    number: int
    #: The cells, without quotes or padding. There is at least one, and the last is not empty.
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    #: The file, as messages call it.
    source: str
    rows: list[TableRow]
    name: Name = ()
    #: What the numbers of the rows count: lines, the rows of a sheet, or the entries of an array.
    unit: str = "line"
    #: What parts the cells. A space stands for any gap.
    delimiter: str = ","
    #: Each column's heading or None, if the format tells. Otherwise the top rows may.
    headings: Sequence[str | None] | None = None
    #: Whether the table is more likely to be a title or some settings than a list.
    is_aside: bool = False
    #: The older encoding that the file seemed to be in, if it was not in Unicode.
    guessed_encoding: str = ""

    @property
    def label(self) -> str:
        return f"{self.source}#{spelled(self.name)}" if self.name else self.source

    def place(self, number: int) -> str:
        """Return how a message names a row."""
        return f"{self.label}, {self.unit} {number}"


class ListEntry(NamedTuple):
    """A word and its weight as a row of a table has them, not yet checked."""

    table: Table
    number: int
    word: str
    weight: str | None = None

    @property
    def place(self) -> str:
        return self.table.place(self.number)


def rows_of(lines: list[list[str]]) -> list[TableRow]:
    """Number the lines of cells from 1, and keep those that have anything in them."""
    for cells in lines:
        while cells and not cells[-1]:
            cells.pop()
    return [TableRow(number, cells) for number, cells in enumerate(lines, 1) if cells]


def check_cells(count: int, source: str) -> None:
    if count > MOST_CELLS:
        raise BadInput(
            f"{source} has over {MOST_CELLS:,} cells. Save only its words and their weights."
        )
