"""Find the rows at the top of a table that are not entries: titles, and a header."""

from typing import NamedTuple

from guesstree.errors import quoted
from guesstree.lists.columns import columns_of, is_grid, size_of, usual_width, word_columns
from guesstree.lists.headings import Heading, meaning_of, names_words
from guesstree.lists.tables import Table, TableRow
from guesstree.lists.weights import looks_numeric
from guesstree.rules.alphabet import Alphabet

#: Titles and a header are looked for in so many rows.
_TOP = 10
_NOT_A_NUMBER = ("nan", "na", "n/a", "inf", "infinity", "null", "none")


class Top(NamedTuple):
    #: How many rows the titles and the header take.
    size: int = 0
    header: TableRow | None = None
    notes: tuple[str, ...] = ()


def top_of(table: Table, length: int | None, alphabet: Alphabet) -> Top:
    """Find the first rows that are unlike the rest. The one that names most is the header."""
    rows = table.rows
    if table.headings is not None or not rows:
        return Top()
    if len(rows) == 1:
        return Top(1, rows[0]) if _is_header_alone(rows[0], length, alphabet) else Top()
    body, size = _Body(table, length, alphabet), 0
    for row in rows[:-1][:_TOP]:
        if not body.is_title(row, rows[size + 1 : size + 200]):
            break
        size += 1
        meanings = set(map(meaning_of, row.cells))
        if body.may_be_header(row) and meanings & {Heading.WORD, Heading.WEIGHT}:
            break  # what follows is an entry, even if it is the word GUESS
    header = max(filter(body.may_be_header, reversed(rows[:size])), key=_known_names, default=None)
    notes = [
        f"{table.place(row.number)}: skipped {quoted(' '.join(row.cells).strip())} as a heading."
        for row in rows[:size]
        if row is not header or not _known_names(row)
    ]
    if not size and len(rows[0].cells) == 1 and names_words(rows[0].cells[0]):
        notes.append(
            f"{table.place(rows[0].number)}: took {quoted(rows[0].cells[0])} for a word. "
            "If it is a heading, put # before it."
        )
    return Top(size, header, tuple(notes))


class _Body:
    """What the rows below any titles look like."""

    def __init__(self, table: Table, length: int | None, alphabet: Alphabet) -> None:
        below = table.rows[min(len(table.rows) // 2, _TOP) :]
        self._delimiter = table.delimiter
        columns = columns_of(below, None, alphabet)
        self._width, self._is_grid = usual_width(below), is_grid(columns, below)
        self._words, self._length = word_columns(columns, length)[0], length
        self._numbers = [c.place for c in columns if c.holds_numbers and c is not self._words]

    def is_title(self, row: TableRow, below: list[TableRow]) -> bool:
        word, fits = row.cell(self._words.place), self._fits(row)
        if self._width == len(row.cells) == 1:
            # One odd word is an entry, so that a slip in the first line is not passed over.
            is_other_kind = word.isalpha() if self._words.holds_codes else word.isdecimal()
            if names_words(word):
                return not fits or _stands_apart(word, below)
            return not fits and (word.endswith(":") or " " in word or is_other_kind)
        if self._is_grid:
            are_names = all(map(meaning_of, row.cells)) and not self._words.usual_size
            return not fits or are_names or (self._width == 1 and any(map(names_words, row.cells)))
        above_numbers = [row.cell(place) for place in self._numbers]
        if any(map(looks_numeric, above_numbers)):
            # It is a faulty entry, unless it is such as `word,2024` or stands above a header.
            is_above_header = any(_known_names(other) > 1 for other in below[:_TOP])
            is_unlike = len(row.cells) != self._width or names_words(word) or is_above_header
            return not fits and is_unlike
        names = [c for c in above_numbers if c.isalpha() and c.lower() not in _NOT_A_NUMBER]
        return not fits or bool(names) or names_words(word)

    def may_be_header(self, row: TableRow) -> bool:
        """Whether a title has a cell for each column. Any sentence has some, parted by spaces."""
        if self._delimiter == " ":
            is_named = not self._is_grid or all(map(meaning_of, row.cells))
            return is_named and 1 < len(row.cells) == self._width
        return len(row.cells) > 1 and (len(row.cells) >= self._width or _known_names(row) > 0)

    def _fits(self, row: TableRow) -> bool:
        """Whether the row has a word like the others, where the others have theirs."""
        cells = row.cells[:200] if self._is_grid else [row.cell(self._words.place)]
        sizes = list(filter(None, map(self._words.size_of, cells)))
        if usual := self._words.usual_size:
            sizes = [size for size in sizes if size in (usual, self._length)]
        elif not self._is_grid and len(row.cells) != self._width:
            return False
        return 2 * len(sizes) > len(cells)


def _stands_apart(heading: str, below: list[TableRow]) -> bool:
    """Whether letter case or alphabetical order shows that WORDS is not one of the words."""
    words = [row.cells[-1] for row in below]
    cases = {(word.islower(), word.isupper()) for word in words}
    if len(cases) == 1 and (heading.islower(), heading.isupper()) not in cases:
        return True
    return len(words) > 3 and words == sorted(words) and heading > words[0]


def _is_header_alone(row: TableRow, length: int | None, alphabet: Alphabet) -> bool:
    """Whether the only row is such as `date,number,answer`, in a list that is still empty."""
    sizes = {size_of(cell, alphabet) for cell in row.cells[:_TOP]}
    is_named = len(row.cells) <= 2 * _TOP and any(map(names_words, row.cells))
    return is_named and sizes != {length or 5} and not any(map(looks_numeric, row.cells))


def _known_names(row: TableRow) -> int:
    wanted = (Heading.WORD, Heading.WORDS, Heading.WEIGHT)
    return sum(meaning_of(cell) in wanted for cell in row.cells[:200])
