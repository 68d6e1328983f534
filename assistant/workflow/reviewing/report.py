"""The revision as a report for the translator."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from assistant.formats.reports import check_ending, write_report
from assistant.model.report import Paragraph, Report, Run, Style, Table
from assistant.model.scoring import Decision, Tracked
from assistant.scoring.changes import tracked_runs
from assistant.store.files import write_file
from assistant.workflow.delivery import check_place
from assistant.workflow.job import Job
from assistant.workflow.reviewing.reviewing import Survey, survey

_HEADINGS = ("Segment", "Source", "Revised translation", "Comments")
_MARKS = {Decision.ACCEPTED: "✓", Decision.REJECTED: "[rejected]", Decision.VARIANT: "[variant]"}
_KEY = (
    "Struck words are the translator’s, and underlined ones the reviser’s. ✓ marks a change that "
    "was accepted. A variant is another way to say what was right already."
)


def write_revision(job: Job, path: Path) -> None:
    check_ending(path.suffix)
    check_place(job, path)
    write_file(path, write_report(_report(job, survey(job)), path.suffix))


def _report(job: Job, found: Survey) -> Report:
    counted = found.corrections
    variants = counted.decisions[Decision.VARIANT]
    rate = (
        f"Correction rate: (changes − variants) ÷ words = ({counted.changes:,} − {variants:,}) "
        f"÷ {counted.words:,} = {counted.rate:.2f}%."
    )
    decided = "; ".join(f"{each}: {counted.decisions[each]:,}" for each in Decision).capitalize()
    blocks = [
        Paragraph.of(rate, Style.STRONG),
        Paragraph.of(f"{decided}. Rejected changes are not counted."),
        Paragraph.of(_KEY, Style.MUTED),
    ]
    table = Table(_HEADINGS, list(_rows(job, found)), (2, 8, 10, 5))
    return Report(f"Revision of {job.name}", [*blocks, table], is_wide=True)


def _rows(job: Job, found: Survey) -> Iterator[list[Paragraph | str]]:
    source, target = job.languages
    for (number, tracked), _ in groupby(found.items, lambda item: item[:2]):
        segment = job.segment(number)
        runs = _runs(tracked) if tracked else [Run(segment.target.plain if segment.target else "")]
        notes = (": ".join(filter(None, (note.author, note.text))) for note in segment.notes)
        yield [
            f"{number}{f' ({job.file_of(number).name})' * job.heading.is_folder}",
            Paragraph.of(segment.source.plain, language=source),
            Paragraph(runs, target),
            "\n".join(notes),
        ]


def _runs(tracked: Tracked) -> list[Run]:
    runs, marked = tracked_runs(tracked), list[Run]()
    for at, decision in enumerate(tracked.decisions):
        marked += *runs[3 * at : 3 * at + 3], Run(_MARKS.get(decision, ""), Style.MUTED)
    if tracked.before.target.plain == tracked.after.plain:
        marked.insert(0, Run("[formatting changed] ", Style.MUTED))
    return [run for run in (*marked, runs[-1]) if run.text]
