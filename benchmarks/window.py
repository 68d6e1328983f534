"""Times the real window under Xvfb, from process start, through the `foreword` entry point.

    python benchmarks/window.py [--runs 3]

It needs Linux, Xvfb, t5-small installed and ../shared/data. A stall is the gap between two ticks
of a 5 ms timer on the window's thread. Memory is the window's process; the engine has its own.
"""

import argparse
import gzip
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

CORPUS = Path(__file__).parents[2] / "shared/data/parallel/europarl-2010.en-fr.tsv.gz"
WORDS = 5_000
SEGMENTS = 50_000
ANSWERED = 15
PATIENCE_S = 300
TARGETS = {
    "usable (s)": 1.5,
    "resident (MB)": 200,
    "resident before the model loads (MB)": 200,
    "first question shown (s)": 5,
    "next question, median (ms)": 100,
    "next question, slowest (ms)": 100,
}

Script = Iterator[Callable[[], object]]  # each step yields what it waits for


class Probe:
    """Runs inside the window's process, and plays one scenario."""

    def __init__(self, window, scenario: str) -> None:
        from PySide6.QtCore import Qt, QTimer

        self.window, self.figures = window, {}
        self._started = float(os.environ["BENCHMARK_STARTED"])
        self._gaps: list[float] = []
        self._last_tick = time.time()
        self._script: Script = getattr(self, scenario)()
        self._awaited = next(self._script)
        self._timer = QTimer(window, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def welcome(self) -> Script:
        yield lambda: self.window.windowHandle().isExposed()
        self.window.repaint()
        self.figures = {"usable (s)": self._elapsed(), "resident (MB)": resident_megabytes()}

    def document(self) -> Script:
        from PySide6.QtWidgets import QApplication

        yield lambda: hasattr(QApplication.activeModalWidget(), "languages")
        self.figures["languages step shown (s)"] = self._elapsed()
        QApplication.activeModalWidget().accept()
        yield lambda: self.window.workspace
        workspace, background = self.window.workspace, self.window.workspace.live.background
        self.figures["workspace shown (s)"] = self._elapsed()
        self.figures["resident before the model loads (MB)"] = resident_megabytes()
        self._gaps.clear()
        yield lambda: workspace.questions.subject
        self.window.repaint()
        self.figures["first question shown (s)"] = self._elapsed()
        workspace.go_to("translate")
        yield from self._type_and_confirm(lambda: not background.is_planned)
        self.figures["all drafted and planned (s)"] = self._elapsed()
        self._report_stalls()
        self.figures["resident at the end (MB)"] = resident_megabytes()
        workspace.go_to("questions")
        yield from self._answer_questions()

    def _answer_questions(self) -> Script:
        """From Enter until the next card is painted. A second passes between two answers."""
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication

        page, waits, alone = self.window.workspace.questions, [], []
        while len(waits) < ANSWERED:
            yield lambda due=time.time() + 1: time.time() > due  # noqa: B008
            if not (asked := page.subject):
                break
            QTest.keyClicks(page.card.field, "2" if asked.candidates[1:] else "mot")
            before = time.time(), queued_seconds()
            QTest.keyClick(page.card.field, Qt.Key.Key_Return)
            QApplication.sendPostedEvents()
            self.window.repaint()
            waits.append(1000 * (time.time() - before[0]))
            alone.append(waits[-1] - 1000 * (queued_seconds() - before[1]))
            assert page.subject is not asked
        for name, values in (("next question", waits), ("less time in the run queue", alone)):
            self.figures[f"{name}, median (ms)"] = statistics.median(values)
            self.figures[f"{name}, slowest (ms)"] = max(values)

    def project(self) -> Script:
        yield lambda: self.window.workspace
        self.window.repaint()
        self.figures = {"editor shown (s)": self._elapsed(), "resident (MB)": resident_megabytes()}
        bar, frames = self.window.workspace.translate.grid.verticalScrollBar(), []
        for page in range(1, 41):
            before = time.time()
            bar.setValue(bar.maximum() * page // 40)
            self.window.repaint()
            frames.append(time.time() - before)
            yield lambda: True
        self.figures["jump to an unseen page, median (ms)"] = 1000 * statistics.median(frames)
        self.window.workspace.jump_to(1)
        yield lambda: True
        self._gaps.clear()
        yield from self._type_and_confirm(lambda: self.window.workspace.job.confirmed_count < 30)
        self._report_stalls()
        yield from self._answer("Member State", "État membre")

    def _answer(self, phrase: str, target: str) -> Script:
        from PySide6.QtWidgets import QApplication

        from assistant_ui.translate.answer_dialog import AnswerDialog

        workspace = self.window.workspace
        workspace.jump_to(
            next(s.number for s in workspace.job.segments if phrase in s.source.plain)
        )
        workspace.translate.grid.source.find(phrase)
        yield lambda: True
        self._gaps.clear()
        self.window.commands.answer.trigger()
        yield lambda: isinstance(QApplication.activeModalWidget(), AnswerDialog)
        QApplication.activeModalWidget().field.setText(target)
        QApplication.activeModalWidget().accept()
        yield lambda: True
        self.figures["longest stall while answering (ms)"] = 1000 * max(self._gaps)

    def _type_and_confirm(self, goes_on: Callable[[], bool]) -> Script:
        """Twenty keys a second, while the engine drafts."""
        from PySide6.QtTest import QTest

        for key in cycle("mot \n"):
            if not goes_on():
                return
            if key == "\n":
                self.window.commands.confirm.trigger()
            else:
                QTest.keyClick(self.window.workspace.translate.grid.editor, key)
            yield lambda due=time.time() + 0.05: time.time() > due  # noqa: B008

    def _report_stalls(self) -> None:
        self.figures["longest stall while drafting (ms)"] = 1000 * max(self._gaps)
        self.figures["stalls over 100 ms"] = sum(gap > 0.1 for gap in self._gaps)

    def _elapsed(self) -> float:
        return time.time() - self._started

    def _tick(self) -> None:
        self._gaps.append(time.time() - self._last_tick)
        self._last_tick = time.time()
        if self._awaited():
            self._awaited = next(self._script, None)
            if self._awaited is None:
                self._timer.stop()
                print(json.dumps(self.figures))
                self.window.close()


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def queued_seconds() -> float:
    """How long this thread has waited for a processor that others had."""
    return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9


def probe(scenario: str, files: list[str]) -> None:
    from assistant_ui import app, launcher

    class ProbedWindow(app.Window):
        def __init__(self) -> None:
            super().__init__()
            self.probe = Probe(self, scenario)

    app.Window = ProbedWindow
    sys.argv = ["foreword", *files]
    launcher.main()


def sentences() -> Iterator[str]:
    with gzip.open(CORPUS, "rt", encoding="utf-8") as table:
        column = next(table).rstrip("\n").split("\t").index("source")
        yield from (line.split("\t")[column] for line in table)


def prepare(scenario: str, folder: Path) -> list[str]:
    import docx

    from assistant.workflow import opening, preferences

    preferences.remember_target_language("fr")
    if scenario == "document":
        document, words = docx.Document(), 0
        for sentence in sentences():
            document.add_paragraph(sentence)
            if (words := words + len(sentence.split())) >= WORDS:
                break
        document.save(path := folder / "debate.docx")
        return [str(path)]
    if scenario == "project":
        path = folder / "debates.txt"
        path.write_text("\n".join(islice(cycle(sentences()), SEGMENTS)), encoding="utf-8")
        job = opening.start_project(opening.read(path, "en", "fr", lines=True))
        job.close()
        return [str(job.path)]
    return []


def measure(scenario: str, display: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
        command = [sys.executable, __file__, "--probe", scenario, *prepare(scenario, Path(scratch))]
        settings = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        environment = os.environ | settings | {"BENCHMARK_STARTED": str(time.time())}
        return json.loads(subprocess.check_output(command, env=environment, timeout=PATIENCE_S))


def report(name: str, values: list[float]) -> None:
    median = statistics.median(values)
    line = f"  {name:42}{median:9.2f}  ({min(values):.2f} to {max(values):.2f})"
    if target := TARGETS.get(name):
        line += f"  target {target}: {'met' if median <= target else 'MISSED'}"
    print(line, flush=True)


def main() -> None:
    titles = {
        "welcome": "The welcome page",
        "document": f"A Word document of {WORDS:,} words",
        "project": f"A project of {SEGMENTS:,} segments",
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=titles)
    options = parser.parse_args()
    screen = shlex.split("Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -noreset")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            for scenario in [options.only] if options.only else titles:
                runs = [measure(scenario, display) for _ in range(options.runs)]
                print(f"{titles[scenario]}: median (lowest to highest) of {options.runs}")
                for name in runs[0]:
                    report(name, [run[name] for run in runs])
        finally:
            xvfb.terminate()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--probe"]:
        probe(sys.argv[2], sys.argv[3:])
    else:
        main()
