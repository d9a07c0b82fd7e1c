"""The options that are the same wherever they apply."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache, wraps
from itertools import filterfalse
from typing import Annotated, Any

from typer import Argument, Option

from guesstree.advice.guide import Guide, guide_to
from guesstree.cli.output import note
from guesstree.rules.alphabet import READING
from guesstree.setup.options import FLAGS, Options
from guesstree.setup.resolve import set_up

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
Adversary = Annotated[
    bool, Option("--adversary", help="Hide no word, but give the colours that keep the most.")
]

GAME = (
    *("answers", "guesses", "exclude", "used", "used_weight"),
    *("length", "mode", "max_guesses", *READING),
)
STRATEGY = ("strategy", "bonus", "width", "loss_cost")
EVERY_OPTION = tuple(FLAGS)

_REPEATING = ("opener", "own_letters", "count_as")
_NO_CONFIG = inspect.Parameter(
    "no_config",
    inspect.Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[bool, Option("--no-config", help="Ignore saved defaults and trees.")],
)


def takes(*names: str, saved_defaults: bool = False) -> Callable[[Command], Command]:
    """Give a command the named options, gathered in its parameter `options`.

    With every option, or with `saved_defaults`, it also takes --no-config. Unless that is given,
    the player's saved defaults and trees count.
    """
    for_player = saved_defaults or set(names) == set(EVERY_OPTION)
    added = [*map(_parameter, names), *[_NO_CONFIG] * for_player]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> None:
            config = not arguments.pop("no_config", True)
            given = {name: arguments.pop(name) for name in names}
            given |= {name: ",".join(given[name]) for name in _REPEATING if given.get(name)}
            command(options=Options(**given, config=config), **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        return _with_parameters(gathered, [*own, *added])

    return decorate


def _with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Make typer see these parameters on `command`."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, summary = FLAGS[name]
    option = Option("--" + name.replace("_", "-"), metavar=metavar or None, help=summary)
    kind = list[str] if name in _REPEATING else kind
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def advisor_for(
    options: Options, typed: Iterable[str] = (), answers: str | None = None
) -> Guide[Any]:
    """The advisor for a command, as `set_up` finds its game. A player sees the notes."""
    setup = set_up(options, typed, note, answers)
    for word in filterfalse(setup.lists, setup.opening):
        shown = setup.game.alphabet.capitals(word)
        note(f"{shown} is in none of the lists. Check that your puzzle takes it.")
    if options.config and setup.game.reserve and not setup.stored:
        from guesstree.advice.renewal import renewals

        for message in renewals(setup.whole_game):
            note(message)
    return guide_to(setup, hurried=cache(note))
