"""Define the ways that a request fails, and the helpers that word them.

A message is one line: the cause, and then the way out. Where the way out is an option, the error
only names it. The command line, the service and Python each spell it as their users would type it.
"""

import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import ClassVar, Self

#: A function that is told of what was assumed or left out, or will take long.
Note = Callable[[str], object]
#: A function that spells an option with a value. The value is empty where only the name is meant.
Spelling = Callable[[str, str], str]


class GuesstreeError(Exception):
    """A failure that its message explains in full."""

    #: What went wrong, in a word that programs can rely on.
    kind: ClassVar[str] = "failure"
    exit_code: ClassVar[int] = 2

    def __init__(
        self, cause: str, way_out: str = "", *, clue: str | None = None, option: str | None = None
    ) -> None:
        """Make an error from its cause and the way out of it.

        In `way_out`, `{mode}` stands for an option, and `{mode:hard}` for one with a value.
        A message that names no option may be all in `cause`.
        """
        super().__init__(cause, way_out)
        self.cause, self.way_out = cause, way_out
        #: The clue that is most likely at fault, as `slate:bygbb`, and the option that is.
        self.clue, self.option = clue, option
        #: On several boards, the number of the one whose colours are at fault.
        self.board: int | None = None

    def __str__(self) -> str:
        return self.worded(as_argument)

    def worded(self, spelling: Spelling) -> str:
        return f"{self.cause} {with_options(self.way_out, spelling)}".rstrip()

    def at(self, place: str, clue: str | None = None, board: int | None = None) -> Self:
        """Return the same error with `place` before its cause, and perhaps about another clue."""
        placed = copy(self)
        placed.cause, placed.clue = place + self.cause, clue or self.clue
        placed.board = board or self.board
        return placed


class BadInput(GuesstreeError):
    """The input is malformed, missing or past a limit."""

    kind = "bad_input"


class NoResult(GuesstreeError):
    """The input was understood and has no result: no word fits, or no tree exists."""

    kind = "no_result"
    exit_code = 1


class NoFit(NoResult):
    """No listed word fits the clues."""

    kind = "no_fit"


def as_flag(option: str, value: str) -> str:
    """Spell an option for the command line."""
    flag = f"--{option.replace('_', '-')}"
    if not value:
        return flag
    needs_quotes = not all(sign.isalnum() or sign in ",=" for sign in value)
    typed = f'"{value}"' if value == "'" else shlex.quote(value) if needs_quotes else value
    return f"{flag}={typed}" if value.startswith("-") else f"{flag} {typed}"


def as_argument(option: str, value: str) -> str:
    """Spell an option for Python."""
    return f"`{option}={value!r}`" if value else f"`{option}`"


def with_options(template: str, spelling: Spelling) -> str:
    """Return a way out with each option in it spelled."""
    from string import Formatter

    parts = Formatter().parse(template)
    return "".join(
        text + (spelling(name, value or "") if name else "") for text, name, value, _ in parts
    )


def unknown(
    kind: str, given: object, choices: Iterable[object], option: str | None = None
) -> BadInput:
    """Return the error for a name that is not among the choices, which it lists."""
    names = ", ".join(map(str, choices))
    return BadInput(f"unknown {kind} {quoted(given)}. Choose from: {names}.", option=option)


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the command that installs the missing extra."""
    try:
        yield
    except ModuleNotFoundError as missing:
        raise BadInput(
            f"{purpose} needs the '{extra}' extra ({missing.name} is missing). "
            f'Install it with: pip install "guesstree[{extra}]" '
            f'(or, in a clone: pip install -e ".[{extra}]")'
        ) from None


def quoted(text: object, limit: int = 40) -> str:
    """Return a user's text, made safe and short enough for a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def printable(name: str) -> str:
    """Return a user's name for something, with nothing in it that a terminal would act on."""
    return "".join(sign if sign.isprintable() else "?" for sign in name)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 word`, `2,315 words` or `6 guesses`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def listed(items: Iterable[str], joint: str) -> str:
    """Join the items as a sentence would: `A, B or C`."""
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def some_of(words: Sequence[str], most: int = 3) -> str:
    """Name the first few words, and count the others: `a, b, c and 12 more`."""
    others = [f"{len(words) - most:,} more"] if len(words) > most else []
    return listed([*words[:most], *others], "and") if words else ""


def percent(share: float, digits: int = 3) -> str:
    """Return a share to so many digits, but never rounded to a certainty that it is not."""
    shown = f"{float(f'{100 * share:.{digits}g}'):g}"
    if 0 < share < 1e-5 or (shown == "100" and share < 1):
        return "under 0.001%" if share < 0.5 else f"over {100 - 10 ** (2 - digits):g}%"
    return f"{shown}%"
