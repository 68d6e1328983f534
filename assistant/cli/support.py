"""`doctor`, and what surrounds every command: the log, and the organization's settings."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, progress_bar, tell
from assistant.model.diagnosis import Verdict
from assistant.model.errors import ForewordError, InputError
from assistant.workflow.support import log

UNEXPECTED = 4  # the exit status

# None of these could break a lock, and they are what support needs when something is wrong.
_ALWAYS_ALLOWED = (None, "open", "doctor", "backup", "restore")


@click.command()
@click.option("-o", "--output", type=options.PATH, help="The report. Beside the log if left out.")
@click.option("--settings", type=options.PATH, help="Only check this machine-wide settings file.")
@options.json_option
@click.pass_context
def doctor(
    context: click.Context, output: Path | None, settings: Path | None, as_json: bool
) -> None:
    """Check the installation, and write a report with no document text or secrets."""
    from assistant.workflow.support.doctor import doctor

    if settings:
        results = doctor.examine_settings(settings)
    else:
        with progress_bar("Checking") as progress:
            results = doctor.examine(context.obj.check, progress)
    records = [result._asdict() for result in results]
    print_json(records) if as_json else print_table(records, ["verdict", "area", "text"])
    if output or not settings:
        tell(f"The report is in {doctor.write_report(results, output)}.")
    context.exit(int(any(result.verdict is Verdict.FAULT for result in results)))


def insist_on_settings(command: str | None) -> None:
    """The window goes on with all locked. A script must not get other drafts than it expects."""
    from assistant.workflow.support.organization import organization

    if command not in _ALWAYS_ALLOWED and (fault := organization().fault):
        raise InputError(fault)


def logged(run: Callable[[], None], root: click.Group) -> None:
    """Runs the program, which ends in one message on a fault that nothing foresaw."""
    log.start("command")
    started, status, is_told = time.monotonic(), 0, False

    def tell_once(*_: object) -> None:
        nonlocal is_told
        if not is_told:
            is_told = True
            tell(f"Error: Foreword met an unexpected fault. Send support {log.log_path()}.")

    log.listen(tell_once)
    log.note("Started", command=_known_words(root, sys.argv[1:]))
    try:
        run()
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        if isinstance(end.__context__, ForewordError):
            log.note_error("Refused", end.__context__)
    except Exception as error:
        log.listen(tell_once)  # a window may have taken its place
        log.report(error)
        status = UNEXPECTED
    log.note("Ended", status=status, seconds=round(time.monotonic() - started, 1))
    sys.exit(status)


def _known_words(command: click.Command, arguments: list[str]) -> str:
    """Its names of commands and options. The rest are files, phrases and addresses."""
    words = []
    for argument in arguments:
        flag = argument.partition("=")[0]
        if isinstance(command, click.Group) and argument in command.commands:
            command = command.commands[argument]
            words.append(argument)
        elif flag[:1] == "-" and any(flag in option.opts for option in command.params):
            words.append(flag)
    return repr(" ".join(words))
