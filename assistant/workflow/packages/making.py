"""Making a job's packages. The sender's project is only read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.model.package import PACKAGE, Package
from assistant.model.question import Question
from assistant.model.reference import REFERENCE_MEMORY
from assistant.mt.engines import NO_ENGINE
from assistant.store.library import Library
from assistant.store.packages import file
from assistant.store.packages.sealing import Key
from assistant.workflow import batch, opening, profiles
from assistant.workflow.desk import desk_for
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.library import all_memories
from assistant.workflow.lookups import Progress
from assistant.workflow.orders import Brief, Order, standing
from assistant.workflow.packages import models, splitting
from assistant.workflow.packages.gathering import Gatherer
from assistant.workflow.packages.part import Packer
from assistant.workflow.packages.wishes import Wishes, check_passphrase, deadline, is_past
from assistant.workflow.worker import Bench

_LEAST_QUESTIONS = 50  # for each part


class Parcel(NamedTuple):
    """A package that has yet to be written."""

    package: Package
    members: dict[str, bytes | Path]
    name: str  # for its file
    shared: tuple[str, ...] = ()  # open questions that other parts have too
    problems: tuple[str, ...] = ()  # what the sender should know before it leaves


def memories_of(job: Job) -> list[Memory]:
    return [m for m in all_memories() if job.memories is None or m.name in job.memories]


def is_confidential(job: Job) -> bool:
    written = job.borrowed[1] if job.borrowed else job.sharing.write_memory
    return job.sharing.confidential or any(
        memory.confidential and memory.name == written for memory in all_memories()
    )


def engine_at_hand(job: Job) -> str | None:
    """A job for which there is no model can be packaged all the same."""
    return NO_ENGINE if job.engine == NO_ENGINE else None


def confine(job: Job, wishes: Wishes) -> None:
    """Keeps a borrowed job to the memories that may go. Its drafts may echo others, so they go."""
    assert job.path is None
    if job.assignment:
        raise InputError(f"{job.name} came in a package itself, and cannot be passed on.")
    if wishes.may_keep and is_confidential(job):
        raise InputError(f"{job.name} is confidential, so nobody may keep its text.")
    deadline(wishes.deadline)
    splitting.split(job, wishes.parts)
    named = profiles.known_memories(wishes.confidential)
    going = {m.name for m in memories_of(job) if not m.confidential}.union(named)
    staying = {memory.name: memory for memory in all_memories() if memory.name not in going}
    job.share(replace(job.sharing, memories=tuple(sorted(going)), write_memory=None))
    if REFERENCE_MEMORY in staying and staying[REFERENCE_MEMORY].confidential:
        job.rulebook.quotations.close()
    if any(memory.confidential for memory in staying.values()):
        job.forget_drafts()


def draft(job: Job, wishes: Wishes, progress: Progress) -> list[Question]:
    """Every segment that an answer could change gets a draft to splice it into."""
    if wishes.with_model:
        models.files_of(job.engine)  # refused now, and not after the work
    if job.engine == NO_ENGINE:
        return []
    numbers = [s.number for s in job.segments if splitting.is_due(s)]
    desk = desk_for(Brief.of(job), learns=True)
    batch.propose(job, desk, numbers, progress, analyse=True)
    touched = job.settle(desk.plan(standing(job), 0).settled).segments
    batch.propose(job, desk, touched.intersection(numbers), progress, analyse=True)
    made = {number: job.project.proposal(number) for number in numbers}
    bare = {n: p for n, p in made.items() if p and p.reuse and p.reuse.is_repaired and not p.free}
    free = desk.free_drafts([Order.of(job, number) for number in bare])
    job.receive({number: replace(bare[number], free=free[number]) for number in free})
    most = max(desk.plan(standing(job), 0).paying, _LEAST_QUESTIONS * wishes.parts)
    return desk.plan(standing(job), most).questions


def pack(
    job: Job, wishes: Wishes, questions: Sequence[Question], progress: Progress
) -> list[Parcel]:
    parts = splitting.split(job, wishes.parts)
    model = models.files_of(job.engine) if wishes.with_model else {}
    shared = [q for q in questions if q.pays and splitting.spanning(q.segments, parts)]
    parcels = []
    with Library.open() as library:
        gatherer = Gatherer(job, library, progress)
        for index, part in enumerate(parts, 1):
            packer = Packer(job, part)
            package = packer.package(wishes, index, questions, gatherer, library)
            members: dict[str, bytes | Path] = {
                f"{file.DOCUMENTS}{at}": job.project.document(job.files.index(own)).data
                for at, own in enumerate(packer.files)
            }
            members |= {f"{file.MODEL}{name}": path for name, path in model.items()}
            place = f".part{index}" * (len(parts) > 1)
            name = f"{job.stem}.{job.languages.target}{place}{PACKAGE}"
            asked = tuple(q.name for q in shared if any(n in part for n in q.segments))
            package = replace(package, model_files=(*model,))
            problems = *gatherer.problems, *_cautions(packer, part, wishes)
            parcels.append(Parcel(package, members, name, asked, problems))
    job.rulebook.check()
    return parcels


def _cautions(packer: Packer, part: range, wishes: Wishes) -> Iterator[str]:
    for own in packer.files:
        if own.numbers[0] not in part or own.numbers[-1] not in part:
            yield f"{own.name} goes whole, so whoever has a part of it can read all of it."
    if is_past(wishes.deadline):
        yield "The deadline has already passed."


def prepare(
    projects: Sequence[Path], wishes: Wishes, progress: Progress = lambda done, total: None
) -> dict[Path, Parcel]:
    """All the steps but writing, by a free name beside each project."""
    parcels: dict[Path, Parcel] = {}
    for project in projects:
        with closing(opening.borrow(project, None, None)) as job:
            confine(job, wishes)
            if model := batch.choose_engine(job, engine_at_hand(job)):
                raise InputError(
                    f"The drafts of {job.name} need the model {model.name}. "
                    "Install it, or choose no engine in the project's settings."
                )
            job.rulebook.quotations.ask_archives()
            for parcel in pack(job, wishes, draft(job, wishes, progress), progress):
                stem, numbers = Path(parcel.name).stem, count(2)
                path = project.with_name(parcel.name)
                while path.exists() or path in parcels:
                    path = project.with_name(f"{stem} ({next(numbers)}){PACKAGE}")
                parcels[path] = parcel
    return parcels


def write_all(
    parcels: Mapping[Path, Parcel], passphrase: str | None, is_cancelled: Callable[[], bool]
) -> None:
    """All of them, or none."""
    with ExitStack() as undoing:
        for path, parcel in parcels.items():
            write(parcel, path, passphrase)
            undoing.callback(path.unlink)
            if is_cancelled():
                return
        undoing.pop_all()


def start(projects: Sequence[Path], wishes: Wishes) -> Errand:
    return Errand(_prepare, projects, wishes)


def _prepare(bench: Bench, projects: Sequence[Path], wishes: Wishes) -> dict[Path, Parcel]:
    return prepare(projects, wishes, bench.report_progress)


def write(parcel: Parcel, path: Path, passphrase: str | None) -> None:
    key = None if passphrase is None else Key.new(check_passphrase(passphrase))
    file.write(path, parcel.package, parcel.members, key)
