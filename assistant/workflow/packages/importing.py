"""A return package, compared with the sender's project. Nothing changes until that is applied."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from assistant.formats.review_table.markers import marked
from assistant.model.edit import Edit, EditKind
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_places
from assistant.model.package import Return, Work
from assistant.model.question import Answer, Comment
from assistant.model.revision import Amendment, Outcome, ReturnedRow, Revision
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.term import Entry
from assistant.model.text import Tag, Text
from assistant.questions.answers import superseded, tidied
from assistant.store.files import read_file
from assistant.store.folders import place_in
from assistant.store.packages.file import Opened
from assistant.workflow import term_adding
from assistant.workflow.job import Change, Job
from assistant.workflow.packages import relatives
from assistant.workflow.packages.returning import fingerprint
from assistant.workflow.revision import merging
from assistant.workflow.revision.matching import Matching

_Said = TypeVar("_Said", Answer, Comment)
_FREELANCER = merging.Hand(
    Origin.TRANSLATOR,
    "The returned version, not taken: {}",
    "Your version, which the returned one replaced: {}",
)
_OVERTAKEN = "Returned for the earlier source “{}”: {}"


@dataclass(frozen=True, slots=True)
class Intake:
    """What a return has, and the project lacks."""

    returned: Return
    revision: Revision
    answers: tuple[Answer, ...]
    comments: tuple[Comment, ...]
    terms: tuple[Entry, ...]

    @property
    def is_empty(self) -> bool:
        return not (self.revision.amendments or self.answers or self.comments or self.terms)


def read(path: Path, passphrase: str | None) -> Return:
    return Opened(path, Return, passphrase).contents


def find_project(returned: Return, path: Path) -> Path | None:
    """Its latest version, among those beside the file and the recent ones."""
    found = relatives.with_identity(returned.project, relatives.around(path.parent))
    projects = relatives.around(path.parent, (found or path).parent)
    return relatives.latest_version(returned.project, projects) or found


def belongs(job: Job, returned: Return) -> bool:
    return returned.project in (job.identity, *job.project.preferences().get("ancestors", ()))


def check(job: Job, returned: Return, name: str) -> None:
    if not belongs(job, returned) or returned.languages != job.languages:
        raise InputError(
            f"{name} is the return of another project, made from {returned.name}. "
            "Open the project that the package was made from, and import it there."
        )


def compare(job: Job, returned: Return, name: str) -> Intake:
    check(job, returned, name)
    if _is_superseded(job, returned):
        told = f"A later return from the same project has been imported, so {name} is out of date."
        return Intake(returned, Revision(name, (), (told,)), (), (), ())
    numbers = _numbers(job, returned)
    amendments: dict[int, Amendment] = {}
    changed, warnings = [], list(_outdated(job))
    for work, number in zip(returned.work, numbers, strict=True):
        if not number:
            said = " | ".join(filter(None, (marked(work.target), *(n.text for n in work.notes))))
            warnings.append(f"The source “{work.source}” is gone, so this is not taken: {said}")
            continue
        segment = job.segment(number)
        if segment.source.plain != work.source:
            changed.append(number)
            work = _overtaken(work, returned.author)
        if found := _amendment(job, segment, work, returned.author):
            first = amendments.get(number, replace(found, comments=()))
            amendments[number] = replace(first, comments=first.comments + found.comments)
    what = "The source has changed since the package left, so the translation is only a note"
    typed = sorted(n for n, found in amendments.items() if found.target and not found.is_confirmed)
    warnings += merging.listing({what: sorted(set(changed)), "Typed, but not confirmed": typed})
    answers, _, disputes = _answers(job, returned, _placed(job, returned, returned.answers))
    comments = _placed(job, returned, returned.comments)
    return Intake(
        returned,
        Revision(name, tuple(amendments[n] for n in sorted(amendments)), (*warnings, *disputes)),
        answers,
        tuple(comment for comment in comments if comment not in job.comments),
        tuple(entry for entry in returned.terms if not _is_known(job, entry)),
    )


def apply(job: Job, intake: Intake, taken: Collection[int], answers: Sequence[Answer]) -> Change:
    """These segments and answers, and every comment, as one step to undo."""
    translations, notes = merging.merged(job, intake.revision, taken, _FREELANCER)
    for found in intake.revision.amendments:  # even where it takes a confirmed one's place
        if not found.is_confirmed and (made := translations.get(found.segment.number)):
            translations[found.segment.number] = made._replace(status=Status.EDITED)
    given, withdrawn, _ = _answers(job, intake.returned, answers)
    comments = tuple(comment for comment in intake.comments if comment not in job.comments)
    edit, index = Edit(EditKind.REVISE, (*translations.items(),), given, withdrawn), len(job.edits)
    change = job.take_in(replace(edit, commented=comments, noted=(*notes,)))
    if len(job.edits) > index and intake.returned.follows:
        with suppress(InputError):  # the work is stored, and an older return only looks new
            job.project.prefer(
                superseded=[*_superseded(job), (job.identity, index, intake.returned.follows)]
            )
    return change


def accept_terms(job: Job, entries: Sequence[Entry], termbase: str | None) -> Change:
    change = Change()
    for entry in entries:
        change |= term_adding.add_term(job, entry, termbase)
    return change


def _superseded(job: Job) -> list[tuple[str, int, Sequence[str]]]:
    """For each import: the project's version, its edit, and the returns that it replaces."""
    return list(job.project.preferences().get("superseded", ()))


