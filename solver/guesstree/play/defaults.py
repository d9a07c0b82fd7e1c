"""Keep the options that a player has saved, and tell which games they apply to."""

import json
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstree.files import unwritable, user_folder, write_text
from guesstree.formats import Format, require
from guesstree.lists.builtin import ENGLISH, NAMES, is_builtin, is_codes, is_english
from guesstree.play.options import DECLARED, Options, is_history
from guesstree.play.puzzles import puzzle_named
from guesstree.rules.alphabet import READING
from guesstree.rules.feedback import Feedback, feedback_named

FORMAT = Format(
    "defaults", "Run `guesstree defaults --clear`.", 2, ("puzzle", "feedback", "symbols")
)

#: The options that can be saved. `length` is that of the saved opener and lists.
SAVABLE = tuple(name for name, declared in DECLARED.items() if declared.saved)
_FOR_ONE_BOARD = ("mode", "strategy")
_FOR_ANY_GAME = (*_FOR_ONE_BOARD, "loss_cost", "boards", "puzzle")
#: A puzzle that is named replaces the first of these. The others hold for one kind of feedback.
_OF_A_PUZZLE = ("puzzle", "feedback", "symbols", "boards")
_FOR_ITS_FEEDBACK = ("opener", "mode", "used", "exclude")
_LISTS, _OF_LISTS = ("answers", "guesses", "accepted"), ("used", "symbols")

Defaults = dict[str, Any]


def defaults_file() -> Path:
    return user_folder() / "defaults.json"


def load_defaults() -> Defaults:
    """Return the saved options by name, or none if nothing was saved."""
    path = defaults_file()
    if not path.is_file():
        return {}
    with FORMAT.opened(path) as fields:
        saved = {name: fields[name] for name in SAVABLE if name in fields}
        require(all(map(_is_sound, saved, saved.values())))
        return saved


def save_defaults(defaults: Defaults) -> Defaults:
    """Replace what is saved, and return it as stored: with paths that work from any folder."""
    path = defaults_file()
    stored = {
        name: str(Path(defaults[name]).absolute()) if _is_file(name, defaults) else defaults[name]
        for name in SAVABLE
        if name in defaults
    }
    if stored:
        write_text(path, json.dumps(FORMAT.stamp_for(stored) | stored, indent=2) + "\n")
        return stored
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    return stored


def _for_any_length(saved: Defaults) -> Defaults:
    """Return the defaults for any length: the way to play, and lists if all are built in."""
    names = (*_for_any_lists(saved), *(() if _has_own_lists(saved) else (*_LISTS, *_OF_LISTS)))
    return {name: saved[name] for name in names if name in saved and not _is_file(name, saved)}


def applicable(saved: Defaults, options: Options) -> Defaults:
    """Return the defaults that fill gaps in `options`.

    A tree carries its own game and takes none. Lists of one's own, on either side, may be in
    another language, so other lists take only the way to play. A strategy and its loss cost go
    together, and several boards go with no mode or strategy from the other side. A saved puzzle
    holds until another is named.
    """
    asked = {name: value for name in DECLARED if (value := getattr(options, name)) is not None}
    if options.tree is not None:
        return {}
    if options.feedback and options.rule != _rule_of(saved):
        saved = _without(saved, _FOR_ITS_FEEDBACK)
    if options.puzzle and options.puzzle.lower() != saved.get("puzzle"):
        saved = without_puzzle(saved)
    if _has_own_lists(asked) or (_has_own_lists(saved) and "answers" in asked):
        saved = {name: value for name, value in saved.items() if name in _for_any_lists(saved)}
    elif options.length not in (None, saved.get("length")):
        saved = _for_any_length(saved)
    replaced = {*asked, "loss_cost"} if "strategy" in asked else {*asked}
    if "answers" in asked and not is_codes(asked["answers"]):
        replaced.add("symbols")
    if "loss_cost" in asked and "loss_cost" not in saved:
        replaced.add("strategy")
    if asked.get("boards", 1) > 1:
        replaced.update(_FOR_ONE_BOARD)
    if asked.get("mode", "normal") != "normal" or options.adversary:
        replaced.add("boards")
    return _without(saved, replaced)


def as_usual(options: Options) -> Options:
    """Return the options with the saved defaults that fill their gaps, if those count."""
    return replace(options, **applicable(load_defaults(), options)) if options.config else options


def without_puzzle(saved: Defaults) -> Defaults:
    """Return the defaults that may stay when another puzzle is named."""
    answers = saved.get("answers", puzzle_named(saved.get("puzzle")).answers)
    if is_builtin(answers) and not is_english(answers):
        saved = {name: value for name, value in saved.items() if name in _FOR_ANY_GAME}
    return _without(saved, _OF_A_PUZZLE)


def _rule_of(saved: Defaults) -> Feedback:
    return feedback_named(saved.get("feedback", puzzle_named(saved.get("puzzle")).feedback.name))


def _without(saved: Defaults, names: Container[str]) -> Defaults:
    return {name: value for name, value in saved.items() if name not in names}


def _has_own_lists(options: Defaults) -> bool:
    return any(options.get(name, "answers") not in ENGLISH for name in ("answers", "guesses"))


def _for_any_lists(saved: Defaults) -> tuple[str, ...]:
    """Return the options that suit any lists. Rules that were saved with lists do not."""
    return _FOR_ANY_GAME if _has_own_lists(saved) else (*_FOR_ANY_GAME, "feedback", *READING)


def _is_file(name: str, options: Defaults) -> bool:
    is_built_in = DECLARED[name].metavar == "LIST" and options[name] in NAMES
    is_kept_here = name == "used" and is_history(options[name])
    return DECLARED[name].is_source and not (is_built_in or is_kept_here)


def _is_sound(name: str, value: object) -> bool:
    return type(value) is DECLARED[name].kind and "\0" not in str(value)
