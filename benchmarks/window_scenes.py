"""What a user does in the timed window. Each scene runs in a process of its own."""

import json
import os
import sys
import time
import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from window_probe import Probe, Script, now

_CHOOSING_S = 2  # on the welcome page, before the file is chosen
_KEY_S = 0.125
_KEYS = 40  # in each segment
_TYPED = 3  # segments
_MOVES = 48
_MOVE_S = 0.25
_ANSWERED = 10
_QUEUED = Qt.ConnectionType.QueuedConnection


def document(probe: Probe) -> Script:
    """From the command line, as on a double click."""
    window = probe.window
    yield lambda: hasattr(QApplication.activeModalWidget(), "languages")
    QApplication.activeModalWidget().accept()
    yield lambda: window.workspace
    probe.note_memory("when it opens")
    probe.doing = "while the questions come"
    page = window.workspace.questions
    yield lambda: page.subject
    window.repaint()
    probe.note("first question, from the process's start", probe.started)
    probe.doing = "answering questions"
    for _ in range(_ANSWERED):
        yield from probe.rest(1)
        if asked := page.subject:
            QTest.keyClicks(page.card.field, "2" if asked.candidates[1:] else "mot")
            start = now()
            enter = partial(QTest.keyClick, page.card.field, Qt.Key.Key_Return)
            yield from probe.painting(window, enter)
            probe.note("next question", start)
            assert page.subject is not asked
    probe.note_memory("at the end")


def launch(probe: Probe) -> Script:
    yield lambda: probe.window.workspace
    probe.window.repaint()
    probe.note("grid, from the process's start", probe.started)


def project(probe: Probe) -> Script:
    window, path = probe.window, Path(sys.orig_argv[-1])
    yield lambda: window.windowHandle().isExposed()
    window.repaint()
    probe.note("welcome page, from the process's start", probe.started)
    yield from probe.rest(_CHOOSING_S)
    start = now()
    window.opener.open([path])
    yield lambda: window.workspace
    window.repaint()
    probe.note("opening", start)
    probe.note_memory("when it opens")
    window.activateWindow()
    yield window.isActiveWindow
    references = [
        target for _, target in json.loads(path.with_name("pairs.json").read_text())[::97]
    ]
    background = window.workspace.live.background

    probe.doing = "while everything loads"
    yield from _type(probe, references[0] * 3, "while everything loads")
    yield lambda: background.state.name == "DRAFTING"
    probe.note("drafting begins", start)
    probe.doing = "typing and confirming"
    yield from _translate(probe, references)
    probe.doing = "moving"
    yield from _move(probe)
    probe.note_memory("after typing and moving")
    assert background.state.name == "DRAFTING", (background.state, background.problem)
    probe.amounts["segments drafted meanwhile"] = background.progress.done
    probe.doing = "filtering"
    yield from _filter(probe)
    probe.doing = "splitting and merging"
    yield from _reshape(probe)
    probe.doing = "answering"
    yield from _answer(probe, "Member State", "État membre")
    probe.doing = "filtering by findings"
    yield from _filter_by_findings(probe)
    probe.note_memory("at the end")


def _type(probe: Probe, text: str, when: str = "") -> Script:
    """Timed from when each key is due, so a busy window is charged with its wait."""
    page = probe.window.workspace.translate
    editor, advice = page.grid.editor, page.prediction.advice
    due = first = now()
    assert editor.hasFocus()
    for character in text[:_KEYS]:
        due = yield from probe.until(due.wall + _KEY_S)
        yield from probe.painting(editor.viewport(), partial(probe.press, editor, character))
        probe.note(f"key to paint {when}".strip(), due)
        yield lambda: not page.prediction.grey._soon.isActive()  # it has looked at the key
        if not _lacks_word(advice):
            continue
        if not when:
            yield lambda: not _lacks_word(advice)
            QApplication.sendPostedEvents()
            probe.note("completion", due)
            due = due._replace(wall=max(due.wall, time.time() - _KEY_S))
        elif "first completion" not in probe.times:  # the typist does not wait for it
            yield lambda due=due: not _lacks_word(advice) or time.time() >= due.wall + _KEY_S
            if not _lacks_word(advice):
                probe.note("first completion", first)


def _lacks_word(advice) -> bool:
    return bool(advice.completer.wanted and advice.completer.wanted.words)


