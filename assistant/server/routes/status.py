"""Whether the server is well, how busy it is, and who is asking."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from assistant.model.access import TokenRole
from assistant.server.access import Reader
from assistant.server.shapes import Shape

router = APIRouter(tags=["status"])


class Health(Shape):
    status: str


class Me(Shape):
    id: int
    name: str
    role: TokenRole
    version: str


@router.get("/health", openapi_extra={"security": []})
async def health(request: Request) -> Health:
    """It needs no token, and so says no more than this."""
    if not request.app.state.scheduler.is_well:
        raise HTTPException(503, "An engine could not be loaded. The server's log says why.")
    return Health(status="ok")


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(request: Request, token: Reader) -> Response:
    """For Prometheus."""
    registry = request.app.state.metrics.registry
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/v1/me")
async def me(request: Request, token: Reader) -> Me:
    """The token that asks, and the server's version."""
    return Me(id=token.id, name=token.name, role=token.role, version=request.app.version)


@router.get("/v1/openapi.json", include_in_schema=False)
async def description(request: Request, token: Reader) -> Any:
    app = request.app
    described = app.openapi() | {"security": [{"token": []}]}
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return described
