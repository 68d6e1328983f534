"""One replica brought in step with its server. It may be killed between any two lines."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from assistant.model.sharing import MOST_ITEMS, Offered, OtherHistory, Outcome
from assistant.store.sharing import receiving, sending
from assistant.store.sharing.replica import Replica
from assistant.workflow.sharing.line import Line

Progress = Callable[[int, int], None]

PAGE = MOST_ITEMS
BRIEF = 100  # items each way: few enough for a thread of the window
_SETBACKS = 5  # times that others may get in first, before the rest is left for the next sync


class Exchange:
    def __init__(self, line: Line, replica: Replica, progress: Progress, *, brief: bool) -> None:
        self._line, self._replica, self._progress, self._brief = line, replica, progress, brief
        self.received = self.sent = 0
        self.is_cut_short = False  # being brief, it left some work

    def run(self, offer: Offered) -> None:
        try:
            self._run(offer)
        except OtherHistory:
            self._replica.start_over()
            self._run(offer)

    def _run(self, offer: Offered) -> None:
        replica = self._replica
        if replica.state.attempt:
            tickets = list(sending.under_way(replica))
            self.sent += sending.record(replica, self._line.settle(replica, tickets))
        state = replica.state
        if state.copying or not state.told == state.seen == offer.moment:
            self._pull(offer.size)
        for _ in range(_SETBACKS):
            if self.is_cut_short or not sending.has_waiting(replica):
                return
            self._push()
            self._pull(offer.size)

    def _pull(self, size: int) -> None:
        """The next page is fetched while this one is stored."""
        replica, limit, done = self._replica, BRIEF if self._brief else PAGE, 0
        page = self._line.page(replica, replica.state.cursor, replica.state.seen, limit)
        with ThreadPoolExecutor(1) as fetching:
            while not (page.is_last or self._brief):
                following = fetching.submit(
                    self._line.page, replica, page.cursor, page.moment, limit
                )
                self.received += receiving.take(replica, page)
                self._progress(done := done + len(page.items), max(size, done))
                page = following.result()
        self.received += receiving.take(replica, page)
        self.is_cut_short |= not page.is_last

    def _push(self) -> None:
        """Until a change proves outdated: the feed must first bring what it conflicts with."""
        replica, limit = self._replica, BRIEF if self._brief else sending.BATCH
        while sending.has_waiting(replica) and not self.is_cut_short:
            if batch := sending.gather(replica, limit):
                answer = self._line.contribute(replica, batch)
                self.sent += sending.record(replica, answer)
                outcomes = {receipt.ticket: receipt.outcome for receipt in answer.receipts}
                done = Outcome.APPLIED, Outcome.REFUSED
                if any(outcomes.get(one.ticket) not in done for one in batch):
                    return
                self.is_cut_short = self._brief and len(batch) == limit
