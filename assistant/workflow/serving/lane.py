"""A queue of many users' requests, and the processes that draft it in batches."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import NamedTuple

from assistant.model.draft import Draft
from assistant.model.errors import EngineError, ForewordError
from assistant.workflow.serving.drafting import Recipe, Request, draft
from assistant.workflow.serving.faults import log
from assistant.workflow.serving.helper import FIRST, Busy, Helper

Drafts = list[list[Draft]]  # of each request, best first


class Bounds(NamedTuple):
    """In characters."""

    batch: int  # it is filled to this, and so is about as long as the next person may wait
    queue: int
    share: int  # of the queue, for one token


class _Order:
    """One caller's requests. They are drafted longest first, since like lengths batch best."""

    def __init__(self, recipe: Recipe, requests: Sequence[Request]) -> None:
        self.recipe, self.requests = recipe, requests
        self.future: Future[Drafts] = Future()
        self.unsent = sorted(range(len(requests)), key=lambda at: _size(requests[at]))
        self.queued = sum(map(_size, requests))
        self.found: dict[int, list[Draft]] = {}


_Batch = list[tuple[_Order, int]]


class Lane:
    """Owners take turns, so that one's long job never holds up another's short one."""

    def __init__(self, processes: int, bounds: Bounds, niceness: int = FIRST) -> None:
        self.batches = self.drafted = self.dropped = self.faults = 0
        self.is_failing = False  # its engine could not be loaded when last asked for
        self._bounds, self._is_closed = bounds, False
        self._orders: dict[int, deque[_Order]] = {}  # by owner, the next in turn first
        self._changed = threading.Condition()
        self._helpers = [Helper(niceness) for _ in range(processes)]
        self._threads: list[threading.Thread] = []

    @property
    def queued(self) -> int:
        with self._changed:
            return sum(len(order.unsent) for order in self._open(*self._orders))

    def start(self, warm: Recipe | None) -> None:
        """Each process first drafts by the `warm` recipe, so that nobody waits for it to load."""
        for helper in self._helpers:
            self._threads.append(threading.Thread(target=self._work, args=(helper, warm)))
            self._threads[-1].start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
            _fail(self._open(*self._orders), Busy("The server is stopping. Try again shortly."))
        for helper in self._helpers:
            helper.close()
        for thread in self._threads:
            thread.join()

    def submit(self, owner: int, recipe: Recipe, requests: Sequence[Request]) -> Future[Drafts]:
        """Cancelling the future drops what has not been started."""
        order = _Order(recipe, requests)
        if not requests:
            order.future.set_result([])
            return order.future
        with self._changed:
            own, all_ = (sum(o.queued for o in self._open(*who)) for who in ([owner], self._orders))
            if own >= self._bounds.share or all_ >= self._bounds.queue or self._is_closed:
                raise Busy("The server has too many drafts to make. Try again shortly.")
            self._orders.setdefault(owner, deque()).append(order)
            self._changed.notify_all()
        return order.future

    def _open(self, *owners: int) -> Iterator[_Order]:
        orders = (order for owner in owners for order in self._orders.get(owner, ()))
        return (order for order in orders if not order.future.done())

    def _work(self, helper: Helper, warm: Recipe | None) -> None:
        if warm:
            self._run(helper, [(_Order(warm, [Request("The 2 panels met in May.")]), 0)])
        while True:
            with self._changed:
                while not (self._is_closed or (batch := self._take())):
                    self._changed.wait()
                if self._is_closed:
                    return
            self._run(helper, batch)

    def _take(self) -> _Batch:
        """It never waits for more: under load the queue fills while the last batch is drafted."""
        batch: _Batch = []
        room = self._bounds.batch
        for owner, orders in list(self._orders.items()):
            if room <= 0:
                break
            had = len(batch)
            for order in orders:
                if order.future.done():
                    self.dropped += len(order.unsent)
                    order.unsent.clear()
                while (
                    order.unsent and room > 0 and (not batch or batch[0][0].recipe == order.recipe)
                ):
                    batch.append((order, at := order.unsent.pop()))
                    room -= (size := _size(order.requests[at]))
                    order.queued -= size
            if not (left := deque(order for order in orders if order.unsent)) or len(batch) > had:
                del self._orders[owner]  # to the back of the line
            if left:
                self._orders[owner] = left
        return batch

    def _run(self, helper: Helper, batch: _Batch, *, is_retry: bool = False) -> None:
        orders = dict.fromkeys(order for order, _ in batch)
        try:
            found = helper.call(draft, batch[0][0].recipe, [o.requests[at] for o, at in batch])
        except ForewordError as error:
            self.faults += 1
            if not (is_retry or isinstance(error, Busy)):  # one user's text must not fail the rest
                for order in orders:
                    self._run(helper, [each for each in batch if each[0] is order], is_retry=True)
                return
            self.is_failing = type(error) is EngineError
            if self.is_failing:
                log.error("%s", error)
            _fail(iter(orders), error)
            return
        with self._changed:
            self.is_failing = False
            self.batches, self.drafted = self.batches + 1, self.drafted + len(batch)
            for (order, at), drafts in zip(batch, found, strict=True):
                order.found[at] = drafts
                if len(order.found) == len(order.requests):
                    with suppress(InvalidStateError):  # it was cancelled
                        order.future.set_result([order.found[at] for at in sorted(order.found)])


def _fail(orders: Iterator[_Order], error: ForewordError) -> None:
    for order in orders:
        with suppress(InvalidStateError):
            order.future.set_exception(error)


def _size(request: Request) -> int:
    return len(request.text) + 10  # the shortest still costs something
