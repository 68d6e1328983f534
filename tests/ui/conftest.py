import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel

from assistant.workflow.background import State
from assistant_ui.options import options
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.window import Window
from workflow.jobs import *  # noqa: F403

PATIENCE_MS = 60_000


def pytest_itemcollected(item):
    # The offscreen platform says so whenever a window is sized or raised.
    item.add_marker(pytest.mark.qt_log_ignore("^This plugin does not support", extend=True))


class User:
    """Works the window with keys and the mouse, and reads what it shows."""

    def __init__(self, qtbot):
        self._qtbot = qtbot
        self.start()
        options().choose(checks_spelling=False, predicts=False)  # each would start a process

    def start(self):
        self.window = Window()
        self.window.resize(1366, 700)
        self.window.show()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def job(self):
        return self.workspace.job

    @property
    def grid(self):
        return self.workspace.translate.grid

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait_for_text(self, words):
        self.wait(lambda: words in self.reads())

    def wait_for_dialog(self):
        self.wait(lambda: self.front is not self.window and not isinstance(self.front, Waiting))
        return self.front

    def wait_for_engine(self):
        background = self.workspace.live.background
        QApplication.processEvents()
        self.workspace.live._poll()  # or new work might not have been noticed yet
        self.wait(lambda: background.state in (State.IDLE, State.FAILED))
        assert background.problem == ""

    def open(self, project):
        before = self.workspace
        self.drop(project)
        self.wait(lambda: self.workspace not in (None, before))

    def drop(self, path, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        point = on.mapTo(self.window, on.rect().center()) if on else QPoint(300, 300)
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
        QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(point, *how))
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(QPointF(point), *how))

    def press(self, *keys):
        for name in keys:
            key = QKeySequence(name)[0]
            QTest.keyClick(self.focus(), key.key(), key.keyboardModifiers())

    def type(self, text):
        for character in text:
            key = Qt.Key(ord(character.upper())) if character.isascii() else Qt.Key.Key_unknown
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, self.focus(), key, character, Qt.KeyboardModifier(0)
            )

    def click(self, name):
        buttons = [b for b in self.front.findChildren(QAbstractButton) if b.isVisible()]
        found = [b for b in buttons if b.text().replace("&", "").startswith(name)]
        assert found, f"No {name} among {[b.text() for b in buttons]}"
        QApplication.processEvents()
        QTest.mouseClick(found[0], Qt.MouseButton.LeftButton, pos=QPoint(8, found[0].height() // 2))

    def deliver_anyway(self):
        """The question comes once the checks have run."""
        self.press("Alt+5", "Return")
        self.wait_for_dialog()
        self.press("Return")

    def choose_path(self, path):
        assert isinstance(self.wait_for_dialog(), QFileDialog)
        self.front.selectFile(str(path))
        self.front.accept()

    def focus(self):
        # Without a window manager, nothing hands the keyboard back when a dialog closes.
        QApplication.processEvents()
        if QApplication.activeWindow() is not self.front:
            self.front.activateWindow()
            self.wait(lambda: QApplication.activeWindow() is self.front)
        return QApplication.focusWidget() or self.front

    def reads(self):
        """All the words in view, outside painted lists."""
        widgets = self.front.findChildren(QLabel) + self.front.findChildren(QAbstractButton)
        return "\n".join(widget.text() for widget in widgets if widget.isVisible())

    def targets(self):
        return [segment.target and segment.target.plain for segment in self.job.segments]


@pytest.fixture
def user(qtbot, home):
    user = User(qtbot)
    yield user
    while (dialog := QApplication.activeModalWidget()) is not None:
        dialog.reject()
    assert user.window.close()
    user.window.deleteLater()
