"""Declare the options that are the same wherever they apply."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import filterfalse
from typing import Annotated, Any

from typer import Argument, Option

from guesstree.cli.output import note
from guesstree.errors import as_flag
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import DECLARED, Group, Options, names_in
from guesstree.play.setup import set_up

Command = Callable[..., None]

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
ClueArguments = Annotated[
    list[str] | None,
    Argument(
        metavar="[CLUE]...",
        help="A guess and its colours, as slate:bygbb (g green, y yellow, b grey). "
        "By counts it is stale:21, and by peaks stale:eelgl.",
        show_default=False,
    ),
]

GAME = names_in(Group.GAME, Group.LETTERS)
STRATEGY = names_in(Group.STRATEGY)
EVERY_OPTION = (*GAME, *STRATEGY, *names_in(Group.PLAYER))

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
    for_player = saved_defaults or set(names) >= set(EVERY_OPTION)
    added = [*map(_parameter, names), *([_NO_CONFIG] if for_player else [])]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> None:
            config = not arguments.pop("no_config", True)
            given = {name: arguments.pop(name) for name in names}
            given |= {
                name: ",".join(given[name]) for name in names if isinstance(given[name], list)
            }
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
    declared = DECLARED[name]
    option = Option(
        as_flag(name, ""),
        metavar=declared.metavar or None,
        help=declared.help,
        rich_help_panel=declared.heading,
    )
    kind = list[str] if declared.repeats else declared.kind
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def advisor_with_notes(options: Options, typed: Iterable[str] = ()) -> Advisor:
    """Return the advisor for a command's options, and show the player any notes on them."""
    setup = set_up(options, typed, note, for_player=True)
    for word in filterfalse(setup.lists, setup.opening):
        shown = setup.game.alphabet.capitals(word)
        note(f"{shown} is in none of the lists. Check that your puzzle takes it.")
    return advisor_for(setup)
