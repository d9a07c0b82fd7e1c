"""The ways a request fails. Each message is one line: the cause, then the way out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

#: Told of what was assumed or left out, or will take long.
Note = Callable[[str], object]


class GuesstreeError(Exception):
    """A failure that its message explains in full."""

    exit_code = 2


class BadInput(GuesstreeError):
    """The input is malformed, missing or past a limit."""


class NoResult(GuesstreeError):
    """The input was understood and has no result: no word fits, or no tree exists."""

    exit_code = 1


def quoted(text: object, limit: int = 40) -> str:
    """A user's text, made safe and short enough for a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def printable(name: str) -> str:
    """A user's name for something, with nothing in it that a terminal would act on."""
    return "".join(sign if sign.isprintable() else "?" for sign in name)


def counted(count: int, noun: str) -> str:
    """Such as `1 word`, `2,315 words` or `6 guesses`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def listed(items: Iterable[str], joint: str) -> str:
    """Such as `A, B or C`."""
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def percent(share: float, digits: int = 3) -> str:
    """To so many digits, and never rounded to a certainty that it is not."""
    shown = f"{float(f'{100 * share:.{digits}g}'):g}"
    if 0 < share < 1e-5 or (shown == "100" and share < 1):
        return "under 0.001%" if share < 0.5 else f"over {100 - 10 ** (2 - digits):g}%"
    return f"{shown}%"


def unknown(kind: str, given: object, choices: Iterable[object]) -> BadInput:
    """The error for a name that is not among the choices, which it lists."""
    return BadInput(f"unknown {kind} {quoted(given)}. Choose from: {', '.join(map(str, choices))}.")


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
