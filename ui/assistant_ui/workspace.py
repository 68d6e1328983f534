"""One open project: the rail, the step in view, and what all steps share."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QStatusBar, QWidget

from assistant.model.edit import Edit
from assistant.model.errors import ForewordError
from assistant.workflow.job import Change, Job
from assistant.workflow.preferences import NO_ENGINE
from assistant.workflow.support import log
from assistant_ui.commands import Commands, Handlers
from assistant_ui.effort.recorder import Recorder
from assistant_ui.engine.banner import EngineBanner
from assistant_ui.engine.status import EngineStatus
from assistant_ui.learned.remarks import Remarks
from assistant_ui.live_job import LiveJob
from assistant_ui.packages.banner import AssignmentBanner
from assistant_ui.review.changes.banner import RevisingBanner
from assistant_ui.step import Step
from assistant_ui.tour import Tour
from assistant_ui.translate.page import TranslatePage
from assistant_ui.translate.tally import Tally
from assistant_ui.undoing import Account
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import column, row
from assistant_ui.widgets.rail import rail

if TYPE_CHECKING:
    from assistant_ui.deliver.page import DeliverPage
    from assistant_ui.prepare.page import PreparePage
    from assistant_ui.questions.page import QuestionsPage
    from assistant_ui.review.page import ReviewPage

_Page = TypeVar("_Page", bound=Step)
_STEPS = ("prepare", "questions", "translate", "review", "deliver")
_PLACE_MS = 1500  # the cursor's place is not worth a write to disk for every move


class Workspace(QWidget):
    """But for Translate, a step is imported and made when it is first wanted."""

    updated = Signal(Path)  # the window should open this project
    wanted = Signal()  # a step was chosen while the library was in view

    def __init__(self, job: Job, commands: Commands, status_bar: QStatusBar) -> None:
        super().__init__()
        self.job, self._commands, self._status_bar = job, commands, status_bar
        self.live = live = LiveJob(self, job)
        self._actions = dict(zip(_STEPS, commands.steps, strict=True))
        self.step, self._is_aside = "translate", False
        self._pages = QStackedWidget()
        self._made: list[Step] = []
        self.translate = self._adopt(TranslatePage)

        self.banner = EngineBanner(live, commands.settings)
        self.refusal = Note("bad")
        self.status = EngineStatus(live, commands.settings, tally := Tally(live))
        self.recorder = Recorder(live)
        self.recorder.paced.connect(tally.go_by)
        self.recorder.watch_grid(self.translate.grid)
        self.revising = RevisingBanner(live, commands)
        self.tour = Tour(commands)
        status_bar.addPermanentWidget(self.status, 1)
        self.banner.make_flush()
        self.refusal.make_flush()
        main = column(self.refusal, self.tour, self.revising, self.banner, self._pages, gap=0)
        main.setStretchFactor(self._pages, 1)
        if job.assignment:
            main.insertWidget(1, AssignmentBanner(job.assignment, job))
        self.setLayout(row(rail(commands.steps, commands.beside_steps), main, gap=0))

        self._place_timer = QTimer(self, singleShot=True, interval=_PLACE_MS)
        self._place_timer.timeout.connect(self._store_place)
        self.translate.grid.moved.connect(lambda _: self._place_timer.start())
        live.refused.connect(self.refusal.say)
        live.changed.connect(self._offer_history)
        self.translate.grid.editor.typed.connect(self._offer_history)
        sendings = commands.send_table, commands.send_xliff, commands.send_tmx, commands.take_back
        ways_out = commands.make_package, commands.import_return
        packages = (commands.write_return,) if job.assignment else ways_out
        versions = commands.compare, commands.update_version
        self._handlers: Handlers = {
            **{action: partial(self.go_to, name) for name, action in self._actions.items()},
            **{c: partial(self._send, c) for c in sendings},
            **{c: partial(self._package, c) for c in packages},
            **{c: partial(self._compare, c) for c in versions},
            **{c: partial(self._open_dialog, h) for c, h in self.revising.handlers.items()},
            commands.learned: partial(self._open_dialog, Remarks(live, commands, self).show_rules),
            commands.extract: partial(self._open_dialog, self._extract),
            commands.replay: partial(self._open_dialog, self._replay),
            commands.undo: lambda: self._travel(lambda: job.next_undo, job.undo, self.tr("Undone")),
            commands.redo: lambda: self._travel(lambda: job.next_redo, job.redo, self.tr("Redone")),
        }

    @cached_property
    def prepare(self) -> "PreparePage":
        from assistant_ui.prepare.page import PreparePage

        page = self._adopt(PreparePage)
        page.versions.updated.connect(self.updated)
        return page

    @cached_property
    def questions(self) -> "QuestionsPage":
        from assistant_ui.questions.page import QuestionsPage

        page = self._adopt(QuestionsPage)
        page.looked_up.connect(self._look_up)
        self.recorder.watch_questions(page)
        self.live.expect_questions()
        return page

    @cached_property
    def review(self) -> "ReviewPage":
        from assistant_ui.review.page import ReviewPage

        return self._adopt(ReviewPage)

    @cached_property
    def deliver(self) -> "DeliverPage":
        from assistant_ui.deliver.page import DeliverPage

        page = self._adopt(DeliverPage)
        page.revising.wanted.connect(partial(self.go_to, "deliver"))
        page.packages.wanted.connect(partial(self.go_to, "deliver"))
        return page

    def begin(self, is_from_document: bool) -> None:
        self._commands.handle(self._handlers)
        self._offer_history()
        if self.job.step in _STEPS:
            self._show(self.job.step)
        elif is_from_document and self.job.engine != NO_ENGINE:
            self._show("questions")
        else:
            self._show("translate")
        self.live.do(self.job.claim)

    def flush(self) -> bool:
        """Whatever goes wrong, the typing stays on screen."""
        try:
            return self._page.flush()
        except Exception as error:
            log.report(error)
            return False

    def step_aside(self) -> None:
        """While the library is in view, no key may change the project out of sight."""
        self._is_aside = True
        self._page.leave()
        self._commands.release([self._commands.undo, self._commands.redo])
        for action in self._actions.values():
            action.setChecked(False)

    def come_back(self) -> None:
        self._is_aside = False
        self._commands.handle(self._handlers)
        self._offer_history()
        self._show(self.step)

    def consult_again(self) -> None:
        """The library has changed."""
        self.live.background.restart()
        self.live.retraining.look_again()
        self.live.wake()
        self.translate.consult_again()
        if self.step == "prepare":
            self.prepare.refresh()

    def finish(self) -> None:
        self._page.leave()
        for page in self._made:
            page.close_down()
        self._store_place()
        self._commands.release(self._handlers)
        self._status_bar.removeWidget(self.status)
        self.status.deleteLater()
        self.recorder.close()
        self.live.close()

    def go_to(self, name: str) -> None:
        if self._is_aside:
            self.wanted.emit()
        if name != self.step and self.flush():
            self._page.leave()
            self._show(name)
        self._mark_step()

    def jump_to(self, number: int) -> None:
        self.go_to("translate")
        self.translate.grid.go_to(number)

    @property
    def _page(self) -> Step:
        page: Step = getattr(self, self.step)
        return page

    def _adopt(self, kind: Callable[[LiveJob, Commands], _Page]) -> _Page:
        self._made.append(page := kind(self.live, self._commands))
        self._pages.addWidget(page)
        page.jumped.connect(self.jump_to)
        return page

    def _send(self, command: QAction) -> None:
        self.deliver.revising.handlers[command]()

    def _package(self, command: QAction) -> None:
        self.deliver.packages.handlers[command]()

    def _compare(self, command: QAction) -> None:
        self._open_dialog(self.prepare.versions.handlers[command])

    def _look_up(self, phrase: str) -> None:
        self.go_to("translate")
        self.translate.concordance.bar.inflected.setChecked(True)  # as on the card
        self.translate.concordance.search(phrase)

    def _show(self, name: str) -> None:
        self.step = name
        self._pages.setCurrentWidget(self._page)
        self._page.enter()
        self._mark_step()
        self._store_place()

    def _mark_step(self) -> None:
        for name, action in self._actions.items():
            action.setChecked(name == self.step)

    def _store_place(self) -> None:
        self._place_timer.stop()
        with suppress(ForewordError):  # a read-only project can still be looked through
            self.job.leave_at(self.step, self.translate.grid.number or self.job.cursor)

    def _open_dialog(self, open_: Callable[[], Any]) -> None:
        if self.flush():
            self.live.do(open_)

    def _extract(self) -> None:
        from assistant_ui.extraction.dialog import ExtractionDialog

        ExtractionDialog.for_job(self.job, self).open()

    def _replay(self) -> None:
        from assistant_ui.replay import ReplayDialog

        if self.job.path:
            ReplayDialog(self, self.job.path).open()

    def _offer_history(self) -> None:
        if self._is_aside:
            return
        is_typing = self.translate.grid.editor.has_unstored_typing
        self._commands.undo.setEnabled(self.job.can_undo or is_typing)
        self._commands.redo.setEnabled(self.job.can_redo and not is_typing)

    def _travel(
        self, peek: Callable[[], Edit | None], move: Callable[[], Change], verb: str
    ) -> None:
        """Undoes or redoes, and shows the place, so that nothing changes out of sight."""
        if not (self.flush() and (edit := peek()) and self.live.do(move)):
            return
        account = Account(edit)
        if account.segment and self.step != "review":  # whose tabs show the place themselves
            self.jump_to(account.segment)
        elif account.phrases and not account.segment and self.step == "questions":
            asked = self.live.background.question_of(edit.withdrawn[0]) if edit.withdrawn else None
            self.questions.return_to(asked.name if asked else account.phrases[0])
        self.live.told.emit(account.told(verb))
