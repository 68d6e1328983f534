"""The editor's helpers, and their commands."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from assistant.model.text import Span, Tag, Text
from assistant.workflow.marks import whole_words
from assistant.workflow.writing import move_span, next_case, unplaced_pairs, wrapped
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.text import documents
from assistant_ui.translate.grid import Grid
from assistant_ui.translation import named
from assistant_ui.widgets.parts import literal
from assistant_ui.writing.spelling import Spelling
from assistant_ui.writing.typesetter import Typesetter

_QUOTED = 40  # characters of what a pair encloses in the source


class WritingAids(QObject):
    def __init__(self, live: LiveJob, commands: Commands, grid: Grid) -> None:
        super().__init__(grid)
        self._live, self._editor = live, grid.editor
        self._spelling = Spelling(live, grid)
        Typesetter(grid.editor, lambda: live.job.typography)
        self._characters = self._character_menu()
        self.handlers: Handlers = {
            commands.wrap_tags: self._wrap,
            commands.change_case: self._change_case,
            commands.spelling: self._spelling.correct_next,
        }

    def menu_actions(self, position: QPoint | None) -> list[QAction]:
        """For a context menu at that place on the screen; with None, at the cursor."""
        editor = self._editor
        cursor = editor.textCursor()
        if position is not None:
            if not editor.rect().contains(inside := editor.mapFromGlobal(position)):
                return []
            cursor = editor.cursorForPosition(inside)
        return [*self._spelling.actions_at(cursor.position()), self._characters.menuAction()]

    def close(self) -> None:
        self._spelling.close()

    def _character_menu(self) -> QMenu:
        menu = QMenu(self.tr("Insert a c&haracter"), self._editor)
        for name, character in (
            (self.tr("&No-break space\tCtrl+Shift+Space"), "\u00a0"),
            (self.tr("N&arrow no-break space"), "\u202f"),
            (self.tr("No-break &hyphen"), "\u2011"),
            (self.tr("&En dash"), "–"),
            (self.tr("E&m dash"), "—"),
            (self.tr("&Left-to-right mark"), "\u200e"),
            (self.tr("&Right-to-left mark"), "\u200f"),
        ):
            menu.addAction(name, partial(self._editor.insert, Text(character)))
        return menu

    def _chosen(self) -> Span | None:
        """The selection without the spaces at its ends, or else the word at the cursor."""
        plain, span = self._editor.text().plain, self._editor.selected_span()
        if span.start == span.end:
            return whole_words(plain, span)
        start = span.end - len(span.of(plain).lstrip())
        words = span.of(plain).strip()
        return Span(start, start + len(words)) if words else None

    def _change_case(self) -> None:
        editor = self._editor
        if not (span := self._chosen()):
            self._live.told.emit(self.tr("Select words in the translation first."))
            return
        had_selection, caret = editor.textCursor().hasSelection(), editor.selected_span()
        changes = next_case(editor.text().plain, span, self._live.job.languages.target)
        editor.substitute(changes)
        if not editor.isReadOnly():
            editor.select(move_span(span, changes) if had_selection else caret)
        editor.setFocus()

    def _wrap(self) -> None:
        editor = self._editor
        pairs = unplaced_pairs(editor.source, editor.text())
        if editor.isReadOnly():
            editor.refused.emit()
        elif not pairs:
            self._live.told.emit(self.tr("No pair of tags is missing."))
        elif len(pairs) == 1:
            self._put(pairs[0])
        else:
            menu = QMenu(editor)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for opening, closing in pairs:
                words = editor.source.plain[opening.offset : closing.offset]
                words = " ".join(words.split())[:_QUOTED] + "…" * (len(words) > _QUOTED)
                name = self.tr("&{} {}: “{}”").format(
                    opening.id, *map(literal, (named(opening.label), words))
                )
                menu.addAction(name, partial(self._put, (opening, closing)))
            menu.popup(editor.mapToGlobal(editor.cursorRect().bottomLeft()))
            menu.setActiveAction(menu.actions()[0])

    def _put(self, pair: tuple[Tag, Tag]) -> None:
        """With no words to wrap, the cursor is left between the two tags."""
        editor = self._editor
        span = self._chosen() or Span(*[editor.selected_span().end] * 2)
        if (text := wrapped(editor.text(), span, pair)) is None:
            remark = self.tr("These tags would cross another pair. Select inside it, or all of it.")
            self._live.told.emit(remark)
            return
        editor.selectAll()
        editor.insert(text)
        closing = max(index for index, tag in enumerate(text.tags) if tag.id == pair[0].id)
        cursor = documents.chip(editor.document(), closing)
        cursor.setPosition(
            cursor.selectionEnd() if span.end > span.start else cursor.selectionStart()
        )
        editor.setTextCursor(cursor)
        editor.setFocus()
