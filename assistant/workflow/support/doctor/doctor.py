"""Runs the checks in a worker, so that one which crashes or hangs is a result like any other."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from assistant.model.diagnosis import Result, Said, Verdict
from assistant.model.errors import ForewordError, InputError
from assistant.store import logs
from assistant.store.files import read_file, write_file
from assistant.workflow.support import log
from assistant.workflow.support.doctor import library, machine, parts, settings
from assistant.workflow.worker import Bench, Done, Report, Worker

Check = Callable[[], Iterable[Said]]  # a module's function

_HEADING = "Foreword doctor"
_LOG_LINES = 400
_POLL_S = 0.02
_PATIENCE_S = {"Stores": 3600, "Models": 600}  # the others get a minute


def examine(window: Check, progress: Callable[[int, int], None]) -> list[Result]:
    """`window` tries Qt, which the core cannot import. A `progress` that raises cancels."""
    checks: dict[str, Check] = {
        "Versions": machine.versions,
        "Settings file": settings.settings_file,
        "Folders": machine.folders,
        "Stores": library.stores,
        "Indexes": library.indexes,
        "Models": parts.models,
        "Dictionaries": parts.dictionaries,
        "Keyring": machine.keyring,
        "Server": settings.server,
        "Qt": window,  # last, since it leaves an application behind
    }
    results: list[Result] = []
    worker = Worker(gives_way=True)
    try:
        for done, (area, check) in enumerate(checks.items()):
            worker.submit(_perform, check)
            deadline = time.monotonic() + _PATIENCE_S.get(area, 60)
            while not (report := worker.poll()) and time.monotonic() < deadline:
                progress(done, len(checks))
                time.sleep(_POLL_S)
            if not isinstance(report, Done):
                worker.stop()
                worker = Worker(gives_way=True)
            results += (Result(area, v, log.without_home(text)) for v, text in _said(report))
    finally:
        worker.stop()
    return results


def examine_settings(path: Path) -> list[Result]:
    """A file that is yet to be rolled out."""
    return [Result("Settings file", *said) for said in settings.settings_file(path)]


def report_of(results: Sequence[Result]) -> str:
    when = datetime.now().astimezone().isoformat(" ", "seconds")
    lines = [f"{_HEADING}, {when}", "It holds no document text, document names or secrets.", ""]
    lines += (f"{verdict.upper():6}{area}: {text}" for area, verdict, text in results)
    return "\n".join([*lines, "", "The end of the log:", *_end_of_log(), ""])


def write_report(results: Sequence[Result], path: Path | None = None) -> Path:
    """Beside the log, unless told where. It replaces an earlier report, and nothing else."""
    if not path:
        with suppress(OSError):  # writing says what is wrong
            logs.log_folder().mkdir(parents=True, exist_ok=True)
        path = logs.log_folder() / "doctor.txt"
    elif path.is_file() and (old := read_file(path)) and not old.startswith(_HEADING.encode()):
        raise InputError(f"{path} is there, and is no report. Choose another name.")
    write_file(path, report_of(results).encode(errors="replace"))
    return path


def _perform(bench: Bench, check: Check) -> list[Said]:
    said: list[Said] = []
    try:
        for each in check():
            said.append(each)
    except Exception as error:  # its message may quote a file of the user's
        if isinstance(error, ForewordError):
            log.note_error("Refused", error)
        else:
            log.report(error)
        said.append((Verdict.FAULT, f"The check met a {type(error).__name__}. See the log."))
    return said


def _said(report: Report | None) -> list[Said]:
    if isinstance(report, Done):
        return list(report.result)
    return [(Verdict.FAULT, "The check crashed. See the log." if report else "It never answered.")]


def _end_of_log() -> Iterator[str]:
    log.note_crashes()
    lines: list[str] = []
    for path in logs.log_files()[-2:]:
        with suppress(OSError):
            lines += path.read_text("utf-8", "replace").splitlines()
    yield from lines[-_LOG_LINES:]
