"""The findings as a workbook or a page, for whoever has to act on them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from assistant.checks.running import all_checks
from assistant.formats.reports import write_report
from assistant.formats.tables.writing import write_rows
from assistant.model.errors import InputError
from assistant.model.finding import Finding, Severity
from assistant.model.report import Paragraph, Report, Run, Style, Table, styled
from assistant.model.text import Span, Text
from assistant.store.files import replacing, write_file
from assistant.workflow.delivery import check_place
from assistant.workflow.job import Job

ENDINGS = (".xlsx", ".html", ".docx")

_HEADINGS = ("Segment", "Severity", "Check", "Finding", "Source", "Translation", "Fix", "File")


def check_report(job: Job, path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path.name}: end the name of a report with {' or '.join(ENDINGS)}.")
    check_place(job, path)


def write_findings(job: Job, findings: Sequence[Finding], path: Path) -> None:
    check_report(job, path)
    if path.suffix.lower() != ".xlsx":
        write_file(path, write_report(_report(job, findings), path.suffix.lower()))
        return
    rows = [list(_HEADINGS), *(_row(job, finding) for finding in findings)]
    with replacing(path) as scratch, scratch.open("wb") as output:
        write_rows(output, path.name, rows, "Findings", (10, 10, 16, 40, 55, 55, 55, 20))


def _row(job: Job, finding: Finding) -> list[str]:
    segment = job.segment(finding.segment)
    texts = (text.plain if text else "" for text in (segment.source, segment.target, finding.fix))
    said = str(finding.segment), finding.severity, finding.check, finding.message
    return [*map(str, said), *texts, job.file_of(finding.segment).name]


def _report(job: Job, findings: Sequence[Finding]) -> Report:
    serious = sum(finding.severity is Severity.SERIOUS for finding in findings)
    summary = f"Segments: {len(job.segments):,}. Findings: {len(findings):,}. Serious: {serious:,}."
    blocks: list[Paragraph | Table] = [Paragraph.of(summary)]
    counts = Counter(finding.check for finding in findings)
    for name, check in all_checks().items():
        if rows := [_cells(job, finding) for finding in findings if finding.check == name]:
            blocks.append(Paragraph.of(f"{check.title} ({counts[name]:,})", level=2))
            headings = ("Segment", "Severity", "Finding", "Source", "Translation")
            blocks.append(Table(headings, rows, (2, 2, 6, 8, 8)))
    return Report(f"Findings in {job.name}", blocks, is_wide=True)


def _cells(job: Job, finding: Finding) -> list[Paragraph | str]:
    segment, (source, target) = job.segment(finding.segment), job.languages
    place = f" ({job.file_of(finding.segment).name})" * job.heading.is_folder
    weight = Style.STRONG if finding.severity is Severity.SERIOUS else Style.MUTED
    return [
        f"{finding.segment}{place}",
        Paragraph.of(finding.severity.value, weight),
        finding.message,
        _marked(segment.source, finding.source, source),
        _marked(segment.target or Text(""), finding.target, target),
    ]


def _marked(text: Text, span: Span | None, language: str) -> Paragraph:
    marks = [(span, Run("", Style.HIGHLIGHTED))] if span else []
    return Paragraph(styled(text.plain, marks), language)
