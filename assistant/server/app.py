"""The server, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI

from assistant.server import sharing
from assistant.server.access import Gate, by_bearer
from assistant.server.config import Config
from assistant.server.errors import Failure, explain_failures
from assistant.server.routes import status
from assistant.workflow.serving.rights import Rights
from assistant.workflow.serving.tokens import Doorkeeper
from assistant.workflow.sharing.offering import Offering


def create_app(config: Config) -> FastAPI:
    app = FastAPI(
        title="Foreword",
        version=version("foreword"),
        openapi_url="/v1/openapi.json",
        docs_url=None,  # these two pages load their scripts from the internet
        redoc_url=None,
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
        lifespan=_running,
    )
    app.state.config = config
    app.state.public = {"/health"}
    app.state.finders = [by_bearer]
    app.include_router(status.router)
    if not config.is_node:
        _add_library(app)
    explain_failures(app)
    app.add_middleware(Gate)
    return app


def _add_library(app: FastAPI) -> None:
    """All that a node lacks."""
    app.state.rights = Rights()
    app.state.offering = Offering(app.state.rights)
    app.include_router(sharing.router, prefix="/v1")


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    with closing(Doorkeeper()) as app.state.doorkeeper:
        yield
