"""Results go to standard output, notes to standard error, and colour only to a terminal."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from contextvars import ContextVar
from functools import cache
from typing import Any

import typer

from guesstree.errors import GuesstreeError, as_flag, printable
from guesstree.reply import Reply
from guesstree.rules.alphabet import runs_from_right

#: Unicode's left-to-right mark, which has no width.
MARK = "\u200e"

_widest = ContextVar("widest", default=100)


def show_json(reply: Reply | dict[str, Any]) -> None:
    fields = reply.as_json() if isinstance(reply, Reply) else reply
    text = json.dumps(fields, ensure_ascii=False)
    # JSON need not escape these control characters, but a terminal may act on them.
    print(re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text))


def show_written(path: os.PathLike[str], contents: str) -> None:
    print(f"{printable(str(path))}: {contents}")


def conversation(as_json: bool) -> AbstractContextManager[object]:
    """Send a game's talk to standard error under --json, so standard output has only JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def note(message: str) -> None:
    print("note:", "".join(c if c.isprintable() else " " for c in message), file=sys.stderr)


@contextmanager
def only_noting_failure() -> Iterator[None]:
    """Let the command succeed although the block fails, since the user did not ask for it."""
    try:
        yield
    except GuesstreeError as failure:
        note(failure.worded(as_flag))


def in_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and sys.stdout.isatty() and _takes_escapes()


@cache
def _takes_escapes() -> bool:
    """Whether the terminal obeys escape codes. The classic console of Windows has to be asked."""
    if sys.platform == "win32":
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        output, virtual_terminal = console.GetStdHandle(-11), 4
        console.GetConsoleMode(output, ctypes.byref(mode))
        return bool(console.SetConsoleMode(output, mode.value | virtual_terminal))
    return True


def styled(text: str, **style: Any) -> str:
    """Return `text` in a style of `typer.style`, where colour is wanted."""
    return typer.style(text, **style) if in_colour() else text


def columns() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, _widest.get())


@contextmanager
def no_wider_than(most: int) -> Iterator[None]:
    before = _widest.set(most)
    try:
        yield
    finally:
        _widest.reset(before)


def wrapped(text: str) -> str:
    return in_order(textwrap.fill(text, columns(), break_on_hyphens=False))


def in_order(text: str) -> str:
    """Add a left-to-right mark after each word from the right, so that its neighbours stay put."""
    if not runs_from_right(text):
        return text
    return re.sub(
        r"[^\0-~]+", lambda run: run[0] + MARK if runs_from_right(run[0]) else run[0], text
    )


def widening_notice(widened_to: str) -> str:
    wider = "guess" if widened_to == "guesses" else widened_to
    return wrapped(f"No answer fits, so the search was widened to the {wider} list.")
