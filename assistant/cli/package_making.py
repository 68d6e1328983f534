"""`foreword package make`, and how the package commands list a file and get its passphrase."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.lifting import ask_archives
from assistant.cli.options import (
    PATH,
    engine_option,
    get_engine_ready,
    json_option,
    memories_option,
    profile_option,
    tell_left_out,
    termbases_option,
)
from assistant.model.errors import InputError
from assistant.model.package import PACKAGE, Package

if TYPE_CHECKING:
    from assistant.workflow.job import Job
    from assistant.workflow.packages.listing import Item

_Opened = TypeVar("_Opened")
_VARIABLE = "FOREWORD_PASSPHRASE"  # never an argument, which others on the machine could read


@click.command()
@click.argument("files", type=PATH, nargs=-1, required=True)
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr.")
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@engine_option
@memories_option
@termbases_option
@profile_option
@click.option("--answers", type=PATH, metavar="TABLE", help="Answers that hold for everybody.")
@click.option("--split", "parts", type=click.IntRange(1), default=1, help="Among so many people.")
@click.option("--instructions", default="", metavar="TEXT")
@click.option("--deadline", default="", metavar="DATE", help="As 2024-05-31 or 2024-05-31T17:00.")
@click.option(
    "--confidential-memory",
    "confidential",
    multiple=True,
    metavar="NAME",
    help="Let this confidential memory's matches leave. May be repeated.",
)
@click.option("--may-keep", is_flag=True, help="The text may enter the translator's own library.")
@click.option("--with-model", is_flag=True, help="Put the engine's model in.")
@click.option("--encrypt", is_flag=True, help=f"With a passphrase: asked for, or in {_VARIABLE}.")
@click.option("--dry-run", is_flag=True, help="List all that would leave, and write nothing.")
@click.option("-o", "--output", type=PATH, help=f"A folder, or for one package NAME{PACKAGE}.")
@click.option("--replace", is_flag=True, help="Write over packages that are there.")
@json_option
def make(files: tuple[Path, ...], encrypt: bool, dry_run: bool, **options: Any) -> None:
    """Make a package of each project, document or folder.

    A document or folder gets a project beside it, into which its return is imported.
    """
    from assistant.workflow.packages import making
    from assistant.workflow.packages.wishes import Wishes

    wishes = Wishes(**{name: options[name] for name in Wishes.__match_args__})
    output: Path | None = options["output"]
    is_one = output and output.suffix.lower() == PACKAGE and len(files) * wishes.parts == 1
    if output and not (is_one or output.is_dir()):
        raise InputError(f"There is no folder {output}. One package may be NAME{PACKAGE}.")
    passphrase = _new_passphrase() if encrypt and not dry_run else None
    written: set[Path] = set()
    for file in files:
        with closing(_borrowed(file, options, is_trial=dry_run)) as job:
            making.confine(job, wishes)
            get_engine_ready(job, options["engine"] or making.engine_at_hand(job))
            ask_archives(job)
            with progress_bar("Drafting") as progress:
                questions = making.draft(job, wishes, progress)
            with progress_bar("Gathering") as progress:
                parcels = making.pack(job, wishes, questions, progress)
            folder = output or (job.borrowed[0] if job.borrowed else file).parent
            paths = [folder / parcel.name if folder.is_dir() else folder for parcel in parcels]
            for path in () if dry_run else paths:
                if path in written or (path.exists() and not options["replace"]):
                    raise InputError(f"{path} exists. Pass --replace, or name another with -o.")
            for parcel, path in zip(parcels, paths, strict=True):
                if not dry_run:
                    making.write(parcel, path, passphrase)
                    written.add(path)
                describe(parcel.package, path, lists_all=dry_run, as_json=options["as_json"])
                tell(f"{'Would write' if dry_run else 'Wrote'} {path}.")
            for problem in dict.fromkeys(said for parcel in parcels for said in parcel.problems):
                tell(problem)
            if shared := list(dict.fromkeys(name for parcel in parcels for name in parcel.shared)):
                tell(
                    f"Several parts have these open questions: {', '.join(shared[:10])}"
                    f"{'…' * (len(shared) > 10)}. Answer them first, so that all agree."
                )


def describe(package: Package, path: Path, *, lists_all: bool, as_json: bool) -> None:
    from assistant.workflow.packages import listing

    given, items = package.assignment, list(listing.of_package(package))
    facts: dict[str, object] = {
        "file": str(path),
        "job": package.name,
        "part": given.part,
        "parts": given.parts,
        "words": listing.words_of(package),
        "sender": given.sender,
        "deadline": given.deadline,
        "instructions": given.instructions,
        "may_keep": given.may_keep,
        "memories": [memory.name for memory in package.enclosure.memories],
    }
    facts |= {"notices": listing.notices(package)} if as_json else {}
    show(facts, items, lists_all=lists_all, as_json=as_json)
    for notice in listing.notices(package):
        tell(notice)


def show(facts: Record, items: Iterable["Item"], *, lists_all: bool, as_json: bool) -> None:
    records = [{"file": facts["file"], **item._asdict()} for item in items]
    counts = Counter(str(record["kind"]) for record in records)
    if as_json:
        print_json(records if lists_all else [{**facts, "contents": counts}])
        return
    if lists_all:
        print_table(records, ["kind", "source", "target", "origin"])
    rows = (*facts.items(), *((f"{kind}s", count) for kind, count in counts.items()))
    stated = ((name, value) for name, value in rows if value not in ("", []))
    print_table(({"what": name.replace("_", " "), "": v} for name, v in stated), ["what", ""])


def unlocked(open_: Callable[[str | None], _Opened]) -> _Opened:
    """The passphrase is asked for only if the file has one."""
    from assistant.workflow.packages.unpacking import Locked

    try:
        return open_(os.environ.get(_VARIABLE))
    except Locked as error:
        if not sys.stdin.isatty():
            raise InputError(f"{error} It is read from {_VARIABLE}.") from error
    return open_(click.prompt("Passphrase", hide_input=True, err=True))


def _new_passphrase() -> str:
    from assistant.workflow.packages.wishes import check_passphrase

    if not (passphrase := os.environ.get(_VARIABLE)):
        if not sys.stdin.isatty():
            raise InputError(f"There is no terminal to ask for the passphrase. Set {_VARIABLE}.")
        passphrase = click.prompt("Passphrase", hide_input=True, confirmation_prompt=True, err=True)
    return check_passphrase(str(passphrase))


def _borrowed(file: Path, options: dict[str, Any], *, is_trial: bool) -> "Job":
    """The options go into a project that is made here. One that is named is only read."""
    from assistant.workflow import batch, opening, sheets

    def set_up(job: "Job") -> "Job":
        batch.choose_resources(job, options["profile"], options["memories"], options["termbases"])
        for warning in sheets.answer_from(job, options["answers"]) if options["answers"] else ():
            tell(warning)
        tell_left_out(job)
        return job

    languages = options["source"], options["target"]
    if is_trial or opening.is_project(file):
        return set_up(opening.borrow(file, *languages, lines=options["lines"]))
    reading = opening.read(file, *languages, lines=options["lines"])
    with closing(opening.start_project(reading)) as job:
        set_up(job)
        assert job.path
        tell(f"Its return is imported into {job.path}.")
        return opening.borrow(job.path, None, None)
