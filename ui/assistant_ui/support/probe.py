"""The doctor's check of Qt. It runs in a process of its own, since Qt aborts on some faults."""

import os
import sys
from collections.abc import Iterator

from assistant.model.diagnosis import Said, Verdict


def has_display() -> bool:
    """Qt would abort without one, with a message for programmers."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def try_qt() -> Iterator[Said]:
    try:
        from PySide6.QtCore import qVersion
        from PySide6.QtGui import QFontDatabase, QPixmap
        from PySide6.QtWidgets import QApplication, QLabel
    except ImportError as error:  # which names the system library that is missing
        yield Verdict.FAULT, f"It cannot be loaded: {error}."
        return
    from assistant_ui.support.guard import log_qt
    from assistant_ui.theme import icons

    log_qt()
    if not has_display():
        yield Verdict.NOTE, "There is no display, so only the commands and the server can run."
    application = QApplication(["foreword", *(() if has_display() else ("-platform", "offscreen"))])
    screen, fonts = application.primaryScreen(), len(QFontDatabase.families())
    size = f"{screen.size().width()}x{screen.size().height()} at {screen.devicePixelRatio():.0%}"
    if QLabel("Foreword").grab().isNull() or QPixmap(icons.FOLDER / "foreword.svg").isNull():
        yield Verdict.FAULT, "It cannot draw, or lacks its SVG plugin. Reinstall Foreword."
    else:
        yield Verdict.OK, f"Qt {qVersion()} draws on {application.platformName()}, {size}."
    if not fonts:
        yield Verdict.FAULT if has_display() else Verdict.NOTE, "It finds no fonts."
