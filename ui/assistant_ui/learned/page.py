"""The Library's page of what was learned, and the same for the open project."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from assistant.workflow import term_adding
from assistant.workflow.learning import learned
from assistant.workflow.learning.learned import Source
from assistant_ui.learned.view import LearnedView
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.parts import column, label
from assistant_ui.wording import capitalised, pair_name

_WIDTH, _HEIGHT = 1120, 460


class LearnedPage(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sources: list[Source] = []
        self.chooser = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setAccessibleName(self.tr("Languages and memory"))
        self.view = LearnedView(partial(term_adding.writable_among, None), self.chooser)
        self._work = Latest(self)
        self.setLayout(column(self.view, margins=14))
        self.setAccessibleName(self.tr("Learned"))
        self.view.changed.connect(self.changed)
        self._work.failed.connect(partial(self.view.note.say, kind="bad"))
        self.chooser.activated.connect(lambda at: self.view.present(self._sources[at]))

    def showEvent(self, event: QShowEvent) -> None:
        self._work.run(learned.sources, self._offer)

    def close_down(self) -> None:
        self._work.close()
        self.view.close_down()

    def _offer(self, sources: list[Source]) -> None:
        self._sources, name = sources, self.tr("{}, with the memory “{}”")
        self.chooser.clear()
        for languages, scope, *_ in sources:
            self.chooser.addItem(name.format(capitalised(pair_name(languages)), scope.memory))
        self.chooser.setVisible(bool(sources))
        at = sources.index(self.view.source) if self.view.source in sources else 0
        self.chooser.setCurrentIndex(at)
        self.view.present(sources[at] if sources else None)


class LearnedDialog(Dialog):
    def __init__(self, parent: QWidget, live: LiveJob) -> None:
        width = min(_WIDTH, parent.window().width() - 40)
        super().__init__(parent, self.tr("What this project’s drafts have learned"), width)
        job = live.job
        self.view = LearnedView(partial(term_adding.writable_termbases, job))
        self.view.setMinimumHeight(_HEIGHT)
        about = self.tr("From your corrections here, and in projects that write to its memories.")
        if not job.sharing.adapts:
            about = self.tr("This project is set not to learn, so its drafts follow none of these.")
        elif not job.sharing.destination:
            about = self.tr("What is learned here stays with this project.")
        self.add_cancel(self.tr("Close")).setAutoDefault(False)
        self.lay_out(label(about, "muted", wrap=True), self.view)
        self.view.changed.connect(lambda: live.do(live.background.relearn))
        self.finished.connect(self.view.close_down)
        self.view.present(Source.of(job))
        self.view.setFocus()
