"""Every command, with its default keys, in one table. No key here types a letter on any layout."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from assistant_ui.keys.keymap import Keymap
from assistant_ui.options import FONT_SIZES, options
from assistant_ui.theme.icons import icon
from assistant_ui.widgets.parts import key_of, name_of

Handlers = Mapping[QAction, Callable[[], object]]

# Option and a digit types letters on some Mac layouts. Qt calls the Control key there Meta.
_STEP_KEY = "Meta" if sys.platform == "darwin" else "Alt"


class Commands(QObject):
    """A command is enabled while some part of the window handles it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._handlers: dict[QAction, Callable[[], object]] = {}
        self._keys: dict[QAction, str] = {}
        tr, add = self.tr, self._add

        self.open = add(tr("&Open…"), "Ctrl+O")
        self.open_folder = add(tr("Open a &folder…"), "Ctrl+Shift+O")
        self.open_sample = add(tr("Open the &sample"))
        self.settings = add(tr("S&ettings…"), "Ctrl+,", "settings")
        self.memories = add(tr("&Memories, termbases and profile…"), "Ctrl+M")
        self.segmentation = add(tr("Se&gmentation…"))
        self.close = add(tr("&Close project"), "Ctrl+W", "folder", tr("Close"))
        self.quit = add(tr("&Quit"), "Ctrl+Q")
        self.keys = add(tr("&Keys…"))
        self.palette = add(tr("Find a &command…"), "Ctrl+Shift+P")
        self.tour = add(tr("Take the &tour"), "F1")
        self.doctor = add(tr("Check the &installation…"))
        self.logs = add(tr("Show the &log"))
        self.back_up = add(tr("Bac&k up the library…"))
        self.restore = add(tr("Restore the librar&y…"))
        self.about = add(tr("&About Foreword"))

        self.undo = add(tr("&Undo"), "Ctrl+Z", "undo")
        self.redo = add(tr("&Redo"), "Ctrl+Y; Ctrl+Shift+Z", "redo")
        self.cut = add(tr("Cu&t"), "Ctrl+X")
        self.copy = add(tr("&Copy"), "Ctrl+C")
        self.paste = add(tr("&Paste"), "Ctrl+V")

        self.prepare = add(tr("&Prepare"), f"{_STEP_KEY}+1", "prepare")
        self.questions = add(tr("&Questions"), f"{_STEP_KEY}+2", "question")
        self.translate = add(tr("&Translate"), f"{_STEP_KEY}+3", "translate")
        self.review = add(tr("&Review"), f"{_STEP_KEY}+4", "review")
        self.deliver = add(tr("&Deliver"), f"{_STEP_KEY}+5", "deliver")
        self.library = add(tr("Li&brary"), f"{_STEP_KEY}+0", "memory")
        self.steps = (self.prepare, self.questions, self.translate, self.review, self.deliver)
        self.beside_steps = (self.library, self.settings, self.close)
        for view in (*self.steps, self.library):
            view.setCheckable(True)
        self.larger = add(tr("Lar&ger text"), "Ctrl++; Ctrl+=")
        self.smaller = add(tr("S&maller text"), "Ctrl+-")
        self.preview = add(tr("Pre&view"), "F5", "document")
        self.phrases = add(tr("P&hrase editor"), "Shift+F5")
        self.learned = add(tr("What was lear&ned…"))
        self.reset_panes = add(tr("Put the pa&nes back"))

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
        self.make_package = add(tr("Make a &package…"))
        self.make_packages = add(tr("P&ackage several projects…"))
        self.import_return = add(tr("&Import a return package…"))
        self.write_return = add(tr("Write the retur&n package…"))

        self.next_segment = add(tr("&Next segment"), "Ctrl+Down")
        self.previous_segment = add(tr("&Previous segment"), "Ctrl+Up")
        self.next_unconfirmed = add(tr("Next &unconfirmed segment"), "Ctrl+U")
        self.go_to_file = add(tr("Go to a &file…"), "Ctrl+J")
        self.split = add(tr("S&plit at the cursor"), "Ctrl+Shift+T")
        self.merge = add(tr("&Merge with the next"), "Ctrl+Shift+J")
        self.lock = add(tr("&Lock or unlock"), "Ctrl+Shift+L")
        self.comment = add(tr("Add a comme&nt…"), "Ctrl+Shift+N")
        self.history = add(tr("&History…"), "Ctrl+Shift+H")
        self.propagate = add(tr("Propagate to &repetitions"))
        self.exempt = add(tr("Make this repetition an e&xception"))
        self.find = add(tr("&Find…"), "Ctrl+F")
        self.replace = add(tr("R&eplace…"), "Ctrl+H")
        self.filter = add(tr("F&ilter the segments"), "Ctrl+Shift+I", "filter", tr("Filter"))
        self.go_to_segment = add(tr("&Go to a segment…"), "Ctrl+G")

        self.take_word = add(tr("Take the predicted &word"), "Tab")
        self.take_rest = add(tr("Take the whole &prediction"), "Shift+Tab")
        self.alternatives = add(tr("&Other words for this one"), "Alt+Down")
        self.wrap_tags = add(tr("Wrap the selection in ta&gs"), "Shift+F9")
        self.change_case = add(tr("Change c&ase"), "Shift+F3")
        self.show_spaces = add(tr("Show &white space"), "Shift+F6")
        self.spelling = add(tr("&Spelling suggestions"), "F7")

        self.open_reference = add(tr("Open the r&eference"), "F4", short=tr("Open"))
        self.compare = add(tr("Compare &versions…"))
        self.update_version = add(tr("&Update to a new version…"))

        self.revise = add(tr("I am re&vising"))
        self.revise.setCheckable(True)
        self.next_finding = add(tr("&Next finding"), "F8")
        self.fix = add(tr("&Fix the finding"), "Shift+F8", short=tr("Fix"))
        self.ignore = add(tr("&Ignore the finding"), "Ctrl+F8", short=tr("Ignore"))
        self.ignore_always = add(
            tr("&Always ignore it"), "Ctrl+Shift+F8", short=tr("Always ignore")
        )

        self.default_keys = {name: self._keys[action] for name, action in self._named().items()}
        self._keymap: Keymap | None = None
        self._switches = {"propagates": self.propagate, "shows_spaces": self.show_spaces}
        for option, switch in self._switches.items():
            switch.setCheckable(True)
            self.handle({switch: partial(self._switch, option)})
        self.handle({self.larger: partial(_resize, 1), self.smaller: partial(_resize, -1)})
        options().changed.connect(self._follow_options)
        self._follow_options()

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
        self._keys[action] = keys
        if glyph:
            action.setIcon(icon(glyph))
            action.setIconVisibleInMenu(False)
        action.setIconText(short or name_of(action))
        action.triggered.connect(lambda: self._handlers[action]())
        self._window.addAction(action)
        return action

    def _named(self) -> dict[str, QAction]:
        """Those whose keys can change, by the names that presets and stored keys use."""
        named = {name: value for name, value in vars(self).items() if isinstance(value, QAction)}
        for name in ("insert_matches", "insert_terms"):
            named |= {f"{name}.{n}": action for n, action in enumerate(getattr(self, name), 1)}
        return {name: action for name, action in named.items() if "\t" not in action.text()}

    def _switch(self, option: str) -> None:
        options().choose(**{option: self._switches[option].isChecked()})

    def _follow_options(self) -> None:
        for option, switch in self._switches.items():
            switch.setChecked(getattr(options(), option))
        if (keymap := Keymap.stored()) != self._keymap:
            self._keymap, named = keymap, self._named()
            for name, keys in keymap.keys(self.default_keys).items():
                action = named[name]
                action.setObjectName(name)
                action.setShortcuts(keys)
                action.setToolTip(name_of(action) + (f" ({key_of(action)})" if keys else ""))


def _resize(steps: int) -> None:
    if (size := options().font_size + steps * FONT_SIZES.step) in FONT_SIZES:
        options().choose(font_size=size)


def is_command(widget: QWidget, event: QEvent) -> bool:
    """Whether a text widget is about to claim a key that a command has, such as Ctrl+Z."""
    if event.type() is not QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    pressed = QKeySequence(event.keyCombination())
    return any(a.isEnabled() and pressed in a.shortcuts() for a in widget.window().actions())
