"""Checking the arguments of the Python API against their annotations."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from numbers import Integral, Real
from typing import Annotated, Any, ParamSpec, TypeVar

from pydantic import ConfigDict, GetPydanticSchema, TypeAdapter, ValidationError
from pydantic_core.core_schema import is_instance_schema

from guesstree.errors import BadInput, quoted
from guesstree.rules.game import Game

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

#: Asks only for an instance of the class, where pydantic would check each of its fields.
_AS_IT_IS = GetPydanticSchema(lambda kind, _: is_instance_schema(kind))
AnyGame = Annotated[Game, _AS_IT_IS]


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function refuse an argument of the wrong type, with BadInput."""

    @wraps(function)
    def checking(*placed: Arguments.args, **named: Arguments.kwargs) -> Result:
        signature = inspect.signature(checking)
        bound = signature.bind(*placed, **named)
        for name, value in bound.arguments.items():
            bound.arguments[name] = plain = _as_plain_number(value)
            try:
                _adapter(signature.parameters[name].annotation).validate_python((plain,))
            except ValidationError:
                raise wrong_type(name, value, f"what help({function.__name__}) shows") from None
        return function(*bound.args, **bound.kwargs)

    return checking


def words_in(given: str | Iterable[str] | None, name: str) -> str | None:
    """Return one word or several as the command line has them. A mapping gives `key=value`."""
    if given is None or isinstance(given, str):
        return given
    words = list(given)
    for word in words:
        if not isinstance(word, str):
            raise wrong_type(name, word, "words")
    if isinstance(given, Mapping) and name == "count_as":
        words = [f"{word}={given[word]}" for word in words]
    return ",".join(words)


def wrong_type(name: str, value: object, wanted: str) -> BadInput:
    kind = type(value).__name__
    return BadInput(f"{name} cannot be the {kind} {quoted(value)}. Give {wanted}.", option=name)


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    """Return what checks a tuple of one such value. A bare dataclass would take no config."""
    config = ConfigDict(strict=True, arbitrary_types_allowed=True)
    return TypeAdapter(tuple[annotation], config=config)


def _as_plain_number(value: Any) -> Any:
    """Return one of numpy's numbers as Python's own, and anything else as it is."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)
