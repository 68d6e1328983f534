"""A second package of a job starts from the work that was done in the first."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from assistant.formats.review_table.markers import marked
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_pairs, renamed_places
from assistant.model.package import Assignment, Work
from assistant.model.revision import ReturnedRow
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.questions.answers import superseded
from assistant.store.packages.values import parse
from assistant.workflow import opening
from assistant.workflow.job import Job
from assistant.workflow.packages import relatives, returning
from assistant.workflow.revision.matching import Matching

_OVERTAKEN = "Translated for the earlier source “{}”: {}"
_OVERRULED = "Translated in the earlier package as: {}"


class Carried(NamedTuple):
    project: str  # the name of the earlier one's file
    translations: int
    notes: int  # translations that no longer fit, and stand beside their segments


def carried(job: Job) -> list[Carried]:
    return list(map(Carried._make, job.project.preferences().get("carried", ())))


def carry_on(job: Job, projects: list[Path]) -> None:
    """From those that came in packages of the same job, which stay as they are."""
    told, done = [], set[int]()
    for path in sorted(_candidates(job, projects), key=lambda path: -path.stat().st_mtime):
        with suppress(InputError), closing(opening.borrow(path, None, None)) as earlier:
            if _is_same_job(earlier, job) and any(counts := _carry(earlier, job, done)):
                told.append(Carried(path.name, *counts))
    job.project.prefer(carried=told)


def _candidates(job: Job, projects: list[Path]) -> Iterator[Path]:
    given = returning.assignment_of(job)
    for path, stored in relatives.stating("assignment", projects):
        with suppress(ValueError):
            other = parse(Assignment, stored)
            if other.project in (given.project, *given.ancestors) or other.sender == given.sender:
                yield path


def _is_same_job(earlier: Job, job: Job) -> bool:
    """A sender may also have made a new project of the corrected document."""
    given = returning.assignment_of(job)
    if earlier.languages != job.languages:
        return False
    if returning.assignment_of(earlier).project in (given.project, *given.ancestors):
        return True
    sources = {segment.source.plain for segment in earlier.segments}
    alike = sum(segment.source.plain in sources for segment in job.segments)
    return earlier.name == job.name and alike * 2 > len(job.segments)


def _carry(earlier: Job, job: Job, done: set[int]) -> tuple[int, int]:
    """`done`: the segments that a more recent project has spoken for."""
    places = _places(earlier, job)
    same = {o: n for o, n in places.items() if earlier.segment(o).source == job.segment(n).source}
    numbers = {key: n for n, key in enumerate(returning.assignment_of(earlier).keys, 1)}
    translations, unfit, notes = [], [], []
    for work in returning.work_of(earlier):
        old = numbers[work.key]
        if not (new := places.get(old)) or new in done or (segment := job.segment(new)).locked:
            continue
        done.add(new)
        notes += [(new, note) for note in work.notes if note not in segment.notes]
        if not work.target:
            continue
        if old not in same:
            unfit.append((new, Note(_OVERTAKEN.format(work.source, marked(work.target)))))
        elif _gives_way(segment, work):
            status = Status.CONFIRMED if work.is_confirmed else Status.EDITED
            translations.append((new, Translation(work.target, status, Origin.TRANSLATOR)))
        elif segment.target != work.target:
            unfit.append((new, Note(_OVERRULED.format(marked(work.target)))))
    job.record(Edit(EditKind.CARRY, (*translations,), noted=(*notes, *unfit)))
    _carry_the_rest(earlier, job, same)
    return len(translations), len(unfit)


def _places(earlier: Job, job: Job) -> dict[int, int]:
    """Each earlier segment's number now."""
    rows = [ReturnedRow(s.number, s.number, s.source.plain, "") for s in earlier.segments]
    matching = Matching(rows, job.segments)
    matching.guess_the_rest()
    return {old: new for old, new in enumerate(matching.numbers, 1) if new}


def _gives_way(segment: Segment, work: Work) -> bool:
    """What the sender has written since stays."""
    if not segment.is_protected or returning.fingerprint(segment.target) in work.earlier:
        return True
    is_as_yet_open = segment.status is not Status.CONFIRMED
    return segment.target == work.target and work.is_confirmed and is_as_yet_open


def _carry_the_rest(earlier: Job, job: Job, same: Mapping[int, int]) -> None:
    """Answers that overrule none of the sender's, comments, terms, and what was returned."""
    assert earlier.enclosed
    assert job.enclosed
    answers, comments = returning.said_in(earlier)
    given = (
        answer
        for answer in renamed_places(answers, same.get)
        if answer not in job.answers and job.rulebook.occurrences(answer.source)
        if set(job.answers) <= set(superseded(job.answers, answer))
    )
    said = (c for c in renamed_places(comments, same.get) if c not in job.comments)
    job.record(Edit(EditKind.CARRY, given=(*given,), commented=(*said,)))
    proposed = job.enclosed.proposed()
    job.enclosed.propose(proposed + [e for e in earlier.enclosed.proposed() if e not in proposed])
    for name, sent in earlier.project.sendings().items():
        moved = dict(renamed_pairs(sent.items(), same.get))
        job.project.record_sending(f"{name} {earlier.identity}", moved)
    returning.remember_answers(job, returning.returned_answers(earlier))
