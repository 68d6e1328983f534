"""Every failure has LibreTranslate's shape, {"error": message}, with a `code` for programs."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from assistant.model.access import NotAllowed, NotFound
from assistant.model.errors import EngineError, ForewordError, InputError
from assistant.workflow.serving.helper import Fault

_STATUSES = {NotAllowed: 403, NotFound: 404, InputError: 400, Fault: 500, EngineError: 503}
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
    return JSONResponse({"error": whole, "code": _CODES.get(status, "refused")}, status, headers)


def explained(error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return failure(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return failure(422, faults_in(error.errors()))
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    return failure(status, str(error), {"Retry-After": "1"} if status == 503 else None)


def faults_in(errors: Sequence[Any]) -> str:
    """Without the input, which pydantic would quote."""
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in errors[:3])


def explain_failures(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> JSONResponse:
        return explained(error)

    for kind in (ForewordError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, handle)
