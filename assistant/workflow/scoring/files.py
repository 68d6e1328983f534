"""Corrections that are in a file, put into a borrowed project so that they can be scored."""

from collections.abc import Callable
from pathlib import Path

from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.workflow.evaluating.outputs import MT, POSTEDIT, Columns, read_output
from assistant.workflow.job import Job
from assistant.workflow.revision import merging, returning

_BILINGUAL = (".tsv", ".csv", ".xlsx", ".gz", ".tmx", ".xlf", ".xliff", ".sdlxliff", ".po")


def take_in(job: Job, revised: Path | None, warn: Callable[[str], None]) -> bool:
    """From a revised file, or else from its own columns. Returns whether there were any."""
    columns, segments = Columns(job), job.segments
    if revised and (job.project.sendings() or revised.suffix.lower() not in _BILINGUAL):
        revision = returning.compare(job, revised)
        merging.apply(job, revision, {each.segment.number for each in revision.amendments})
        for warning in revision.warnings:
            warn(warning)
        return True
    if revised:
        corrected = read_output(job, revised, segments)
    elif columns.has(POSTEDIT) and all(edit.kind is EditKind.IMPORT for edit in job.edits):
        cells = columns.cells(POSTEDIT)
        corrected = [cells[segment.place.block] for segment in segments]
        if columns.has(MT):
            drafts = columns.cells(MT)
            given = {s.number: Text(drafts[s.place.block]) for s in segments}
            made = ((n, Translation(text, Status.DRAFT, Origin.FILE)) for n, text in given.items())
            job.record(Edit(EditKind.IMPORT, tuple(made)))
    else:
        return False
    pairs = zip(segments, corrected, strict=True)
    job.revise({s.number: _revised(s, text) for s, text in pairs if s.target and text.strip()}, ())
    if missing := sum(not text.strip() for text in corrected):
        warn(f"Segments with no corrected version, counted as unchanged: {missing:,}.")
    return True


def _revised(segment: Segment, text: str) -> Translation:
    if segment.target and segment.target.plain.strip() == text.strip():
        return Translation(segment.target, Status.CONFIRMED, segment.origin)
    return Translation(Text(text), Status.CONFIRMED, Origin.REVISER)
