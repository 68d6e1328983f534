"""Getting the translation out."""

from dataclasses import dataclass
from pathlib import Path

from assistant.formats.documents import split_name, write_document
from assistant.model.document import Notice
from assistant.model.errors import InputError
from assistant.model.segment import Status
from assistant.store.files import write_file
from assistant.workflow.job import Job
from assistant.workflow.marks import breaking_answers
from assistant.workflow.opening import is_project


@dataclass(frozen=True, slots=True)
class Readiness:
    """What the user should know before the file leaves. The lists hold segment numbers."""

    confirmed: list[int]
    unconfirmed: list[int]  # they leave as they stand
    untranslated: list[int]  # they leave as source
    breaking_answers: list[int]
    incomplete: list[int]  # drafts that seem to leave out part of the source
    notices: tuple[Notice, ...]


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
    incomplete = [n for n in unconfirmed if job.is_incomplete(n)]
    return Readiness(
        confirmed, unconfirmed, untranslated, breaking_answers(job), incomplete, job.notices
    )


def output_name(job: Job) -> str:
    stem, ending = split_name(job.name)
    return f"{stem}.{job.languages.target}{ending}"


def check_output(job: Job, path: Path) -> None:
    """Refuses a place that cannot take the result, before any work is spent on it."""
    ending = split_name(job.name)[1]
    if not is_project(path) and split_name(path.name)[1].lower() != ending.lower():
        raise InputError(
            f"{path.name}: a document is delivered in its own format. End the name with {ending}."
        )
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if path.is_file():
        is_original = path.read_bytes() == job.project.document().data
        if (is_original and path.name == job.name) or (job.path and path.samefile(job.path)):
            raise InputError(f"{path.name} is the original. Choose another name.")


def deliver(job: Job, path: Path) -> tuple[int, ...]:
    """Writes the document, or a copy of the project. Returns the segments whose tags it mended."""
    check_output(job, path)
    if is_project(path):
        job.project.save_as(path)
        return ()
    written = write_document(job.project.document(), job.segments)
    write_file(path, written.data)
    return written.repaired
