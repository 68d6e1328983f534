"""The server's end: what a token is offered, its feeds, and its contributions."""

import threading
from collections.abc import Sequence

from lxml import etree

from assistant.formats.memories.tmx_unit import write_unit
from assistant.model.access import NotFound, Token
from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.model.sharing import Body, Contribution, Offered, Page, Receipts, Sort
from assistant.model.term import Termbase
from assistant.store.sharing import bodies, feed, intake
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
            for held in self._offered(token, sort):
                if (name := held.name) in uids:
                    contents = shelf.count(name), tuple(shelf.languages(name))
                    is_writable = token.may_write(held) and not held.read_only
                    offers.append(Offered(sort, name, uids[name], *contents, is_writable, moment))
        return offers

    def page(
        self, token: Token, sort: Sort, uid: str, cursor: str | None, seen: str | None, limit: int
    ) -> Page:
        return feed.read(*self._reach(token, sort, uid), cursor, seen, limit)

    def accept(
        self,
        token: Token,
        sort: Sort,
        uid: str,
        seen: str,
        attempt: str,
        contributions: Sequence[Contribution],
    ) -> Receipts:
        collection = self._reach(token, sort, uid, to_write=True)
        check = _check_exportable if sort is Sort.MEMORY else bodies.to_entry
        return intake.accept(*collection, seen, attempt, contributions, check)

    def settle(
        self, token: Token, sort: Sort, uid: str, seen: str, attempt: str, tickets: Sequence[str]
    ) -> Receipts:
        return intake.settle(*self._reach(token, sort, uid), seen, attempt, tickets)

    def _offered(self, token: Token, sort: Sort) -> Sequence[Memory | Termbase]:
        if sort is Sort.TERMBASE:
            return self._rights.termbases(token)
        return [memory for memory in self._rights.memories(token) if not memory.confidential]

    def _reach(
        self, token: Token, sort: Sort, uid: str, *, to_write: bool = False
    ) -> tuple[Shelf, int]:
        shelf = self._shelf(sort)
        name = next((name for name, own in shelf.uids().items() if own == uid), None)
        offered = {held.name for held in self._offered(token, sort)}
        if name not in offered or (id := shelf.find(name)) is None:
            raise NotFound(f"The server offers this token no such {sort}.")
        if to_write:
            reach = self._rights.memory if sort is Sort.MEMORY else self._rights.termbase
            reach(token, name, to_write=True)
        return shelf, id

    def _shelf(self, sort: Sort) -> Shelf:
        if sort not in self._shelves:
            self._shelves[sort] = open_shelf(sort)
        return self._shelves[sort]


def _check_exportable(body: Body) -> None:
    """One unit whose `native` markup is broken would spoil everybody's export of its memory."""
    if any("native" in part for part in (body, *body["variants"])):
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        try:
            etree.fromstring(write_unit(bodies.to_unit(body)[0]), parser)
        except (etree.XMLSyntaxError, ValueError, TypeError, LookupError, AttributeError) as error:
            raise InputError("What it keeps of its TMX file is not well-formed.") from error
