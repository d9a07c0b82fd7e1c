"""Tell a file's format, and have the library for that format turn it into tables."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, Note
from guesstree.files import MEGABYTE
from guesstree.lists import hunspell
from guesstree.lists.delimited import tables_in_text, without_comments
from guesstree.lists.names import as_key
from guesstree.lists.nested import Members, Value, as_value, tables_in_value
from guesstree.lists.tables import Table, check_cells, rows_of
from guesstree.rules.alphabet import composed
from guesstree.text import decoded

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_YAML = (".yaml", ".yml")
#: Nested data is slower to read than a table, and source code is slower still. These limits are
#: checked before the work that they bound, and leave room for the most words with their weights.
_MOST_VALUES, _MOST_LISTS, _MOST_CODE = 1_500_000, 50_000, 5 * MEGABYTE
_SAVE_AS_TEXT = "Save only its words and their weights, as text."

_MARKUP = re.compile(r"\s*+(?:<\?xml|<!|<[a-z].*?</[a-z])", re.IGNORECASE | re.DOTALL)
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)
_BARE_WORDS_IN_BRACKETS = re.compile(r"""\s*+[\[{][^"':\d\[\]{}]*+[\]}]\s*+""")
#: JSON starts with a bracket. Source code has a line that gives a name to a bracket or a string.
_CODE = re.compile(
    r"""\A\s*+[\[{]
    | ^[ \t]*+[^\n"'=\d(][^\n"'=]{0,200}(?:=|<-|(?<=default)\ |(?<=return)\ )
      \s*+[^\n"'=,;]{0,80}?[\[{("'`]
    | ^[ \t]*+"?\w++"?:\s*+[\[{]\s*+["']""",
    re.MULTILINE | re.VERBOSE,
)


def tables_in_file(content: bytes, path: Path, note: Note) -> list[Table]:
    """Return the tables of a file. Its ending tells a workbook or YAML, and its text the rest."""
    source = str(path)
    if is_workbook(path):
        return sheets_in(content, source)
    if affixes := hunspell.affixes_of(path):
        check_cells(content.count(b"\n"), source)
        return [hunspell.stems(*hunspell.decoded(content, affixes, source), source, note)]
    text, guessed = decoded(content, source, note)
    tables = _tables_in(_tidied(text, source, is_unicode=not guessed), path, note)
    return [table._replace(guessed_encoding=guessed) for table in tables]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _WORKBOOKS


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in _YAML


def _tables_in(text: str, path: Path, note: Note) -> list[Table]:
    source = str(path)
    if _MARKUP.match(text):
        raise BadInput(f"{source} is XML or HTML, which are not read. Save its words as text.")
    if text.startswith("{\\rtf"):
        raise BadInput(f"{source} is rich text, which is not read. Save it as plain text.")
    try:
        if is_yaml(path):
            return _nested_tables(yaml_in(text, source), source)
        is_code = _CODE.search(without_comments(text[:20_000]))
        if is_code and not _BARE_WORDS_IN_BRACKETS.fullmatch(text):
            return _nested_tables(_json_or_code(text, path), source)
    except RecursionError:
        raise BadInput(f"{source} is nested too deeply. Save its words as text.") from None
    if hunspell.is_dictionary(text):
        return [hunspell.stems(text, "", source, note)]
    return tables_in_text(text, source)


def _tidied(text: str, source: str, is_unicode: bool) -> str:
    """Return the text with one kind of line end, and without invisible marks or a code fence."""
    text = text.replace("\r\n", "\n")
    for line_end in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    # In an older encoding, a soft hyphen is more likely to be half of a garbled í.
    for invisible in "\ufeff\u200b\u200e\u200f\u2060\x1a" + "\xad" * is_unicode:
        text = text.replace(invisible, "")
    check_cells(sum(map(text.count, "\n\t,;|:")), source)
    return composed(_CODE_FENCE.sub("", text), source)


def _check_values(text: str, marks: str, source: str) -> None:
    """Refuse nested data with too many values, each of which comes with one of these marks."""
    if sum(map(text.count, marks)) > _MOST_VALUES:
        raise BadInput(f"{source} has over {_MOST_VALUES:,} keys and values. {_SAVE_AS_TEXT}")


def _nested_tables(value: Value, source: str) -> list[Table]:
    tables = list(islice(tables_in_value(value, source), _MOST_LISTS + 1))
    if len(tables) > _MOST_LISTS:
        raise BadInput(f"{source} has over {_MOST_LISTS:,} lists in it. {_SAVE_AS_TEXT}")
    return tables


def _json_or_code(text: str, path: Path) -> Value:
    """Read JSON, JSON Lines or literals. Numbers stay text, so that weights are exact."""
    _check_values(text, ",:[{", str(path))
    as_text = dict.fromkeys(("parse_int", "parse_float", "parse_constant"), str)
    parse = json.JSONDecoder(object_pairs_hook=Members, **as_text).decode  # type: ignore[arg-type]
    with suppress(ValueError):
        return as_value(parse(text))
    with suppress(ValueError):
        return as_value([parse(line) for line in text.split("\n") if line.strip()])
    if len(text) > _MOST_CODE:
        raise BadInput(
            f"{path} is source code or faulty JSON, and is over the limit of "
            f"{_MOST_CODE // MEGABYTE} MB for those. {_SAVE_AS_TEXT}"
        )
    from guesstree.lists.literals import literals_in

    return literals_in(text, path)


def yaml_in(text: str, source: str) -> Value:
    """Read the documents as events, which keep repeated keys and leave words such as NULL alone."""
    import yaml

    _check_values(text, "\n,:[{", source)
    events = yaml.parse(text, yaml.CBaseLoader)
    #: What each anchor stands for. A list is read only where it first stands, so it has no text.
    anchored: dict[str | None, str] = {}

    def values() -> Iterator[Value]:
        """Yield the values up to the end of the bracket, or of all the documents."""
        for event in events:
            if isinstance(event, yaml.ScalarEvent):
                anchored[event.anchor] = event.value.strip()
                yield anchored[event.anchor]
            elif isinstance(event, yaml.CollectionStartEvent):
                anchored[event.anchor] = ""
                items = list(values())
                is_list = isinstance(event, yaml.SequenceStartEvent)
                pairs = zip(map(str, items[::2]), items[1::2], strict=True)
                yield items if is_list else Members(pairs)
            elif isinstance(event, yaml.CollectionEndEvent):
                return
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchored:
                    raise yaml.MarkedYAMLError(problem_mark=event.start_mark)  # type: ignore[arg-type]
                yield anchored[event.anchor]

    try:
        documents = list(values())
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{source}, line {mark.line + 1}" if mark else source
        raise BadInput(f"{place}: this is not YAML. Mend it, or save the words as text.") from None
    if len(documents) == 1 and isinstance(documents[0], str):
        raise BadInput(f"{source} has no YAML list. Put a dash and a space before each word.")
    return documents[0] if len(documents) == 1 else documents


def sheets_in(content: bytes, source: str) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    tables, cells = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                check_cells(cells := cells + sheet.total_height * sheet.total_width, source)
                lines = [list(map(_shown, line)) for line in sheet.to_python(skip_empty_area=False)]
                tables.append(Table(source, rows_of(lines), (as_key(about.name),), "row"))
    except CalamineError as error:
        raise BadInput(
            f"cannot read the workbook {source}: {error}. Save it again, or as CSV."
        ) from None
    filled = [table for table in tables if table.rows]
    return filled or tables[:1]


def _shown(cell: Any) -> str:
    """Return the text of a workbook's cell. There, every number is a float."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).strip()
