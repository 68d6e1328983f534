"""`foreword package`: a job sent to someone who works offline, and its return."""

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.console import Record, numbered, print_json, print_table, tell
from assistant.cli.delivery import amendment_record, as_project
from assistant.cli.options import PATH, json_option
from assistant.cli.package_making import describe, make, show, unlocked
from assistant.model.errors import InputError
from assistant.model.package import RETURN, Return, weighted

if TYPE_CHECKING:
    from assistant.workflow.packages.importing import Intake


@click.group()
def package() -> None:
    """Send a job to someone who works offline, and take their work back."""


package.add_command(make)


@package.command("show")
@click.argument("file", type=PATH)
@click.option("--all", "lists_all", is_flag=True, help="List every unit, term, draft and so on.")
@json_option
def show_file(file: Path, lists_all: bool, as_json: bool) -> None:
    """Say what a package or a return holds."""
    from assistant.workflow.packages import importing, unpacking

    if unpacking.is_return(file):
        _describe(unlocked(partial(importing.read, file)), file, lists_all, as_json)
    else:
        found = unlocked(partial(unpacking.read, file))
        describe(found, file, lists_all=lists_all, as_json=as_json)


@package.command("open")
@click.argument("file", type=PATH)
@json_option
def open_file(file: Path, as_json: bool) -> None:
    """Make a package's project, beside it. One that was begun is kept."""
    from assistant.workflow.packages import continuing, returning, unpacking

    with closing(unlocked(partial(unpacking.open_package, file))) as job:
        given = returning.assignment_of(job)
        facts = {"deadline": given.deadline, "instructions": given.instructions}
        if as_json:
            print_json([{"project": str(job.path), "engine": job.engine, **facts}])
        for name, value in facts.items():
            if value:
                tell(f"{name.capitalize()}: {value}")
        for name, translations, notes in continuing.carried(job):
            unfit = f"; as notes, since they no longer fit: {notes:,}" * bool(notes)
            tell(f"It goes on from {name} (translations: {translations:,}{unfit}).")
        tell(f"The project is {job.path} (engine: {job.engine}).")


@package.command("return")
@click.argument("project", type=PATH)
@click.option("-o", "--output", type=PATH, help=f"NAME{RETURN}.")
@click.option("--message", default="", metavar="TEXT", help="For the sender.")
@click.option("--replace", is_flag=True, help="Write over a file that is there.")
@json_option
def return_(project: Path, output: Path | None, message: str, replace: bool, as_json: bool) -> None:
    """Write the return package of a project that came in a package."""
    from assistant.workflow import opening
    from assistant.workflow.packages import returning

    with closing(opening.open_project(as_project(project))) as job:
        output = output or project.parent / returning.name_for(job)
        if output.exists() and not replace:
            raise InputError(f"{output} exists. Pass --replace, or name another with -o.")
        returning.dispatch(job, returned := returning.compose(job, message), output)
        _describe(returned, output, False, as_json)
        if left := returning.unfinished(job):
            tell(f"Not confirmed: {numbered('segment', left)}.")
            tell("What you typed in them goes back as such; drafts do not.")
        sealed = ", encrypted with the package's passphrase" * returning.is_sealed(job)
    tell(f"Wrote {output}{sealed}.")


