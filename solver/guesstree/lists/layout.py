"""Find the lists in a table: which cells are their words, and which are their weights."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from guesstree.errors import BadInput, Note, listed, quoted
from guesstree.lists.columns import FLAGS, Column, columns_of, is_grid, usual_width, word_columns
from guesstree.lists.delimited import split_loosely
from guesstree.lists.headings import Heading, meaning_of
from guesstree.lists.names import Name, as_key
from guesstree.lists.tables import ListEntry, Table, TableRow, Use
from guesstree.lists.titles import top_of
from guesstree.lists.weights import ends_with_sum, looks_numeric
from guesstree.rules.alphabet import Alphabet


class Standing(IntEnum):
    """How surely something is a list of words. Only a file's surest lists count, unless picked."""

    SURE = 0
    #: Settings, numbers, or nothing at all.
    DOUBTFUL = 1
    #: A column beside a table's words.
    UNLIKELY = 2


class Found(NamedTuple):
    """One of the lists of a file."""

    name: Name
    standing: Standing
    layout: "Layout"
    #: None if the table has no columns, but only words.
    column: Column | None = None

    @property
    def by_number(self) -> Name:
        """The name that picks this list by the number of its column."""
        return (*self.layout.table.name, str(self.column.place + 1)) if self.column else self.name

    def has_size(self, length: int | None) -> bool:
        columns = [self.column] if self.column else self.layout.columns
        return any(length in column.sizes for column in columns)

    def entries(self, use: Use, note: Note) -> Iterator[ListEntry]:
        return self.layout.entries(self.column, use, note)


