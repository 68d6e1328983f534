"""Memories and termbases shared through a server, and what passes between the two ends.

An item is a memory's unit or a termbase's entry; a collection is a memory or a termbase.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from assistant.model.errors import InputError

Body = dict[str, Any]  # an item, as it travels

LARGEST_ITEM = 1_000_000  # characters of a contribution's JSON
MOST_ITEMS = 5000  # in one request or answer


class Sort(StrEnum):
    MEMORY = "memory"
    TERMBASE = "termbase"


class OtherHistory(InputError):
    """The server has been restored or replaced since a replica last heard from it."""


@dataclass(frozen=True, slots=True)
class Offered:
    sort: Sort
    name: str
    uid: str  # it outlasts a change of name
    size: int
    languages: tuple[str, ...]
    writable: bool
    moment: str  # in the history of the server's library; while it stays, nothing has changed


@dataclass(slots=True)
class Item:
    id: int  # the server's
    version: str
    body: Body


@dataclass(frozen=True, slots=True)
class Page:
    """Of a change feed."""

    items: list[Item]  # added or edited
    gone: list[int]
    cursor: str  # where the next page begins
    moment: str
    is_last: bool


@dataclass(frozen=True, slots=True)
class Contribution:
    """An addition has no `id`, and a deletion no `body`."""

    ticket: str  # made by the client; the server applies each once
    id: int | None = None
    base: str | None = None  # the version that it changes
    body: Body | None = None


class Outcome(StrEnum):
    APPLIED = "applied"  # now or earlier
    OUTDATED = "outdated"  # somebody else changed the item first
    REFUSED = "refused"
    UNKNOWN = "unknown"  # it never arrived


@dataclass(frozen=True, slots=True)
class Receipt:
    ticket: str
    outcome: Outcome
    id: int | None = None
    version: str | None = None  # None after a deletion
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Receipts:
    receipts: list[Receipt]
    moment: str


class Hindrance(StrEnum):
    """Why nothing of a replica is sent."""

    WITHDRAWN = "no longer offered"
    CONFIDENTIAL = "confidential"
    READ_ONLY = "read-only"


class Subscription(NamedTuple):
    sort: Sort
    name: str  # the replica's
    server: str
    remote_name: str
    uid: str
    size: int
    hindrance: Hindrance | None
    is_copying: bool  # the server has more for it
    waiting: int  # changes that will be sent
    refused: int  # changes that are kept here, and not sent as things stand
    conflicts: int
    restored: str  # when the server was found restored or replaced, until the user has seen it


class Conflict(NamedTuple):
    """Both versions are in the collection. Where one side deleted the item, that side has none."""

    sort: Sort
    name: str
    id: int
    mine: str | None
    theirs: str | None
    date: str


class Unsent(NamedTuple):
    sort: Sort
    name: str
    text: str | None  # None for a deletion
    refusal: str  # empty if it only waits
