"""The menu bar, which shows every command and its key."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from assistant.model.errors import ForewordError
from assistant.workflow import preferences
from assistant_ui.commands import Commands
from assistant_ui.theme.switching import Appearance, Theme
from assistant_ui.widgets.parts import literal


class Menus(QMenuBar):
    def __init__(self, commands: Commands, theme: Theme, open_: Callable[[Path], object]) -> None:
        super().__init__()
        self._open = open_
        self._recent = QMenu(self.tr("&Recent projects"), self)
        self._recent.aboutToShow.connect(self._list_recent)
        c = commands
        self._add(
            self.tr("&File"),
            [c.open, c.open_folder, self._recent.menuAction(), c.open_sample],
            [c.settings, c.memories, c.segmentation, c.export],
            [c.send_table, c.send_xliff, c.send_tmx, c.take_back],
            [c.close, c.quit],
        )
        self._add(self.tr("&Edit"), [c.undo, c.redo], [c.cut, c.copy, c.paste])
        self._add(self.tr("&View"), [*c.steps], [c.library], self._appearances(theme))
        self._add(
            self.tr("&Question"),
            [c.accept, c.skip],
            [c.keep_source, c.limit],
            [c.withdraw],
            [c.send_sheet, c.read_sheet],
            [c.replay],
        )
        self._add(
            self.tr("&Segment"),
            [c.confirm],
            [c.copy_source, c.next_tag, c.take_draft],
            c.insert_matches,
            [c.go_to_file, c.switch_side, c.answer, c.concordance],
        )
        self._add(self.tr("&Terms"), [c.add_term, c.extract], c.insert_terms)
        self._add(self.tr("&Help"), [c.about])

    def _add(self, name: str, *groups: list[QAction]) -> None:
        menu = self.addMenu(name)
        for group in groups:
            menu.addSeparator()  # Qt hides the one that comes first
            menu.addActions(group)

    def _appearances(self, theme: Theme) -> list[QAction]:
        names = {
            Appearance.SYSTEM: self.tr("Follow the &system"),
            Appearance.LIGHT: self.tr("&Light"),
            Appearance.DARK: self.tr("Dar&k"),
        }
        group = QActionGroup(self)
        for appearance, name in names.items():
            action = group.addAction(name)
            action.setCheckable(True)
            action.setChecked(appearance is theme.appearance)
            action.triggered.connect(lambda _=False, chosen=appearance: theme.choose(chosen))
        return group.actions()

    def _list_recent(self) -> None:
        self._recent.clear()
        with suppress(ForewordError):  # the welcome page says what is wrong with the settings
            for path in preferences.recent_projects():
                self._recent.addAction(literal(path.name), partial(self._open, path))
        if self._recent.isEmpty():
            self._recent.addAction(self.tr("None yet")).setEnabled(False)