class Layout:
    """A table, taken apart into its titles, its header and its columns."""

    def __init__(self, table: Table, length: int | None, alphabet: Alphabet) -> None:
        self.table, self._top = table, top_of(table, length, alphabet)
        header = self._top.header.cells if self._top.header else None
        self._rows = [row for row in table.rows[self._top.size :] if row.cells != header]
        self._total = self._rows.pop() if _ends_with_total(self._rows) else None
        headings = header or table.headings
        self._width = len(headings) if headings else usual_width(self._rows)
        self.columns = columns_of(self._rows, headings, alphabet)
        may_be_grid = not headings and table.unit != "entry"
        self._is_grid = not self.columns or (may_be_grid and is_grid(self.columns, self._rows))
        self._word_columns = [] if self._is_grid else word_columns(self.columns, length)

    def lists(self) -> Iterator[Found]:
        name = self.table.name
        if self._is_grid:
            yield Found(name, self._standing(self.columns), self)
        for column in [] if self._is_grid else self.columns:
            is_list = column in self._word_columns
            standing = self._standing([column]) if is_list else Standing.UNLIKELY
            key = as_key(column.heading) if column.heading else str(column.place + 1)
            is_only = column.heading is None and self._word_columns == [column]
            yield Found(name if is_only else (*name, key), standing, self, column)

    def entries(self, column: Column | None, use: Use, note: Note) -> Iterator[ListEntry]:
        """Yield the entries of a column, or of the whole table if it has only words."""
        for message in self._top.notes:
            note(message)
        if self._total:
            note(f"{self.table.place(self._total.number)}: skipped the row of totals.")
        return self._in_column(column, use, note) if column else self._in_every_cell()

    def _standing(self, columns: list[Column]) -> Standing:
        is_sure = any(column.holds_words for column in columns) and not self.table.is_aside
        return Standing.SURE if is_sure else Standing.DOUBTFUL

    def _in_every_cell(self) -> Iterator[ListEntry]:
        for number, cells in self._rows:
            words = cells if self.table.delimiter == " " else split_loosely(" ".join(cells))
            if self._width == 1 and len(words) > 1:
                column = self.columns[0]
                if {column.size_of(word) for word in words} != {column.usual_size}:
                    words = [" ".join(words)]  # a phrase: ICE CREAM does not list CREAM
            for word in words:
                yield ListEntry(self.table, number, word)

    def _in_column(self, words: Column, use: Use, note: Note) -> Iterator[ListEntry]:
        others = [c for c in self.columns if c is not words and c not in self._word_columns]
        flags = self._flag_column(others, use)
        others = [column for column in others if column is not flags]
        weights = self._weight_column(others, words, note) if use == Use.ANSWERS else None
        if use == Use.ANSWERS and (ignored := [c for c in others if c is not weights]):
            self._note_ignored(ignored, weights, note)
        rows = self._marked_true(flags, use, note) if flags else self._rows
        for row in rows:
            word, weight = row.cell(words.place), row.cell(weights.place) if weights else None
            if len(row.cells) > self._width and (weights or not words.size_of(word)):
                word = self._phrase(row)
            # Of lists side by side one may be shorter, and a log may have rows for days to come.
            if word or weight or (len(self._word_columns) == 1 and use != Use.PAST):
                yield ListEntry(self.table, row.number, word, weight)

    def _weight_column(self, others: list[Column], words: Column, note: Note) -> Column | None:
        """Return the column that is headed as weights, or the only other one if it has numbers.

        Numbers under any other heading are no weights, since a tier or a rank runs the other way.
        """
        headed = [c for c in others if c.meaning == Heading.WEIGHT and _has_digits(c)]
        # An index counts from 0 or 1, or stands before the words. Neither it nor a remark counts.
        counted = [c for c in others if not _is_index(c, words) and (c.heading or _has_digits(c))]
        numbers = [c for c in counted if c.holds_numbers and c.heading is None]
        is_date = len(numbers) > 1 and all(c.place < words.place for c in numbers)
        found = headed or (numbers if numbers == counted and not is_date else [])
        if len(found) > 1:
            raise BadInput(
                f"{self.table.label}: {found[0]} and {found[1]} could both be the weights. Head "
                "only one `weight`, or if they are one number, write it like 1234.5."
            )
        if found and not headed and found[0].place != words.place + 1:
            note(f"{self.table.label}: took {found[0]} for the weights.")
        return found[0] if found else None

    def _flag_column(self, others: list[Column], use: Use) -> Column | None:
        """Return the column whose true and false say which words belong to the list."""
        for column in (column for column in others if column.holds_flags):
            if column.meaning == Heading.KEEP or (not column.heading and len(others) == 1):
                return column
            if use == Use.PAST and not all(self._is_true(row, column) for row in self._rows):
                raise BadInput(
                    f"{self.table.label}: {column} says no to some words. Head it `keep` to leave "
                    "those out, or remove it to keep them."
                )
        return None

    def _marked_true(self, flags: Column, use: Use, note: Note) -> list[TableRow]:
        kept = [row for row in self._rows if self._is_true(row, flags)]
        if not kept and use != Use.PAST and not flags.heading:
            return self._rows  # they are such as "not played yet"
        if left_out := len(self._rows) - len(kept):
            note(f"{self.table.label}: left out what is marked false, {left_out:,} in all.")
        return kept

    def _is_true(self, row: TableRow, flags: Column) -> bool:
        return FLAGS.get(row.cell(flags.place).lower(), False)

    def _note_ignored(self, columns: list[Column], weights: Column | None, note: Note) -> None:
        names = [f"the index in {c}" if c.first_of_run is not None else str(c) for c in columns]
        if len(names) > 3:
            names[3:] = [f"{len(names) - 3} more"]
        may_weigh = any(c.holds_numbers and c.meaning != Heading.INDEX for c in columns)
        way_out = " To weigh by a column, head it `weight`." if may_weigh and not weights else ""
        note(f"{self.table.label}: ignored {listed(names, 'and')}.{way_out}")

    def _phrase(self, row: TableRow) -> str:
        """Return the words of a row such as `sea lion 5`. Refuse any other that is too wide."""
        words = [cell for cell in row.cells if cell.isalpha()]
        if self.table.delimiter == " " and len(row.cells) - len(words) == self._width - 1:
            return " ".join(words)
        raise BadInput(
            f"{self.table.place(row.number)}: {quoted(self.table.delimiter.join(row.cells))} has "
            "more cells than the table has columns. Give one word a row, and write a number "
            "like 1234.5."
        )


def _is_index(column: Column, words: Column) -> bool:
    first = column.first_of_run
    return first is not None and (first <= 1 or column.place < words.place)


def _has_digits(column: Column) -> bool:
    return any(map(str.isdigit, "".join(column.cells)))


def _ends_with_total(rows: list[TableRow]) -> bool:
    """Whether the last row is named as a total, and has the sum of a column."""
    if len(rows) < 3 or Heading.TOTAL not in map(meaning_of, rows[-1].cells[:3]):
        return False
    places = (place for place, cell in enumerate(rows[-1].cells[:200]) if looks_numeric(cell))
    return any(ends_with_sum([row.cell(place) for row in rows]) for place in places)
