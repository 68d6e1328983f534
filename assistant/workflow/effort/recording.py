"""Following a translator through a project. All that takes time is left to a thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from assistant.model.edit import EditKind
from assistant.model.effort import Asking, Heading, Paces, Spent, Texts
from assistant.model.errors import InputError
from assistant.model.segment import Origin, Status
from assistant.store.effort import EffortFile
from assistant.store.settings import load_settings
from assistant.workflow.effort.book import Book, Offer
from assistant.workflow.effort.clock import Stopwatch
from assistant.workflow.effort.pace import heading_of, paces_in
from assistant.workflow.job import Change, Job
from assistant.workflow.support import log

_PASSING = 1.0  # seconds; a shorter visit that changes nothing was on the way elsewhere
_thread = ThreadPoolExecutor(1)  # for all projects, so that a report can wait for its turn


def wait_for_entries() -> None:
    _thread.submit(bool).result()


class Recording:
    """`now` is in seconds since 1970. `paced` and `failed` are called on another thread."""

    def __init__(
        self, job: Job, paced: Callable[[Paces | None], object], failed: Callable[[str], object]
    ) -> None:
        self.watch = Stopwatch()
        self._job, self._paced, self._failed = job, paced, failed
        self._offer: Offer | None = None  # of the segment in hand
        self._is_asking = self._is_confidential = False
        self._edits_seen = self._edits_entered = len(job.edits)
        self._own: dict[int, Texts] = {}
        self._enter(None, repaces=True)

    def move(self, number: int | None, now: float, *, is_asking: bool = False) -> None:
        """To a segment, to the questions, or away from both."""
        self.save(now)
        self._offer, self._is_asking = self._offer_in(number) if number else None, is_asking
        self.watch.tick(now)

    def notice(self, change: Change, now: float, *, is_typing: bool = False) -> None:
        job, offer = self._job, self._offer
        new, self._edits_seen = job.edits[self._edits_seen :], len(job.edits)
        if job.sharing.confidential != self._is_confidential:
            self._enter(None)
        if change.reshaped:
            self.save(now)
            for _, old, made in (edit.reshaping for edit in new if edit.reshaping):
                self._reshape([s.number for s in old], [s.number for s in made])
        number = job.number_of(offer.key) if offer else None
        if not number:
            self._offer = None  # after a split or merge, until the cursor has moved
        if number in change.confirmations and any(e.kind is EditKind.CONFIRM for e in new):
            self.save(now, final=self._final(number))
        elif self._is_asking and new:
            self.save(now, answers=sum(len(e.given) for e in new if e.kind is EditKind.ANSWER))
        if change.confirmations:
            self._follow(change.confirmations)
        is_shown = number in change.segments and not is_typing
        if number and is_shown and (latest := self._offer_in(number)).is_fresh:
            self._offer = latest

    def save(self, now: float, *, final: str | None = None, answers: int = 0) -> None:
        spent, offer = self.watch.take(now), self._offer
        has_edited = self._edits_entered != len(self._job.edits)
        self._edits_entered = len(self._job.edits)
        if spent.seconds < _PASSING and not has_edited:
            return
        if self._is_asking:
            self._enter(lambda book: book.ask(Asking(answers, spent)))
        elif offer:
            self._visit(offer, spent, final, now)

    def close(self, now: float) -> None:
        self.move(None, now)
        wait_for_entries()

    def _visit(self, offer: Offer, spent: Spent, final: str | None, now: float) -> None:
        self._enter(lambda book: book.visit(offer, spent, final, now), repaces=final is not None)
        if final is not None:
            self._offer = offer._replace(is_fresh=False)

    def _reshape(self, gone: list[int], keys: list[int]) -> None:
        numbers = [number for key in keys if (number := self._job.number_of(key))]
        made = list(map(self._offer_in, numbers))
        self._enter(lambda book: book.reshape(gone, made))
        self._follow(numbers)

    def _follow(self, numbers: Iterable[int]) -> None:
        job = self._job
        own = (n for n in numbers if job.reviser or job.segment(n).origin is not Origin.REVISER)
        finals = {job.key(number): self._final(number) for number in own}
        self._enter(lambda book: book.follow(finals))

    def _final(self, number: int) -> str | None:
        segment = self._job.segment(number)
        is_confirmed = segment.status is Status.CONFIRMED
        return segment.target.plain if segment.target and is_confirmed else None

    def _offer_in(self, number: int) -> Offer:
        job, segment = self._job, self._job.segment(number)
        draft = segment.target.plain if segment.target else ""
        origin, free = segment.origin if draft else Origin.NONE, None
        is_fresh = segment.status in (Status.NEW, Status.DRAFT)
        if not is_fresh and origin is not Origin.FILE:
            origin = Origin.TRANSLATOR
        elif origin is Origin.ENGINE and (made := job.project.proposal(number)):
            # Under the cursor, a draft stays in view although another has been made.
            is_shown = job.drafted(number).target == segment.target
            if is_shown and not any(made.rules):
                free = draft
            elif is_shown and made.free:
                free = made.free.text
        texts = Texts(segment.source.plain, draft, free)
        return Offer(job.key(number), texts, origin, job.engine, job.sharing.adapts, is_fresh)

    def _enter(self, entry: Callable[[Book], object] | None, *, repaces: bool = False) -> None:
        self._is_confidential = self._job.sharing.confidential
        engine = self._job.engine if repaces else None
        _thread.submit(self._write, heading_of(self._job), entry, engine)

    def _write(
        self, heading: Heading, entry: Callable[[Book], object] | None, engine: str | None
    ) -> None:
        """Whatever goes wrong with the record, the translator's work goes on."""
        try:
            entry = entry if load_settings().records_effort else None
            if not (entry or EffortFile.exists()):
                return
            with EffortFile.open() as file:
                if not heading.document:
                    file.conceal(heading.project)
                if entry:
                    entry(Book(file, heading, self._own))
                if engine:
                    self._paced(paces_in(file, heading, engine))
        except InputError as error:
            self._failed(str(error))
        except Exception as error:
            log.report(error)
