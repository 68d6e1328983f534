"""Commands that work on a project's segments: `find`, `replace`, `lock` and `history`."""

from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.console import Record, numbered, print_json, print_table, tell
from assistant.cli.options import PATH, json_option
from assistant.model.errors import InputError
from assistant.model.filter import Side, Stage, Trait
from assistant.model.segment import Origin

if TYPE_CHECKING:
    from assistant.workflow.filtering import Filter
    from assistant.workflow.job import Job


def _choice(name: str, variable: str, choices: Iterable[str], help: str) -> Callable[[Any], Any]:
    return click.option(name, variable, type=click.Choice(list(map(str, choices))), help=help)


def _filtering(command: Callable[..., None]) -> Any:
    """Gives the command `wanted`, in the place of these options and its `text`."""

    @click.option("--regex", "is_regex", is_flag=True, help="The text is a regular expression.")
    @click.option("--case", is_flag=True, help="Capitals matter.")
    @click.option("--words", is_flag=True, help="Whole words only.")
    @_choice("--status", "stage", list(Stage), "Only segments of this status.")
    @_choice("--origin", "origin", list(Origin)[1:], "Only translations of this origin.")
    @_choice("--with", "trait", list(Trait), "Only segments with this.")
    @click.option("--risk", type=click.IntRange(0, 100), default=0, help="The least, in per cent.")
    @wraps(command)
    def run(text: str, is_regex: bool, case: bool, words: bool, risk: int, **rest: Any) -> None:
        from assistant.workflow.filtering import Filter
        from assistant.workflow.searching import Search

        kinds = {"stage": Stage, "origin": Origin, "trait": Trait, "side": Side}
        chosen: dict[str, Any] = {
            name: kind(value) for name, kind in kinds.items() if (value := rest.pop(name, None))
        }
        search = Search(text, is_regex, case, words)
        command(wanted=Filter(**chosen, risk=risk / 100, search=search), **rest)

    return run


_side_option = _choice("--in", "side", list(Side), "Where to look for the text.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("text", default="")
@_side_option
@json_option
@_filtering
def find(project: Path, wanted: "Filter", as_json: bool) -> None:
    """List a project's segments that hold a text, or pass a filter."""
    from assistant.workflow.filtering import select

    with closing(_open(project, writes=False)) as job:
        records: list[Record] = [
            {
                "segment": segment.number,
                "source": segment.source.plain,
                "target": segment.target.plain if segment.target else None,
                "status": "locked" if segment.locked else segment.status,
                "origin": segment.origin,
            }
            for segment in map(job.segment, select(job, wanted))
        ]
    _print(records, as_json)
    tell(f"Segments: {len(records):,} of {len(job.segments):,}.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("text")
@click.argument("replacement")
@click.option("--apply", "applies", is_flag=True, help="Store the changes in the project.")
@json_option
@_filtering
def replace(
    project: Path, wanted: "Filter", replacement: str, applies: bool, as_json: bool
) -> None:
    """List what replacing a text in the translations would change, and with --apply do it."""
    import dataclasses

    from assistant.workflow import recall, searching
    from assistant.workflow.filtering import select

    with closing(_open(project, writes=applies)) as job:
        numbers = select(job, dataclasses.replace(wanted, search=searching.Search()))
        found = searching.preview(map(job.segment, numbers), wanted.search, replacement)
        if applies and (problem := recall.follow(job, searching.replace_all(job, found))):
            tell(problem)
    records: list[Record] = [
        {"segment": each.segment.number, "before": before.plain, "after": each.target.plain}
        for each in found
        if (before := each.segment.target) and not each.segment.locked
    ]
    _print(records, as_json)
    if locked := [each.segment.number for each in found if each.segment.locked]:
        tell(f"Locked, and left alone: {numbered('segment', locked)}.")
    if applies or not records:
        tell(f"Segments changed: {len(records):,}.")
    else:
        tell(f"Nothing was changed yet (segments: {len(records):,}). Pass --apply to replace.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("text", default="")
@click.option("--unlock", is_flag=True, help="Unlock them, unless their file locked them.")
@click.option("--all", "takes_all", is_flag=True, help="Every segment.")
@_side_option
@_filtering
def lock(project: Path, wanted: "Filter", unlock: bool, takes_all: bool) -> None:
    """Lock the segments that hold a text, or pass a filter."""
    from assistant.workflow.filtering import select

    if not (wanted or takes_all):
        raise InputError("Say which segments: give a text, a filter such as --status, or --all.")
    with closing(_open(project, writes=True)) as job:
        numbers = (n for n in select(job, wanted) if not (unlock and job.is_locked_by_file(n)))
        count = len(job.lock(numbers, locked=not unlock).segments)
    tell(f"Segments {'unlocked' if unlock else 'locked'}: {count:,}.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("number", type=int)
@json_option
def history(project: Path, number: int, as_json: bool) -> None:
    """List a segment's translations, oldest first."""
    with closing(_open(project, writes=False)) as job:
        if not 0 < number <= len(job.segments):
            raise InputError(f"{project.name} has segments 1 to {len(job.segments):,}.")
        records: list[Record] = [
            {
                "time": datetime.fromtimestamp(time).astimezone().isoformat(timespec="seconds"),
                "edit": kind,
                "status": made and made.status,
                "origin": made and made.origin,
                "target": made and made.target.plain,
            }
            for time, kind, made in job.versions(number)
        ]
    _print(records, as_json)
    if not records:
        tell(f"Nobody has changed segment {number}.")


def _open(project: Path, *, writes: bool) -> "Job":
    from assistant.workflow import opening

    if not opening.is_project(project):
        raise InputError(f"{project.name} is not a project. Name a .foreword file first.")
    return opening.open_project(project) if writes else opening.borrow(project, None, None)


def _print(records: list[Record], as_json: bool) -> None:
    if as_json:
        print_json(records)
    elif records:
        print_table(records, list(records[0]))
