"""Starts the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assistant.workflow.presence import using_library
from assistant_ui.finder import Finder
from assistant_ui.preloading import preload
from assistant_ui.support.guard import log_qt
from assistant_ui.theme import icons
from assistant_ui.window import Window

_SWITCH_S = 0.0002


def run(paths: Sequence[Path], backup: Path | None = None) -> int:
    """Opens the window, on documents or a project if given, and returns when it is closed."""
    log_qt()
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Foreword")
    application.setDesktopFileName("foreword")  # by which Wayland finds the icon
    application.setWindowIcon(QIcon(str(icons.FOLDER / "foreword.svg")))
    # Python's own handler would only raise inside some slot, and the window would stay.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Each call into Qt gives up the interpreter, and waits this long for a thread to give it back.
    sys.setswitchinterval(_SWITCH_S)
    try:
        if backup:
            from assistant_ui.support.before import restore

            restore(backup)
        with using_library():
            window = Window()
            window.show()
            preload(window)
            if sys.platform == "darwin":
                Finder(application, window.opener.open)
            if paths:
                QTimer.singleShot(0, window, lambda: window.opener.open(paths))
            return application.exec()
    except Exception as error:
        # Started by a click, it would just vanish. On Windows, frozen.py sees to that.
        if sys.platform != "win32" and not sys.stderr.isatty():
            from assistant_ui.support.before import refuse

            refuse(error)
        raise
