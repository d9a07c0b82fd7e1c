"""Turn a log's file into records: one for each game, with the fields that its writer gave it."""

import ast
import io
import json
import re
import string
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.errors import BadInput, Note
from guesstree.formats import MALFORMED
from guesstree.lists.delimited import csv_rows
from guesstree.lists.formats import is_workbook, is_yaml, sheets_in, yaml_in
from guesstree.lists.names import Name, Part
from guesstree.lists.nested import as_plain
from guesstree.reading.dates import day_in
from guesstree.reading.headings import USUAL, named, usual_name
from guesstree.reading.moves import text_of, words_in
from guesstree.text import decode

#: A game's fields, or else why its row cannot be read.
Record = dict[str, Any] | str
#: A test of whether an object is a game, and not something that holds games.
IsGame = Callable[[dict[str, Any]], bool]

#: A table may have so many lines above its heading.
_MOST_TITLES = 20
#: The most words that a game in a paragraph is likely to have, and the most fields in a turn.
_LONGEST_PARAGRAPH, _MOST_IN_A_TURN = 15, 3
_DELIMITERS = ",;\t|"
_COMMENT = re.compile(r"\s*(?:#|--|//)[-#/\s]*(.*)")
#: So many records show what all the others are like.
SAMPLE = 200


class Records(NamedTuple):
    """One list, sheet or key of a file."""

    name: Name
    records: list[Record]


class _Unreadable(str):
    """A line that is not JSON, among others that are."""


def records_in(content: bytes, path: Path, is_game: IsGame, note: Note) -> list[Records]:
    """Return the parts of a file that hold games, or if none does, the likeliest part."""
    source = str(path)
    if content.startswith(b"PAR1"):
        return [Records((), list(_parquet_rows(content, source)))]
    if is_workbook(path):
        sheets = (
            Records(sheet.name, _below_heading([row.cells for row in sheet.rows], is_game))
            for sheet in sheets_in(content, source)
        )
        return _those_with_games(list(sheets), is_game)
    text = decode(content, source, note).replace("\r\n", "\n").replace("\r", "\n").strip()
    if text.startswith("```"):
        text = text.partition("\n")[2].removesuffix("```").strip()
    try:
        value = as_plain(yaml_in(text, source)) if is_yaml(path) else _json(text, source)
        if value is None:
            return [Records((), _in_text(text.split("\n"), source, is_game))]
        if parts := list(_parts_of(value, partial(_games_in, is_game), (), {})):
            return parts
        others = _those_with_games(list(_parts_of(value, _anything_in, (), {})), is_game)
        whole = value if isinstance(value, list) and dict in map(type, value) else [value]
        return others or [Records((), [_record(own, {}) for own in whole])]
    except RecursionError:
        raise BadInput(f"{source} is nested too deeply. Give each game one line.") from None


def _those_with_games(parts: list[Records], is_game: IsGame) -> list[Records]:
    """Return the parts that have games, or else the longest, for a message to tell what it has."""
    with_games = [part for part in parts if _has_game(part.records, is_game)]
    return with_games or sorted(parts, key=lambda part: len(part.records))[-1:]


def _has_game(items: Sequence[object], is_game: IsGame) -> bool:
    return any(isinstance(item, dict) and is_game(item) for item in sample_of(items))


