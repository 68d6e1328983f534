"""`check`: the findings in a bilingual file or a project."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.document import Chosen
from assistant.model.finding import Finding, Severity

if TYPE_CHECKING:
    from assistant.workflow.job import Job


@click.command()
@options.document_options
@options.termbases_option
@options.profile_option
@click.option("--only", metavar="CHECK", multiple=True, help="Run only this one. May be repeated.")
@click.option("--skip", metavar="CHECK", multiple=True, help="Leave this one out. May be repeated.")
@click.option("--serious", is_flag=True, help="Run only the serious checks.")
@click.option("-o", "--output", type=options.PATH, help="A report: .xlsx, .html or .docx.")
def check(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    termbases: tuple[str, ...],
    profile: str | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    serious: bool,
    output: Path | None,
) -> None:
    """Check a bilingual file or a project. The exit status is 1 if anything is found."""
    from assistant.workflow import batch, opening
    from assistant.workflow.checking import checking, choices, report

    options.refuse_overwriting(output, file)
    job = opening.borrow(file, source, target, lines=lines)
    options.tell_left_out(job)
    if output:
        report.check_report(job, output)
    batch.choose_resources(job, profile, (), termbases)
    job.rulebook.terms.check()
    checker = checking.checker(job)
    levels = choices.narrowed(checker.levels, only, skip, serious=serious)
    with progress_bar("Checking") as progress:
        findings, ignored = checker.ignored.parted(checker.sweep(levels, progress))
    if output:
        report.write_findings(job, findings, output)
    records = (_record(job, finding) for finding in findings)
    if as_json:
        print_json(records)
    elif findings and not output:
        files = ["file"] * (len(job.files) > 1)
        print_table(records, ["segment", *files, "severity", "check", "message"])
    if checker.lacks_dictionary(levels):
        tell("Spelling was not checked: there is no dictionary for the target language.")
    grave = sum(finding.severity is Severity.SERIOUS for finding in findings)
    tell(
        f"Segments: {len(job.segments):,}; findings: {len(findings):,}; serious: {grave:,}; "
        f"ignored: {len(ignored):,}." + f" Wrote {output}." * bool(output)
    )
    if findings:
        raise click.exceptions.Exit(1)


def _record(job: "Job", finding: Finding) -> Record:
    segment = job.segment(finding.segment)
    return {
        "segment": finding.segment,
        "file": job.file_of(finding.segment).name,
        "check": finding.check,
        "severity": finding.severity,
        "message": finding.message,
        "source": segment.source.plain,
        "target": segment.target and segment.target.plain,
        "fix": finding.fix and finding.fix.plain,
    }
