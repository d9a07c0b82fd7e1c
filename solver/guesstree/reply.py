"""A reply answers a question, in one type for Python, for `--json` and for the service."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from enum import Enum
from functools import cache
from typing import Any, ClassVar, dataclass_transform, get_type_hints


@dataclass_transform(frozen_default=True)
class Reply:
    """Each kind of reply is a frozen dataclass, whose JSON has its fields, then its properties."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    #: The attributes that JSON has under another name, or with None, that it leaves out.
    IN_JSON: ClassVar[Mapping[str, str | None]] = {}

    def __init_subclass__(cls) -> None:
        # The kinds share the methods below: making them for each would slow a lookup by a tenth.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(cls, eq=False, repr=False)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise AttributeError(f"cannot assign to field {name!r}")
        vars(self)[name] = value

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in vars(self).items())})"

    def as_json(self) -> dict[str, Any]:
        kind: type = type(self)
        return {name: _plain(getattr(self, own)) for name, own in _known_names(kind).items()}


def json_names(reply: type[Reply]) -> dict[str, str]:
    """Return each name in a reply's JSON, with the attribute behind it."""
    members = (member for kind in reversed(reply.__mro__) for member in vars(kind).items())
    properties = [name for name, member in members if isinstance(member, property)]
    attributes = [field.name for field in fields(reply)] + properties
    return {name: own for own in attributes if (name := reply.IN_JSON.get(own, own))}


#: A long history has thousands of replies of one kind.
_known_names = cache(json_names)


def type_of(reply: type[Reply], attribute: str) -> Any:
    if isinstance(member := getattr(reply, attribute, None), property):
        return get_type_hints(member.fget)["return"]
    return get_type_hints(reply)[attribute]


def _plain(value: Any) -> Any:
    if isinstance(value, Reply):
        return value.as_json()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.value if isinstance(value, Enum) else value
