"""Tell a file's format, and have the library for that format turn it into tables."""

import io
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, Note
from guesstree.lists import hunspell
from guesstree.lists.delimited import tables_in_text, without_comments
from guesstree.lists.names import as_key
from guesstree.lists.nested import Members, Value, as_value, tables_in_value
from guesstree.lists.tables import Table, rows_of
from guesstree.rules.alphabet import composed
from guesstree.text import decode

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_YAML = (".yaml", ".yml")
#: This limit bounds the memory of the tables, and leaves room for a whole dictionary to pick from.
_MOST_CELLS = 4_000_000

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
    source, ending = str(path), path.suffix.lower()
    if ending in _WORKBOOKS:
        return _sheets(content, source)
    if affixes := hunspell.affixes_of(path):
        return [hunspell.stems(*hunspell.decoded(content, affixes, source), source, note)]
    text = _tidied(decode(content, source, note), source)
    if _MARKUP.match(text):
        raise BadInput(f"{source} is XML or HTML, which are not read. Save its words as text.")
    if text.startswith("{\\rtf"):
        raise BadInput(f"{source} is rich text, which is not read. Save it as plain text.")
    try:
        if ending in _YAML:
            return list(tables_in_value(_yaml(text, source), source))
        is_code = _CODE.search(without_comments(text[:20_000]))
        if is_code and not _BARE_WORDS_IN_BRACKETS.fullmatch(text):
            return list(tables_in_value(_json_or_code(text, path), source))
    except RecursionError:
        raise BadInput(f"{source} is nested too deeply. Save its words as text.") from None
    if hunspell.is_dictionary(text):
        return [hunspell.stems(text, "", source, note)]
    return tables_in_text(text, source)


def _tidied(text: str, source: str) -> str:
    """Return the text with one kind of line end, and without invisible marks or a code fence."""
    text = text.replace("\r\n", "\n")
    for line_end in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    for invisible in "\ufeff\u200b\u200e\u200f\u2060\xad\x1a":
        text = text.replace(invisible, "")
    _check_cells(sum(map(text.count, "\n\t,;|:")), source)
    return composed(_CODE_FENCE.sub("", text), source)


def _check_cells(count: int, source: str) -> None:
    if count > _MOST_CELLS:
        raise BadInput(
            f"{source} has over {_MOST_CELLS:,} cells. Save only its words and their weights."
        )


def _json_or_code(text: str, path: Path) -> Value:
    """Read JSON, JSON Lines or literals. Numbers stay text, so that weights are exact."""
    as_text = dict.fromkeys(("parse_int", "parse_float", "parse_constant"), str)
    parse = json.JSONDecoder(object_pairs_hook=Members, **as_text).decode  # type: ignore[arg-type]
    with suppress(ValueError):
        return as_value(parse(text))
    with suppress(ValueError):
        return as_value([parse(line) for line in text.split("\n") if line.strip()])
    from guesstree.lists.literals import literals_in

    return literals_in(text, path)


def _yaml(text: str, source: str) -> Value:
    """Read the documents as nodes, which keep repeated keys and leave words such as NULL alone."""
    import yaml

    seen: set[yaml.Node] = set()

    def value_of(node: yaml.Node) -> Value:
        if isinstance(node, yaml.ScalarNode):
            return node.value.strip()
        if node in seen:  # an alias, whose list is read where it first stands
            return ""
        seen.add(node)
        if isinstance(node, yaml.SequenceNode):
            return list(map(value_of, node.value))
        return Members((str(value_of(key)), value_of(item)) for key, item in node.value)

    try:
        documents = list(map(value_of, yaml.compose_all(text, yaml.BaseLoader)))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{source}, line {mark.line + 1}" if mark else source
        raise BadInput(f"{place}: this is not YAML. Mend it, or save the words as text.") from None
    if len(documents) == 1 and isinstance(documents[0], str):
        raise BadInput(f"{source} has no YAML list. Put a dash and a space before each word.")
    return documents[0] if len(documents) == 1 else documents


def _sheets(content: bytes, source: str) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    tables, cells = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                _check_cells(cells := cells + sheet.total_height * sheet.total_width, source)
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
