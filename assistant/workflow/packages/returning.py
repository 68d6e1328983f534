"""The return package: a person's own words, and nothing of where they came from."""

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from assistant.memory.analysis import count_words
from assistant.model.analysis import Band
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_places
from assistant.model.package import RETURN, Assignment, Count, Return, Work
from assistant.model.question import Answer, Comment
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.store import codec
from assistant.store.packages import file
from assistant.store.packages.sealing import Key
from assistant.workflow import preferences
from assistant.workflow.delivery import check_place
from assistant.workflow.job import Job

_RETURNED = "return "  # before the names of its sendings, which revisers' share


def assignment_of(job: Job) -> Assignment:
    if not job.assignment:
        raise InputError(f"{job.name} did not come in a package, so it has no return package.")
    return job.assignment


def name_for(job: Job) -> str:
    given = assignment_of(job)
    return f"{job.stem}.{job.languages.target}{f'.part{given.part}' * (given.parts > 1)}{RETURN}"


def is_sealed(job: Job) -> bool:
    return bool(job.project.preferences().get("key"))


def statement(job: Job) -> tuple[Count, ...]:
    """By the bands that the sender's memories gave. The user's own have no say in it."""
    given = assignment_of(job)
    assigned, confirmed = Counter[Band](), Counter[Band]()
    for segment, band in zip(job.segments, given.bands, strict=True):
        if band:
            assigned[band] += (words := count_words(segment.source.plain))
            confirmed[band] += words * (segment.status is Status.CONFIRMED)
    weights = given.weights
    return tuple(
        Count(b, weights.get(b, 100), assigned[b], confirmed[b]) for b in Band if assigned[b]
    )


def unfinished(job: Job) -> list[int]:
    pairs = zip(job.segments, assignment_of(job).bands, strict=True)
    return [s.number for s, band in pairs if band and s.status is not Status.CONFIRMED]


def compose(job: Job, message: str = "") -> Return:
    given, (answers, comments) = assignment_of(job), said_in(job)
    assert job.enclosed

    def key(number: int) -> int:
        return given.keys[number - 1]

    return Return(
        given.project,
        job.name,
        job.languages,
        given.part,
        given.parts,
        preferences.user_name(),
        message.strip(),
        tuple(work_of(job)),
        renamed_places(answers, key),
        renamed_places(comments, key),
        tuple(job.enclosed.proposed()),
        statement(job),
        uuid.uuid4().hex,
        tuple(job.project.preferences().get("returns", ())),
        returned_answers(job),
    )


def said_in(job: Job) -> tuple[list[Answer], list[Comment]]:
    """Less those that came with the package."""
    came = job.edits[0]
    answers = [answer for answer in job.answers if answer not in came.given]
    return answers, [comment for comment in job.comments if comment not in came.commented]


def returned_answers(job: Job) -> tuple[str, ...]:
    return tuple(job.project.preferences().get("returned_answers", ()))


def remember_answers(job: Job, fingerprints: Iterable[str]) -> None:
    job.project.prefer(returned_answers=sorted({*returned_answers(job), *fingerprints}))


def dispatch(job: Job, returned: Return, path: Path) -> None:
    """Sealed with its package's passphrase, if that had one."""
    if path.suffix.lower() != RETURN:
        raise InputError(f"{path.name}: end the name with {RETURN}.")
    check_place(job, path)
    stored = job.project.preferences().get("key")
    sent = {
        s.number: Translation(s.target, s.status, s.origin)
        for s in job.segments
        if s.target and _is_persons(s)
    }
    job.project.record_sending(f"{_RETURNED}{len(job.edits)}", sent)
    job.project.prefer(returns=[*returned.follows, returned.id])
    remember_answers(job, map(fingerprint, returned.answers))
    file.write(path, returned, {}, Key(*map(bytes.fromhex, stored)) if stored else None)


def fingerprint(said: Text | Answer | None) -> str:
    """A return that was written may never have been sent, so its words do not go with the next."""
    words = (said.source, said.target) if isinstance(said, Answer) else said
    return sha256(codec.encode(words).encode()).hexdigest()[:16]


def _is_persons(segment: Segment) -> bool:
    """A draft may be one of the user's own units, so it stays until they have confirmed it."""
    return segment.status in (Status.EDITED, Status.CONFIRMED) or segment.origin is Origin.FILE


def work_of(job: Job) -> Iterator[Work]:
    given = assignment_of(job)
    came = {number: made for number, made in job.edits[0].translations if made}
    before = [own for name, own in job.project.sendings().items() if name.startswith(_RETURNED)]
    for segment, key in zip(job.segments, given.keys, strict=True):
        number, notes = segment.number, job.added_notes(segment.number)
        had = [own[number] for own in (came, *before) if number in own]
        target = segment.target if _is_persons(segment) else None
        is_as_it_came = number in came and all(t[:2] == (target, segment.status) for t in had)
        target = None if not target or target.is_empty or is_as_it_came else target
        if target or notes:
            earlier = tuple(dict.fromkeys(fingerprint(t.target) for t in had if t.target != target))
            is_confirmed = segment.status is Status.CONFIRMED
            yield Work(key, segment.source.plain, target, is_confirmed, earlier, notes)
