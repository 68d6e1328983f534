"""Every failure has LibreTranslate's shape, {"error": message}, with a `code` for programs."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from assistant.model.access import NotAllowed, NotFound
from assistant.model.errors import EngineError, ForewordError, InputError

_STATUSES = {NotAllowed: 403, NotFound: 404, InputError: 400, EngineError: 503}
_CODES = {
    400: "bad_request",
    401: "no_token",
    403: "not_allowed",
    404: "not_found",
    405: "wrong_method",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "too_many_requests",
    500: "fault",
    503: "unavailable",
}


class Failure(BaseModel):
    error: str = Field(description="What happened and what to do, for a person.")
    code: str = Field(description=f"One of: {', '.join(_CODES.values())}.")


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    whole = message.encode(errors="replace").decode()  # it may quote half a character
    code = _CODES.get(status) or HTTPStatus(status).name.lower()
    return JSONResponse({"error": whole, "code": code}, status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(ForewordError)
    async def ours(_: Request, error: ForewordError) -> JSONResponse:
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return failure(status, str(error))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> JSONResponse:
        return failure(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        return failure(422, "; ".join(faults))
