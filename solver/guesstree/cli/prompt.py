"""Read what a player types, at a terminal or through a pipe."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from guesstree.cli.output import wrapped
from guesstree.errors import GuesstreeError, as_flag, printable


def typed_lines() -> Iterator[str]:
    """Yield each line that is not blank, until the input ends. Only a terminal sees a prompt."""
    if sys.stdin is None:
        return
    at_terminal = sys.stdin.isatty()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if at_terminal else "utf-8-sig", errors="replace")
    if at_terminal:
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives the prompt history and editing)
    while True:
        sys.stdout.flush()
        try:
            line = input("> " if at_terminal else "").strip()
        except (EOFError, KeyboardInterrupt) as end:
            print(end="\n" if at_terminal else "")
            if isinstance(end, EOFError):
                return
            raise
        if line:
            yield line


def complain(error: GuesstreeError) -> None:
    """Report a mistake that the game goes on after."""
    print(wrapped(f"error: {printable(error.worded(as_flag))}"), file=sys.stderr)