def _translate(probe: Probe, references: list[str]) -> Script:
    """The reference, in turn over the draft and in front of it. Nothing is taken."""
    workspace = probe.window.workspace
    grid = workspace.translate.grid
    for turn in range(_TYPED):
        grid.go_to(number := 1 + 97 * (index := 300 + 41 * turn))
        start = now()
        yield partial(workspace.job.is_drafted, number)
        probe.note("a far segment's draft", start)
        yield from probe.rest(0.5)  # the source is being read
        grid.editor.moveCursor(QTextCursor.MoveOperation.Start)
        if turn % 2:
            grid.editor.selectAll()
        yield from _type(probe, references[index])
        start = now()
        yield from probe.painting(grid.viewport(), probe.window.commands.confirm.trigger)
        probe.note("confirming", start)


def _move(probe: Probe) -> Script:
    """Down the segments, and every sixth time far away, until the matches are painted too."""
    workspace = probe.window.workspace
    grid, matched = workspace.translate.grid, set()
    workspace.live.recall.found.connect(lambda number, _: matched.add(number), _QUEUED)
    for turn in range(_MOVES):
        is_far = turn % 6 == 0
        number = (grid.number + 7919 * is_far) % len(workspace.job.segments) + 1
        due = yield from probe.rest(_MOVE_S)
        yield from probe.painting(grid.viewport(), partial(grid.go_to, number))
        yield partial(matched.__contains__, number)
        QApplication.sendPostedEvents()
        probe.note("moving", due)
        if is_far:
            probe.note("of those, to an unseen page", due)
        marks = grid.rows.row(number).marks
        shown = workspace.translate.side.matches.offers, marks.terms, marks.passages
        for name, found in zip(("matches", "terms", "references"), shown, strict=True):
            probe.amounts[f"moves of {_MOVES} with {name}"] += bool(found)


def _filter(probe: Probe) -> Script:
    from assistant.workflow.searching import Search

    bar = probe.window.workspace.translate.tools.bar
    probe.window.commands.find.trigger()
    words = map(Search, ("Commission", "e", "l'Union", "zyzzyva"))
    for search in (*words, Search(r"\d{4}", True), Search("")):
        yield from probe.rest(0.3)
        bar.field.fill(search)
        start = now()
        bar.apply() if search.text else bar.lists.stage.setCurrentIndex(1)
        yield lambda: not bar.is_busy
        QApplication.sendPostedEvents()
        probe.note("filtering", start)
    bar.dismiss()


def _filter_by_findings(probe: Probe) -> Script:
    bar = probe.window.workspace.translate.tools.bar
    probe.window.commands.filter.trigger()
    for name in ("filtering by findings, at first", "filtering by findings, again"):
        yield from probe.rest(0.3)
        bar.lists.trait.setCurrentIndex(0)
        start = now()
        bar.lists.trait.setCurrentIndex(1)
        yield lambda: not bar.is_busy
        QApplication.sendPostedEvents()
        probe.note(name, start)
    bar.dismiss()


def _reshape(probe: Probe) -> Script:
    workspace, commands = probe.window.workspace, probe.window.commands
    grid, count = workspace.translate.grid, len(workspace.job.segments)
    grid.go_to(7, grid.source)  # near the start, so that all the others are renumbered
    grid.source.moveCursor(QTextCursor.MoveOperation.Start)
    grid.source.moveCursor(QTextCursor.MoveOperation.NextWord)
    for command, growth in ((commands.split, 1), (commands.merge, 0)):
        yield from probe.rest(1)
        command.trigger()
        yield lambda growth=growth: len(workspace.job.segments) == count + growth
    yield from probe.rest(2)


def _answer(probe: Probe, phrase: str, target: str) -> Script:
    workspace = probe.window.workspace
    workspace.jump_to(next(s.number for s in workspace.job.segments if phrase in s.source.plain))
    workspace.translate.grid.source.find(phrase)
    yield from probe.rest(0.3)
    probe.window.commands.answer.trigger()
    yield lambda: hasattr(QApplication.activeModalWidget(), "field")
    yield from probe.rest(2)  # the answer is being typed
    QApplication.activeModalWidget().field.setText(target)
    QApplication.activeModalWidget().accept()
    yield from probe.rest(1)
    probe.window.activateWindow()
    assert workspace.job.answers


def _give_up(_: type, error: BaseException, __: object) -> None:
    """Qt would go on after a fault, and the script wait for ever."""
    traceback.print_exception(error)
    os._exit(1)


def play(scene: str, path: str) -> None:
    """Through the entry point of `foreword`."""
    from assistant.workflow import preferences
    from assistant_ui import app, launcher
    from assistant_ui.options import options

    class ProbedWindow(app.Window):
        def __init__(self) -> None:
            super().__init__()
            options().choose(has_toured=True)
            preferences.remember_target_language("fr")
            Probe(self, globals()[scene])

    app.Window, sys.excepthook = ProbedWindow, _give_up
    sys.argv = ["foreword"] + [path] * (scene != "project")
    launcher.main()
