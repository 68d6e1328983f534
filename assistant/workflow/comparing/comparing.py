"""Comparing two versions of a document, of a folder or of a project."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.formats.collector import uncollected
from assistant.formats.reports import check_ending, write_report
from assistant.language.languages import uses_spaces
from assistant.model.comparison import Comparison, Edition
from assistant.model.document import Chosen
from assistant.model.errors import InputError
from assistant.model.segment import Segment
from assistant.references.comparison.listing import pair
from assistant.references.comparison.marking import inline as inline
from assistant.references.comparison.marking import side_by_side as side_by_side
from assistant.references.comparison.report import report
from assistant.store.files import write_file
from assistant.workflow import segmentation
from assistant.workflow.reading import Reading, Splitters, as_paths, is_project, read

if TYPE_CHECKING:
    from assistant.workflow.job import Job


def compare_files(
    old: Chosen,
    new: Chosen,
    language: str | None = None,
    *,
    lines: bool = False,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Comparison:
    """Both are split into sentences by the rules of one language."""
    # Most paragraphs stand in both, and finding their sentences is half of reading them.
    splitter = cache(lambda language: cache(segmentation.splitter(language)))
    with uncollected():
        before = open_edition(old, language, lines, is_cancelled, splitter)
        after = open_edition(new, language or before.language, lines, is_cancelled, splitter)
        if before.name == after.name:
            before, after = (
                replace(edition, name=f"{as_paths(chosen)[0].absolute().parent.name}/{after.name}")
                for edition, chosen in ((before, old), (after, new))
            )
        return compare(before, after)


def compare(old: Edition, new: Edition) -> Comparison:
    """With the old one's translations, if people have made any."""
    pairings = pair(*([s.source.plain for s in edition.segments] for edition in (old, new)))
    translations = {
        pairing.old: text
        for pairing in pairings
        if old.target_language
        if (text := _translation([old.segments[i] for i in pairing.old], old.target_language))
    }
    return Comparison(old, new, pairings, translations)


def open_edition(
    chosen: Chosen,
    language: str | None = None,
    lines: bool = False,
    is_cancelled: Callable[[], bool] = lambda: False,
    splitter: Splitters = segmentation.splitter,
) -> Edition:
    if not is_project(chosen):
        return of_reading(
            read(
                chosen, language or None, lines=lines, is_cancelled=is_cancelled, splitter=splitter
            )
        )
    from assistant.workflow import opening

    with closing(opening.borrow(chosen, None, None)) as job:
        return of_job(job)


def of_reading(reading: Reading) -> Edition:
    source, target = reading.document.source_language, reading.document.target_language
    left_out = tuple(notice.message for notice in reading.heading.left_out)
    name = reading.heading.name
    return Edition(name, source or "", reading.segments, reading.files, target or "", left_out)


def of_job(job: "Job") -> Edition:
    source, target = job.languages
    return Edition(job.name, source, list(job.segments), job.files, target)


def export(comparison: Comparison, path: Path, *, is_inline: bool, changes_only: bool) -> None:
    check_output(path)
    with uncollected():
        made = report(comparison, is_inline=is_inline, changes_only=changes_only)
        write_file(path, write_report(made, path.suffix))


def check_output(path: Path) -> None:
    try:
        check_ending(path.suffix)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _translation(segments: Sequence[Segment], language: str) -> str:
    own = [segment.target.plain for segment in segments if segment.target and segment.is_protected]
    return (" " * uses_spaces(language)).join(own) if own else ""
