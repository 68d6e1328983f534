"""Where the library's replicas stand, and their conflicts. Nothing here asks a server."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from assistant.model.errors import InputError
from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.sharing import Conflict, Sort, Subscription, Unsent
from assistant.store.settings import library_folder
from assistant.store.sharing import conflicts, sending
from assistant.store.sharing.replica import Replica, replicas
from assistant.store.sharing.shelves import SHELVES

MOST_LISTED = 500  # conflicts, or unsent changes, of each replica


@contextmanager
def open_replicas(sort: Sort | None = None) -> Iterator[list[Replica]]:
    """It makes no library where there is none."""
    with ExitStack() as opened:
        yield [
            replica
            for shelf in SHELVES.values()
            if sort in (None, shelf.sort) and (library_folder() / shelf.layout.file_name).exists()
            for replica in replicas(opened.enter_context(shelf.open()))
        ]


@contextmanager
def open_replica(sort: Sort, name: str) -> Iterator[Replica]:
    with open_replicas(sort) as every:
        found = [replica for replica in every if replica.name.casefold() == name.casefold()]
        if not found:
            names = ", ".join(replica.name for replica in every)
            others = f" These are: {names}." if names else ""
            raise InputError(f"No {sort} called “{name}” is a replica.{others}")
        yield found[0]


def subscriptions() -> list[Subscription]:
    with open_replicas() as every:
        return [replica.subscription(conflicts.count(replica)) for replica in every]


def replica_names(sort: Sort) -> tuple[str, ...]:
    with open_replicas(sort) as every:
        return tuple(replica.name for replica in every)


def usual_memories() -> tuple[str, ...]:
    """Those that a command reads unless it is given others."""
    return DEFAULT_MEMORY, REFERENCE_MEMORY, *replica_names(Sort.MEMORY)


def all_conflicts(limit: int = MOST_LISTED) -> list[Conflict]:
    with open_replicas() as every:
        return [conflict for replica in every for conflict in conflicts.listed(replica, limit)]


def all_unsent(limit: int = MOST_LISTED) -> list[Unsent]:
    with open_replicas() as every:
        return [change for replica in every for change in sending.unsent(replica, limit)]


def resolve(sort: Sort, name: str, id: int, *, keep_mine: bool, keep_theirs: bool) -> None:
    with open_replica(sort, name) as replica:
        conflicts.resolve(replica, id, keep_mine=keep_mine, keep_theirs=keep_theirs)


def acknowledge_restores() -> None:
    with open_replicas() as every:
        for replica in every:
            if replica.state.restored:
                replica.acknowledge()
