"""`guesstree defaults`."""

from typing import Annotated

from typer import Option

from guesstree.cli.flags import Json, advisor_for, takes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.errors import BadInput, printable, unknown
from guesstree.setup.options import Options, as_flags
from guesstree.setup.saved import (
    SAVABLE,
    Defaults,
    defaults_file,
    for_any_length,
    load_defaults,
    save_defaults,
)

Clear = Annotated[bool, Option("--clear", help="Forget every saved default. Saved trees stay.")]
Unset = Annotated[
    list[str] | None,
    Option("--unset", metavar="NAME", help="Forget one default, such as opener. Repeats."),
]


@takes(*SAVABLE)
def defaults(
    options: Options, unset: Unset = None, clear: Clear = False, as_json: Json = False
) -> None:
    """Show, save or clear your own opener, mode, strategy, boards, letters and lists.

    They fill in for options that you leave out of next, rank, explain, solve, play, practice and
    review, unless you add --no-config.

    Example: guesstree defaults --opener crane --mode hard
    """
    saved = {} if clear else load_defaults()
    for name in (name.replace("-", "_") for name in unset or ()):
        if name not in SAVABLE:
            raise unknown("default", name, SAVABLE)
        saved.pop(name, None)
    if changes := options.given():
        saved = save_defaults(_changed(saved, changes))
    elif unset or clear:
        saved = save_defaults(_checked(saved) if saved.keys() - {"length"} else {})
    if as_json:
        show_json({"defaults": saved, "file": str(defaults_file())})
        return
    for name, value in saved.items():
        print(f"{name:<{max(9, *map(len, saved))}} {printable(str(value))}")
    print(f"Saved in {defaults_file()}" if saved else "No defaults are saved.")
    if "opener" in changes:
        print(
            wrapped("`guesstree prepare` keeps this opener's tree, so that no move takes a search.")
        )


def _changed(saved: Defaults, changes: Defaults) -> Defaults:
    """What to save. Older defaults give way if they make no game with the new ones."""
    if "strategy" in changes:
        saved = {name: value for name, value in saved.items() if name != "loss_cost"}
    try:
        return _checked(saved | changes)
    except BadInput:
        kept = _checked(for_any_length(saved) | changes)
    if dropped := {name: value for name, value in saved.items() if name not in kept}:
        note(f"dropped {as_flags(dropped)}, which made no game with the new defaults.")
    return kept


def _checked(defaults: Defaults) -> Defaults:
    """The same in the game's own spelling, with its length. BadInput if they make no game."""
    advisor = advisor_for(Options(**defaults))
    setup, mode = advisor.setup, advisor.game.mode.value
    spelled = {"opener": ",".join(setup.opening), "mode": mode, "strategy": advisor.strategy.name}
    same = {name: spelled.get(name, value) for name, value in defaults.items()}
    return same | {"length": setup.game.length}
