"""The text of a word list as rows of cells, whether it is lines, CSV, JSON or a code literal."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.rules.words import MOST_WORDS

# Room for the longest list with a few cells a word, or for a whole dictionary to pick from.
_MOST_LINES = 1_000_000
_MOST_CELLS = 2_500_000

#: What parts cells when nothing does so throughout. A comma inside a number doesn't.
_GAP = re.compile(r"(?:[^\S\xa0\u202f]|[;|，、]|(?<!\d)[,\xa0]|[,\xa0](?!\d))+")
_DELIMITERS = {
    "\t": r"\t",
    ";": ";",
    "|": r"\|",
    ",": r"(?<!\d),|,(?!\d)",
    ":": r"(?<!\d):.",
    "=": "=.",
}
_WRAPPING = " \t\xa0\u202f\u3000\"'`“”„‘’«»[]{}"
_CODE_FENCE = re.compile(r"^```.*", re.M)
COMMENT = re.compile(r"(?<![^\s,;])(?:#|//).*")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d{1,6}[.)])(?:[ \t]+|(?<=[.)]))(?=[\"']?[^\W\d])", re.M)
_RULE = re.compile(r"[-=_*+|:`.,; \t]*+|sep=.")
_ASSIGNMENT = re.compile(r"\A(\s*+)[\w .:\[\]]{1,80}=\s*(?=[\[{])")


class Row(NamedTuple):
    number: int
    #: Bare of quotes and spaces. The last is not empty.
    cells: list[str]


class Table(NamedTuple):
    source: str
    #: Read as they are needed, so that a list past a limit is refused early.
    rows: Iterator[Row]
    #: A space stands for any gap between cells.
    delimiter: str = ","
    #: What the rows' numbers count.
    unit: str = "line"

    def place(self, number: int) -> str:
        """How a message names a row."""
        return f"{self.source}, {self.unit} {number}"


def read_table(text: str, source: str, notes: list[str]) -> Table:
    """The rows of a text, without its comments, blank lines and decoration."""
    text = _plain(text)
    _refuse_if_too_long(text, source)
    uncommented = COMMENT.sub("", text) if "#" in text or "//" in text else text
    literal = _ASSIGNMENT.sub(r"\1", uncommented).rstrip().removesuffix(";")
    if literal.lstrip().startswith(("[", "{")):
        if table := _json_table(text, source) or _json_table(_as_json(literal), source):
            return table
        if literal.count("[") + literal.count("{") > literal.count("]") + literal.count("}"):
            last = literal.count("\n") + 1
            raise BadInput(f"{source}, line {last}: the list is cut off. Copy the whole of it.")
        uncommented = literal
    if _BULLET.search(uncommented, endpos=2000):
        uncommented = _BULLET.sub("", uncommented)
    lines = _without_affix_flags(uncommented, source, notes).split("\n")
    delimiter = _delimiter(lines)
    return Table(source, _rows(lines, delimiter, source), delimiter)


def split_loosely(text: str) -> list[str]:
    """The pieces between spaces, commas and their like."""
    words = text.split()
    if "".join(words).isalpha() or not words:
        return words
    return [cell for piece in _GAP.split(text) if (cell := piece.strip(_WRAPPING))]


def _refuse_if_too_long(text: str, source: str) -> None:
    """Bound the time and memory that reading takes, before any of it is spent."""
    marks = sum(map(text.count, "\n\t,;|:="))
    room = _MOST_CELLS - marks
    if (
        text.count("\n") > _MOST_LINES
        or room < 0
        or any(islice(re.finditer(" +", text), room, None))
    ):
        raise BadInput(
            f"{source} has too many lines or cells: the limit for a list is {MOST_WORDS:,} words. "
            "Use a shorter one."
        )


def _plain(text: str) -> str:
    """The text with one kind of line end, and without invisible marks or a chat's code fence."""
    text = text.replace("\r\n", "\n")
    for line_end in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    for invisible in "\ufeff\u200b\u200e\u200f\u2060\xad\x1a":
        text = text.replace(invisible, "")
    return _CODE_FENCE.sub("", text) if "```" in text else text


