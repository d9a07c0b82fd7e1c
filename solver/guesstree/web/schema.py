"""Describe the routes in OpenAPI. pydantic writes the schema of each reply."""

import inspect
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, get_args, get_origin

import pydantic
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from guesstree import __version__
from guesstree.reply import Reply, json_names, type_of
from guesstree.web.asking import Route
from guesstree.web.fields import Field
from guesstree.web.replies import Refusal
from guesstree.web.routes import ROUTES

API = "/api/v1"

_REFERENCE = "#/components/schemas/{model}"
_REFUSALS = {
    400: "Bad input, or input past a limit.",
    403: "The request is for a host name that the service does not answer to.",
    413: "The body is too long, or came with a GET.",
    414: "The query is too long.",
    422: "The input was understood and there is no result, as when no word fits.",
    429: "Too many requests are waiting.",
}


def description() -> dict[str, Any]:
    replies = dict.fromkeys([*map(_reply_of, ROUTES.values()), Refusal])
    models = [(_model_of(reply), "validation") for reply in replies]
    _, schemas = models_json_schema(models, ref_template=_REFERENCE)  # type: ignore[arg-type]
    summary = "The best next guess in a Wordle-style puzzle, and why."
    return {
        "openapi": "3.1.0",
        "info": {"title": "guesstree", "summary": summary, "version": __version__},
        "paths": {f"{API}/{name}": _methods(name, route) for name, route in ROUTES.items()},
        "components": {"schemas": schemas["$defs"]},
    }


def _methods(name: str, route: Route) -> dict[str, Any]:
    """Describe a route by GET, with its fields in the query, and by POST, with them in the body."""
    responses = {"200": _response("The reply.", _reply_of(route))}
    responses |= {str(status): _response(text, Refusal) for status, text in _REFUSALS.items()}
    either = {"description": route.function.__doc__, "responses": responses}
    schemas = {name: _schema_of(field) for name, field in route.fields.items()}
    required = [name for name, field in route.fields.items() if field.required]
    parameters = [
        {"name": name, "in": "query", "required": name in required, "schema": schema}
        for name, schema in schemas.items()
    ]
    body = {"type": "object", "properties": schemas, "required": required}
    content = {"application/json": {"schema": body | {"additionalProperties": False}}}
    return {
        "get": {"operationId": name, "parameters": parameters} | either,
        "post": {"operationId": f"{name}_by_post", "requestBody": {"content": content}} | either,
    }


def _response(text: str, reply: type[Reply]) -> dict[str, Any]:
    schema = {"$ref": _REFERENCE.format(model=reply.__name__)}
    return {"description": text, "content": {"application/json": {"schema": schema}}}


def _schema_of(field: Field) -> dict[str, Any]:
    schema = pydantic.TypeAdapter(list[str] if field.kind is list else field.kind).json_schema()
    if field.example is not None:
        schema["examples"] = [[field.example] if field.kind is list else field.example]
    if field.choices:
        schema["enum"] = list(field.choices)
    return schema | {"description": field.description}


def _reply_of(route: Route) -> type[Reply]:
    return inspect.signature(route.function).return_annotation


@cache
def _model_of(reply: Any) -> type[pydantic.BaseModel]:
    """Return a model of a reply's JSON, which has its properties too, and lacks some fields."""
    meanings = _meanings(reply)
    fields: dict[str, Any] = {
        name: (_in_json(type_of(reply, own)), pydantic.Field(description=meanings.get(own)))
        for name, own in json_names(reply).items()
    }
    return pydantic.create_model(reply.__name__, **fields)


def _in_json(kind: Any) -> Any:
    if get_origin(kind) is UnionType:
        return reduce(or_, map(_in_json, get_args(kind)))
    if get_origin(kind) in (list, tuple):
        return list[_in_json(get_args(kind)[0])]  # type: ignore[misc]
    return _model_of(kind) if Reply in getattr(kind, "__mro__", ()) else kind


class _Lenient(GenerateJsonSchema):
    """It passes over the fields that JSON leaves out, whose types have no schema."""

    ignored_warning_kinds = {"non-serializable-default"}

    def handle_invalid_for_json_schema(self, *_: object) -> dict[str, Any]:
        return {}


def _meanings(reply: Any) -> dict[str, str | None]:
    """Return the docstring of each property and of each field, its own or inherited."""
    meanings = {name: p.__doc__ for name, p in inspect.getmembers(reply) if isinstance(p, property)}
    config = pydantic.ConfigDict(use_attribute_docstrings=True, arbitrary_types_allowed=True)
    for kind in reply.__mro__[: reply.__mro__.index(Reply)]:
        adapter = pydantic.TypeAdapter(tuple[kind], config=config)  # type: ignore[valid-type]
        fields = adapter.json_schema(schema_generator=_Lenient)["$defs"][kind.__name__][
            "properties"
        ]
        meanings = {n: f["description"] for n, f in fields.items() if "description" in f} | meanings
    return meanings
