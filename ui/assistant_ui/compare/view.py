"""A comparison, with the ways to look at it and to take it away."""

from functools import partial
from pathlib import Path, PurePosixPath

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from assistant.model.comparison import Comparison, Kind
from assistant.workflow.comparing import comparing
from assistant.workflow.delivery import free_path
from assistant_ui.compare.table import TONES, ComparisonTable
from assistant_ui.deliver.outputs import Output
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.notes import Cautions, Empty, Note
from assistant_ui.widgets.parts import STRETCH, button, column, frame, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import figure


def tallies(comparison: Comparison) -> dict[Kind, str]:
    """For each kind of segment that it has."""
    wordings = {
        Kind.EDITED: QCoreApplication.translate("Comparison", "Edited: {}"),
        Kind.ADDED: QCoreApplication.translate("Comparison", "Added: {}"),
        Kind.DELETED: QCoreApplication.translate("Comparison", "Deleted: {}"),
        Kind.MOVED: QCoreApplication.translate("Comparison", "Moved: {}"),
        Kind.SAME: QCoreApplication.translate("Comparison", "Unchanged: {}"),
    }
    counts = comparison.counts
    return {
        kind: text.format(figure(counts[kind])) for kind, text in wordings.items() if counts[kind]
    }


class ComparisonView(QWidget):
    def __init__(self, comparison: Comparison, folder: Path) -> None:
        """What it exports goes into the folder."""
        super().__init__()
        self._comparison, self._folder, tr = comparison, folder, self.tr
        self.table = ComparisonTable(comparison)
        self.layouts = QComboBox()
        self.layouts.addItems([tr("Side by side"), tr("Inline")])
        self.layouts.setAccessibleName(tr("Layout"))
        self.changes_only = QCheckBox(tr("Changes only"))
        self.changes_only.setChecked(True)
        self._same = Empty()
        self._same.say("confirmed", tr("No change"), tr("The two versions have the same text."))
        self.failure = Note("bad")
        self.success = Output(self.failure)

        counts = [
            label(text, TONES.get(kind, "muted"), font(strong=kind in TONES))
            for kind, text in tallies(comparison).items()
        ]
        as_word = button(tr("Export to Word"), partial(self._export, ".docx"))
        as_page = button(tr("Export to HTML"), partial(self._export, ".html"))
        for each in (as_word, as_page):
            each.setAutoDefault(False)
        self.tools = row(as_word, as_page)
        top = row(*counts, STRETCH, self.changes_only, self.layouts, gap=16)
        card = frame("card", column(self.table, self._same, margins=4))
        left_out = Cautions([*comparison.old.left_out, *comparison.new.left_out])
        keys = tr("Right and Left go from change to change. Enter follows a move.")
        self.tools.addWidget(label(keys, "muted", wrap=True), 1)
        page = column(top, card, left_out, self.failure, self.success, self.tools, gap=10)
        page.setStretchFactor(card, 1)
        self.setLayout(page)
        self.setFocusProxy(self.table)
        self.layouts.currentIndexChanged.connect(self._arrange)
        self.changes_only.toggled.connect(self._arrange)
        self._arrange()

    def _choices(self) -> dict[str, bool]:
        is_inline = bool(self.layouts.currentIndex())
        return {"is_inline": is_inline, "changes_only": self.changes_only.isChecked()}

    def _arrange(self) -> None:
        self.table.arrange(**self._choices())
        self.table.setHidden(not self.table.pairings)
        self._same.setHidden(bool(self.table.pairings))

    def _export(self, ending: str) -> None:
        """It is written as it is shown, and replaces no file."""
        path = self._folder / f"{PurePosixPath(self._comparison.new.name).stem}.changes{ending}"
        path = free_path(path) if path.exists() else path
        work = partial(comparing.export, self._comparison, path, **self._choices())
        self.failure.say("")
        self.success.say("")
        Waiting(
            self,
            self.tr("Writing the comparison"),
            path.name,
            lambda _: work(),
            lambda _: self.success.tell_of(path, self.tr("Wrote “{}”.").format(path.name)),
            lambda error: self.failure.say(str(error)),
        )