def _without_affix_flags(text: str, source: str, notes: list[str]) -> str:
    """A Hunspell dictionary is a count, then lines such as `cigar/MS`."""
    count = re.match(r"(\s*+)\d++[ \t]*(?=\n)", text)
    if not count:
        return text
    text = count[1] + text[count.end() :]
    if "/" not in text:
        notes.append(f"{source}: took the number above the words for their count.")
        return text
    notes.append(f"{source}: read the stems of a Hunspell dictionary, without their affixes.")
    return re.sub(r"[/\t].*", "", text)


def _delimiter(lines: list[str]) -> str:
    """The mark that most lines have outside quotes, if half of them do."""
    filled = (line for line in lines if not _RULE.fullmatch(line))
    sample = [re.sub(r'"[^"]*"', '""', line[:1000].strip(" ")) for line in islice(filled, 200)]
    sample = sample[len(sample) // 3 :]  # below any title

    def lines_with(mark: str) -> int:
        return sum(bool(re.search(_DELIMITERS[mark], line)) for line in sample)

    best = max(_DELIMITERS, key=lines_with)
    return best if lines_with(best) * 2 >= len(sample) else " "


def _rows(lines: list[str], delimiter: str, source: str) -> Iterator[Row]:
    split = map(split_loosely, lines) if delimiter == " " else _delimited(lines, delimiter, source)
    for number, (line, cells) in enumerate(zip(lines, split, strict=True), 1):
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _RULE.fullmatch(line):
            yield Row(number, cells)


def _delimited(lines: list[str], delimiter: str, source: str) -> Iterator[list[str]]:
    """The cells of each line. A quoted cell that runs on leaves its further lines empty."""
    padding = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    unpadded = ((padding.sub('"', line) if '" ' in line else line) + "\n" for line in lines)
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    done = 0
    while done < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > done + 1 or lines[done].count('"') % 2:
                raise BadInput(
                    f"{source}, line {done + 1}: a quotation mark is not closed. "
                    "Close it or remove it."
                ) from None
            cells = lines[done].split(delimiter)
        if len(cells) == 1 and cells[0][-1:].isdigit():  # typed in by hand, with another gap
            cells = split_loosely(cells[0])
        yield [cell.strip(_WRAPPING) for cell in cells]
        yield from ([] for _ in range(done + 1, reader.line_num))
        done = reader.line_num


def _as_json(literal: str) -> str:
    """A Python or JavaScript literal may have single quotes, and a comma after its last item."""
    literal = re.sub(r",\s*(?=[\]}])", "", literal)
    return literal if '"' in literal else literal.replace("'", '"')


def _json_table(text: str, source: str) -> Table | None:
    """The rows of JSON or of JSON Lines; None if the text is neither."""
    one_array = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]"
    for attempt in (text, one_array):
        try:
            # Numbers stay as they were written, and an object is a tuple of its pairs.
            value = json.loads(attempt, parse_int=str, parse_float=str, object_pairs_hook=tuple)
        except (ValueError, RecursionError):
            continue
        return Table(source, _json_rows(_unwrapped(value, source)), unit="entry")
    return None


def _unwrapped(value: Any, source: str) -> Any:
    """The list inside an object such as {"name": "mine", "words": [...]}."""
    if not isinstance(value, tuple):
        return value
    inner = {key: item for key, item in value if isinstance(item, list | tuple)}
    if len(inner) > 1:
        raise BadInput(
            f"{source} holds several lists, such as {' and '.join(map(quoted, islice(inner, 2)))}. "
            "Save the one that you mean in a file of its own."
        )
    return next(iter(inner.values()), value)


def _json_rows(value: Any) -> Iterator[Row]:
    """An entry a row, under a header wherever the JSON has names for its columns."""

    def row(number: int, items: Any) -> Row:
        cells = (item if isinstance(item, str) else f"<{json.dumps(item)}>" for item in items)
        return Row(number, [cell.strip() or "<empty>" for cell in cells] or ["<empty>"])

    names: list[str] = []
    if isinstance(value, tuple):
        yield Row(0, ["word", "weight"])
        value = map(list, value)
    for number, entry in enumerate(value, 1):
        if isinstance(entry, tuple):
            if not names:
                names = [name for name, _ in entry]
                yield row(0, names)
            yield row(number, map(dict(entry).get, names))
        else:
            yield row(number, entry if isinstance(entry, list) else [entry])
