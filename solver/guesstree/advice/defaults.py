"""The options that a player has saved, and the games that they apply to."""

import json
from pathlib import Path
from typing import Any

from guesstree.advice.options import Options
from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes, unwritable, user_folder, write_text
from guesstree.rules.builtin import NAMES

FORMAT, VERSION = "guesstree-defaults", 1

#: The options that can be saved. `length` is that of the saved opener and lists.
SAVABLE = ("opener", "mode", "answers", "guesses", "accepted", "exclude", "length")
_LISTS = ("answers", "guesses", "accepted")

Defaults = dict[str, Any]


def defaults_file() -> Path:
    return user_folder() / "defaults.json"


def load_defaults() -> Defaults:
    """The saved options by name; none if nothing was saved."""
    path = defaults_file()
    if not path.is_file():
        return {}
    try:
        fields = json.loads(read_bytes(path, "saved defaults", MEGABYTE))
        if fields["format"] == FORMAT and fields["version"] > VERSION:
            raise BadInput(
                f"the saved defaults {path} have format version {fields['version']}, and this "
                f"guesstree reads up to version {VERSION}. Upgrade guesstree, or add --no-config."
            )
        saved = {name: fields[name] for name in SAVABLE if name in fields}
        if fields["format"] == FORMAT and all(map(_is_sound, saved, saved.values())):
            return saved
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise BadInput(f"the saved defaults {path} are damaged. Run `guesstree defaults --clear`.")


def save_defaults(defaults: Defaults) -> Defaults:
    """Replace what is saved, and return it as stored: with paths that work from any folder."""
    path = defaults_file()
    stored = {
        name: str(Path(defaults[name]).absolute()) if _is_file(name, defaults) else defaults[name]
        for name in SAVABLE
        if name in defaults
    }
    if stored:
        write_text(
            path, json.dumps({"format": FORMAT, "version": VERSION, **stored}, indent=2) + "\n"
        )
        return stored
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    return stored


def given(options: Options) -> Defaults:
    """The options that were given, by name."""
    values = {name: getattr(options, name) for name in Options.__dataclass_fields__}
    return {name: value for name, value in values.items() if value is not None}


def for_any_length(saved: Defaults) -> Defaults:
    """The defaults that suit a game of any length: the mode, and lists that are all built in."""
    names = ("mode",) if _has_own_lists(saved) else ("mode", *_LISTS)
    return {name: saved[name] for name in names if name in saved and not _is_file(name, saved)}


def applicable(saved: Defaults, options: Options) -> Defaults:
    """The defaults that fill gaps in `options`.

    A tree carries its own game and takes none. Lists of one's own, on either side, may be in
    another language, so other lists take only the mode.
    """
    asked = given(options)
    if options.tree is not None:
        return {}
    if _has_own_lists(asked) or (_has_own_lists(saved) and "answers" in asked):
        saved = {name: value for name, value in saved.items() if name == "mode"}
    elif options.length not in (None, saved.get("length")):
        saved = for_any_length(saved)
    return {name: value for name, value in saved.items() if name not in asked}


def _has_own_lists(options: Defaults) -> bool:
    return _is_file("answers", options) or _is_file("guesses", options)


def _is_file(name: str, options: Defaults) -> bool:
    return name in options and (
        name == "exclude" or (name in _LISTS and options[name] not in NAMES)
    )


def _is_sound(name: str, value: object) -> bool:
    if name == "length":
        return type(value) is int
    return isinstance(value, str) and "\0" not in value
