"""Every replica of the library brought in step, by one process at a time."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from assistant.model.errors import ForewordError, InputError
from assistant.model.remote import Away
from assistant.model.sharing import Offered, Sort
from assistant.remote.connection import HASTY, Patience
from assistant.store.library import Library
from assistant.store.settings import library_folder
from assistant.store.sharing import sending
from assistant.store.sharing.replica import Replica, Unsubscribed
from assistant.workflow.sharing.exchange import Exchange, Progress
from assistant.workflow.sharing.line import Line
from assistant.workflow.sharing.servers import chosen_server
from assistant.workflow.sharing.standing import open_replicas
from assistant.workflow.sharing.subscribing import take_up_presets
from assistant.workflow.support import log

if TYPE_CHECKING:
    from assistant.workflow.errands import Errand
    from assistant.workflow.worker import Bench

PATIENCE = Patience(retries=2, read=120)  # a write on the server may wait for an import
_TURN = 600  # seconds to wait for another sync


@dataclass
class Synced:
    received: dict[tuple[Sort, str], int] = field(default_factory=dict)  # by replica
    sent: dict[tuple[Sort, str], int] = field(default_factory=dict)
    problems: list[ForewordError] = field(default_factory=list)
    is_cut_short: bool = False  # a brief one has left work

    @property
    def is_away(self) -> bool:
        return any(isinstance(problem, Away) for problem in self.problems)


class Busy(InputError):
    """Another window or command is syncing this library."""


def sync(progress: Progress = lambda done, total: None, *, brief: bool = False) -> Synced:
    """A failure holds up only the server or the replica that it concerns.

    A brief one does not wait for another, and stops short of a long copy or a long outbox.
    """
    synced = Synced()
    with _turn(0 if brief else _TURN), ExitStack() as opened:
        with _noting(synced):
            take_up_presets()
        replicas = opened.enter_context(open_replicas())
        for name, own in groupby(sorted(replicas, key=_server), _server):
            with _noting(synced), Line(chosen_server(name), HASTY if brief else PATIENCE) as line:
                offers = line.offers()
                for replica in own:
                    with _noting(synced, but=Away), suppress(Unsubscribed):
                        offer = _offer_for(replica, offers)
                        _sync(
                            Exchange(line, replica, progress, brief=brief), replica, offer, synced
                        )
    if not brief:
        _index([name for (sort, name), n in synced.received.items() if n and sort is Sort.MEMORY])
    return synced


def start_syncing() -> "Errand":
    from assistant.workflow.errands import Errand

    return Errand(_sync_apart)


def retry_refused() -> None:
    with open_replicas() as replicas:
        for replica in replicas:
            sending.retry_refused(replica)


def _sync_apart(bench: "Bench") -> Synced:
    return sync(bench.report_progress)


def _sync(exchange: Exchange, replica: Replica, offer: Offered | None, synced: Synced) -> None:
    replica.follow(offer)
    try:
        if offer:
            exchange.run(offer)
    finally:
        key = replica.shelf.sort, replica.name
        synced.received[key], synced.sent[key] = exchange.received, exchange.sent
        synced.is_cut_short |= exchange.is_cut_short


def _offer_for(replica: Replica, offers: Sequence[Offered]) -> Offered | None:
    """Under its new name, or else whatever now has its old one."""
    alike = [offer for offer in offers if offer.sort is replica.shelf.sort]
    same = [offer for offer in alike if offer.uid == replica.state.uid]
    return next(iter(same or [offer for offer in alike if offer.name == replica.state.name]), None)


def _server(replica: Replica) -> str:
    return replica.state.server


def _index(memories: Sequence[str]) -> None:
    for name in memories:
        from assistant.memory.index import update_indexes  # an idle sync needs no NumPy

        with Library.open() as library:
            update_indexes(library, name)


@contextmanager
def _noting(synced: Synced, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except ForewordError as error:
        if isinstance(error, but):
            raise
        log.note_error("A sync failed", error)
        synced.problems.append(error)


@contextmanager
def _turn(seconds: float) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    lock = FileLock(library_folder() / "sharing.lock", timeout=seconds)
    try:
        lock.acquire()
    except Timeout:
        raise Busy("Another window or command is still syncing this library.") from None
    except OSError as error:
        raise InputError(f"{lock.lock_file} cannot be written: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
