"""A page of the server's feed, taken into a replica together with its cursor.

Conflicts are met here alone. The server only turns down a change to an outdated version, and the
feed then brings the change that came first.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from assistant.model.sharing import Item, Page
from assistant.store.sharing.replica import STRAY_TICKET, Replica
from assistant.store.sharing.shelf import AMONG, Shelf, among


class _Link(NamedTuple):
    item: int
    version: str
    is_changed: bool  # here, and not yet sent


def take(replica: Replica, page: Page) -> int:
    """How many items it added, changed or removed."""
    shelf = replica.shelf
    assert not replica.state.attempt, "or it might bring back an own item that has no link yet"
    prepared = {item.id: shelf.prepare(item.body) for item in page.items}
    with replica.writing() as database:
        if changed := _Merge(replica, prepared).run(page):
            database.execute("INSERT INTO changes DEFAULT VALUES")
        if page.is_last and replica.state.copying:
            _send_strays(replica)
        replica.set(
            cursor=page.cursor, told=page.moment, seen=page.moment, copying=not page.is_last
        )
    return changed


class _Merge:
    def __init__(self, replica: Replica, prepared: dict[int, Any]) -> None:
        self._shelf, self._id, self._prepared = replica.shelf, replica.id, prepared
        self._run = replica.shelf.database.execute
        self._new: list[Item] = []
        self._edited: dict[int, Any] = {}
        self._removed: list[int] = []
        self._conflicts: list[tuple[int | None, int | None]] = []  # my item, and the server's id

    def run(self, page: Page) -> int:
        shelf, links = self._shelf, self._links([*self._prepared, *page.gone])
        for gone in filter(None, map(links.get, page.gone)):
            self._delete(gone)
        self._add([item for item in page.items if item.id not in links])
        for item in page.items:
            if (link := links.get(item.id)) and link.version != item.version:
                self._edit(link, item)
        shelf.remove(self._removed, own=False)
        shelf.overwrite(self._id, self._edited, own=False)
        ids = shelf.append(self._id, [self._prepared[item.id] for item in self._new], own=False)
        placed = list(zip(ids, self._new, strict=True))
        shelf.database.executemany(
            "INSERT INTO links VALUES (?, ?, ?, ?, NULL)",
            [(id, self._id, item.id, item.version) for id, item in placed],
        )
        local: dict[int | None, int] = {item.id: id for id, item in placed}
        _record(shelf, self._id, [(mine, local.get(theirs)) for mine, theirs in self._conflicts])
        return len(self._new) + len(self._edited) + len(self._removed)

    def _links(self, ids: list[int]) -> dict[int, _Link]:
        found = self._shelf.select(
            "SELECT remote, item, version, item IN (SELECT item FROM outbox) FROM links"
            f" WHERE collection = ? AND remote {AMONG}",
            *(self._id, among(ids)),
        )
        return {remote: _Link(*link) for remote, *link in found}

    def _add(self, items: list[Item]) -> None:
        strays = defaultdict(list)
        for version, id in self._shelf.select(
            "SELECT version, item FROM links INDEXED BY strays"
            f" WHERE collection = ? AND remote IS NULL AND version {AMONG} ORDER BY item DESC",
            *(self._id, among({item.version for item in items})),
        ):
            strays[version].append(id)
        for item in items:
            if not (twins := strays.get(item.version)):
                self._new.append(item)
                continue
            self._run(
                "DELETE FROM outbox WHERE item = ?1"
                f" AND ticket = (SELECT {STRAY_TICKET} FROM links WHERE item = ?1)",
                (stray := twins.pop(),),
            )
            self._run("UPDATE links SET remote = ? WHERE item = ?", (item.id, stray))

    def _edit(self, link: _Link, item: Item) -> None:
        says = self._shelf.says
        mine = self._shelf.bodies([link.item]).get(link.item) if link.is_changed else item.body
        if mine and says(mine) == says(item.body):
            self._edited[link.item] = self._prepared[item.id]
            self._run("UPDATE links SET version = ? WHERE item = ?", (item.version, link.item))
            self._run("DELETE FROM outbox WHERE item = ?", (link.item,))
        else:
            self._part(link, stays=bool(mine))
            self._new.append(item)
            self._conflicts.append((link.item if mine else None, item.id))

    def _delete(self, link: _Link) -> None:
        stays = link.is_changed and bool(self._shelf.present(self._id, [link.item]))
        self._part(link, stays=stays)
        if stays:
            self._conflicts.append((link.item, None))
        else:
            self._removed.append(link.item)

    def _part(self, link: _Link, *, stays: bool) -> None:
        """An item that stays in the outbox without a link is sent as an addition."""
        self._run("DELETE FROM links WHERE item = ?", (link.item,))
        if not stays:
            self._run("DELETE FROM outbox WHERE item = ?", (link.item,))


def _send_strays(replica: Replica) -> None:
    """Where the server has an older wording under a stray's former id, the two conflict."""
    shelf = replica.shelf
    unsent = "s.collection = ? AND s.remote IS NULL AND s.item NOT IN (SELECT item FROM outbox)"
    rivals = shelf.select(
        "SELECT s.item, r.item FROM links s JOIN links r ON r.collection = s.collection"
        f" AND r.remote = s.former AND r.former IS NULL WHERE {unsent}",
        replica.id,
    )
    found = shelf.bodies(id for pair in rivals for id in pair)
    lines = {id: set(shelf.wording(body).split("\n")) for id, body in found.items()}
    akin = [pair for pair in rivals if lines.get(pair[0], set()) & lines.get(pair[1], set())]
    _record(shelf, replica.id, akin)
    shelf.database.execute(
        "INSERT INTO outbox (item, collection, ticket)"
        f" SELECT item, collection, {STRAY_TICKET} FROM links s WHERE {unsent}",
        (replica.id,),
    )


def _record(shelf: Shelf, collection: int, pairs: list[tuple[int | None, int | None]]) -> None:
    shelf.database.executemany(
        "INSERT INTO conflicts (collection, mine, theirs) VALUES (?, ?, ?)",
        [(collection, *pair) for pair in pairs],
    )
