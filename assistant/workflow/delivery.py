"""Getting the translation out."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePosixPath

from assistant.formats.documents import (
    EXTENSIONS,
    delivered_ending,
    is_same_format,
    split_name,
    write_document,
)
from assistant.model.document import Chosen
from assistant.model.edit import EditKind
from assistant.model.errors import InputError
from assistant.store.deliveries import DeliveredDrafts
from assistant.store.files import write_file
from assistant.store.folders import place_in, write_files
from assistant.store.project import Project
from assistant.workflow.gathering import home
from assistant.workflow.job import Job
from assistant.workflow.opening import is_project
from assistant.workflow.readiness import Readiness as Readiness
from assistant.workflow.readiness import readiness as readiness
from assistant.workflow.reading import as_paths


def output_name(job: Job) -> str:
    """Of the file, or of the folder that takes several."""
    ending = "" if job.heading.is_folder else delivered_ending(job.name)
    return f"{job.stem}.{job.languages.target}{ending}"


def delivered_names(job: Job) -> list[str]:
    """Of each file in the folder. They keep their names, so that links between them hold."""
    names = [split_name(file.name)[0] + delivered_ending(file.name) for file in job.files]
    own = {file.name.casefold() for file in job.files}
    repeats = Counter(name.casefold() for name in names)
    return [  # a.pdf, which is delivered in another format, must not take the place of a.docx
        file.name + delivered_ending(file.name)
        if name != file.name and (name.casefold() in own or repeats[name.casefold()] > 1)
        else name
        for file, name in zip(job.files, names, strict=True)
    ]


def free_path(path: Path) -> Path:
    """A numbered name beside it that no file has."""
    stem, ending = (path.name, "") if path.is_dir() else split_name(path.name)
    numbered = (path.with_name(f"{stem} ({number}){ending}") for number in count(2))
    return next(candidate for candidate in numbered if not candidate.exists())


def beside_project(job: Job, ending: str) -> Path:
    """A name that no file has, in the project's folder."""
    folder = job.path.resolve().parent if job.path else Path.cwd()
    path = folder / f"{job.stem}.{ending}"
    return free_path(path) if path.exists() else path


def default_output(job: Job, opened: Chosen) -> Path:
    return home(as_paths(opened)) / output_name(job)


def check_output(job: Job, path: Path) -> None:
    """Refuses a place that cannot take the result, before any work is spent on it."""
    if is_project(path):
        check_place(job, path)
        if path.is_file() and _holds_other_work(job, path):
            raise InputError(f"{path.name} holds work that would be lost. Choose another name.")
    elif job.heading.is_folder:
        with _writing(path):
            _check_folder(job, path)
    elif not is_same_format(split_name(path.name)[1], ending := delivered_ending(job.name)):
        way = "in its own format" if job.name.endswith(ending) else f"as a {ending} file"
        raise InputError(f"{path.name}: {job.name} is delivered {way}. End the name with {ending}.")
    else:
        check_place(job, path)


def check_place(job: Job, path: Path) -> None:
    """For one file of any kind."""
    with _writing(path):
        if not path.parent.is_dir():
            raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
        if path.is_file() and (_inputs_among(job, [path]) or _is_copy_of_original(job, path)):
            raise InputError(f"{path.name} is the original. Choose another name.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def _check_folder(job: Job, folder: Path) -> None:
    if not folder.is_dir():
        if folder.exists() or folder.name.lower().endswith(EXTENSIONS):
            raise InputError(f"{folder.name}: several files are delivered into a folder. Name one.")
        check_place(job, folder)
        return
    origin = Path(job.heading.origin)
    if origin.is_dir():
        holds_originals = folder.samefile(origin)
    else:  # they have been moved. A delivery is told from them by its name.
        pairs = ((place_in(folder, d.name), d.data) for d in job.project.documents())
        holds_originals = not folder.name.startswith(output_name(job)) and any(
            place.is_file() and place.read_bytes() == data for place, data in pairs
        )
    places = [place_in(folder, name) for name in delivered_names(job)]
    if holds_originals or _inputs_among(job, places):
        raise InputError(f"{folder} holds the originals. Choose another folder.")


def _inputs_among(job: Job, paths: Iterable[Path]) -> bool:
    """Under whatever name or link, and even if they have changed since they were read."""
    inputs = [Path(job.heading.origin, file.name) for file in job.files]
    return bool(_identities([*inputs, *filter(None, [job.path])]) & _identities(paths))


def _identities(paths: Iterable[Path]) -> set[tuple[int, int] | Path]:
    """Some network drives number all their files 0."""
    found = ((path, path.stat()) for path in paths if os.path.isfile(path))  # noqa: PTH113
    return {(facts.st_dev, facts.st_ino) if facts.st_ino else p.resolve() for p, facts in found}


def _is_copy_of_original(job: Job, path: Path) -> bool:
    namesakes = (d for d in job.project.documents() if PurePosixPath(d.name).name == path.name)
    return any(document.data == path.read_bytes() for document in namesakes)


def _holds_other_work(job: Job, path: Path) -> bool:
    with closing(Project.open(path, in_memory=True)) as other:
        theirs = {edit for edit in other.journal() if edit.kind is not EditKind.IMPORT}
    return not theirs.issubset(job.edits)


def delivered_drafts(job: Job) -> DeliveredDrafts:
    return DeliveredDrafts([*job.project.preferences().get("ancestors", ()), job.identity])


def deliver(
    job: Job, path: Path, is_cancelled: Callable[[], bool] = lambda: False
) -> tuple[int, ...]:
    """Writes the documents, or a copy of the project. Returns the segments with mended tags."""
    check_output(job, path)
    if is_project(path):
        job.project.save_as(path)
        return ()
    written = []
    for file, document in zip(job.files, job.project.documents(), strict=True):
        segments = job.segments[file.numbers.start - 1 : file.numbers.stop - 1]
        written.append(write_document(document, segments))
        if is_cancelled():
            return ()
    if job.heading.is_folder:
        write_files(path, {n: w.data for n, w in zip(delivered_names(job), written, strict=True)})
    else:
        write_file(path, written[0].data)
    if job.path:
        drafts = ((s.source, s.target) for s in job.segments if not s.is_protected)
        delivered_drafts(job).add((source.plain, draft.plain) for source, draft in drafts if draft)
    return tuple(number for one in written for number in one.repaired)
