"""Read a log of games from JSON Lines, CSV or Parquet."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl

from guesstree.errors import BadInput, Note, listed, quoted
from guesstree.formats import MALFORMED
from guesstree.lists.delimited import split_loosely
from guesstree.text import decode

#: A game's guesses and its answer, or else why it cannot be read.
Entry = tuple[Any, Any] | str

_GUESSES, _ANSWER = "guesses", "answer"
#: A table may have so many lines above its heading.
_MOST_TITLES = 20


def read_log(content: bytes, source: str, note: Note) -> list[Entry]:
    """Return the games in a file, in order. The content tells its format."""
    if content.startswith(b"PAR1"):
        entries = _in_parquet(content, source)
    else:
        lines = io.StringIO(decode(content, source, note).strip(), newline=None).readlines()
        is_json = any(line.startswith(("{", "[")) for line in lines[:2])
        entries = (_in_json if is_json else _in_table)(lines, source) if lines else []
    if not entries:
        raise BadInput(f"{source} has no game. Give each a row with `guesses` and `answer`.")
    return entries


def _in_parquet(content: bytes, source: str) -> list[Entry]:
    try:
        names = _columns(pl.read_parquet_schema(io.BytesIO(content)), source)
        return list(map(_entry, pl.read_parquet(io.BytesIO(content), columns=names).to_dicts()))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise BadInput(f"{source} is cut off or damaged. Write the Parquet file again.") from None


def _in_json(lines: Sequence[str], source: str) -> list[Entry]:
    """Read JSON Lines, or one array of the same objects."""
    whole = _parsed("".join(lines)) or [_parsed(line) for line in lines if line.strip()]
    records = whole if isinstance(whole, list) else [whole]
    if not (objects := [record for record in records if isinstance(record, dict)]):
        raise BadInput(f"{source} has no JSON object. Give each game one, on a line of its own.")
    _columns({name for record in objects for name in record}, source)
    return [_entry(r) if isinstance(r, dict) else "it is not a JSON object." for r in records]


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except MALFORMED:
        return None


def _in_table(lines: Sequence[str], source: str) -> list[Entry]:
    """Read the rows below the first that has the heading `guesses`, with that row's delimiter."""
    try:
        at, mark, heading = _heading(lines)
        rows = list(csv.reader(lines[at + 1 :], delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error as fault:
        raise BadInput(f"{source} is not whole CSV: {fault}. Check its quotation marks.") from None
    _columns(heading, source)
    too_long = "its row has more cells than the heading. Put its guesses in quotation marks."
    return [
        too_long if any(cells[len(heading) :]) else _entry(dict(zip(heading, cells, strict=False)))
        for cells in rows
        if any(map(str.strip, cells)) and cells != heading  # it comes again in joined files
    ]


def _heading(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """Return the place, delimiter and cells of the row that names the guesses, or of the first."""
    rows = [
        (at, mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True)))
        for at, line in enumerate(lines[:_MOST_TITLES])
        for mark in ",;\t|"
    ]
    return next((row for row in rows if _GUESSES in map(_key, row[-1])), rows[0])


def _columns(names: Iterable[str], source: str) -> list[str]:
    """Return the columns that matter, or raise BadInput if the guesses have none."""
    wanted = [name for name in names if _key(name) in (_GUESSES, _ANSWER)]
    if _GUESSES not in map(_key, wanted):
        found = listed(map(quoted, sorted(names)[:8] or ["nothing"]), "and")
        raise BadInput(f"{source} has no `guesses`, but {found}. Name them `guesses` and `answer`.")
    if len(set(map(_key, wanted))) < len(wanted):
        raise BadInput(f"{source} has `guesses` or `answer` twice. Rename one.")
    return wanted


def _key(name: str) -> str:
    return name.strip().lower()


def _entry(record: Mapping[str, Any]) -> Entry:
    fields = {_key(name): value for name, value in record.items()}
    return _words(fields.get(_GUESSES)), _words(fields.get(_ANSWER))


def _words(cell: object) -> object:
    """Return a cell's words. A table may hold a list as text, and a prime as a number."""
    if type(cell) is int or isinstance(cell, str):
        return [word.strip("'()") for word in split_loosely(str(cell))]
    return [str(w) if type(w) is int else w for w in cell] if isinstance(cell, list) else cell
