"""The server's end: what a token is offered, its feeds, and its contributions."""

import threading
from collections.abc import Sequence

from assistant.model.access import NotAllowed, NotFound, Token
from assistant.model.memory import Memory
from assistant.model.sharing import Contribution, Offered, Page, Receipts, Sort
from assistant.model.term import Termbase
from assistant.store.sharing import feed, intake
from assistant.store.sharing.shelf import Shelf
from assistant.store.sharing.shelves import open_shelf
from assistant.workflow.serving.rights import Rights


class Offering(threading.local):
    """For any thread, as `Rights` is."""

    def __init__(self, rights: Rights) -> None:
        self._rights = rights
        self._shelves: dict[Sort, Shelf] = {}

    def offers(self, token: Token) -> list[Offered]:
        offers = []
        for sort in Sort:
            shelf = self._shelf(sort)
            uids, moment = shelf.uids(), feed.moment(shelf)
            for held in self._readable(token, sort):
                if (name := held.name) in uids and not _is_confidential(held):
                    contents = shelf.count(name), tuple(shelf.languages(name))
                    is_writable = token.may_write(held) and not held.read_only
                    offers.append(Offered(sort, name, uids[name], *contents, is_writable, moment))
        return offers

    def page(
        self, token: Token, sort: Sort, name: str, cursor: str | None, seen: str | None, limit: int
    ) -> Page:
        return feed.read(*self._reach(token, sort, name), cursor, seen, limit)

    def accept(
        self,
        token: Token,
        sort: Sort,
        name: str,
        seen: str,
        attempt: str,
        contributions: Sequence[Contribution],
    ) -> Receipts:
        collection = self._reach(token, sort, name, to_write=True)
        return intake.accept(*collection, seen, attempt, contributions)

    def settle(
        self, token: Token, sort: Sort, name: str, seen: str, attempt: str, tickets: Sequence[str]
    ) -> Receipts:
        return intake.settle(*self._reach(token, sort, name), seen, attempt, tickets)

    def _readable(self, token: Token, sort: Sort) -> Sequence[Memory | Termbase]:
        return (self._rights.memories if sort is Sort.MEMORY else self._rights.termbases)(token)

    def _reach(
        self, token: Token, sort: Sort, name: str, *, to_write: bool = False
    ) -> tuple[Shelf, int]:
        reach = self._rights.memory if sort is Sort.MEMORY else self._rights.termbase
        if _is_confidential(reach(token, name, to_write=to_write)):
            raise NotAllowed(f"The memory “{name}” is confidential, so it is never copied.")
        if (id := (shelf := self._shelf(sort)).find(name)) is None:
            raise NotFound(f"The server's {sort} “{name}” has just been renamed or deleted.")
        return shelf, id

    def _shelf(self, sort: Sort) -> Shelf:
        if sort not in self._shelves:
            self._shelves[sort] = open_shelf(sort)
        return self._shelves[sort]


def _is_confidential(held: Memory | Termbase) -> bool:
    return isinstance(held, Memory) and held.confidential
