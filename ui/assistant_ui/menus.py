"""The menu bar, which shows every command and its key."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from assistant.model.errors import ForewordError
from assistant.workflow import preferences
from assistant_ui.commands import Commands
from assistant_ui.options import options
from assistant_ui.theme.switching import Appearance, Theme
from assistant_ui.widgets.parts import literal, name_of


class Menus(QMenuBar):
    def __init__(self, commands: Commands, theme: Theme, open_: Callable[[Path], object]) -> None:
        super().__init__()
        self._open = open_
        self._recent = QMenu(self.tr("&Recent projects"), self)
        self._recent.aboutToShow.connect(self._list_recent)
        c = commands
        self._menus: list[QMenu] = []
        self._theme = theme
        self.panes = QMenu(self.tr("P&anes"), self)
        self._add(
            self.tr("&File"),
            [c.open, c.open_folder, self._recent.menuAction(), c.open_sample],
            [c.compare, c.update_version],
            [c.export, c.send_table, c.send_xliff, c.send_tmx, c.take_back],
            [c.make_package, c.make_packages, c.import_return, c.write_return],
            [c.settings, c.memories, c.segmentation],
            [c.back_up, c.restore],
            [c.close, c.quit],
        )
        self._add(
            self.tr("&Edit"),
            [c.undo, c.redo],
            [c.cut, c.copy, c.paste],
            [c.find, c.replace, c.filter],
            [c.take_word, c.take_rest, c.alternatives],
            [c.next_tag, c.wrap_tags, c.change_case, c.spelling],
        )
        self._add(
            self.tr("&View"),
            [*c.steps, c.library],
            [c.preview, c.phrases, self.panes.menuAction(), c.reset_panes],
            [c.larger, c.smaller, c.show_spaces],
            self._appearances(),
        )
        self._add(
            self.tr("&Go"),
            [c.next_segment, c.previous_segment, c.next_unconfirmed],
            [c.go_to_segment, c.go_to_file],
            [c.switch_side, c.concordance, c.open_reference],
        )
        self._add(
            self.tr("&Question"),
            [c.accept, c.skip],
            [c.keep_source, c.limit],
            [c.answer, c.withdraw],
            [c.send_sheet, c.read_sheet],
            [c.replay],
        )
        self._add(
            self.tr("&Segment"),
            [c.confirm, c.copy_source, c.take_draft],
            c.insert_matches,
            [c.split, c.merge, c.lock, c.comment, c.history],
            [c.propagate, c.exempt],
        )
        self._add(self.tr("&Terms"), [c.add_term, c.extract, c.learned], c.insert_terms)
        self._add(
            self.tr("&Review"), [c.next_finding, c.fix, c.ignore, c.ignore_always], [c.revise]
        )
        self._add(self.tr("&Help"), [c.palette, c.keys, c.tour], [c.doctor, c.logs], [c.about])

    def listed(self) -> Iterator[tuple[str, QAction]]:
        """Every command, after the name of its menu."""
        for menu in (*self._menus, self.panes):
            submenus = self._recent.menuAction(), self.panes.menuAction()
            for action in menu.actions():
                if not (action.isSeparator() or action in submenus):
                    yield name_of(menu.menuAction()), action

    def _add(self, name: str, *groups: list[QAction]) -> None:
        self._menus.append(menu := self.addMenu(name))
        for group in groups:
            menu.addSeparator()  # Qt hides the one that comes first
            menu.addActions(group)

    def _appearances(self) -> list[QAction]:
        names = {
            Appearance.SYSTEM: self.tr("Follow the &system"),
            Appearance.LIGHT: self.tr("&Light"),
            Appearance.DARK: self.tr("Dar&k"),
        }
        group = QActionGroup(self)
        self._looks = {appearance: group.addAction(name) for appearance, name in names.items()}
        for appearance, action in self._looks.items():
            action.setCheckable(True)
            action.triggered.connect(lambda _=False, chosen=appearance: self._theme.choose(chosen))
        options().changed.connect(self._tick_appearance)
        self._tick_appearance()
        return group.actions()

    def _tick_appearance(self) -> None:
        self._looks[self._theme.appearance].setChecked(True)

    def _list_recent(self) -> None:
        self._recent.clear()
        with suppress(ForewordError):  # the welcome page says what is wrong with the settings
            for path in preferences.recent_projects():
                self._recent.addAction(literal(path.name), partial(self._open, path))
        if self._recent.isEmpty():
            self._recent.addAction(self.tr("None yet")).setEnabled(False)
