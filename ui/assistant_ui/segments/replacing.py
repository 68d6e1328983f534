"""Replacing text in the translations, after a look at every change."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from assistant.model.text import Span
from assistant.workflow.searching import Replaced, Search, preview, replace_all
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.changes import ChangeList, Line
from assistant_ui.segments.search_field import SearchField
from assistant_ui.text.comparison import comparison
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, column, frame, label, row
from assistant_ui.wording import counted, figure


class ReplaceDialog(Dialog):
    def __init__(
        self, parent: QWidget, live: LiveJob, numbers: Sequence[int], search: Search
    ) -> None:
        is_narrow = len(numbers) < len(live.job.segments)
        heading = self.tr("Replace in the segments shown") if is_narrow else self.tr("Replace")
        super().__init__(parent, heading, 760)
        self._live, self._numbers = live, numbers
        self.found: list[Replaced] = []
        self._left: set[int] = set()  # rows
        self._asked: Search | None = None
        self._work = Latest(self)
        self.field, self.new = SearchField(), QLineEdit(maxLength=1000)
        self.new.setAccessibleName(self.tr("Replacement"))
        self.field.fill(search)
        self.changes = ChangeList(self.tr("Changes"), 110)
        self.changes.setFixedHeight(260)
        self.tally, self._fault = label(tone="muted", wrap=True), Note("bad")
        self._replace = self.add_accept(self.tr("Replace"))
        self.add_cancel()
        form = QFormLayout(verticalSpacing=8, horizontalSpacing=12)
        form.addRow(self.tr("Find"), self.field)
        form.addRow(self.tr("Replace with"), self.new)
        form.addRow("", row(*self.field.switches, STRETCH, gap=16))
        self.lay_out(form, self._fault, frame("card", column(self.changes, margins=4)), self.tally)

        self.field.settled.connect(self._look)
        for field in (self.field, self.new):
            field.textChanged.connect(self._outdate)
        self.changes.toggled.connect(self._toggle)
        self._work.failed.connect(self._fail)
        self.finished.connect(self._stop)
        (self.new if search.text else self.field).setFocus()
        self._look()

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy or self.field.pause.isActive()

    def accept(self) -> None:
        """Only what has been shown is replaced."""
        job, due, before = self._live.job, self._due(), len(self._live.job.edits)
        if self.is_busy or not due:
            return
        if self._live.do(lambda: replace_all(job, due), self._fault.say):
            count = sum(len(edit.translations) for edit in job.edits[before:])
            one, many = self.tr("Replaced in {} segment."), self.tr("Replaced in {} segments.")
            told = [counted(count, one, many)]
            if count < len(due):
                left = self.tr("Left as they are, having been drafted again meanwhile: {}.")
                told.append(left.format(figure(len(due) - count)))
            self._live.told.emit(" ".join(told))
            super().accept()

    def _due(self) -> list[Replaced]:
        return [f for n, f in enumerate(self.found) if not (n in self._left or f.segment.locked)]

    def _stop(self) -> None:
        self.field.pause.stop()
        self._asked = None
        self._work.close()

    def _outdate(self) -> None:
        self._asked = None
        self._work.drop()
        self._replace.setEnabled(False)
        self.field.pause.start()

    def _look(self) -> None:
        search, new, job = self.field.search, self.new.text(), self._live.job
        self.new.setPlaceholderText(self.tr("\\1 stands for the first group") * search.is_regex)
        self._replace.setEnabled(False)
        self.tally.setText(self.tr("Searching…"))
        segments, self._asked = map(job.segment, self._numbers), search
        self._work.run(
            lambda: preview(segments, search, new, lambda: self._asked is not search), self._show
        )

    def _show(self, found: list[Replaced]) -> None:
        self.found, self._left = found, set()
        self._fault.say("")
        self.changes.list(len(found), self._line)
        self._count()

    def _fail(self, message: str) -> None:
        self._show([])
        self._fault.say(message)
        self.tally.clear()

    def _toggle(self, index: int) -> None:
        self._left ^= {index}
        self.changes.forget()
        self._count()

    def _count(self) -> None:
        count = len(self._due())
        one = self.tr("{} segment will change. In the list, Space leaves one out.")
        many = self.tr("{} segments will change. In the list, Space leaves one out.")
        if not self.field.text():
            self.tally.setText(self.tr("Every change will be listed here before it is made."))
        elif self.found:
            self.tally.setText(counted(count, one, many))
        else:
            self.tally.setText(self.tr("No translation would change."))
        self._replace.setEnabled(count > 0)

    def _line(self, index: int) -> Line:
        segment, replacements = self.found[index]
        assert segment.target
        old, growth, differences = segment.target.plain, 0, []
        for span, text in replacements:
            differences.append((span, Span(0, len(text)).shifted(span.start + growth)))
            growth += len(text) - (span.end - span.start)
        new = self.found[index].target.plain
        look = "confirmed", "accent", ""
        if segment.locked:
            look = "lock", "muted", self.tr("Locked")
        elif index in self._left:
            look = "new", "muted", self.tr("Left out")
        passage = comparison(old, new, differences, self._live.job.languages.target)
        return Line(look[0], look[1], str(segment.number), look[2], passage, new)
