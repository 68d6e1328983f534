"""How soon grey text comes in the real window, while the engine drafts a long document.

    xvfb-run -a python benchmarks/completions.py

References are typed at eight keys a second, in turn over a draft and in front of it, and nothing
is taken. Waits are wall time from the key, for the keys that need the engine.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from assistant.workflow import opening
from assistant.workflow.background import State
from assistant_ui.options import options
from assistant_ui.window import Window
from corpora import rows

SEGMENTS = 50_000
KEY_S = 0.125
KEYS = 60  # in each segment


def wait(condition: Callable[[], object]) -> None:
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def open_window(folder: Path, sources: list[str]) -> Window:
    (document := folder / "debates.txt").write_text("\n".join(sources), encoding="utf-8")
    job = opening.start_project(opening.read(document, "en", "fr", lines=True))
    job.draft_with("t5-small", job.typography)
    job.close()
    options().choose(has_toured=True)
    window = Window()
    window.show()
    window.opener.open([job.path])
    wait(lambda: window.workspace)
    window.workspace.go_to("translate")
    wait(lambda: not QApplication.activeModalWidget())
    window.activateWindow()
    wait(window.isActiveWindow)
    return window


def press(page, character: str, times: dict[str, list[float]]) -> None:
    completer, start = page.prediction.advice.completer, time.perf_counter()
    QTest.sendKeyEvent(
        QTest.KeyAction.Click,
        page.grid.editor,
        Qt.Key.Key_unknown,
        character,
        Qt.KeyboardModifier(0),
    )
    QApplication.processEvents()
    times["key to paint"].append(time.perf_counter() - start)
    if completer.wanted and completer.wanted.words:
        wait(lambda: not (completer.wanted and completer.wanted.words))
        QApplication.processEvents()
        times["first word painted"].append(time.perf_counter() - start)
    wait(lambda: time.perf_counter() > start + KEY_S)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--typed", type=int, default=8, help="segments")
    count = parser.parse_args().typed
    pairs = rows("parallel/europarl-2010.en-fr.tsv.gz")[:SEGMENTS]
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = f"{folder}/library"
        application = QApplication([])
        window = open_window(Path(folder), [pair["source"] for pair in pairs])
        page, live = window.workspace.translate, window.workspace.live
        for turn, number in enumerate(range(100, len(pairs), len(pairs) // (count + 1))):
            page.grid.go_to(number)
            wait(lambda number=number: live.job.is_drafted(number))
            QTest.qWait(500)  # the source is being read
            page.grid.editor.moveCursor(QTextCursor.MoveOperation.Start)
            assert page.grid.editor.hasFocus()
            if turn % 2:
                page.grid.editor.selectAll()
            for character in pairs[number - 1]["target"][:KEYS]:
                press(page, character, times)
            assert live.background.state is State.DRAFTING
            if not turn:
                print(f"The first completion took {times['first word painted'][0]:.1f} s.\n")
                times.clear()
        window.close()
        application.quit()
    print("| Wall, ms | Keys | Median | p95 |\n" + "|---" * 4 + "|")
    for name, waits in times.items():
        figures = (f"{1000 * each:.0f} |" for each in np.percentile(waits, [50, 95]))
        print(f"| {name} | {len(waits)} |", *figures)


if __name__ == "__main__":
    main()
