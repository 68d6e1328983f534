"""The Versions tab of Prepare: what changed since an earlier version, and moving to a later one."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assistant.model.comparison import Comparison
from assistant.workflow.change import Change
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.theme.fonts import font
from assistant_ui.translation import said
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.parts import (
    STRETCH,
    Line,
    button,
    caption,
    column,
    frame,
    label,
    refill,
    row,
)

if TYPE_CHECKING:
    from assistant_ui.compare.actions import VersionActions


class Versions(QWidget):
    updated = Signal(Path)  # the window should open this project
    jumped = Signal(int)

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._live, tr = live, self.tr
        self.found: list[Comparison] | None = None
        self._search = Latest(self)
        self._search.failed.connect(self._say)
        self.handlers: Handlers = {
            commands.compare: self._compare_any,
            commands.update_version: lambda: self.doing.choose_later(),
        }
        self._list = column(gap=8)
        self._status = label(tone="muted", wrap=True)
        earlier = [button(tr("Compare with a file…"), lambda: self.doing.choose_earlier())]
        later = [button(tr("Update to a new version…"), commands.update_version.trigger)]
        if live.job.heading.is_folder:
            for buttons, name, choose in (
                (earlier, tr("With a folder…"), lambda: self.doing.choose_earlier(is_folder=True)),
                (later, tr("To a new folder…"), lambda: self.doing.choose_later(is_folder=True)),
            ):
                buttons.append(button(name, choose))
        promise = tr(
            "When the author sends a new version, your translations, answers and comments carry "
            "over, and only what changed is left to do."
        )
        cards = (
            (caption(tr("Earlier versions")), self._list, self._status, row(*earlier, STRETCH)),
            (caption(tr("New version")), label(promise, "muted", wrap=True), row(*later, STRETCH)),
        )
        framed = (frame("card", column(*parts, gap=10, margins=16)) for parts in cards)
        self.setLayout(column(*framed, STRETCH, gap=12))
        live.changed.connect(self._follow)

    @cached_property
    def doing(self) -> "VersionActions":
        from assistant_ui.compare.actions import VersionActions

        actions = VersionActions(self, self._live)
        actions.updated.connect(self.updated)
        actions.jumped.connect(self.jumped)
        return actions

    def enter(self) -> None:
        """The reference documents may have changed, so it looks again."""
        from assistant.workflow.comparing import comparing
        from assistant.workflow.comparing import earlier as comparing_earlier

        job = self._live.job
        if self.found is None:
            self._say(self.tr("Looking among the reference documents…"))
        self._search.run(partial(comparing_earlier.of_job, job, comparing.of_job(job)), self._show)

    def leave(self) -> None:
        """A search that has begun may as well end."""

    def close_down(self) -> None:
        self._search.close()

    def _compare_any(self) -> None:
        from assistant_ui.compare.dialog import open_compare

        open_compare(self)

    def _follow(self, change: Change) -> None:
        if change.reshaped:
            self.found = None
            refill(self._list)
            if self.isVisible():
                self.enter()

    def _say(self, text: str) -> None:
        self._status.setText(said(text))
        self._status.setVisible(bool(text))

    def _show(self, found: list[Comparison]) -> None:
        self.found = found
        none = self.tr("No reference document seems to be an earlier version of this one.")
        self._say("" if found else none)
        refill(self._list, *map(self._entry, found))

    def _entry(self, comparison: Comparison) -> QWidget:
        from assistant_ui.compare.view import tallies

        name = Line(comparison.old.name, face=font(strong=True))
        facts = Line("  ·  ".join(tallies(comparison).values()), "muted")
        show = button(self.tr("Show the changes"), partial(self.doing.show_earlier, comparison))
        show.setAccessibleDescription(comparison.old.name)
        layout = row(column(name, facts, gap=0), show)
        layout.setStretch(0, 1)
        return frame("", layout)
