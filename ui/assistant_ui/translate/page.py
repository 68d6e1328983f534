"""The Translate step, and what each of its commands does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from assistant.workflow.recall import Offer
from assistant_ui.commands import Commands
from assistant_ui.concordance.pane import ConcordancePane
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.phrases.pane import PhrasePane
from assistant_ui.prediction.predictor import Prediction
from assistant_ui.preview.pane import PreviewPane
from assistant_ui.segments.tools import SegmentTools
from assistant_ui.sharing.matches import RemoteMatches
from assistant_ui.step import Step
from assistant_ui.translate.docks import BENEATH, Docks
from assistant_ui.translate.files import FilePicker
from assistant_ui.translate.grid import Grid
from assistant_ui.translate.inserting import Inserting
from assistant_ui.translate.selections import Selections
from assistant_ui.translate.side_pane import SidePanes
from assistant_ui.widgets.breaking import BreakingNote
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import (
    STRETCH,
    Part,
    button,
    column,
    frame,
    key_of,
    row,
    tool_button,
)
from assistant_ui.writing.aids import WritingAids


class TranslatePage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self.grid = Grid(live)
        self.docks = Docks(self.grid)
        self.side = SidePanes(live, commands, self.docks, self.grid)
        self.remote = RemoteMatches(self, self.job)
        self.concordance = ConcordancePane(
            self.job.languages, self, servers=self.remote.servers, enclosed=self.job.enclosed_folder
        )
        self.concordance.set_memories(self.job.memories)
        self._concordance_dock = self.docks.add(
            "concordance", self.tr("Concordance"), self.concordance, BENEATH, 60
        )
        self._closing: list[Callable[[], object]] = [
            self.concordance.close_down,
            self.remote.close,
            self.side.findings.close_down,
        ]
        self.breaking = BreakingNote(live, self.grid.go_to)
        self.breaking.add(button(self.tr("Later"), self._put_off_breaking, "link"))
        self.breaking.make_flush()
        if not self.job.segments:
            empty = Empty()
            detail = self.tr(
                "Its sentences would be listed here. Text inside pictures is not read."
            )
            empty.say("document", self.tr("This document has no text to translate"), detail)
            self.setLayout(column(empty))
            return

        selections = Selections(self, live, commands, self.grid)
        selections.answered.connect(self.breaking.follow)
        self.side.terms.opened.connect(selections.edit_term)
        inserting = Inserting(live, commands, self.grid, self.side)
        self.tools = SegmentTools(self, live, commands, self.grid)
        self.prediction = Prediction(live, commands, self.grid)
        # After the prediction, so that it sees Backspace first and can take back a smart quote.
        self.aids = WritingAids(live, commands, self.grid)
        self.preview = PreviewPane(live, commands)
        self.preview.watch(self.grid.editor)
        self.preview.jumped.connect(self.grid.go_to)
        preview = self.docks.add("preview", self.tr("Preview"), self.preview, BENEATH, 0)
        self.phrases = PhrasePane(live, self.grid)
        phrases = self.docks.add("phrases", self.tr("Phrase editor"), self.phrases, BENEATH, 0)
        self._closing += (
            self.phrases.close_down,
            self.grid.close_down,
            self.tools.close,
            self.prediction.close,
            self.aids.close,
            self.preview.close_down,
        )
        self.files = FilePicker(self.job)
        self.files.chosen.connect(self.grid.go_to_top)
        self.files.setToolTip(commands.go_to_file.toolTip())
        c = commands
        self.handlers = {
            c.confirm: self._confirm_and_go_on,
            c.answer: selections.answer,
            c.add_term: selections.add_term,
            c.switch_side: self._switch_side,
            c.concordance: self._search,
            c.next_segment: partial(self.grid.editor.crossed.emit, 1),
            c.previous_segment: partial(self.grid.editor.crossed.emit, -1),
            c.next_unconfirmed: self._go_on,
            c.reset_panes: self.docks.put_back,
            c.phrases: partial(self.phrases.toggle, self.docks, phrases),
            c.preview: partial(self.docks.toggle, preview),
            **({c.go_to_file: self.files.showPopup} if self.files.count() > 1 else {}),
            **self.side.references.handlers,
            **self.side.findings.handlers,
            **inserting.handlers,
            **self.tools.handlers,
            **self.prediction.handlers,
            **self.aids.handlers,
        }
        layout = column(self._tool_bar(), self.tools.bar, self.breaking, self.docks, gap=0)
        layout.setStretchFactor(self.docks, 1)
        self.setLayout(layout)

        self.grid.moved.connect(self.files.follow)
        self.grid.refreshed.connect(self._describe)
        self.grid.editor.entered.connect(self._explain_enter)
        self.grid.editor.refused.connect(self._explain_lock)
        live.engine_state_changed.connect(self._describe)
        self.grid.moved.connect(lambda _: self.side.matches.offer(None))
        self.grid.moving.connect(live.recall.look_up)
        live.recall.stored.connect(self._look_up)
        self.grid.moved.connect(self._offer_fragments)
        self.concordance.inserted.connect(inserting.words)
        live.recall.found.connect(self.remote.join)
        self.remote.found.connect(self._offer)

    def enter(self) -> None:
        super().enter()
        if self.job.segments:
            self.grid.go_to(self.grid.number or self.job.starting_segment())

    def flush(self) -> bool:
        return self.grid.flush()

    def leave(self) -> None:
        super().leave()
        self.grid.editor.mark_stored()  # it is, or the user has given it up
        self.live.hold(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.job.segments:
            return
        c, menu = self.commands, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        is_by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        for group in (
            self.aids.menu_actions(event.globalPos() if is_by_mouse else None),
            [c.answer, c.add_term, c.concordance],
            [c.cut, c.copy, c.paste],
            [c.confirm, c.copy_source, c.next_tag, c.take_draft],
            [c.split, c.merge, c.lock, c.comment, c.history, c.phrases],
        ):
            menu.addSeparator()
            menu.addActions(group)
        menu.popup(event.globalPos())

    def _tool_bar(self) -> QWidget:
        c = self.commands
        named = partial(tool_button, style=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bare = partial(tool_button, style=Qt.ToolButtonStyle.ToolButtonIconOnly)
        tools: tuple[Part, ...] = (
            *map(named, (c.confirm, c.answer, c.add_term)),
            12,
            *map(bare, (c.copy_source, c.next_tag, c.undo, c.redo)),
            STRETCH,
            self.files,
            *map(named, (c.filter, c.preview)),
        )
        return frame("bar", row(*tools, gap=4, margins=(8, 6, 8, 6)))

    @property
    def _number(self) -> int:
        assert self.grid.number
        return self.grid.number

    def _describe(self) -> None:
        if self.grid.number:
            self.side.describe(self.grid.rows.row(self.grid.number))
            self.preview.follow(self.grid.number)

    def consult_again(self) -> None:
        self.concordance.set_memories(self.job.memories)
        self.concordance.refresh()
        self._look_up()
        self._offer_fragments()

    def close_down(self) -> None:
        for close in self._closing:
            close()

    def _offer_fragments(self) -> None:
        if self.grid.number:
            self.concordance.show_fragments(self.job.segment(self.grid.number).source.plain)

    def _search(self) -> None:
        """For the selected words; or it moves between the concordancer and the editor."""
        if self.concordance.isAncestorOf(QApplication.focusWidget() or self):
            self.activateWindow()  # the pane may be floating
            self.grid.editor.setFocus()
            return
        in_target = self.grid.editor.hasFocus() and self.grid.editor.textCursor().hasSelection()
        cell = self.grid.editor if in_target else self.grid.source
        if phrase := cell.selected_span().of(cell.text().plain).strip():
            self.concordance.search(phrase, in_target)
        self.docks.reveal(self._concordance_dock)
        self.concordance.setFocus()

    def _look_up(self) -> None:
        if self.grid.number:
            self.live.recall.look_up(self.grid.number)

    def _offer(self, number: int, offers: list[Offer]) -> None:
        if number == self.grid.number:
            self.side.matches.offer(offers, self.job.segment(number).source.plain)

    def _confirm_and_go_on(self) -> None:
        with self.grid.changing():
            self._confirm()

    def _confirm(self) -> None:
        number = self._number
        if not self.flush():
            return
        target = self.grid.editor.text()
        spreads = options().propagates
        is_locked = self.job.segment(number).locked  # it is only passed over
        if target.is_empty and not is_locked:
            self.live.told.emit(self.tr("Segment {} has no translation to confirm.").format(number))
        elif is_locked or self.live.do(lambda: self.job.confirm(number, target, propagate=spreads)):
            self.tools.tell_propagation(number)
            self._go_on()

    def _go_on(self) -> None:
        if following := self.grid.next_unconfirmed():
            self.grid.go_to(following)
            self.grid.show_what_follows()
        elif self.job.next_unconfirmed():
            self.live.told.emit(self.tr("Every segment that the filter shows is confirmed."))
        else:
            remark = self.tr("Every segment is confirmed. {} goes on to Review.")
            self.live.told.emit(remark.format(key_of(self.commands.review)))

    def _switch_side(self) -> None:
        (self.grid.source if self.grid.editor.hasFocus() else self.grid.editor).setFocus()

    def _put_off_breaking(self) -> None:
        self.breaking.follow(None)
        self.grid.editor.setFocus()

    def _explain_lock(self) -> None:
        remark = self.tr("Segment {} is locked. {} unlocks it.")
        self.live.told.emit(remark.format(self._number, key_of(self.commands.lock)))

    def _explain_enter(self) -> None:
        remark = self.tr("{} confirms the segment. Shift+Enter breaks the line.")
        self.live.told.emit(remark.format(key_of(self.commands.confirm)))
