"""The text of a word list as rows of cells, whether it is lines, CSV, JSON or a code literal."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.lists.hunspell import stems
from guesstree.lists.literals import Literal, literals_in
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
_PADDING = " \t\xa0\u202f\u3000[]{}"
_QUOTES = "\"'`“”„‘’«»"
_CODE_FENCE = re.compile(r"^```.*", re.M)
#: Neither a puzzle's number, as in Wordle #12, nor a spreadsheet's error, as #REF!, starts one.
COMMENT = re.compile(r"(?<![^\s,;])(?:#(?!N/A|[A-Z/0]+[!?]|(?<=.#)\d)|//).*")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d{1,6}[.)])(?:[ \t]+|(?<=[.)]))(?=[\"']?[^\W\d])", re.M)
_RULE = re.compile(r"[-=_*+|:`.,; \t]*+|sep=.")
#: What shows that a text is JSON or source code: it opens a bracket, or a line assigns something.
_CODE = re.compile(
    r"\A\s*+[\[{]|^[^\n\"'=]{1,200}(?:=|(?<=default) |(?<=return) )[^\n\"'=,;]{0,80}?[\[{(\"'`]",
    re.M,
)
_COUNT = re.compile(r"\A(\s*+)\d++[ \t]*(?=\n)")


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
    plain = COMMENT.sub("", text) if "#" in text or "//" in text else text
    if code := _CODE.search(plain, endpos=20_000):
        if table := _table_of(literals_in(text, source), source, notes):
            return table
        if code[0].endswith(tuple("[{")):  # then only bare words in one bracket are a list
            bare = re.fullmatch(r"([^\[\]{}()]*+)[]}];?\s*+", plain[code.end() :])
            if not bare:
                raise BadInput(f"{source} is code with no list of words. Save the words alone.")
            plain = "\n" * plain.count("\n", 0, code.end()) + bare[1]
    if _BULLET.search(plain, endpos=2000):
        plain = _BULLET.sub("", plain)
    if _COUNT.match(plain) and "/" in plain:
        plain = stems(plain, "", source, notes)
    elif _COUNT.match(plain):
        plain = _COUNT.sub(r"\1", plain)
        notes.append(f"{source}: took the number above the words for their count.")
    lines = plain.split("\n")
    delimiter = _delimiter(lines)
    return Table(source, _rows(lines, delimiter, source), delimiter)


def split_loosely(text: str) -> list[str]:
    """The pieces between spaces, commas and their like."""
    words = text.split()
    if "".join(words).isalpha() or not words:
        return words
    return [cell for piece in _GAP.split(text) if (cell := _bare(piece))]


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


def _bare(cell: str) -> str:
    """Without padding or a pair of quotes. The apostrophe of 'TWERE is part of it."""
    cell = cell.strip(_PADDING)
    paired = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return (cell[1:-1] if paired else cell).strip(_PADDING + '"“”„«»')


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
        yield list(map(_bare, cells))
        yield from ([] for _ in range(done + 1, reader.line_num))
        done = reader.line_num


def _table_of(literals: list[Literal], source: str, notes: list[str]) -> Table | None:
    """The rows of the longest literal, and of any other list that is not far shorter."""
    shapes = {frozenset(key for key, _ in each) for each in literals if each.is_keyed}
    if len(literals) > 1 and len(shapes) == 1 and all(each.is_keyed for each in literals):
        literals = [Literal((None, each) for each in literals)]  # JSON Lines
    lists = [inner for literal in literals for inner in _unwrapped(literal)]
    if not lists:
        return None
    most = max(lists, key=lambda each: (len(each), not each.is_keyed))
    lists = [x for x in lists if x is most or (not x.is_keyed and len(x) * 20 > len(most))]
    if len(lists) > 1:
        names = ", ".join(quoted(each.name or "[…]", 20) for each in lists[:3])
        notes.append(f"{source}: joined {len(lists)} lists, such as {names}.")
    return Table(source, _literal_rows(Literal(chain.from_iterable(lists))), unit="entry")


def _unwrapped(literal: Literal) -> list[Literal]:
    """The lists inside an object such as {"name": "mine", "words": [...]}, or else itself."""
    inner = literal.inner if literal.is_keyed or len(literal) == 1 else []
    plain = [x for x in inner if all(k is None and str(v).isalpha() for k, v in x[:100])]
    if literal.is_keyed and plain:
        return plain
    is_wrapper = len(inner) == 1 and (len(literal) > 1 or inner[0].inner or len(inner[0]) > 9)
    return _unwrapped(inner[0]) if is_wrapper or [x.name for x in inner] == ["words"] else [literal]


def _literal_rows(literal: Literal) -> Iterator[Row]:
    """An entry a row, under a header wherever the literal has names for its columns."""
    names: list[str] = []
    for number, (key, item) in enumerate(literal, 1):
        fields = item if isinstance(item, Literal) else Literal([("weight" if key else None, item)])
        if fields.is_keyed and number == 1:
            names = [name or "" for name, _ in fields]
            yield Row(0, ["word"] * (key is not None) + names)
        values = (
            map(dict(fields).get, names) if names and fields.is_keyed else (v for _, v in fields)
        )
        cells = [value if isinstance(value, str) else "<nothing>" for value in (key, *values)]
        yield Row(number, [cell or "<empty>" for cell in cells[key is None :]] or ["<empty>"])
