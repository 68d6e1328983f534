"""The server, put together."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI

from assistant.server import sharing
from assistant.server.config import Config
from assistant.server.errors import Failure, explain_failures
from assistant.server.gate import Gate, by_api_key, by_bearer
from assistant.server.routes import (
    drafts,
    feedback,
    libretranslate,
    memories,
    references,
    status,
    terms,
    tokens,
)
from assistant.server.watching import Metrics, Watch
from assistant.server.web.page import add_page
from assistant.workflow.serving.drafting import Recipe
from assistant.workflow.serving.helper import Helper
from assistant.workflow.serving.lookups import Lookups
from assistant.workflow.serving.rights import Rights
from assistant.workflow.serving.scheduler import Scheduler
from assistant.workflow.serving.tokens import Doorkeeper
from assistant.workflow.serving.upkeep import Upkeep
from assistant.workflow.serving.vouching import RemoteDoorkeeper
from assistant.workflow.sharing.offering import Offering


def create_app(config: Config) -> FastAPI:
    app = FastAPI(
        title="Foreword",
        version=version("foreword"),
        openapi_url=None,  # it has a route like any other; FastAPI's pages need the internet
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # they would hold text
        lifespan=_running,
    )
    state = app.state
    state.config, state.public, state.finders = config, {"/health"}, [by_bearer, by_api_key]
    state.scheduler = Scheduler(config.engine, config.pairs, config.processes)
    state.doorkeeper = RemoteDoorkeeper(config.tokens_from) if config.tokens_from else Doorkeeper()
    state.metrics = Metrics(state.scheduler)
    app.include_router(status.router)
    app.include_router(libretranslate.router)
    app.include_router(drafts.router, prefix="/v1")
    if not config.is_node:
        _add_library(app)
    explain_failures(app)
    app.add_middleware(Gate, config)
    app.add_middleware(Watch, state.metrics)
    return app


def _add_library(app: FastAPI) -> None:
    """All that a node lacks."""
    app.state.rights, app.state.helper = Rights(), Helper()
    app.state.lookups = Lookups(app.state.rights)
    app.state.offering = Offering(app.state.rights)
    for routes in (memories, terms, references, feedback, tokens, sharing):
        app.include_router(routes.router, prefix="/v1")
    add_page(app)


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    state = app.state
    config: Config = state.config
    with ExitStack() as running:
        running.enter_context(closing(state.doorkeeper))
        running.enter_context(closing(state.scheduler))
        first = [Recipe(engine, pair) for pair, engine in state.scheduler.engines.items()][:1]
        state.scheduler.start(first[0] if first and config.prepares else None)
        if not config.is_node:
            running.enter_context(closing(state.helper))
            running.enter_context(closing(state.lookups))
            if config.prepares:
                running.enter_context(closing(Upkeep()))
        yield
