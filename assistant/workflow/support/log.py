"""What is logged: the program's own words, figures, and the type and place of each error.

An error's message may quote a document or a key, so none is ever written. Nor is another
library's log. Until `start` is called, as in a script that imports Foreword, nothing is.
"""

import faulthandler
import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import LiteralString

from assistant.store import logs
from assistant.store.logs import log_folder, log_path

__all__ = [
    "UNEXPECTED", "Listener", "announce", "follow", "listen", "log_folder", "log_path", "note",
    "note_crashes", "note_error", "report", "start", "trace_of", "version_of",
    "without_home",
]  # fmt: skip

UNEXPECTED = "The work stopped on an unexpected fault. The log tells support where."

# It gets the trace, by which a fault is known again, and the error if it is of this process.
Listener = Callable[[str, BaseException | None], object]

_ROLE_VARIABLE = "FOREWORD_LOGGED"  # tells a worker that its parent keeps a log
_CODES = ("errno", "winerror", "sqlite_errorcode", "status")
_MOST_FRAMES, _MOST_CAUSES, _REFUSAL_FRAMES = 40, 5, 3

_role = ""
_listener: Listener | None = None
_times: Counter[str] = Counter()


def start(role: LiteralString) -> None:
    """From now on, no fault of this process or its threads goes without a trace."""
    global _role
    is_started, _role = bool(_role), role
    if is_started:
        return
    os.environ[_ROLE_VARIABLE] = "1"
    sys.excepthook = lambda _, error, __: report(error)
    threading.excepthook = _report_thread
    sys.unraisablehook = lambda late: note_error("Ignored", late.exc_value or Exception())
    note_crashes()
    with suppress(OSError):
        faulthandler.enable(logs.open_crashes())


def follow() -> None:
    """For a worker process."""
    if os.environ.get(_ROLE_VARIABLE):
        start("worker")


def listen(listener: Listener) -> None:
    """In place of any earlier one. It is called on the thread at fault."""
    global _listener
    _listener = listener


def note(event: LiteralString, *below: str, **facts: object) -> None:
    """Give it figures and the program's own names, never what a user wrote or named."""
    if _role:
        when = datetime.now().astimezone().isoformat(" ", "seconds")
        told = " ".join([event, *(f"{name}={fact}" for name, fact in facts.items())])
        logs.append("\n    ".join([f"{when} {_role}[{os.getpid()}] {told}", *below]))


def note_error(event: LiteralString, error: BaseException) -> None:
    """One that was foreseen: where it was raised says which message the user saw."""
    _note_trace(event, list(_trace(error, _REFUSAL_FRAMES)), {})


def report(error: BaseException) -> str:
    """Logs a fault that nothing foresaw, and has the user told. Returns what to say."""
    if not _role or os.environ.get("FOREWORD_DEBUG"):
        traceback.print_exception(error)
    lines = list(_trace(error, _MOST_FRAMES))
    _note_trace("FAULT", lines, {"version": version_of("foreword")})
    announce("\n".join(lines), error)
    return UNEXPECTED


def trace_of(error: BaseException) -> str:
    return "\n".join(_trace(error, _MOST_FRAMES))


def announce(trace: str, error: BaseException | None = None) -> None:
    if _listener:
        _listener(trace, error)


def note_crashes() -> None:
    """Those of any process, which could not write a whole entry itself."""
    if _role and (found := logs.take_crashes()):
        when, traces = found
        lines = filter(None, without_home(traces).splitlines())
        note("CRASH in native code", *lines, at=when.isoformat(timespec="seconds"))


def version_of(package: str) -> str:
    from importlib.metadata import PackageNotFoundError, version  # too slow for every command

    try:
        return version(package)
    except PackageNotFoundError:  # a frozen program may leave the records out
        return ""


def without_home(text: str) -> str:
    """Its name is the user's."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path's fails for an account that has none)
    return text.replace(home, "~") if Path(home).name else text


def _report_thread(ended: threading.ExceptHookArgs) -> None:
    if ended.exc_value and not isinstance(ended.exc_value, SystemExit):
        report(ended.exc_value)


def _note_trace(event: LiteralString, lines: list[str], facts: dict[str, object]) -> None:
    """A fault in a timer would push all else out, so a repeat is written ever more seldom."""
    _times[key := "".join([event, *lines])] += 1
    if (times := _times[key]).bit_count() == 1:
        note(event, *lines, **facts, **({"times": times} if times > 1 else {}))


def _trace(error: BaseException | None, most_frames: int) -> Iterator[str]:
    """By modules, since a path may name the user. The innermost frame comes last."""
    for depth in range(_MOST_CAUSES):
        if error is None:
            return
        codes = ((name, getattr(error, name, None)) for name in _CODES)
        figures = "".join(f" {name}={code}" for name, code in codes if isinstance(code, int))
        yield f"{'caused by ' * bool(depth)}{type(error).__qualname__}{figures}"
        for frame, line in list(traceback.walk_tb(error.__traceback__))[-most_frames:]:
            yield f"  {frame.f_globals.get('__name__')}:{line} {frame.f_code.co_qualname}"
        error = error.__cause__ or error.__context__
