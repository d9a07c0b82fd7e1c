"""A request's fields have the names of the command line's options, and come as text or as JSON.

They are read here, and not by pydantic, so that a browser reads them in the same way.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.play.options import DECLARED, Declared, Options
from guesstree.rules.words import split_words
from guesstree.web.offer import SERVED_LISTS

SEE_DESCRIPTION = "See /api/v1/openapi.json."

_FLAGS = dict.fromkeys(("true", "1", "yes", "on"), True)
_FLAGS |= dict.fromkeys(("false", "0", "no", "off"), False)
_TAKES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Field(NamedTuple):
    description: str
    #: The type of a value. A field of the type `list` has texts, and may be repeated.
    kind: type = str
    example: object = None
    #: The values that work, if they are few. A wrong one gets the solver's own message.
    choices: tuple[str, ...] = ()
    required: bool = False


def _field_of(declared: Declared) -> Field:
    """Return the field of an option. A request never names a file."""
    if declared.metavar == "FILE":
        description = f"{declared.help.partition('.')[0]}. Give the words, with commas."
        return Field(description, list, "cigar,rebut")
    if declared.metavar == "LIST":
        return Field("`likely`, the default, suits real puzzles.", choices=SERVED_LISTS)
    return Field(declared.help, declared.kind, declared.example, declared.choices)


#: The fields that choose a game.
GAME_FIELDS = {name: _field_of(declared) for name, declared in DECLARED.items() if declared.served}


def read_fields(declared: Mapping[str, Field], given: Mapping[str, object]) -> dict[str, Any]:
    """Return the values of the fields that were given. Of repeats, only a list keeps them all."""
    # A misspelt `clue` must not be answered as if the game had no clues.
    for name in given.keys() - declared.keys():
        raise BadInput(f"this route has no field {quoted(name)}. {SEE_DESCRIPTION}", option=name)
    values: dict[str, Any] = {}
    for name, field in declared.items():
        items = given.get(name)
        items = [
            item for item in (items if isinstance(items, list) else [items]) if item is not None
        ]
        if items and field.kind is list:
            values[name] = [_value(name, str, item) for item in items]
        elif items:
            values[name] = _value(name, field.kind, items[-1])
        elif field.required:
            raise BadInput(f"the field {quoted(name)} is missing. {SEE_DESCRIPTION}", option=name)
    return values


def options_of(values: Mapping[str, Any]) -> Options:
    """Return the options among some values. Equal games get equal options."""

    def as_set(words: Iterable[str]) -> tuple[str, ...] | None:
        return tuple(sorted(set(split_words(words)))) or None

    given: dict[str, Any] = {n: as_set(v) if isinstance(v, list) else v for n, v in values.items()}
    return Options(**given)


def _value(name: str, kind: type, item: object) -> object:
    """Read one value, which JSON may give as what it is or as the text that a query would have."""
    try:
        if isinstance(item, dict | list):
            raise ValueError
        text = str(item)
        text.encode()  # which fails on half of a surrogate pair
        value = _FLAGS[text.lower()] if kind is bool else kind(text)
        if kind is float and not math.isfinite(value):
            raise ValueError
    except (KeyError, ValueError):
        cause = f"the field {quoted(name)} takes {_TAKES[kind]}"
        raise BadInput(f"{cause}. {SEE_DESCRIPTION}", option=name) from None
    return value
