"""Waiting for drafts no longer than their client does."""

import asyncio
from collections.abc import Sequence

from fastapi import HTTPException, Request

from assistant.workflow.serving import drafting
from assistant.workflow.serving.lane import Drafts
from assistant.workflow.serving.scheduler import Scheduler

GONE = 499  # as nginx logs it


async def drafted(
    request: Request,
    recipe: drafting.Recipe,
    requests: Sequence[drafting.Request],
    *,
    is_bulk: bool = False,
) -> Drafts:
    """The request's body must have been read: all that can then come is its disconnection."""
    scheduler: Scheduler = request.app.state.scheduler
    if not request.app.state.config.steers:
        recipe = recipe._replace(memories=())
    order = scheduler.submit(request.state.token.id, recipe, requests, is_bulk=is_bulk)
    work, leaving = asyncio.wrap_future(order), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((work, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise HTTPException(GONE, "The client has gone.")
        return work.result()
    finally:
        work.cancel()
        leaving.cancel()
