"""The Python API's arguments: a name means the same in every function, and has one check."""

import inspect
import os
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

from guesstree.errors import BadInput, quoted
from guesstree.rules.game import Game
from guesstree.trees.tree import Tree

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_NUMBERS = ("length", "max_guesses", "top", "jobs", "loss_cost", "boards")
#: What each argument must be an instance of, and how to say so.
_KINDS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(_NUMBERS, (Integral, "a whole number")),
    **dict.fromkeys(("mode", "guess", "first_letter", "tiles"), (str, "a string")),
    **dict.fromkeys(("path", "source"), (str | os.PathLike, "a path or a name")),
    **dict.fromkeys(("answers", "guesses"), (Iterable | os.PathLike, "words, a path or a name")),
    "used": (Iterable | os.PathLike, "words or a path"),
    "ignore_accents": (bool, "True or False"),
    "used_weight": (Real, "a number"),
    **dict.fromkeys(
        ("opener", "only", "after", "answer", "own_letters"),
        (Iterable, "a word or a list of words"),
    ),
    "count_as": (Iterable, "pairs, such as 'œ=oe' or {'œ': 'oe'}"),
    "clues": (Iterable, "clues, such as ['slate:bygbb']"),
    "game": (Game | Tree, "a game or a tree, from load_game or load_tree"),
    "tree": (Tree, "a tree, from build_tree or load_tree"),
    "trees": (Iterable | os.PathLike | Tree, "a list of files and names, or a dict of trees"),
    "strategy": (str | Callable, "a strategy's name or a function"),
}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Refuse an argument of the wrong type. None is right wherever it is the default."""
    signature = inspect.signature(function)

    @wraps(function)
    def checking(*placed: Arguments.args, **named: Arguments.kwargs) -> Result:
        bound = signature.bind(*placed, **named)
        for name, value in bound.arguments.items():
            kind, wanted = _KINDS[name]
            if value is None and signature.parameters[name].default is None:
                continue
            if not isinstance(value, kind) or (
                kind is not bool and isinstance(value, bool | bytes)
            ):
                raise wrong_type(name, value, wanted)
            if name in _NUMBERS:
                bound.arguments[name] = int(value)
        return function(*bound.args, **bound.kwargs)

    return checking


def words_in(given: str | Iterable[str] | None, name: str) -> str | None:
    """One word or several, as the command line has them."""
    if given is None or isinstance(given, str):
        return given
    words = list(given)
    for word in words:
        if not isinstance(word, str):
            raise wrong_type(name, word, "words")
    return ",".join(words)


def wrong_type(name: str, value: object, wanted: str) -> BadInput:
    return BadInput(f"{name} cannot be the {type(value).__name__} {quoted(value)}. Give {wanted}.")
