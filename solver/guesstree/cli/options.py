"""The options that are the same wherever they apply."""

import functools
import inspect
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Argument, Option

from guesstree.advice.advisor import Advisor, with_length_of
from guesstree.advice.defaults import applicable, load_defaults
from guesstree.advice.options import Options, Setup
from guesstree.cli.output import note
from guesstree.ranking.strategies import STRATEGIES
from guesstree.rules.words import capitals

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

GAME = ("answers", "guesses", "exclude", "length", "mode", "max_guesses")
STRATEGY = ("strategy", "bonus", "width")
EVERY_OPTION = tuple(_OPTIONS)

_NO_CONFIG = inspect.Parameter(
    "no_config",
    inspect.Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[bool, Option("--no-config", help="Ignore saved defaults and trees.")],
)


@dataclass(frozen=True)
class _PlayerOptions(Options):
    """The options of a command that the player's saved defaults apply to."""

    no_config: bool = False


def takes(*names: str, saved_defaults: bool = False) -> Callable[[Command], Command]:
    """Give a command the named options, gathered in its parameter `options`.

    With every option, or with `saved_defaults`, it also takes --no-config, and unless that is
    given `advisor_for` fills the gaps in its options from the player's saved defaults.
    """
    for_player = saved_defaults or set(names) == set(EVERY_OPTION)
    added = [*map(_parameter, names), *[_NO_CONFIG] * for_player]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**arguments: Any) -> None:
            fields = {parameter.name: arguments.pop(parameter.name) for parameter in added}
            command(options=(_PlayerOptions if for_player else Options)(**fields), **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        return _with_parameters(gathered, [*own, *added])

    return decorate


def _with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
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


def advisor_for(options: Options, typed: Iterable[str] = (), answers: str | None = None) -> Advisor:
    """The advisor for a command, given the clues or words typed. Shows the notes on its lists.

    `answers` is the list to use if no list or tree is given or saved.
    """
    options = options_with_defaults(options, [*typed, options.opener or ""])
    if {options.answers, options.guesses, options.accepted, options.tree} == {None}:
        options = replace(options, answers=answers)
    no_config = isinstance(options, _PlayerOptions) and options.no_config
    advisor = Advisor(options, saved_trees=not no_config)
    show_notes(advisor.setup)
    return advisor


def show_notes(setup: Setup) -> None:
    """Tell a player what the list reader assumed, and of an opener that no list has."""
    opener = setup.opener
    for message in setup.notes:
        note(message)
    if opener and opener not in setup.game.guesses and opener not in setup.accepted:
        shown = capitals(opener, setup.game.dotless)
        note(f"{shown} is in none of the lists. Check that your puzzle takes it.")


def options_with_defaults(options: Options, typed: Iterable[str] = ()) -> Options:
    """The options, with the length of a typed word and the saved defaults that then apply."""
    options = with_length_of(typed, options)
    if not isinstance(options, _PlayerOptions) or options.no_config:
        return options
    saved = applicable(load_defaults(), options)
    if flags := as_flags(saved):
        note(f"using the saved defaults {flags}. --no-config ignores them.")
    return replace(options, **saved)


def as_flags(options: Mapping[str, object]) -> str:
    """Options as they would be typed, but for the length, which the words show."""
    named = (name for name in options if name != "length")
    return " ".join(f"--{n.replace('_', '-')} {shlex.quote(str(options[n]))}" for n in named)
