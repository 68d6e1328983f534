"""The documents that a project takes from, beside the passages of the chosen one."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from assistant.model.lifting import Holder, Lifted
from assistant.workflow.lifting import lifting
from assistant.workflow.lifting.lifting import Contributor, Survey
from assistant_ui.lifting.opening import open_source
from assistant_ui.lifting.wording import standing
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.bands import share
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import STRETCH, button, caption, column, row
from assistant_ui.wording import counted, figure

MOST_LISTED = 500  # the highlighted copy has them all


class Contributions(QWidget):
    def __init__(self, live: LiveJob, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._live, self._job, tr = live, live.job, self.tr
        self._survey = Survey(0, 0, [], [], [])
        self._name = ""  # of the chosen document
        self.documents = EntryList(tr("Reference documents, by share"))
        self.passages = EntryList(tr("Passages of the chosen document"))
        self.prefer, self.exclude = QCheckBox(tr("Prefer")), QCheckBox(tr("Exclude"))
        self.prefer.setToolTip(
            tr("Where documents translate a passage differently, quote this one.")
        )
        self.exclude.setToolTip(tr("Take nothing from this document in this project."))
        self._open = button(tr("Open the source"), self._open_source, "link")
        self._go = button(tr("Go to the segment"), lambda: jump(self._passage()[0]), "link")
        for listed in (self.documents, self.passages):
            listed.setMinimumHeight(150)
        choices = row(
            caption(tr("Documents, by share")), STRETCH, self.prefer, self.exclude, gap=16
        )
        links = row(caption(tr("Passages")), STRETCH, self._open, self._go)
        for box in (self.prefer, self.exclude):
            box.setMinimumHeight(self._open.sizeHint().height())  # so that the lists start level
        left, right = column(choices, self.documents, gap=4), column(links, self.passages, gap=4)
        layout = row(left, right, gap=20)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

        self.documents.currentRowChanged.connect(self._choose)
        self.documents.chosen.connect(lambda _: self.passages.setFocus())
        self.passages.chosen.connect(lambda _: self._open_source())
        self.prefer.clicked.connect(lambda is_on: self._decide(prefers=is_on))
        self.exclude.clicked.connect(lambda is_on: self._decide(excludes=is_on))

    def list(self, survey: Survey) -> None:
        """Those that the project prefers or excludes stay, so that the choice can be undone."""
        self._survey, sharing, name = survey, self._job.sharing, self._name
        entries = {c.reference.name: self._document(c) for c in survey.contributors[:MOST_LISTED]}
        for other in (*sharing.preferred, *sharing.excluded):
            entries.setdefault(other, self._marked(Entry(other, other, "")))
        self.documents.list([*entries.values()])
        at = [*entries].index(name) if name in entries else 0
        self.documents.setCurrentRow(at)
        self._choose(at)

    def _document(self, contributor: Contributor) -> Entry:
        reference, part, count, _ = contributor
        passages = counted(count, self.tr("{} passage"), self.tr("{} passages"))
        about = (passages if count else "", reference.symbol, reference.date, reference.title)
        aside = share(part, 1) if count else self.tr("cited")
        detail = " · ".join(filter(None, about))
        return self._marked(
            Entry(reference.name, reference.name, detail, aside, tip=reference.name)
        )

    def _marked(self, entry: Entry) -> Entry:
        if entry.value in self._job.sharing.excluded:
            return replace(entry, detail=self.tr("Excluded"), glyph="close", tone="muted")
        if entry.value in self._job.sharing.preferred:
            detail = " · ".join(filter(None, (self.tr("Preferred"), entry.detail)))
            return replace(entry, detail=detail, glyph="confirmed")
        return replace(entry, glyph="document")

    def _choose(self, at: int) -> None:
        if not 0 <= at < len(self.documents.entries):
            return
        self._name = name = self.documents.entries[at].value
        self.prefer.setChecked(name in self._job.sharing.preferred)
        self.exclude.setChecked(name in self._job.sharing.excluded)
        held = ((n, h, p) for n, p in self._survey.passages for h in p.holders)
        cited = ((n, citation.holder, None) for n, citation in self._survey.citations)
        own = [found for found in (*held, *cited) if found[1].reference == name][:MOST_LISTED]
        self.passages.list([self._entry(*found) for found in own])
        self.passages.setCurrentRow(0)
        for link in (self._open, self._go):
            link.setEnabled(bool(own))

    def _entry(self, number: int, holder: Holder, passage: Lifted | None) -> Entry:
        source = self._job.segment(number).source.plain
        words = passage.span.of(source) if passage else source
        detail = standing(passage) if passage else self.tr("Cites the document")
        is_doubtful = passage and (passage.is_changed or passage.is_question)
        glyph = (
            "warning" if is_doubtful else "confirmed" if passage and passage.is_forced else "info"
        )
        return Entry((number, holder, passage), words, detail, figure(number), glyph, tip=words)

    def _passage(self) -> tuple[int, Holder, Lifted | None]:
        number, holder, passage = self.passages.entries[max(self.passages.currentRow(), 0)].value
        return number, holder, passage

    def _open_source(self) -> None:
        open_source(self, self._job.languages, *self._passage()[1:])

    def _decide(self, *, prefers: bool = False, excludes: bool = False) -> None:
        name = [self._name]
        sharing = lifting.deciding(self._job.sharing, name, name * prefers, name * excludes)
        self._live.do(lambda: self._live.background.share(sharing))
        self.list(self._survey)
