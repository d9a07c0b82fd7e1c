"""Tell what each column of a table holds, from a sample of its cells."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import mode

from guesstree.errors import quoted
from guesstree.lists.headings import Heading, meaning_of
from guesstree.lists.tables import TableRow
from guesstree.lists.weights import looks_numeric
from guesstree.rules.alphabet import SYMBOLS, Alphabet

FLAGS = {"true": True, "yes": True, "false": False, "no": False}
#: A table is judged by so many of its first rows, as many from all over, and as many columns.
_SAMPLE = 200


class Column:
    def __init__(
        self, place: int, heading: str | None, rows: Sequence[TableRow], alphabet: Alphabet
    ) -> None:
        self.place, self.heading, self._rows, self._alphabet = place, heading, rows, alphabet
        self.meaning = Heading.INDEX if heading == "" else meaning_of(heading)
        #: The sampled cells that are not empty.
        self.cells = [cell for row in sample_of(rows) if (cell := row.cell(place))]

    def __str__(self) -> str:
        return f"column {self.place + 1} ({quoted(self.heading or self.cells[0], 20)})"

    @cached_property
    def holds_words(self) -> bool:
        words = sum(size_of(cell, self._alphabet) > 1 for cell in self.cells)
        return 2 * words > len(self.cells) and not self.holds_flags and not self.holds_codes

    @cached_property
    def holds_codes(self) -> bool:
        """Whether the column has the likes of 10007 and 4*5=20, which a puzzle may use as words."""
        return are_codes(self.cells, self._alphabet)

    @cached_property
    def holds_numbers(self) -> bool:
        return 2 * sum(map(looks_numeric, self.cells)) >= len(self.cells) > 0

    @cached_property
    def holds_flags(self) -> bool:
        return bool(self.cells) and all(cell.lower() in FLAGS for cell in self.cells)

    @property
    def holds_labels(self) -> bool:
        """Whether the column says the same again and again, as one of parts of speech does."""
        return 4 * len(set(self.cells)) < 3 * len(self.cells)

    @cached_property
    def sizes(self) -> list[int]:
        return list(map(self.size_of, self.cells))

    @cached_property
    def usual_size(self) -> int | None:
        """The number of letters that most of the column's words have, if there is one."""
        counts = Counter(filter(None, self.sizes))
        return next((size for size, count in counts.items() if 2 * count > counts.total()), None)

    @cached_property
    def first_of_run(self) -> int | None:
        """The column's first number, if it goes up by one in every row and is no weight."""
        cells = [row.cell(self.place) for row in self._rows]
        if len(cells) < 2 or self.meaning == Heading.WEIGHT:
            return None
        first = int(cells[0]) if cells[0].isdecimal() and len(cells[0]) < 10 else -1
        counts_up = all(c.lstrip("0") == str(n).lstrip("0") for n, c in enumerate(cells, first))
        return first if counts_up else None

    def size_of(self, cell: str) -> int:
        """Return the letters that a cell would have as one of this column's words, or else 0."""
        if not self.holds_codes:
            return size_of(cell, self._alphabet)
        return size_of(cell, self._alphabet._replace(symbols=SYMBOLS, numeric=self._is_numeric))

    @cached_property
    def _is_numeric(self) -> bool:
        return not any(map(str.isalpha, "".join(self.cells)))


def columns_of(
    rows: Sequence[TableRow], headings: Sequence[str | None] | None, alphabet: Alphabet
) -> list[Column]:
    """Return the headed columns, or as many as most rows have, but for those that are blank."""
    names = headings or [None] * usual_width(rows)
    columns = (Column(place, name, rows, alphabet) for place, name in enumerate(names[:_SAMPLE]))
    return [column for column in columns if column.cells or column.meaning == Heading.WORD]


def word_columns(columns: list[Column], length: int | None) -> list[Column]:
    """Return the columns that are lists of words. It is one, unless nothing sets it apart."""

    def keep(wanted: Callable[[Column], object]) -> None:
        columns[:] = list(filter(wanted, columns)) or columns

    columns = list(columns)
    keep(lambda column: column.holds_words or column.holds_codes or column.meaning == Heading.WORD)
    keep(lambda column: column.first_of_run is None and column.meaning != Heading.WEIGHT)
    keep(lambda column: column.meaning == Heading.WORD)
    keep(lambda column: column.holds_words and column.meaning != Heading.INDEX)
    keep(lambda column: column.cells and column.meaning != Heading.INDEX)
    keep(lambda column: not column.holds_labels)
    keep(lambda column: length in column.sizes)
    keep(lambda column: column.usual_size in ([length] if length else range(2, 11)))
    are_named = all(column.meaning == Heading.WORDS for column in columns)
    return columns if are_named or all(column.holds_words for column in columns) else columns[:1]


def is_grid(columns: list[Column], rows: Sequence[TableRow]) -> bool:
    """Whether the rows are just words, one or several on each, and not columns of unlike things."""
    if usual_width(rows) == 1:
        return True
    if not all(c.holds_words for c in columns) and not all(c.holds_codes for c in columns):
        return False
    if len({column.holds_labels for column in columns}) > 1:
        return False
    sizes = Counter(size for column in columns for size in column.sizes)
    if 4 * max(sizes.values()) >= 3 * sizes.total():
        return True
    is_dictionary = len(columns) > 2 and not any(column.usual_size for column in columns)
    return columns[0].holds_words and (len(rows) == 1 or is_dictionary)


def are_codes(cells: Sequence[str], alphabet: Alphabet) -> bool:
    """Whether most of these have digits in them, and nothing that cannot fill a tile."""
    with_symbols = alphabet._replace(symbols=SYMBOLS, numeric=False)
    codes = [cell for cell in cells if any(map(str.isdigit, cell)) and with_symbols.is_word(cell)]
    return 2 * len(codes) > len(cells)


def size_of(cell: str, alphabet: Alphabet) -> int:
    """Return the number of letters in a cell, or 0 if it is no word."""
    word = alphabet.fold(cell[:100])
    return len(alphabet.letters(word)) if alphabet.is_word(word) else 0


def sample_of(rows: Sequence[TableRow]) -> list[TableRow]:
    return [*rows[:_SAMPLE], *rows[_SAMPLE :: len(rows) // _SAMPLE + 1]]


def usual_width(rows: Sequence[TableRow]) -> int:
    """Return the commonest number of cells in a row, and the greater one in a tie."""
    return mode(sorted((len(row.cells) for row in sample_of(rows)), reverse=True) or [0])