def _is_superseded(job: Job, returned: Return) -> bool:
    return any(
        returned.id in earlier and (version != job.identity or job.stands(index))
        for version, index, earlier in _superseded(job)
    )


def _numbers(job: Job, returned: Return) -> list[int | None]:
    """By key in the project that it left, and by source in a later version."""
    if returned.project == job.identity:
        keys = (work.key for work in returned.work)
        return [job.heir_of(key) if 0 < key < job.next_key else None for key in keys]
    rows = [ReturnedRow(at, work.key, work.source, "") for at, work in enumerate(returned.work, 1)]
    matching = Matching(rows, job.segments)
    matching.guess_the_rest()
    return matching.numbers


def _overtaken(work: Work, author: str) -> Work:
    note = Note(_OVERTAKEN.format(work.source, marked(work.target)), author)
    return replace(work, target=None, notes=work.notes + (note,) * bool(work.target))


def _amendment(job: Job, segment: Segment, work: Work, author: str) -> Amendment | None:
    notes = tuple(note for note in dict.fromkeys(work.notes) if note not in segment.notes)
    found = Amendment(segment, Outcome.COMMENTED, None, notes, author, work.is_confirmed)
    if not work.target or work.target.is_empty:
        return found if notes else None
    target, is_damaged = work.target, False
    if target.tags and Counter(map(_end, target.tags)) != Counter(map(_end, segment.source.tags)):
        target, is_damaged = merging.read_target(target, segment.source, segment.target or Text(""))
    is_theirs = fingerprint(segment.target) in work.earlier
    is_ours = segment.is_protected and segment.target is not None and not segment.target.is_empty
    is_noted = any(n.text == _FREELANCER.not_taken.format(marked(target)) for n in segment.notes)
    if is_ours and target == segment.target:
        is_news = work.is_confirmed and not is_damaged and not segment.locked
        is_news &= not job.has_had(segment.number, target, Status.CONFIRMED)
        outcome = Outcome.CONFIRMED if is_news else None
    elif is_noted or (job.has_had(segment.number, target) and not is_theirs):
        outcome = None
    elif segment.locked:
        outcome = Outcome.LOCKED
    else:
        outcome = Outcome.CONFLICT if is_ours and not is_theirs else Outcome.CHANGED
    if not outcome:
        return found if notes else None
    found = replace(found, outcome=outcome, target=target, has_damaged_tags=is_damaged)
    return replace(found, author="") if found.is_taken_by_default else found


def _end(tag: Tag) -> tuple[int, str]:
    return tag.id, tag.kind


def _placed(job: Job, returned: Return, said: Sequence[_Said]) -> list[_Said]:
    """With those of its occurrences that still hold its words."""
    is_same_version = returned.project == job.identity
    kept = []
    for each in renamed_places(said, job.number_of if is_same_version else lambda key: None):
        sizes = ((span, len(job.segment(n).source.plain)) for n, span in each.occurrences)
        kept += [each] * all(0 <= span.start < span.end <= size for span, size in sizes)
    return kept


def _answers(
    job: Job, returned: Return, answers: Sequence[Answer]
) -> tuple[tuple[Answer, ...], tuple[Answer, ...], list[str]]:
    """The new ones, the translator's own that they correct, and a word on each that is refused."""
    known, new, disputes = job.answers, [], []
    for answer in map(tidied, answers):
        kept = superseded(known, answer)
        if answer in known:
            continue
        rivals = (old for old in known if old not in kept)
        if rival := next(
            (r for r in rivals if fingerprint(r) not in returned.earlier_answers), None
        ):
            disputes.append(
                f"“{answer.source}” was answered “{answer.target}” there. "
                f"Your answer, “{rival.target}”, stays."
            )
        else:
            known = kept
            new.append(answer)
    given = (*new, *(answer for answer in known if answer not in (*job.answers, *new)))
    return given, tuple(answer for answer in job.answers if answer not in known), disputes


def _is_known(job: Job, entry: Entry) -> bool:
    words = {(term.text, term.status) for term in entry.terms[1:]}
    senses = job.rulebook.terms.senses(entry.terms[0].text) if entry.terms else ()
    return words <= {(term.text, term.status) for sense in senses for term in sense.targets}


def _outdated(job: Job) -> Iterator[str]:
    path = job.borrowed[0] if job.borrowed else job.path
    if path and (later := relatives.latest_version(job.identity, relatives.around(path.parent))):
        yield f"This project has been updated. Import the return into {later.name} instead."
        return
    for document in job.project.documents() if job.heading.origin else ():
        with suppress(InputError):
            if read_file(place_in(Path(job.heading.origin), document.name)) != document.data:
                yield (
                    f"{document.name} has been changed since this project was made from it. "
                    "Import the return, then update the project to the new version."
                )
