"""The server's change feed. It costs a write nothing: ids rise, so what follows the last one that
a replica has is new, and `changes` lists the edits and deletions for the indexes already."""

import re
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.sharing import Item, OtherHistory, Page
from assistant.store.sharing import bodies
from assistant.store.sharing.shelf import Shelf

PAGE_CHARACTERS = 4_000_000
_AT_ONCE = 200  # items read before a page's size is looked at
_NUMBER = r"(-?[0-9]{1,19})"


class _Cursor(NamedTuple):
    collection: int
    revision: int  # edits and deletions up to it have been told
    last: int  # and additions up to this id


def moment(shelf: Shelf) -> str:
    [latest] = shelf.select("SELECT revision, stamp FROM changes ORDER BY revision DESC LIMIT 1")
    return _joined(*latest)


def check_history(shelf: Shelf, seen: str) -> None:
    if not shelf.select("SELECT 1 FROM changes WHERE revision = ? AND stamp = ?", *_split(seen, 2)):
        raise OtherHistory("The server's library has been restored or replaced. Copy it again.")


def read(shelf: Shelf, collection: int, cursor: str | None, seen: str | None, limit: int) -> Page:
    """Without a cursor, the first page of all that the collection holds."""
    with shelf.snapshot():
        now = shelf.revision()
        at = _Cursor(collection, now, 0)
        if cursor:
            check_history(shelf, seen or "")
            at = _Cursor(*_split(cursor, 3))
            _check_succession(shelf, at.collection, collection)
        page = _Filling(shelf, limit)
        changes = shelf.select(
            f"SELECT revision, {shelf.item} FROM changes"
            f" WHERE revision > ? AND {shelf.sort} IN (?, ?) ORDER BY revision LIMIT ?",
            *(at.revision, at.collection, collection, limit + 1),
        )
        told = page.add([id for _, id in changes], at.last)
        if told < len(changes):
            return page.ending(at._replace(revision=changes[told - 1][0]), is_last=False)
        new = shelf.following(collection, at.last, limit + 1)
        told = page.add(new)
        last = new[told - 1] if told else at.last
        return page.ending(_Cursor(collection, now, last), is_last=told == len(new))


class _Filling:
    def __init__(self, shelf: Shelf, limit: int) -> None:
        self._shelf, self._room, self._size = shelf, limit, 0
        self._items: dict[int, Item] = {}
        self._gone: set[int] = set()

    def add(self, ids: list[int], last: int = 2**63) -> int:
        """How many of them fitted. Those after `last` will come in their turn, if they exist:
        a replica may hold one already, as its own contribution."""
        told = 0
        while self._size < PAGE_CHARACTERS and (some := ids[told:][: min(_AT_ONCE, self._room)]):
            found = self._shelf.bodies(some)
            self._gone.update(id for id in some if id not in found)
            for id, body in found.items():
                if id <= last:
                    encoded = bodies.encode(body)
                    self._items[id] = Item(id, bodies.version(encoded), body)
                    self._size += len(encoded)
            told, self._room = told + len(some), self._room - len(some)
        return told

    def ending(self, at: _Cursor, *, is_last: bool) -> Page:
        items, gone = list(self._items.values()), sorted(self._gone)
        return Page(items, gone, _joined(*at), moment(self._shelf), is_last)


def _check_succession(shelf: Shelf, old: int, new: int) -> None:
    """One that was deleted and made again goes on from where the old one ended."""
    if old != new and shelf.select(f"SELECT 1 FROM {shelf.layout.contents} WHERE id = ?", old):
        raise InputError(
            f"Another {shelf.sort} has taken this one's name on the server. "
            "Ask support for the right to the first, or unsubscribe."
        )


def _joined(*numbers: int) -> str:
    return ".".join(map(str, numbers))


def _split(text: str, count: int) -> list[int]:
    found = re.fullmatch(r"\.".join([_NUMBER] * count), text)
    numbers = list(map(int, found.groups())) if found else []
    if not numbers or not all(-(2**63) <= number < 2**63 for number in numbers):
        raise InputError("That is not a cursor or a moment that this server gave.")
    return numbers
