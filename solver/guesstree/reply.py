"""The answer to a question: one type for Python, for `--json` and for the service."""

from collections.abc import Mapping
from dataclasses import Field, fields
from enum import Enum
from typing import Any, ClassVar, get_type_hints


class Reply:
    """A dataclass whose JSON has its fields, and then its properties."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    #: The attributes that JSON has under another name, or with None, that it leaves out.
    IN_JSON: ClassVar[Mapping[str, str | None]] = {}

    def as_json(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, own)) for name, own in json_names(type(self)).items()}


def json_names(reply: type[Reply]) -> dict[str, str]:
    """Each name in a reply's JSON, with the attribute behind it."""
    members = (member for kind in reversed(reply.__mro__) for member in vars(kind).items())
    properties = [name for name, member in members if isinstance(member, property)]
    attributes = [field.name for field in fields(reply)] + properties
    return {name: own for own in attributes if (name := reply.IN_JSON.get(own, own))}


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
