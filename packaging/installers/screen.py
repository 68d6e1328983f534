"""For the proofs: uses an installed Foreword as a translator would, on a virtual screen."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE

from commands import check, run

_PATIENCE = 240  # seconds
_CONFIRMED = 5


def wait_for(condition: Callable[[], object], what: str, every: float = 0.05) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            check(False, what)
        time.sleep(every)


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = (
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1366x768x24",
        "-nolisten",
        "tcp",
        "-noreset",
    )
    with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def window(command: Sequence[object], title: str) -> Iterator[float]:
    """Starts the program and gives the seconds until its window was there. It must quit cleanly."""
    started = time.monotonic()
    # Under Wine, Python does not start if its output is an inherited file.
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
    with subprocess.Popen(list(map(str, command)), **silent) as program:
        try:
            wait_for(lambda: _window(title), f"a window named {title} opens")
            seconds = time.monotonic() - started
            time.sleep(0.5)
            run("xdotool", "windowmove", _window(title), 0, 0)
            yield seconds
            press("ctrl+q")
            wait_for(lambda: program.poll() is not None and not _window(title), "it quits")
        finally:
            program.terminate()
    if program.returncode:
        check(False, f"it quits with code 0, not {program.returncode}")


def press(*keys: str) -> None:
    """With no window manager, the focus does not come back from a dialog by itself."""
    run("xdotool", "windowfocus", _window("Foreword$"))
    for key in keys:
        time.sleep(1)
        run("xdotool", "key", key)


def time_start(command: Sequence[object]) -> None:
    times = []
    for _ in range(5):
        with window(command, "^Foreword$") as seconds:
            times.append(seconds)
    print("Seconds until the window is there:", *(f"{seconds:.2f}" for seconds in times))


def translate_sample(
    command: Sequence[object], foreword: Callable[..., str], documents: Path, picture: Path
) -> Path:
    """`foreword` runs the console program in `documents`. Returns the project."""
    name = "Foreword/trade-report.fr.foreword"

    def targets(status: str) -> list[str]:
        records = map(json.loads, foreword("find", name, "--status", status, "--json").splitlines())
        return [record["target"] for record in records]

    with window(command, "^Foreword$"):
        press("F1")  # the tour opens the sample
        wait_for(lambda: _window("trade-report"), "the sample opens")
        wait_for(lambda: len(targets("draft")) > 30, "the window drafts the sample", every=5)
        press("alt+3", *["ctrl+Return"] * _CONFIRMED)
        time.sleep(2)
        run("import", "-window", "root", picture)
    confirmed = targets("confirmed")
    check(len(confirmed) >= _CONFIRMED, f"drafts were confirmed in the window: {confirmed}")
    foreword("deliver", name, "-o", "translated.docx")
    check(confirmed[-1] in foreword("segments", "translated.docx", "--json"), "they are delivered")
    print(f"Look at {picture}.")
    return documents / name


def check_logs(home: Path) -> None:
    logged = "".join(path.read_text(encoding="utf-8") for path in home.rglob("foreword.log*"))
    check("Started" in logged and "FAULT" not in logged, "the log holds no fault", logged)


def _window(title: str) -> str:
    search = "xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title
    return subprocess.run(search, capture_output=True, text=True).stdout.strip()
