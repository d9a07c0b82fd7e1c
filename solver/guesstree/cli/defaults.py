"""`guesstree defaults` shows, saves and clears a player's own options."""

import os
from contextlib import suppress
from typing import Annotated

from typer import Option

from guesstree.cli.flags import Json, advisor_with_notes, takes
from guesstree.cli.output import note, show_json, wrapped
from guesstree.errors import BadInput, as_flag, listed, printable, unknown
from guesstree.files import updating
from guesstree.lists.names import split_source
from guesstree.play.advisors import advisor_for
from guesstree.play.defaults import (
    SAVABLE,
    Defaults,
    defaults_file,
    load_defaults,
    save_defaults,
    without_puzzle,
)
from guesstree.play.options import Options, is_history
from guesstree.play.setup import set_up

Clear = Annotated[bool, Option("--clear", help="Forget every saved default. Saved trees stay.")]
Unset = Annotated[
    list[str] | None,
    Option("--unset", metavar="NAME", help="Forget one default, such as opener. Repeats."),
]


@takes(*SAVABLE)
def defaults(
    options: Options, unset: Unset = None, clear: Clear = False, as_json: Json = False
) -> None:
    """Show, save or clear your own puzzle, opener, mode, strategy, letters and lists.

    They fill in for options that you leave out of next, rank, explain, solve, play, practice and
    review, unless you add --no-config.

    Example: guesstree defaults --opener crane --mode hard
    """
    forgotten = [name.replace("-", "_") for name in unset or ()]
    for name in forgotten:
        if name not in SAVABLE:
            raise unknown("default", name, SAVABLE)
    changes = options.given()
    if changes or forgotten or clear:
        with updating(defaults_file()):
            saved = {} if clear else load_defaults()
            kept = {name: value for name, value in saved.items() if name not in forgotten}
            saved = save_defaults(_with_changes(kept, changes) if changes else _what_is_left(kept))
    else:
        saved = load_defaults()
    if as_json:
        show_json({"defaults": saved, "file": str(defaults_file())})
        return
    for name, value in saved.items():
        print(f"{name:<{max(9, *map(len, saved))}} {printable(str(value))}")
    print(f"Saved in {printable(str(defaults_file()))}" if saved else "No defaults are saved.")
    could_use_tree = saved.keys().isdisjoint({"used", "exclude"}) and saved.get("boards", 1) == 1
    if "opener" in changes and could_use_tree:
        print(
            wrapped("`guesstree prepare` keeps this opener's tree, so that no move takes a search.")
        )


def _with_changes(saved: Defaults, changes: Defaults) -> Defaults:
    """Return the saved defaults with the changes. Raise BadInput if together they make no game."""
    if "puzzle" in changes:
        saved = {name: value for name, value in without_puzzle(saved).items() if name != "length"}
    kept = {name: value for name, value in saved.items() if name not in changes}
    # A file of past answers may be on a drive that is away, and the game is known without it.
    away = {name: kept.pop(name) for name in ("exclude", "used") if _is_missing(kept.get(name))}
    try:
        changed = _checked(kept, changes)
    except BadInput as refusal:
        if not _make_a_game(changes):
            raise
        names = listed((name.replace("_", "-") for name in kept), "or")
        raise BadInput(
            f"{refusal.worded(as_flag)} Nothing was saved. "
            f"To give up the saved {names}, add --unset and its name."
        ) from None
    for name, path in away.items():
        note(f"the saved --{name} {path} is not there. Put it back, or add --unset {name}.")
    if changed["length"] != kept.get("length", changed["length"]):
        note(f"the defaults are now for words of {changed['length']} letters.")
    return changed | away


def _what_is_left(kept: Defaults) -> Defaults:
    """Return the defaults to save once some are forgotten, which is never refused."""
    with suppress(BadInput):
        kept = _checked(kept, {})
    return {} if kept == {"length": 5} else kept


def _checked(kept: Defaults, changes: Defaults) -> Defaults:
    """Return the defaults as their game spells them, with its length, or raise BadInput."""
    defaults = kept | changes
    any_length = {name: value for name, value in kept.items() if name != "length"} | changes
    if not _make_a_game(defaults) and _make_a_game(any_length):
        defaults = any_length  # the length follows a new opener or list
    advisor = advisor_with_notes(Options(**defaults))
    setup, mode = advisor.setup, advisor.game.mode.value
    spelled = {"opener": ",".join(setup.opening), "mode": mode, "strategy": advisor.strategy.name}
    spelled |= {name: defaults.get(name, "").lower() for name in ("puzzle", "feedback")}
    same = {name: spelled.get(name, value) for name, value in defaults.items()}
    return same | {"length": setup.game.length}


def _make_a_game(defaults: Defaults) -> bool:
    try:
        advisor_for(set_up(Options(**defaults), for_player=True))
    except BadInput:
        return False
    return True


def _is_missing(source: str | None) -> bool:
    if source is None or is_history(source):
        return False
    return not os.path.exists(split_source(source).path)  # noqa: PTH110
