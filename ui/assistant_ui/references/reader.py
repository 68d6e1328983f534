"""A reference document in all its languages, side by side."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QDate, QLocale, QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from assistant.model.reference import Reference, Version
from assistant.model.text import Span, Text
from assistant.workflow.archive import archive
from assistant.workflow.archive.archive import Spread
from assistant_ui.library.table import Cell
from assistant_ui.references.table import ParallelTable
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.widgets.dialogs import Dialog, Message
from assistant_ui.widgets.parts import Line, column, frame, literal
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import language_name

_Row = tuple[tuple[range, ...], bool]
_LONGEST_PASSAGE = 12  # rows


def open_reference(
    parent: QWidget, sentence_id: int, *, words: Sequence[str] = (), languages: Sequence[str] = ()
) -> None:
    """Opens its document at that sentence, with the words marked and those languages first."""
    heading = QCoreApplication.translate("Reader", "Opening the document")

    def show(spread: Spread) -> None:
        ReaderDialog(parent, spread, sentence_id, words, languages).open()

    Waiting(
        parent,
        heading,
        "",
        lambda _: archive.spread_around(sentence_id),
        show,
        lambda error: Message(parent, heading, str(error)).open(),
    )


def facts_line(reference: Reference) -> str:
    day = QDate.fromString(reference.date, Qt.DateFormat.ISODate)
    title = reference.title if reference.title != reference.name else ""
    facts = (reference.symbol, QLocale().toString(day, "d MMMM yyyy"), title)
    return " · ".join(filter(None, facts))


def file_names(versions: Sequence[Version]) -> list[str]:
    """With their languages where only their folders tell them apart."""
    names = [QUrl.fromLocalFile(version.path).fileName() for version in versions]
    return [
        f"{name} ({language_name(version.language)})" if names.count(name) > 1 else name
        for name, version in zip(names, versions, strict=True)
    ]


class Reader(ParallelTable[_Row]):
    def __init__(self, columns: int) -> None:
        """So many languages are shown at first."""
        name = QCoreApplication.translate("Reader", "The document in all its languages")
        super().__init__(name, self._cell, lambda row: "" if row[1] else "doubtful")
        self.spread: Spread | None = None
        self._columns = columns
        self._marks: dict[tuple[_Row, str], list[Highlight]] = {}
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.pop_up(self.mapToGlobal(at)))

    def read(self, spread: Spread, first: Sequence[str] = ()) -> None:
        reference = spread.reference
        stays = self.spread is not None and self.spread.reference.id == reference.id
        self.spread = spread
        leading = [version.language for tag in first if (version := reference.version(tag))]
        shown = [*dict.fromkeys((*leading, *reference.languages))][: self._columns]
        self.list(spread.rows, shown, max(self.currentIndex().row(), 0) if stays else 0)

    def point_at(self, sentence_id: int, words: Sequence[str]) -> None:
        """The words may run on through the rows that follow."""
        assert self.spread
        rows, versions = self.spread.rows, self.spread.reference.versions
        side = next(at for at, version in enumerate(versions) if sentence_id in version.sentences)
        start = bisect_right(rows, sentence_id, key=lambda row: row[0][side].stop)
        near = rows[start : start + _LONGEST_PASSAGE]
        for version in versions:
            look = highlights.asked() if version == versions[side] else highlights.answered()
            texts = [self._text(row, version.language) for row in near]
            for row, spans in zip(near, _places(words, texts), strict=True):
                self._marks[row, version.language] = [Highlight(span, look) for span in spans]
        self.forget()
        self.go_to(start)

    def pop_up(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu)
        menu.popup(at)

    def fill_menu(self, menu: QMenu) -> None:
        """Which languages are shown, and their files."""
        versions = self.spread.reference.versions if self.spread else ()
        for version in versions:
            self._offer_language(menu, version)
        menu.addSeparator()
        files = list({version.path: version for version in versions}.values())
        for version, name in zip(files, file_names(files), strict=True):
            url = QUrl.fromLocalFile(version.path)
            opening = menu.addAction(literal(self.tr("Open {}").format(name)))
            opening.triggered.connect(lambda _=False, url=url: QDesktopServices.openUrl(url))

    def _offer_language(self, menu: QMenu, version: Version) -> None:
        tag, shown = version.language, self.rows.languages
        then = [other for other in shown if other != tag] if tag in shown else [*shown, tag]
        choice = menu.addAction(language_name(tag))
        choice.setCheckable(True)
        choice.setChecked(tag in shown)
        choice.setEnabled(bool(then))
        choice.triggered.connect(
            lambda: self.list(self.rows.items, then, self.currentIndex().row())
        )

    def _cell(self, row: _Row, language: str) -> Cell:
        return Cell(Text(self._text(row, language)), self._marks.get((row, language), ()))

    def _text(self, row: _Row, language: str) -> str:
        assert self.spread
        ids = row[0][self.spread.reference.languages.index(language)]
        return archive.join_sentences(map(self.spread.sentences.__getitem__, ids), language)


def _places(phrases: Sequence[str], texts: Sequence[str]) -> list[list[Span]]:
    """In each text, its part of the first occurrence of each phrase in all of them together."""
    whole = " ".join(texts)
    patterns = (r"\s*".join(map(re.escape, phrase.split())) for phrase in phrases)
    found = [match.span() for p in patterns if (match := re.search(p, whole, re.IGNORECASE))]
    places, offset = [], 0
    for text in texts:
        parts = (Span(max(start - offset, 0), min(end - offset, len(text))) for start, end in found)
        places.append([part for part in parts if part.start < part.end])
        offset += len(text) + 1
    return places


class WideDialog(Dialog):
    """Nearly as large as the window."""

    def __init__(self, parent: QWidget, heading: str) -> None:
        self._window = parent.window().size()
        super().__init__(parent, heading, min(max(self._window.width() - 100, 760), 1400))

    def card(self, table: QWidget, others: int) -> QWidget:
        """`others`: the height that all else needs."""
        table.setFixedHeight(max(self._window.height() - others, 200))
        return frame("card", column(table, margins=4))


class ReaderDialog(WideDialog):
    def __init__(
        self,
        parent: QWidget,
        spread: Spread,
        sentence_id: int,
        words: Sequence[str],
        first: Sequence[str],
    ) -> None:
        super().__init__(parent, spread.reference.name)
        self.reader = Reader(4)
        self.reader.read(spread, first)
        self._place = sentence_id, words
        self.reader.opened.connect(self.accept)
        self.add_aside(self.tr("Languages and files…"), self._offer)
        self.add_cancel(self.tr("Close"))
        self.lay_out(Line(facts_line(spread.reference), "muted"), self.card(self.reader, 240))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.reader.setFocus()
        self.reader.point_at(*self._place)

    def _offer(self) -> None:
        pressed = self.focusWidget() or self
        self.reader.pop_up(pressed.mapToGlobal(pressed.rect().bottomLeft()))
