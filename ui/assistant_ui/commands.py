"""Every command, with its keys, in one table. No key here types a letter on any layout."""

import sys
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from assistant_ui.theme.icons import icon
from assistant_ui.widgets.parts import key_of

Handlers = Mapping[QAction, Callable[[], object]]

# Option and a digit types letters on some Mac layouts. Qt calls the Control key there Meta.
_STEP_KEY = "Meta" if sys.platform == "darwin" else "Alt"


class Commands(QObject):
    """A command is enabled while some part of the window handles it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._handlers: dict[QAction, Callable[[], object]] = {}
        tr, add = self.tr, self._add

        self.open = add(tr("&Open…"), "Ctrl+O")
        self.open_folder = add(tr("Open a &folder…"), "Ctrl+Shift+O")
        self.open_sample = add(tr("Open the &sample"))
        self.settings = add(tr("&Engine and typography…"), "Ctrl+,", "settings", tr("Project"))
        self.memories = add(tr("&Memories, termbases and profile…"), "Ctrl+M")
        self.segmentation = add(tr("Se&gmentation…"))
        self.close = add(tr("&Close project"), "Ctrl+W", "folder", tr("Close"))
        self.quit = add(tr("&Quit"), "Ctrl+Q")
        self.about = add(tr("&About Foreword"))

        self.undo = add(tr("&Undo"), "Ctrl+Z", "undo")
        self.redo = add(tr("&Redo"), "Ctrl+Y; Ctrl+Shift+Z", "redo")
        self.cut = add(tr("Cu&t"), "Ctrl+X")
        self.copy = add(tr("&Copy"), "Ctrl+C")
        self.paste = add(tr("&Paste"), "Ctrl+V")

        self.prepare = add(tr("&Prepare"), f"{_STEP_KEY}+1", "prepare")
        self.questions = add(tr("&Questions"), f"{_STEP_KEY}+2", "question")
        self.translate = add(tr("&Translate"), f"{_STEP_KEY}+3", "translate")
        self.deliver = add(tr("&Deliver"), f"{_STEP_KEY}+4", "deliver")
        self.library = add(tr("Li&brary"), f"{_STEP_KEY}+0", "memory")
        self.steps = (self.prepare, self.questions, self.translate, self.deliver)
        self.beside_steps = (self.library, self.settings, self.close)
        for view in (*self.steps, self.library):
            view.setCheckable(True)

        # After a tab character, a menu shows a key that only the answer field takes.
        self.accept = add(tr("&Accept\tEnter"), short=tr("Accept"))
        self.skip = add(tr("&Skip\tTab"), short=tr("Skip"))
        self.keep_source = add(tr("&Keep the source form"), "Ctrl+K")
        self.limit = add(tr("&Limit to some occurrences"), "Ctrl+L")
        self.withdraw = add(tr("&Withdraw the answer"), "Ctrl+Shift+Del")
        self.send_sheet = add(tr("Se&nd the questions as a sheet…"), short=tr("Send a sheet…"))
        self.read_sheet = add(tr("&Read a sheet of answers…"), short=tr("Read a sheet…"))
        self.replay = add(tr("What would questions have sa&ved?"))

        self.confirm = add(tr("&Confirm"), "Ctrl+Return; Ctrl+Enter", "check")
        self.answer = add(tr("&Answer selected words…"), "Ctrl+E", "answer", tr("Answer"))
        self.copy_source = add(tr("Copy &source"), "Ctrl+Shift+S", "copy-source")
        self.next_tag = add(tr("Insert next &tag"), "Ctrl+T; F9", "tag", tr("Next tag"))
        self.take_draft = add(tr("Take the engine’s &draft"), "Ctrl+D")
        self.insert_matches = [
            add(tr("Insert match &{}").format(number), f"Ctrl+{number}") for number in range(1, 6)
        ]
        self.insert_terms = [
            add(tr("Insert term {}").format(number), f"Ctrl+{number + 5}") for number in range(1, 5)
        ]
        self.add_term = add(tr("Add a ter&m…"), "Ctrl+Shift+G; Ctrl+F2", "term", tr("Add term"))
        self.extract = add(tr("E&xtract terms…"))
        self.concordance = add(tr("C&oncordance"), "F3; Ctrl+Shift+F")
        self.switch_side = add(tr("S&witch between source and translation"), "F6")

        self.export = add(tr("Deliver the &document"), "Ctrl+Shift+E")
        self.send_table = add(tr("Write a &Word table for a reviser"), short=tr("Word table"))
        self.send_xliff = add(tr("Write an &XLIFF file"), short=tr("XLIFF"))
        self.send_tmx = add(tr("Write a &TMX of the confirmed segments"), short=tr("TMX"))
        self.take_back = add(tr("Take &back a revised file…"), "Ctrl+Shift+R")
        self.go_to_file = add(tr("Go to a &file…"), "Ctrl+J")

    def handle(self, handlers: Handlers) -> None:
        self._handlers.update(handlers)
        for action in handlers:
            action.setEnabled(True)

    def release(self, actions: Iterable[QAction]) -> None:
        for action in actions:
            self._handlers.pop(action, None)
            action.setEnabled(False)

    def _add(self, text: str, keys: str = "", glyph: str = "", short: str = "") -> QAction:
        action = QAction(text, self, enabled=False)
        if keys:
            action.setShortcuts(QKeySequence.listFromString(keys))
        if glyph:
            action.setIcon(icon(glyph))
            action.setIconVisibleInMenu(False)
        name = action.iconText()
        action.setIconText(short or name)
        action.setToolTip(f"{name} ({key_of(action)})" if keys else name)
        action.triggered.connect(lambda: self._handlers[action]())
        self._window.addAction(action)
        return action


def is_command(widget: QWidget, event: QEvent) -> bool:
    """Whether a text widget is about to claim a key that a command has, such as Ctrl+Z."""
    if event.type() is not QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    pressed = QKeySequence(event.keyCombination())
    return any(a.isEnabled() and pressed in a.shortcuts() for a in widget.window().actions())
