"""A collection that follows one on a server: where it stands, and how that begins and ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.sharing import Hindrance, Offered, Subscription
from assistant.store import outbox
from assistant.store.sharing import bodies
from assistant.store.sharing.shelf import Shelf

# A stray's ticket is the same in every replica, so a restored server takes it back only once.
STRAY_TICKET = "former || '-' || version"
_PAGE = 2000


class Unsubscribed(InputError):
    """Another thread or process ended the subscription in mid-sync."""


class State(NamedTuple):
    """A row of `subscriptions`."""

    server: str
    name: str
    uid: str
    writable: bool
    offered: bool
    cursor: str | None
    told: str | None
    seen: str | None
    copying: bool
    attempt: str | None
    restored: str


class Replica:
    def __init__(self, shelf: Shelf, id: int, name: str) -> None:
        self.shelf, self.id, self.name = shelf, id, name
        self.state = self._read()

    @property
    def hindrance(self) -> Hindrance | None:
        if not self.state.offered:
            return Hindrance.WITHDRAWN
        if self.shelf.is_confidential(self.id):
            return Hindrance.CONFIDENTIAL
        return None if self.state.writable else Hindrance.READ_ONLY

    def subscription(self, conflicts: int) -> Subscription:
        query = "SELECT count(*), count(refusal) FROM outbox WHERE collection = ?"
        [(unsent, refused)] = self.shelf.select(query, self.id)
        state, hindrance = self.state, self.hindrance
        refused = unsent if hindrance else refused
        return Subscription(
            sort=self.shelf.sort,
            name=self.name,
            server=state.server,
            remote_name=state.name,
            uid=state.uid,
            size=self.shelf.count(self.name),
            hindrance=hindrance,
            is_copying=bool(state.copying),
            waiting=unsent - refused,
            refused=refused,
            conflicts=conflicts,
            restored=state.restored,
        )

    @contextmanager
    def writing(self, *, changes_items: bool = False) -> Iterator[sqlite3.Connection]:
        with self.shelf.writing(changes_items=changes_items) as database:
            if self._read()._replace(restored="") != self.state._replace(restored=""):
                raise Unsubscribed(f"The subscription of “{self.name}” has changed. Try again.")
            yield database
            self.state = self._read()

    def set(self, **columns: object) -> None:
        """Within `writing`."""
        settings = ", ".join(f"{column} = ?" for column in columns)
        statement = f"UPDATE subscriptions SET {settings} WHERE collection = ?"
        self.shelf.database.execute(statement, (*columns.values(), self.id))

    def follow(self, offer: Offered | None) -> None:
        """Takes up what the server now says of it. While the user may not write there, the
        replica is read-only too, so that no work goes into it unawares."""
        state = self.state
        if not offer:
            if state.offered:
                with self.writing():
                    self.set(offered=False)
        elif state[1:5] != (offer.name, offer.uid, offer.writable, True):
            with self.writing(changes_items=True):
                self.set(name=offer.name, uid=offer.uid, writable=offer.writable, offered=True)
                if offer.writable != state.writable:
                    _set_read_only(self.shelf, self.id, not offer.writable)

    def start_over(self) -> None:
        """The server's ids mean nothing any more. Every item stays, as a stray, while all is
        copied again; those that the server turns out to lack are then sent to it."""
        with self.writing() as database:
            database.execute(
                "UPDATE links SET former = remote, remote = NULL"
                " WHERE collection = ? AND remote NOTNULL",
                (self.id,),
            )
            database.execute("UPDATE outbox SET sent = NULL WHERE collection = ?", (self.id,))
            [(now,)] = database.execute("SELECT strftime('%Y-%m-%dT%H:%M:%SZ')")
            self.set(cursor=None, seen=None, attempt=None, copying=True, restored=now)

    def acknowledge(self) -> None:
        with self.shelf.writing(changes_items=False):
            self.set(restored="")

    def end(self) -> None:
        """It stays, as an ordinary collection."""
        with self.shelf.writing() as database:
            if not self.state.writable:
                _set_read_only(self.shelf, self.id, False)
            outbox.detach(database, self.id)

    def _read(self) -> State:
        query = f"SELECT {', '.join(State._fields)} FROM subscriptions WHERE collection = ?"
        if not (found := self.shelf.select(query, self.id)):
            raise Unsubscribed(f"“{self.name}” is no longer subscribed to.")
        return State(*found[0])


def replicas(shelf: Shelf) -> list[Replica]:
    with shelf.snapshot():
        found = shelf.select(
            f"SELECT id, c.name FROM subscriptions JOIN {shelf.layout.contents} c"
            " ON id = collection ORDER BY id"
        )
        return [Replica(shelf, id, name) for id, name in found]


def subscribe(shelf: Shelf, name: str, server: str, offer: Offered) -> None:
    """If the collection exists, its items begin as strays."""
    with shelf.writing() as database:
        id = shelf.make(name)
        if shelf.select("SELECT 1 FROM subscriptions WHERE collection = ?", id):
            raise InputError(f"The {shelf.sort} “{name}” is a replica already.")
        database.execute(
            "INSERT INTO subscriptions (collection, server, name, uid, writable)"
            " VALUES (?, ?, ?, ?, ?)",
            (id, server, offer.name, offer.uid, offer.writable),
        )
        _set_read_only(shelf, id, not offer.writable)
        after = 0
        while found := shelf.bodies(shelf.following(id, after, _PAGE)):
            database.executemany(
                "INSERT INTO links VALUES (?, ?, NULL, ?, random())",
                [(item, id, bodies.version(bodies.encode(body))) for item, body in found.items()],
            )
            after = max(found)


def _set_read_only(shelf: Shelf, collection: int, is_read_only: bool) -> None:
    statement = f"UPDATE {shelf.layout.contents} SET read_only = ? WHERE id = ?"
    shelf.database.execute(statement, (is_read_only, collection))