@package.command("import")
@click.argument("project", type=PATH)
@click.argument("files", type=PATH, nargs=-1, required=True)
@click.option("--apply", "applies", is_flag=True, help="Store the changes in the project.")
@click.option("--theirs", is_flag=True, help="In a conflict, take the returned version.")
@click.option("--except", "kept", type=int, multiple=True, metavar="N", help="Leave segment N.")
@click.option("--terms-into", "termbase", metavar="TERMBASE", help="Accept the proposed terms.")
@json_option
def import_(
    project: Path,
    files: tuple[Path, ...],
    applies: bool,
    theirs: bool,
    kept: tuple[int, ...],
    termbase: str | None,
    as_json: bool,
) -> None:
    """List what return packages would change, and with --apply take it.

    In a conflict your version stays, and the other becomes a note on the segment.
    """
    from assistant.workflow import opening, recall, termbases
    from assistant.workflow.packages import importing

    as_project(project)
    returns = [(file, unlocked(partial(importing.read, file))) for file in files]
    job = opening.open_project(project) if applies else opening.borrow(project, None, None)
    with closing(job):
        for file, returned in returns:  # so that none is taken if one is refused
            importing.check(job, returned, file.name)
        for file, returned in returns:
            intake = importing.compare(job, returned, file.name)
            due = (a for a in intake.revision.amendments if a.is_taken_by_default or theirs)
            taken = {a.segment.number for a in due if a.can_be_taken} - set(kept)
            if applies:
                if warning := recall.follow(
                    job, importing.apply(job, intake, taken, intake.answers)
                ):
                    tell(warning)
                if termbase:
                    importing.accept_terms(job, intake.terms, termbases.spelled_name(termbase))
            _list(intake, taken, takes_terms=bool(termbase), as_json=as_json)
            _sum_up(intake, project, applies=applies, takes_terms=bool(termbase))


def _describe(returned: Return, path: Path, lists_all: bool, as_json: bool) -> None:
    from assistant.workflow.packages import listing

    statement = [count._asdict() for count in returned.statement]
    facts: dict[str, object] = {
        "file": str(path),
        "job": returned.name,
        "part": returned.part,
        "parts": returned.parts,
        "author": returned.author,
        "message": returned.message,
        "weighted_words": weighted(returned.statement),
    }
    facts |= {"statement": statement} if as_json else {}
    show(facts, listing.of_return(returned), lists_all=lists_all, as_json=as_json)
    if statement and not as_json:
        print_table(statement, ["band", "weight", "assigned", "confirmed"])


def _list(intake: "Intake", taken: set[int], *, takes_terms: bool, as_json: bool) -> None:
    from assistant.workflow.packages import listing

    def said(change: str, source: str, words: str, is_taken: bool = True) -> Record:
        blank: Record = {"segment": None, "yours": None, "comments": []}
        return {**blank, "change": change, "source": source, "revised": words, "taken": is_taken}

    records = [
        *(amendment_record(a, a.segment.number in taken) for a in intake.revision.amendments),
        *(said("answer", answer.source, answer.target) for answer in intake.answers),
        *(said("comment", comment.source, comment.text) for comment in intake.comments),
        *(said("term", *listing.of_entry(entry)[1:3], takes_terms) for entry in intake.terms),
    ]
    if as_json:
        print_json({"file": intake.revision.name, **record} for record in records)
    elif records:
        print_table(records, ["segment", "change", "source", "yours", "revised", "comments"])


def _sum_up(intake: "Intake", project: Path, *, applies: bool, takes_terms: bool) -> None:
    returned, name = intake.returned, intake.revision.name
    if returned.message:
        tell(f"{returned.author} writes: {returned.message}")
    for warning in intake.revision.warnings:
        tell(warning)
    words = [sum(side) for side in zip(*(count[2:] for count in returned.statement), strict=True)]
    if words:
        worth = weighted(returned.statement)
        tell(f"Words confirmed: {words[1]:,} of {words[0]:,} ({worth:,.0f} weighted).")
    counts = Counter[str](amendment.outcome for amendment in intake.revision.amendments)
    counts.update(answers=len(intake.answers), comments=len(intake.comments))
    counts.update(terms=len(intake.terms) * takes_terms)
    if intake.terms and not takes_terms:
        tell(f"Proposed terms: {len(intake.terms):,}. --terms-into TERMBASE accepts them.")
    if not (summary := ", ".join(f"{what}: {count:,}" for what, count in counts.items() if count)):
        tell(f"{name} has no change that {project.name} lacks.")
    elif applies:
        tell(f"Applied {name} to {project.name} ({summary}).")
    else:
        tell(f"Nothing was changed yet ({summary}). Pass --apply to take them.")
