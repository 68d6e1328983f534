"""Requests to a server's sharing routes, and their answers as values."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from assistant.model.remote import Refused, RemoteEngine
from assistant.model.sharing import Contribution, Offered, OtherHistory, Page, Receipts
from assistant.remote import faults
from assistant.remote.connection import Connection, Patience
from assistant.store.sharing.replica import Replica

_Answer = TypeVar("_Answer")
_UNDERSTOOD = _NO_TOKEN, _OTHER_HISTORY = 401, 409
_adapter = cache(TypeAdapter)


class Line:
    def __init__(self, server: RemoteEngine, patience: Patience, key: str | None = None) -> None:
        self.server, self._connection = server, Connection(server, patience, key=key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def offers(self) -> list[Offered]:
        return self.ask(list[Offered], "GET", "/v1/sharing/offers")

    def page(self, replica: Replica, cursor: str | None, seen: str | None, limit: int) -> Page:
        asked = {**_named(replica), "cursor": cursor, "seen": seen, "limit": limit}
        return self.ask(Page, "GET", "/v1/sharing/changes", params=asked)

    def contribute(self, replica: Replica, batch: Sequence[Contribution]) -> Receipts:
        given = [{f.name: getattr(one, f.name) for f in fields(one)} for one in batch]
        body = {**_attempt(replica), "contributions": given}
        return self.ask(Receipts, "POST", "/v1/sharing/contributions", json=body)

    def settle(self, replica: Replica, tickets: Sequence[str]) -> Receipts:
        body = {**_attempt(replica), "tickets": tickets}
        return self.ask(Receipts, "POST", "/v1/sharing/receipts", json=body)

    def ask(self, shape: type[_Answer], method: str, path: str, **arguments: Any) -> _Answer:
        answer = self._connection.request(method, path, accept=_UNDERSTOOD, **arguments)
        if answer.status == _NO_TOKEN:
            raise Refused(
                f"{faults.named(self.server)} got no token that it accepts. Ask support for one, "
                f"and give it when you connect, or in the variable {self.server.variable}.",
                answer.status,
            )
        if answer.status == _OTHER_HISTORY:
            raise OtherHistory(f"The library of {self.server.name} keeps being replaced.")
        adapter: TypeAdapter[_Answer] = _adapter(shape)  # type: ignore[arg-type]
        try:
            return adapter.validate_json(answer.content)
        except ValidationError:
            raise faults.garbled(self.server) from None


def _named(replica: Replica) -> dict[str, Any]:
    return {"sort": replica.shelf.sort, "uid": replica.state.uid}


def _attempt(replica: Replica) -> dict[str, Any]:
    return {**_named(replica), "seen": replica.state.seen, "attempt": replica.state.attempt}
