"""Turn replies into the rows of a polars frame."""

from collections.abc import Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import polars as pl

from guesstree.reply import Reply, json_names, type_of


def frame_of(replies: Sequence[Reply], kind: type[Reply]) -> pl.DataFrame:
    """Return a frame with the columns of the replies' JSON, typed alike however many rows."""
    return pl.DataFrame([reply.as_json() for reply in replies], _columns(kind))


def _columns(reply: type[Reply]) -> dict[str, Any]:
    return {name: _dtype(type_of(reply, own)) for name, own in json_names(reply).items()}


def _dtype(kind: Any) -> Any:
    if get_origin(kind) is UnionType:
        return _dtype(next(part for part in get_args(kind) if part is not NoneType))
    if get_origin(kind) in (list, tuple):
        return pl.List(_dtype(get_args(kind)[0]))
    if issubclass(kind, Reply):
        return pl.Struct(_columns(kind))
    return str if issubclass(kind, Enum) else kind
