"""The options that are the same wherever they apply."""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from typer import Argument, Option

from guesstree.advice.advisor import Advisor
from guesstree.advice.options import Options
from guesstree.cli.output import note
from guesstree.ranking.strategies import STRATEGIES

Command = Callable[..., None]

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
ClueArguments = Annotated[
    list[str] | None,
    Argument(
        metavar="[CLUE]...",
        help="A guess and its colours, as slate:bygbb (g green, y yellow, b grey).",
        show_default=False,
    ),
]

_BUILT_IN = "a file, or answers, guesses, accepted or likely"
#: Each field of `Options`: its type, what its value is called, and its help.
_OPTIONS: dict[str, tuple[type, str, str]] = {
    "answers": (str, "LIST", f"The words that may be the solution: {_BUILT_IN}."),
    "guesses": (str, "LIST", "The words that are ranked, besides the answers."),
    "accepted": (str, "LIST", "The words that may be typed, and the last list to widen to."),
    "exclude": (str, "FILE", "Answers to leave out, such as those already used."),
    "length": (int, "N", "Letters in a word. Default: that of the lists or clues, else 5."),
    "mode": (str, "MODE", "normal (the default), hard or strict."),
    "max_guesses": (int, "N", "The most guesses allowed. Default: 6."),
    "strategy": (str, "NAME", f"One of: {', '.join(STRATEGIES)}."),
    "opener": (str, "WORD", "The first guess."),
    "tree": (str, "TREE", "Use this tree, and the lists and mode that it carries."),
    "bonus": (float, "BITS", "What entropy adds for a word that could win. Default: 0.15."),
    "width": (int, "N", "The guesses of each measure that recursive tries. Default: 5."),
}

LISTS = ("answers", "guesses", "exclude", "length")
GAME = (*LISTS, "mode", "max_guesses")
STRATEGY = ("strategy", "bonus", "width")
EVERY_OPTION = tuple(_OPTIONS)


def takes(*names: str) -> Callable[[Command], Command]:
    """Give a command the named options, gathered in its parameter `options`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**arguments: Any) -> None:
            options = Options(**{name: arguments.pop(name) for name in names})
            command(options=options, **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        return with_parameters(gathered, [*own, *map(_parameter, names)])

    return decorate


def with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Make typer see these parameters on `command`."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, summary = _OPTIONS[name]
    option = Option("--" + name.replace("_", "-"), metavar=metavar, help=summary)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def advisor_for(options: Options, typed: Iterable[str] = ()) -> Advisor:
    """The advisor for a command, given the clues or words typed. Shows the notes on its lists."""
    words = re.split(r"[\s:=]+", " ".join(typed).strip())[:1]
    advisor = Advisor.for_words(options, filter(None, [*words, options.opener]))
    for message in advisor.setup.notes:
        note(message)
    return advisor
