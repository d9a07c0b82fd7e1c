"""Read the text of a FILE argument, where `-` is standard input."""

import sys
from pathlib import Path

from guesstree.cli.output import note
from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, protect, read_bytes
from guesstree.text import decode


def name_of(file: str) -> str:
    """Return what messages call the file."""
    return "standard input" if file == "-" else file


def read_text(file: str, kind: str, limit: int) -> str:
    """Return the text, or refuse it past `limit` bytes. A guessed encoding gets a note."""
    return decode(read_content(file, kind, limit), name_of(file), note)


def read_content(file: str, kind: str, limit: int) -> bytes:
    return _piped(kind, limit) if file == "-" else read_bytes(Path(file), kind, limit)


def _piped(kind: str, limit: int) -> bytes:
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        note(f"paste the {kind}, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter).")
    protect(sys.stdin.fileno())
    content = sys.stdin.buffer.read(limit + 1)
    if len(content) > limit:
        raise BadInput(
            f"the {kind} is over the limit of {limit // MEGABYTE} MB. Use a smaller one."
        )
    return content
