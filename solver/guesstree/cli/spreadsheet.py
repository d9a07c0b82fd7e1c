"""Write results as CSV that is safe to open in a spreadsheet."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

from typer import Option

from guesstree.errors import BadInput

Csv = Annotated[bool, Option("--csv", help="Print the table as CSV.")]


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise BadInput("--json and --csv both ask for standard output. Leave one out.")


def show_csv(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    text = csv_text(heading, rows)
    sys.stdout.write(text.removeprefix("\ufeff") if sys.stdout.isatty() else text)


def csv_text(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Return a table. Excel garbles letters beyond ASCII unless a byte-order mark comes first."""
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([heading, *(map(_cell, row) for row in rows)])
    text = table.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def _cell(value: object) -> object:
    """Return a cell's value. Text that would run as a formula gets an apostrophe before it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    text = "".join(sign if sign.isprintable() else " " for sign in value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
