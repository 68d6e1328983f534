import os
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.store import logs

WRITER = """
import sys
from assistant.store import logs
logs.LARGEST, logs.OLDER = 3000, 1000
for number in range(150):
    logs.append(f"{sys.argv[1]} {number}\\n    and its second line")
"""
# The real program, with a command that goes wrong as it is told to.
FAULTY = """
import ctypes, sys, threading
import click
from assistant.cli.main import foreword
from assistant.workflow.errands import call_apart
from assistant.model.errors import ForewordError
from assistant_ui.launcher import main

@foreword.command()
@click.argument("how")
@click.option("--text")
def fail(how, text):
    if how == "here":
        try:
            {}[text]
        except KeyError as error:
            raise ValueError(text) from error
    if how == "natively":
        ctypes.string_at(0)
    (thread := threading.Thread(target=int, args=[text], name=text)).start()
    thread.join()
    for task in ((float, text), (ctypes.string_at, 0)):
        try:
            call_apart(bool, *task)
        except ForewordError:
            pass

main()
"""


def fail(how):
    command = [sys.executable, "-c", FAULTY, "fail", how, "--text=CANARY"]
    return subprocess.run(command, capture_output=True, text=True)


def test_processes_that_write_at_once_lose_and_tear_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    lines = [line for path in logs.log_files() for line in path.read_text().splitlines()]
    assert len(logs.log_files()) > 3 and set(lines[1::2]) == {"    and its second line"}
    for name in "abc":
        assert [int(line[2:]) for line in lines[::2] if line[0] == name] == list(range(150))


def test_old_files_go_and_one_that_cannot_be_renamed_loses_nothing(monkeypatch):
    def refuse(*_):
        raise PermissionError  # as Windows does while a viewer has it open

    monkeypatch.setattr(logs, "LARGEST", 1)
    for number in range(9):
        logs.append(str(number))
    monkeypatch.setattr(Path, "rename", refuse)
    logs.append("9")
    assert [path.read_text().split() for path in logs.log_files()] == [
        *map(list, "4567"),
        ["8", "9"],
    ]


def test_a_log_that_cannot_be_written_stops_nothing(foreword, note):
    assert foreword("engines", "list", FOREWORD_LOGS=str(note / "logs")).stderr.count("\n") == 1


def test_a_fault_in_a_command_is_one_message_and_a_trace_without_its_words():
    done = fail("here")
    assert done.returncode == 4
    assert done.stderr.count("\n") == 1 and str(logs.log_path()) in done.stderr
    logged = logs.log_path().read_text()
    for told in (
        "'fail --text'",
        "ValueError",
        "caused by KeyError",
        "__main__:15 fail",
        "status=4",
    ):
        assert told in logged
    assert "CANARY" not in logged + done.stderr


@pytest.mark.skipif(os.name == "nt", reason="ctypes turns the crash into an exception there")
def test_threads_workers_and_native_crashes_leave_a_trace():
    assert fail("natively").returncode < 0
    done = fail("elsewhere")
    logged = logs.log_path().read_text()
    assert done.stderr.count("\n") == 1 and "CANARY" not in logged + done.stderr
    assert logged.count("CRASH in native code") == logged.count("in string_at") == 2
    assert logged.count(" FAULT ") == 2 and " worker[" in logged and "status=-11" in logged
