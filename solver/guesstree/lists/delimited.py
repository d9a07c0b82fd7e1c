"""Read plain text and CSV as rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from guesstree.errors import BadInput
from guesstree.lists.names import as_key
from guesstree.lists.tables import MOST_CELLS, Table, TableRow, check_cells, rows_of

#: The marks that may part cells, in order of preference, each with what shows that it does so in a
#: line. A comma between digits may be part of a number, and a colon part of a time.
_DELIMITERS = {
    "\t": re.compile(r"\t"),
    ";": re.compile(";"),
    "|": re.compile(r"\|"),
    ",": re.compile(r"(?<!\d),|,(?!\d)|^[^\s:,]*+,[^\s:]*+$"),
    ":": re.compile(r"(?<!\d):."),
    "=": re.compile(r"^[^\W\d]++ *="),
}
#: What parts cells where no one mark does so throughout.
_GAP = re.compile(r"(?:[^\S\xa0\u202f]|[;|，、]|(?<!\d)[,\xa0]|[,\xa0](?!\d))+")
#: No file that is read is this long, so any cell fits.
_LONGEST_CELL = 2**31 - 1
_PADDING = " \t\xa0\u202f\u3000[]{}"
_QUOTES = "\"'`“”„‘’«»"

#: A `#` starts no comment in a puzzle's number (#12), a spreadsheet's error (#N/A, #REF!) or a
#: heading (`problem #,answer`).
_QUOTED_OR_COMMENT = re.compile(
    r"""("[^"\n]*+") | (?:^|(?<=\s)) (?:\#(?![\d,;\t|]|N/A|[A-Z/0]+[!?])|//) .*""",
    re.MULTILINE | re.VERBOSE,
)
_BULLET = re.compile(
    r"^[ \t]*+(?:(?:[-*•]|\d{1,6}[.)])[ \t]++|\d{1,6}[.)](?=[^\W\d]{2}))(?=[\"']?\w)", re.MULTILINE
)
#: A line that only draws a rule, or that tells Excel the delimiter.
_DECORATION = re.compile(r"^(?:[-=_*+|:`.,; \t]++|sep=.)$", re.MULTILINE)
_SECTION = re.compile(r"[^\W_][\w ]*:")


def tables_in_text(text: str, source: str) -> list[Table]:
    """Return the text as one table, or as several if lines such as `Answers:` divide it."""
    text = _BULLET.sub("", _DECORATION.sub("", without_comments(text)))
    lines = [line.rstrip(",; \t") for line in text.split("\n")]
    delimiter = _delimiter(lines)
    if delimiter == " " and text.count(" ") + len(lines) > MOST_CELLS:
        check_cells(len(text.split(maxsplit=MOST_CELLS)), source)
    if delimiter == " ":
        cells = list(map(split_loosely, lines))
    else:
        cells = [list(map(_bare, row)) for row in csv_rows(lines, delimiter, source)]
    table = Table(source, rows_of(cells), delimiter=delimiter)

    def heads_section(row: TableRow) -> bool:
        return delimiter != ":" and bool(_SECTION.fullmatch(lines[row.number - 1].strip()))

    if sum(map(heads_section, table.rows)) < 2:
        return [table]
    sections = [table._replace(rows=[], name=("top",), is_aside=True)]
    for row in table.rows:
        if heads_section(row):
            name = as_key(lines[row.number - 1].strip(" \t:"))
            sections.append(table._replace(rows=[], name=(name,)))
        else:
            sections[-1].rows.append(row)
    return sections if sections[0].rows else sections[1:]


def without_comments(text: str) -> str:
    return _QUOTED_OR_COMMENT.sub(r"\1", text) if "#" in text or "//" in text else text


def split_loosely(text: str) -> list[str]:
    """Return the pieces between spaces, commas and their like."""
    words = text.split()
    if "".join(words).isalnum() and text.isascii():
        return words
    return [cell for piece in _GAP.split(text) if (cell := _bare(piece))]


def _delimiter(lines: list[str]) -> str:
    """Return the mark that the most lines have outside quotes, or a space unless most have it."""
    sample = [re.sub('"[^"]*"', '""', line[:1000]) for line in islice(filter(None, lines), 200)]
    below_titles = [line.strip(" ") for line in sample[len(sample) // 3 :]]

    def lines_with(mark: str) -> int:
        return sum(bool(_DELIMITERS[mark].search(line)) for line in below_titles)

    best = max(_DELIMITERS, key=lines_with)
    return best if lines_with(best) * 2 > len(below_titles) else " "


def csv_rows(lines: list[str], delimiter: str, source: str) -> Iterator[list[str]]:
    """Yield the cells of each line. A quoted cell that runs on leaves its further lines empty."""
    csv.field_size_limit(_LONGEST_CELL)
    # One more line shows whether the last quotation mark was closed.
    ended = (f"{line}\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
    done = 0
    while done < len(lines):
        cells = next(reader)
        if reader.line_num > len(lines):
            raise BadInput(
                f"{source}, line {done + 1}: a quotation mark is not closed. Mend the line."
            )
        yield cells
        yield from ([] for _ in range(done + 1, reader.line_num))
        done = reader.line_num


def _bare(cell: str) -> str:
    """Return a cell without padding or a pair of quotes. The apostrophe of 'TWERE stays."""
    cell = cell.strip(_PADDING)
    if len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES:
        cell = cell[1:-1]
    return cell.strip(_PADDING + '"“”„«»')
