"""Loads what a project will need while the user is still choosing one."""

import threading
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from assistant_ui.wording import language_name

# Each brings part of the next, so that none holds the window up for long. They are not imported on
# a thread, since Python may refuse two threads that import the same packages.
_MODULES = (
    "assistant.workflow.rulebook",
    "assistant.workflow.opening",
    "filelock",
    "numpy",
    "assistant.workflow.recall",
    "assistant_ui.live_job",
    "assistant_ui.translate.grid",
    "assistant_ui.prediction.predictor",
    "assistant_ui.translate.side_pane",
    "assistant_ui.workspace",
)
_FIRST_MS = 100  # the window is painted first
_GAP_MS = 5


def preload(parent: QObject) -> None:
    def advance() -> None:
        import_module(due.pop(0))
        QTimer.singleShot(_GAP_MS, parent, advance if due else _load_words)

    due = list(_MODULES)
    QTimer.singleShot(_FIRST_MS, parent, advance)


def _load_words() -> None:
    from assistant.workflow.packages.leftovers import sweep
    from assistant.workflow.warming import load_likely_words

    language_name("en")  # reads the names of all
    threading.Thread(target=sweep).start()
    threading.Thread(target=load_likely_words).start()
