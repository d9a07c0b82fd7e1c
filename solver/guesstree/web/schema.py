"""Describe the replies for OpenAPI, and define those that only the service gives."""

import ast
import inspect
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, Field, create_model

from guesstree.reply import Reply, json_names, type_of
from guesstree.trees.comparison import Entry


class Refusal(Reply):
    error: str
    """One line: the cause, then the way out."""
    kind: str
    """`bad_input`, `bad_request`, `no_fit`, `no_tree`, `no_result` or `busy`."""
    clue: str | None = None
    """The clue that is most likely at fault, if any is."""
    option: str | None = None
    """The field that is at fault, if one is."""
    board: int | None = None
    """On several boards, the number of the one where `clue` is at fault."""


class Health(Reply):
    status: Literal["ok"]
    version: str


class Hint(Reply):
    hint: str


class Slips(Reply):
    slips: list[str | None]
    """For each clue and then each guess, what is odd about its word, if anything."""
    words: list[str]
    """The same words, as the lists spell them."""


class WordsOnBoard(Reply):
    likely: dict[str, float]
    """The chance of each likely word, likeliest first, for the first thousand."""
    obscure: list[str]
    """The first thousand of the obscure words, commonest first."""


class WordsLeft(Reply):
    boards: list[WordsOnBoard]


class GameRead(Reply):
    """A pasted game, in the fields that `review` takes."""

    tree: str | None
    answers: str | None
    length: int
    boards: int
    mode: str
    clue: list[str]
    answer: str | None


class Trees(Reply):
    trees: list[Entry]


class Practice(Reply):
    token: str
    """The game's token. Send it back with every guess so far, and the same game fields."""
    length: int
    max_guesses: int
    clues: list[str]
    letters: dict[str, str]
    """The best colour that each letter played has shown: g, y or b."""
    solved: bool
    answer: str | None
    """The hidden word, or null until the game is over. Commas part the words of several boards."""
    boards: int


@cache
def model_of(reply: Any) -> type[BaseModel]:
    meanings = _meanings(reply)
    fields: dict[str, Any] = {
        name: (_in_json(type_of(reply, own)), Field(description=meanings.get(own)))
        for name, own in json_names(reply).items()
    }
    return create_model(reply.__name__, **fields)


def _in_json(kind: Any) -> Any:
    if get_origin(kind) is UnionType:
        return reduce(or_, map(_in_json, get_args(kind)))
    if get_origin(kind) in (list, tuple):
        return list[_in_json(get_args(kind)[0])]  # type: ignore[misc]
    return model_of(kind) if Reply in getattr(kind, "__mro__", ()) else kind


def _meanings(reply: type[Reply]) -> dict[str, Any]:
    """Return the docstring of each property, and the string below each field."""
    meanings = {name: p.__doc__ for name, p in inspect.getmembers(reply) if isinstance(p, property)}
    for kind in reply.__mro__[:-2]:
        for field, below in pairwise(ast.parse(inspect.getsource(kind)).body[0].body):  # type: ignore[attr-defined]
            if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
                meanings[ast.unparse(field.target)] = ast.literal_eval(below.value)
    return meanings
