"""Replicas of the server's memories and termbases: change feeds, and contributions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import BaseModel, Field

from assistant.model.sharing import (
    MOST_ITEMS,
    Contribution,
    Offered,
    OtherHistory,
    Page,
    Receipts,
    Sort,
)
from assistant.server.access import Contributor, Reader
from assistant.workflow.sharing.offering import Offering

router = APIRouter(prefix="/sharing", tags=["sharing"])

_SEEN = "The `moment` of the latest answer. 409 says that the server's history no longer has it."
_Ticket = Annotated[str, Field(pattern=r"^[0-9A-Za-z-]{16,64}$")]


async def _offering(request: Request) -> Offering:
    offering: Offering = request.app.state.offering
    return offering


_Offering = Annotated[Offering, Depends(_offering)]


class Change(BaseModel):
    """An addition has no `id`, and a deletion no `body`."""

    ticket: _Ticket = Field(description="Made by the client. Each is applied once.")
    id: int | None = Field(None, ge=0, lt=2**53)
    base: str | None = Field(None, description="The version that it changes.")
    body: dict[str, Any] | None = Field(None, description="As in the feed.")


class Attempt(BaseModel):
    sort: Sort
    uid: str = Field(description="As offered.")
    seen: str = Field(description=_SEEN)
    attempt: _Ticket = Field(description="Made by the client, to call this request off by.")


class Changes(Attempt):
    contributions: list[Change] = Field(max_length=MOST_ITEMS)


class Doubts(Attempt):
    tickets: list[_Ticket] = Field(max_length=MOST_ITEMS)


@router.get("/offers")
def offers(token: Reader, offering: _Offering) -> list[Offered]:
    """The memories and termbases that the token may copy. A confidential memory never is."""
    return offering.offers(token)


@router.get("/changes")
def changes(
    token: Reader,
    offering: _Offering,
    sort: Sort,
    uid: str,
    cursor: Annotated[str | None, Query(description="Of the last page; none at first.")] = None,
    seen: Annotated[str | None, Query(description=_SEEN)] = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 1000,
) -> Page:
    """A page of additions, edits and deletions."""
    with _same_history():
        return offering.page(token, sort, uid, cursor, seen, limit)


@router.post("/contributions")
def contribute(token: Contributor, offering: _Offering, asked: Changes) -> Receipts:
    """Applies each change once, however often it is sent, unless its `base` is outdated."""
    given = [Contribution(one.ticket, one.id, one.base, one.body) for one in asked.contributions]
    with _same_history():
        return offering.accept(token, asked.sort, asked.uid, asked.seen, asked.attempt, given)


@router.post("/receipts")
def receipts(token: Reader, offering: _Offering, asked: Doubts) -> Receipts:
    """What became of contributions that got no answer. Their attempt is called off.

    It changes no item, and a token that has lost the right to contribute needs it too.
    """
    with _same_history():
        return offering.settle(
            token, asked.sort, asked.uid, asked.seen, asked.attempt, asked.tickets
        )


@contextmanager
def _same_history() -> Iterator[None]:
    try:
        yield
    except OtherHistory as error:
        raise HTTPException(409, str(error)) from error
