"""Every refusal is a 4xx status, with one line in `error` and the facts beside it."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from guesstree.errors import BadInput, GuesstreeError, NoResult, quoted
from guesstree.web.queue import Busy
from guesstree.web.schema import Refusal

#: Each status, as the OpenAPI description explains it.
STATUSES = {
    400: "Bad input, or input past a limit.",
    413: "The request has a body.",
    414: "The query is too long.",
    422: "The input was understood and there is no result, as when no word fits.",
    429: "Too many rankings are waiting.",
}

_SEE = "See /api/v1/openapi.json."


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """Refuse a request before the solver has seen it."""
    return JSONResponse(Refusal(message, "bad_request").as_json(), status, headers)


def _as_field(option: str, value: str) -> str:
    return f"`{option}={value}`" if value else f"`{option}`"


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(GuesstreeError)
    async def solver_refused(_: Request, error: GuesstreeError) -> JSONResponse:
        facts = error.kind, error.clue, error.option, error.board
        told = Refusal(error.worded(_as_field), *facts).as_json()
        if isinstance(error, Busy):
            return JSONResponse(told, 429, {"Retry-After": "1"})
        return JSONResponse(told, 422 if isinstance(error, NoResult) else 400)

    @app.exception_handler(MemoryError)
    async def memory_refused(request: Request, _: MemoryError) -> JSONResponse:
        return await solver_refused(request, Busy("the service is short of memory. Try again."))

    @app.exception_handler(RequestValidationError)
    async def field_refused(request: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        field = quoted(fault["loc"][-1])
        takes = {"bool": "true or false", "float": "a number"}.get(
            fault["type"].partition("_")[0], "a whole number"
        )
        cause = {
            "missing": f"the field {field} is missing",
            "extra_forbidden": f"this route has no field {field}",
        }.get(fault["type"], f"the field {field} takes {takes}")
        return await solver_refused(
            request, BadInput(f"{cause}. {_SEE}", option=str(fault["loc"][-1]))
        )

    @app.exception_handler(HTTPException)
    async def route_refused(request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == 405:
            return refusal(
                405, "this route takes only GET and HEAD. Use one.", {"Allow": "GET, HEAD"}
            )
        return refusal(404, f"there is nothing at {quoted(request.scope['path'])}. {_SEE}")
