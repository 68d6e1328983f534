"""The main window: the welcome page or one project's workspace, under the menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMargins, QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from assistant.workflow.support import log
from assistant_ui.commands import Commands
from assistant_ui.keys.palette import Palette
from assistant_ui.menus import Menus
from assistant_ui.options import options
from assistant_ui.sharing.keeper import Keeper
from assistant_ui.sharing.status import SharingStatus
from assistant_ui.support.services import Services
from assistant_ui.theme.switching import Theme
from assistant_ui.translation import speak
from assistant_ui.welcome.opener import Opener
from assistant_ui.welcome.page import WelcomePage
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.parts import column, frame

if TYPE_CHECKING:
    from assistant.model.package import Return
    from assistant.workflow.job import Job
    from assistant_ui.library_view import LibraryView
    from assistant_ui.workspace import Workspace

_ROOMY = QSize(1440, 900)
_FRAME = QMargins(8, 32, 8, 8)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        options().load()
        speak(options().language)
        self.theme = Theme(self)
        self.commands = commands = Commands(self)
        self.opener = Opener(self)
        self.opener.opened.connect(self._work_on)
        self.opener.sample_opened.connect(self._offer_tour)
        self.opener.returned.connect(self._take_return)
        self.workspace: Workspace | None = None
        self.library: LibraryView | None = None
        self._has_library_changed = False
        self.welcome = WelcomePage(commands, self.opener.open)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.menus = Menus(commands, self.theme, self.opener.open)
        self.setMenuBar(self.menus)
        self.statusBar().setSizeGripEnabled(False)
        self.keeper = Keeper(self)
        self.keeper.filled.connect(self._note_library_change)
        self.sharing_status = SharingStatus(self.keeper)
        self.sharing_status.clicked.connect(self._show_sharing)
        self.statusBar().addPermanentWidget(self.sharing_status)
        self.support = Services(
            self, commands, lambda: not self.workspace or self.workspace.flush()
        )
        self.keeper.changed.connect(self.support.look_at_settings)
        body = column(self.support.warning, self._pages, gap=0)
        body.setStretchFactor(self._pages, 1)
        self.setCentralWidget(frame("", body))
        self.setAcceptDrops(True)
        commands.handle(
            {
                commands.open: self.opener.browse,
                commands.open_folder: self.opener.browse_folder,
                commands.open_sample: self.opener.open_sample,
                commands.make_packages: self._package_several,
                commands.library: self._show_library,
                commands.quit: self.close,
                commands.about: self._about,
                commands.settings: self._open_settings,
                commands.segmentation: partial(self._open_settings, "segmentation"),
                commands.tour: self._tour,
                commands.keys: partial(self._open_settings, "keys"),
                commands.palette: lambda: Palette(self, self.menus.listed()).open(),
                commands.cut: partial(self._edit, "cut"),
                commands.copy: partial(self._edit, "copy"),
                commands.paste: partial(self._edit, "paste"),
            }
        )
        if not self.restoreGeometry(options().layout("geometry")):
            self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(_ROOMY))
        self._close_project()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped_files(event.mimeData()):
            event.acceptProposedAction()
            if self.workspace and self.workspace.deliver.revising.awaits(paths):
                self.workspace.deliver.revising.take_back(paths[0])
            else:
                self.opener.open(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace and not self.workspace.flush():
            event.ignore()
            self._offer_to_lose_typing(self.close)
            return
        self.opener.cancel()
        self.keeper.close()
        self._close_project()
        if self.library:
            self.library.close_down()
        options().keep_layout("geometry", self.saveGeometry())

    def _work_on(self, job: "Job", is_from_document: bool) -> None:
        from assistant_ui.workspace import Workspace  # the welcome page does not wait for it

        if self.workspace and self.workspace.job.is_in_same_file(job):
            job.close()  # it was read before the last typing was stored
            self._leave_library()
            return
        if self.workspace and not self.workspace.flush():
            self._offer_to_lose_typing(partial(self._work_on, job, is_from_document))
            return
        self._close_project()
        self.workspace = Workspace(job, self.commands, self.statusBar())
        self.workspace.wanted.connect(self._leave_library)
        self.workspace.updated.connect(self.opener.open)
        self._pages.addWidget(self.workspace)
        self._pages.setCurrentWidget(self.workspace)
        self.statusBar().removeWidget(self.sharing_status)
        self.statusBar().addPermanentWidget(self.sharing_status)  # again, to stand last
        self.sharing_status.refresh()
        self.statusBar().show()
        self.setWindowTitle(f"{job.name} – Foreword".replace("[*]", "[*][*]"))
        resources = partial(self._open_settings, "resources")
        self.commands.handle(
            {self.commands.close: self._leave_project, self.commands.memories: resources}
        )
        self.menus.panes.addActions(self.workspace.translate.docks.switches)
        log.note("Opened a project", pair=":".join(job.languages), segments=len(job.segments))
        self.workspace.begin(is_from_document)

    def _show_library(self) -> None:
        from assistant_ui.library_view import LibraryView  # the welcome page does not wait for it

        is_free = not self.workspace or self.workspace.flush()
        self.commands.library.setChecked(is_free)
        if not is_free or self._is_in_library:
            return
        if not self.library:
            self.library = LibraryView(self.commands, self.keeper)
            self.library.page.changed.connect(self._note_library_change)
            self._pages.addWidget(self.library)
        if self.workspace:
            self.workspace.step_aside()
        self._pages.setCurrentWidget(self.library)
        commands = self.commands
        commands.handle(
            {commands.close: self._leave_project, commands.concordance: self.library.search}
        )

    def _show_sharing(self) -> None:
        self._show_library()
        if self.library and self._is_in_library:
            self.library.show_sharing()

    @property
    def _is_in_library(self) -> bool:
        return self.library is not None and self._pages.currentWidget() is self.library

    def _note_library_change(self) -> None:
        self._has_library_changed = True
        if self.workspace and not self._is_in_library:  # an import has ended meanwhile
            self.workspace.consult_again()

    def _leave_library(self) -> None:
        if self._is_in_library:
            self.commands.library.setChecked(False)
            self.commands.release([self.commands.concordance])
            self._pages.setCurrentWidget(self.workspace or self.welcome)
            if self.workspace:
                self.workspace.come_back()
                if self._has_library_changed:
                    self.workspace.consult_again()
            self._has_library_changed = False

    def _leave_project(self) -> None:
        if self._is_in_library and self.workspace:
            self._leave_library()
        elif self.workspace and not self.workspace.flush():
            self._offer_to_lose_typing(lambda: None)
        else:
            self._close_project()

    def _close_project(self) -> None:
        self._leave_library()
        if self.workspace:
            self.workspace.finish()
            self.menus.panes.clear()
            self._pages.removeWidget(self.workspace)
            self.workspace.deleteLater()
            self.workspace = None
        self._pages.setCurrentWidget(self.welcome)
        self.commands.release([self.commands.close, self.commands.memories])
        self.commands.handle({self.commands.compare: self._compare})
        self.setWindowTitle("Foreword")
        self.statusBar().hide()

    def _offer_to_lose_typing(self, then: Callable[[], object]) -> None:
        def lose() -> None:
            self._close_project()
            then()

        heading = self.tr("Your last typing is not stored")
        text = self.tr("Cancel to keep it on screen, and copy it or make room on the disk.")
        Message(self, heading, text, (self.tr("Close and lose it"), lose), is_risky=True).open()

    def _edit(self, operation: str) -> None:
        if perform := getattr(self.focusWidget(), operation, None):
            perform()

    def _open_settings(self, section: str = "") -> None:
        from assistant_ui.settings.dialog import SettingsDialog
        from assistant_ui.settings.sections import sections

        if (workspace := self.workspace) and not workspace.flush():
            return
        offered = sections(self.commands, self.menus, workspace.live if workspace else None)
        dialog = SettingsDialog(self, offered, section or offered[0].name)
        if workspace:
            dialog.accepted.connect(workspace.translate.consult_again)
        dialog.open()

    def _compare(self) -> None:
        from assistant_ui.compare.dialog import open_compare

        open_compare(self)

    def _package_several(self) -> None:
        from assistant_ui.packages.sending import Sending

        if not self.workspace or self.workspace.flush():
            Sending(self).browse()

    def _take_return(self, returned: "Return", path: Path) -> None:
        from assistant_ui.packages.arrivals import welcome_back

        welcome_back(self, returned, path)

    def _tour(self) -> None:
        if self.workspace:
            self.workspace.tour.go_on()
        else:
            options().choose(has_toured=False)
            self.opener.open_sample()

    def _offer_tour(self) -> None:
        if self.workspace and not options().has_toured:
            self.workspace.tour.go_on()

    def _about(self) -> None:
        from importlib.metadata import version

        text = self.tr(
            "A translator’s workbench that asks first, then drafts with every answer obeyed.\n\n"
            "Free software under the Apache License 2.0. It uses Qt under the LGPL 3.0."
        )
        Message(self, f"Foreword {version('foreword')}", text).open()


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
