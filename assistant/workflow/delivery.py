"""Getting the translation out."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from assistant.formats.documents import split_name, write_document
from assistant.model.document import Notice, NoticeKind
from assistant.model.edit import EditKind
from assistant.model.errors import InputError
from assistant.model.segment import Status
from assistant.store.files import write_file
from assistant.store.project import Project
from assistant.workflow.job import Job
from assistant.workflow.marks import breaking_answers, breaking_terms, lacking_tags
from assistant.workflow.opening import is_project


@dataclass(frozen=True, slots=True)
class Readiness:
    """What the user should know before the file leaves. The lists hold segment numbers."""

    confirmed: list[int]
    unconfirmed: list[int]  # they leave as they stand
    untranslated: list[int]  # they leave as source
    breaking_answers: list[int]
    breaking_terms: list[int]
    incomplete: list[int]  # drafts that seem to leave out part of the source
    notices: tuple[Notice, ...]
    lacking_tags: list[int]
    outdated: list[int]  # drafts that are older than the answers, terms, engine or typography

    @property
    def disclosures(self) -> list[Notice]:
        """What the file holds that its reader may not be meant to see."""
        return [notice for notice in self.notices if notice.kind is not NoticeKind.LEFT_OUT]


def readiness(job: Job) -> Readiness:
    confirmed: list[int] = []
    unconfirmed: list[int] = []
    untranslated: list[int] = []
    for segment in job.segments:
        if segment.target is None or segment.target.is_empty:
            untranslated.append(segment.number)
        elif segment.status is Status.CONFIRMED:
            confirmed.append(segment.number)
        else:
            unconfirmed.append(segment.number)
    return Readiness(
        confirmed,
        unconfirmed,
        untranslated,
        breaking_answers(job),
        breaking_terms(job),
        incomplete=[n for n in unconfirmed if job.is_incomplete(n)],
        notices=job.notices,
        lacking_tags=[segment.number for segment in job.segments if lacking_tags(segment)],
        outdated=[n for n in unconfirmed if job.is_outdated(n)],
    )


def output_name(job: Job) -> str:
    stem, ending = split_name(job.name)
    return f"{stem}.{job.languages.target}{ending}"


def free_path(path: Path) -> Path:
    """A numbered name beside it that no file has."""
    stem, ending = split_name(path.name)
    numbered = (path.with_name(f"{stem} ({number}){ending}") for number in count(2))
    return next(candidate for candidate in numbered if not candidate.exists())


def beside_project(job: Job, ending: str) -> Path:
    """A name that no file has, in the project's folder."""
    folder = job.path.resolve().parent if job.path else Path.cwd()
    path = folder / f"{split_name(job.name)[0]}.{ending}"
    return free_path(path) if path.exists() else path


def default_output(job: Job, opened: Path) -> Path:
    return opened.with_name(output_name(job))


def check_output(job: Job, path: Path) -> None:
    """Refuses a place that cannot take the result, before any work is spent on it."""
    ending = split_name(job.name)[1]
    if not is_project(path) and split_name(path.name)[1].lower() != ending.lower():
        raise InputError(
            f"{path.name}: a document is delivered in its own format. End the name with {ending}."
        )
    try:
        _check_place(job, path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def _check_place(job: Job, path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if path.is_file():
        is_original = path.read_bytes() == job.project.document().data
        if (is_original and path.name == job.name) or (job.path and path.samefile(job.path)):
            raise InputError(f"{path.name} is the original. Choose another name.")
        if is_project(path) and _holds_other_work(job, path):
            raise InputError(f"{path.name} holds work that would be lost. Choose another name.")


def _holds_other_work(job: Job, path: Path) -> bool:
    with closing(Project.open(path, in_memory=True)) as other:
        theirs = {edit for edit in other.journal() if edit.kind is not EditKind.IMPORT}
    return not theirs.issubset(job.edits)


def deliver(
    job: Job, path: Path, is_cancelled: Callable[[], bool] = lambda: False
) -> tuple[int, ...]:
    """Writes the document, or a copy of the project. Returns the segments whose tags it mended."""
    check_output(job, path)
    if is_project(path):
        job.project.save_as(path)
        return ()
    written = write_document(job.project.document(), list(job.segments))
    if not is_cancelled():
        write_file(path, written.data)
    return written.repaired
