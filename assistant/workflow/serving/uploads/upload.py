"""One upload as the server holds it, and the helpers that take it through its steps."""

import secrets
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from enum import StrEnum
from functools import partial
from importlib import import_module
from queue import LifoQueue
from typing import Any

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError, InputError
from assistant.model.question import Answer
from assistant.workflow.serving.drafting import Recipe, Request
from assistant.workflow.serving.faults import UNEXPECTED, log_fault
from assistant.workflow.serving.helper import AFTER_LOOKUPS, LAST, Busy, Helper
from assistant.workflow.serving.lane import Drafts
from assistant.workflow.serving.scheduler import Scheduler
from assistant.workflow.serving.uploads.values import Card, Reach, Reached, Sent, Translated
from assistant.workflow.worker import Bench

_SHORT = 6000  # characters: two pages, which never wait behind a long file
_HELPERS = 2  # for short texts, and as many for long ones; each starts when it is first needed
_GLANCE = 0.25  # seconds between looks at whether anybody still wants the drafts


class Stage(StrEnum):
    WAITING = "waiting"
    READING = "reading"
    ANALYSING = "analysing"
    QUESTIONS = "questions"
    TRANSLATING = "translating"
    DONE = "done"
    FAILED = "failed"

    @property
    def is_work(self) -> bool:
        return self not in (Stage.QUESTIONS, Stage.DONE, Stage.FAILED)


class Upload:
    """A helper's thread writes it and the server reads it, so `stage` is always set last."""

    def __init__(self, owner: int, sent: Sent, reach: Reach) -> None:
        self.id, self.owner, self.name, self.reach = secrets.token_hex(16), owner, sent.name, reach
        self.stage, self.reached, self.problem = Stage.WAITING, Reached(0, 0), ""
        self.image, self.is_long, self.is_dropped = sent.data, False, False
        self.languages: LanguagePair | None = None
        self.engine = ""
        self.cards: list[Card] = []
        self.answers: Mapping[int, str] = {}  # by the index of the card
        self.translated: Translated | None = None

    @property
    def size(self) -> int:
        return len(self.image) + len(self.translated.data if self.translated else b"")

    def drop(self) -> None:
        """Work on it ends at its next request for drafts."""
        self.is_dropped, self.image, self.cards, self.translated = True, b"", [], None


class Uploads:
    def __init__(self, scheduler: Scheduler, *, steers: bool) -> None:
        self._scheduler, self._steers = scheduler, steers
        self._short, self._long = _Crew(AFTER_LOOKUPS), _Crew(LAST)

    def close(self) -> None:
        self._short.close()
        self._long.close()

    def begin(self, owner: int, sent: Sent, reach: Reach) -> Upload:
        upload = Upload(owner, sent, reach)
        self._short.take(upload, partial(self._read, sent._replace(data=b"")))
        return upload

    def answer(self, upload: Upload, answers: Mapping[int, str], reach: Reach) -> None:
        """In the place of all earlier answers."""
        if upload.stage not in (Stage.QUESTIONS, Stage.DONE):
            raise InputError("This text is not waiting for answers.")
        if not all(index in range(len(upload.cards)) for index in answers):
            raise InputError("An answer is to a question that was not asked.")
        upload.answers = {index: text for index, text in answers.items() if text.strip()}
        upload.reach, upload.reached, upload.translated = reach, Reached(0, 0), None
        upload.problem, upload.stage = "", Stage.WAITING
        self._crew(upload).take(upload, self._translate)

    def _crew(self, upload: Upload) -> "_Crew":
        return self._long if upload.is_long else self._short

    def _read(self, sent: Sent, upload: Upload, helper: Helper) -> None:
        upload.stage = Stage.READING
        opened = helper.call(_step, "read", sent._replace(data=upload.image))
        upload.engine = self._scheduler.engine_for(opened.languages)
        upload.image, upload.languages = opened.image, opened.languages
        upload.is_long, upload.stage = opened.characters > _SHORT, Stage.WAITING
        self._crew(upload).take(upload, self._ask)

    def _ask(self, upload: Upload, helper: Helper) -> None:
        upload.stage = Stage.ANALYSING
        upload.image, upload.cards = self._call(upload, helper, "ask")
        if upload.cards:
            upload.stage = Stage.QUESTIONS
        else:
            self._translate(upload, helper)

    def _translate(self, upload: Upload, helper: Helper) -> None:
        upload.reached, upload.stage = Reached(0, 0), Stage.TRANSLATING
        given = ((upload.cards[index].question, text) for index, text in upload.answers.items())
        answers = [Answer(question.source, text, question.limited_to) for question, text in given]
        upload.translated = self._call(upload, helper, "translate", answers)
        upload.stage = Stage.DONE

    def _call(self, upload: Upload, helper: Helper, step: str, *more: object) -> Any:
        given = upload.image, upload.engine, upload.reach, *more
        return helper.call(_step, step, *given, reply=partial(self._reply, upload))

    def _reply(self, upload: Upload, asked: Reached | list[Request]) -> Drafts | None:
        if isinstance(asked, Reached):
            upload.reached = asked
            _go_on(upload)
            return None
        assert upload.languages
        steering = upload.reach.memories if self._steers else ()
        recipe = Recipe(upload.engine, upload.languages, steering, is_raw=True)
        order: Future[Drafts] | None = None
        try:
            while not (order and wait([order], _GLANCE).done):
                _go_on(upload)
                try:
                    order = order or self._scheduler.submit(
                        upload.owner, recipe, asked, is_bulk=upload.is_long
                    )
                except Busy:  # the queue is full, and this has its place in another
                    time.sleep(_GLANCE)
            return order.result()
        finally:
            if order:
                order.cancel()


class _Crew:
    def __init__(self, niceness: int) -> None:
        self._threads = ThreadPoolExecutor(_HELPERS)
        self._helpers = [Helper(niceness) for _ in range(_HELPERS)]
        self._idle: LifoQueue[Helper] = LifoQueue()  # the one that is warm goes first
        for helper in self._helpers:
            self._idle.put(helper)

    def take(self, upload: Upload, work: Callable[[Upload, Helper], None]) -> None:
        _go_on(upload)
        self._threads.submit(self._work, upload, work)

    def close(self) -> None:
        for helper in self._helpers:
            helper.close()
        self._threads.shutdown(cancel_futures=True)

    def _work(self, upload: Upload, work: Callable[[Upload, Helper], None]) -> None:
        helper = self._idle.get()
        try:
            _go_on(upload)
            work(upload, helper)
        except Exception as error:
            if not (isinstance(error, ForewordError) or upload.is_dropped):
                log_fault(error)
            upload.problem = str(error) if isinstance(error, ForewordError) else UNEXPECTED
            upload.stage = Stage.QUESTIONS if upload.cards else Stage.FAILED  # answers are kept
        finally:
            self._idle.put(helper)
            if upload.is_dropped:
                upload.drop()


def _go_on(upload: Upload) -> None:
    if upload.is_dropped:
        raise InputError("The translation was cancelled.")


def _step(bench: Bench, name: str, *arguments: object) -> object:
    """By name, so that only a helper loads the planner and the filters."""
    return getattr(import_module(f"{__package__}.steps"), name)(bench, *arguments)