def sample_of(items: Sequence[Any]) -> list[Any]:
    """Return the first items, and as many from all over."""
    return [*items[:SAMPLE], *items[SAMPLE :: len(items) // SAMPLE + 1]]


def _parquet_rows(content: bytes, source: str) -> list[dict[str, Any]]:
    import polars as pl

    try:
        return pl.read_parquet(io.BytesIO(content)).to_dicts()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise BadInput(f"{source} is cut off or damaged. Write the Parquet file again.") from None


def _json(text: str, source: str) -> Any:
    """Return the value of JSON, or the values of JSON Lines. For any other text it is None."""
    if not re.match(r"(?:.*\n)?(?:\{|\[\s*(?:[\[{\"\]]|$))", text):
        return None
    try:
        return json.loads(text)
    except ValueError as error:
        fault = f"at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "as JSON"
    lines = (line for line in text.split("\n") if line.strip() and not _COMMENT.match(line))
    values = list(map(_line_of_json, lines))
    is_indented = text.startswith(("[\n", "{\n"))
    if is_indented or not any(isinstance(value, dict | list) for value in values[:2]):
        raise BadInput(f"{source} is cut off or damaged {fault}. Write the JSON again.")
    return values


def _line_of_json(line: str) -> Any:
    try:
        return json.loads(line.removeprefix("\ufeff").rstrip(", "))
    except MALFORMED:
        return _Unreadable("its line is not JSON.")


def _parts_of(
    value: Any, find: Callable[[Any], list[Any] | None], name: Name, outer: dict[str, Any]
) -> Iterator[Records]:
    """Yield the outermost parts of nested data in which `find` finds records.

    A record also gets the plain fields of the objects that it is in, such as the name of a model.
    """
    if found := find(value):
        yield Records(name, [_record(item, outer) for item in found])
    elif isinstance(value, list):
        for place, item in enumerate(value, 1):
            yield from _parts_of(item, find, (*name, Part(place)), outer)
    elif isinstance(value, dict):
        outer = outer | {key: own for key, own in value.items() if not isinstance(own, dict | list)}
        for key, item in value.items():
            yield from _parts_of(item, find, (*name, key), outer)


def _games_in(is_game: IsGame, value: object) -> list[Any] | None:
    """Return the games of a list of them, of an object that has one under each key, or of one."""
    if isinstance(value, list):
        return value if _has_game(value, is_game) else None
    if not isinstance(value, dict):
        return None
    if is_game(value):
        return [value]
    return _keyed(value) if _has_game(list(value.values()), is_game) else None


def _anything_in(value: object) -> list[Any] | None:
    """Return what may be games, although no field is known to have their guesses."""
    if isinstance(value, list):
        return value if value and _may_be_game(value[0]) else None
    if not isinstance(value, dict):
        return None
    items = list(value.values())
    if all(isinstance(own, list) and _anything_in(own) is None for own in items):
        return [{"key": key, "guesses": own} for key, own in value.items()]
    if any(_are_turns(own) for own in items):
        return [value]
    shapes = {frozenset(own) if isinstance(own, dict) else None for own in items}
    return _keyed(value) if len(items) > 1 and len(shapes) == 1 and None not in shapes else None


def _are_turns(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and not _may_be_game(first)


def _keyed(value: dict[str, Any]) -> list[Any]:
    return [{"key": key} | own for key, own in value.items() if isinstance(own, dict)]


def _may_be_game(item: object) -> bool:
    """Whether an item of a list is more than a word, and more than an object for one turn."""
    if isinstance(item, dict):
        if named("word", item):
            return bool(named("answer", item.keys() - {"word"}))
        return len(item) > _MOST_IN_A_TURN or any(map(_may_be_game, item.values()))
    return isinstance(item, list) or len(words_in(text_of(item))) > 1


def _record(item: object, outer: dict[str, Any]) -> Record:
    if isinstance(item, dict):
        return outer | item if outer else item
    if isinstance(item, _Unreadable):
        return str(item)
    if isinstance(item, list) and list(map(type, item)) == [list, str]:
        return outer | {"guesses": item[0], "answer": item[1]}
    words = words_in(item) if isinstance(item, str) else item
    return outer | _game_of_words(words) if isinstance(words, list) else "it is not a game."


def _game_of_words(words: list[Any]) -> dict[str, Any]:
    """Return a game that is nothing but its words, of which the last is the answer."""
    last = words[-1] if words else None
    if not isinstance(last, str | int) or ":" in str(last):
        return {"guesses": words}
    return {"guesses": words[:-1] if words[-2:] == [last, last] else words, "answer": last}


def _in_text(lines: list[str], source: str, is_game: IsGame) -> list[Record]:
    """Read the games of a table, or of a text that has only their words."""
    if _are_words_alone(lines):
        _check_is_no_list(lines, source)
        return list(_games_of_words(lines))
    top = [line for line in lines[:_MOST_TITLES] if not line.startswith("sep=")] or [""]

    def merit(mark: str) -> tuple[bool, int]:
        """The delimiter is the one that gives a known heading, and then the most cells."""
        rows = [line.replace('"', "").split(mark) for line in top]
        headings = [len(row) for row in rows if _is_heading(row, is_game)]
        return bool(headings), headings[0] if headings else sum(map(len, rows))

    return _below_heading(list(csv_rows(lines, max(_DELIMITERS, key=merit), source)), is_game)


def _is_heading(cells: list[str], is_game: IsGame) -> bool:
    return is_game({cell.strip(): "crane slate" for cell in cells})


def _below_heading(rows: list[list[str]], is_game: IsGame) -> list[Record]:
    """Return the rows below the one that names the guesses, or else below the first full one."""
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    if not (top := rows[:_MOST_TITLES]):
        return []
    known = (row for row in top if _is_heading(row, is_game))
    best = max(known, key=_usual_names, default=None)  # a title such as `Guesses` names less
    heading = best or max(top, key=lambda row: len(list(filter(None, row))))
    needed = [name for name in map(usual_name, heading) if name in ("guesses", "answer")]
    if len(set(needed)) < len(needed):
        raise BadInput("the log has `guesses` or `answer` twice. Rename one.")
    too_long = "its row has more cells than the heading. Put its guesses in quotation marks."
    return [
        too_long if any(row[len(heading) :]) else dict(zip(heading, map(_held, row), strict=False))
        for row in rows[rows.index(heading) + 1 :]
        if row != heading  # it comes again in joined files
    ]


def _usual_names(cells: list[str]) -> int:
    names = [usual_name(cell).rstrip(string.digits) for cell in cells]
    return sum(any(name in usual for usual in USUAL.values()) for name in names)


def _held(cell: str) -> Any:
    """Return the list or object that a cell holds, as JSON or as Python writes it, or its text."""
    if not (cell.startswith(("[", "{", "(")) and cell.endswith(("]", "}", ")"))):
        return cell
    with suppress(*MALFORMED):
        return json.loads(cell)
    if "," in cell and "\\" not in cell:  # without commas, Python would join the words into one
        with suppress(*MALFORMED, SyntaxError, MemoryError):
            return json.loads(json.dumps(ast.literal_eval(cell)))
    return cell


def _are_words_alone(lines: list[str]) -> bool:
    """Whether a text has no heading, and nearly all of its words are of one length."""
    rows = (words_in(line) for line in lines[:SAMPLE] if not _COMMENT.match(line))
    first, *others = [row for row in rows if row] or [[]]
    if all(usual_name(word) in (*USUAL["guesses"], *USUAL["answer"]) for word in first):
        return False
    words = [word for row in (first, *others) for word in row if not day_in(word)]
    sizes = Counter(len(word.partition(":")[0]) for word in words)
    usual, count = sizes.most_common(1)[0] if sizes else (0, 0)
    starts_so = all(len(word.partition(":")[0]) == usual or day_in(word) for word in first)
    return starts_so and 5 * count >= 4 * len(words) > 0


def _check_is_no_list(lines: list[str], source: str) -> None:
    """Refuse a list of words, which would pass for the one paragraph of a game."""
    is_long_or_sorted = len(lines) > _LONGEST_PARAGRAPH or (lines[3:] and lines == sorted(lines))
    if is_long_or_sorted and all(len(words_in(line)) == 1 for line in lines):
        raise BadInput(
            f"{source} is a list of words, and not a history file or a log. Give each game a line "
            "or a paragraph."
        )


def _games_of_words(lines: list[str]) -> Iterator[Record]:
    """Yield a game for each line or, if most lines have one word, for each paragraph."""
    counts = [len(words_in(line)) for line in lines if line.strip() and not _COMMENT.match(line)]
    is_by_line = 2 * counts.count(1) <= len(counts)
    words: list[str] = []
    about: dict[str, str] = {}
    for line in [*lines, ""]:
        comment = _COMMENT.match(line)
        if words and (is_by_line or comment or not line.strip()):
            yield about | _game_of_words(words)
            words, about = [], {}
        if comment:
            about["comment"] = comment[1].strip()
            continue
        for word in words_in(line):
            if not word.isdecimal() and day_in(word):
                about["date"] = word
            else:
                words.append(word)
