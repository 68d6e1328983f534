"""A new version of a project's documents. It gets a project of its own; the old one stays."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from assistant.model.comparison import Comparison
from assistant.model.document import Chosen
from assistant.model.errors import InputError
from assistant.model.segment import Segment
from assistant.workflow import opening
from assistant.workflow.comparing import comparing
from assistant.workflow.job import Job
from assistant.workflow.reading import Part, Reading, as_paths, numbered_through, read
from assistant.workflow.updating.cuts import cut_alike
from assistant.workflow.updating.work import Carrier

_LEAST_SHARED = 0.2  # of the text of two versions of one document


class Updated(NamedTuple):
    path: Path
    comparison: Comparison
    carried: int  # translations of people's, as they were
    to_check: list[int]  # segments that changed, and have their old translation


def read_version(
    job: Job, chosen: Chosen, is_cancelled: Callable[[], bool] = lambda: False
) -> Reading:
    """For a project of several files, loose files replace their own and leave the others."""
    paths = as_paths(chosen)
    if job.assignment:
        raise InputError(f"{job.name} came in a package. Ask its sender for the new version's.")
    if opening.is_project(paths):
        raise InputError(f"{paths[0].name} is a project. Choose the new version of the document.")
    reading = read(paths, *job.languages, lines=is_read_by_lines(job), is_cancelled=is_cancelled)
    if not reading.segments:
        raise InputError(f"{reading.heading.name} has no text to translate.")
    if job.heading.is_folder and not any(path.is_dir() for path in paths):
        heading = job.heading._replace(left_out=reading.heading.left_out)
        return Reading((), heading, numbered_through(_among_the_others(job, reading)))
    return reading


def is_read_by_lines(job: Job) -> bool:
    return next(job.project.documents()).lines


def compare_with(job: Job, reading: Reading) -> Comparison:
    return comparing.compare(comparing.of_job(job), comparing.of_reading(reading))


def is_unrelated(comparison: Comparison) -> bool:
    return comparison.share_kept < _LEAST_SHARED


def update(project: Path, reading: Reading, output: Path | None = None) -> Updated:
    """It reads the project's file afresh, so any thread may call it."""
    if output and not opening.is_project(output):
        raise InputError(f"{output.name}: end the name of a project with .foreword.")
    if output and output.exists():
        raise InputError(f"{output} exists, and may hold work. Choose another name.")
    folder = opening.project_folder(reading.paths or (project,))
    path = output or next(p for p in opening.project_paths(reading, folder) if not p.exists())
    with closing(opening.borrow(project, None, None)) as job:
        comparison = compare_with(job, reading)
        if recut := cut_alike(comparison, reading):
            reading, comparison = recut, compare_with(job, recut)
        with closing(opening.new_project(reading)) as made:
            carrier = Carrier(job, comparison)
            carrier.fill(made)
            made.prefer(previous=str(project.absolute()))
            made.save_as(path)
    return Updated(path, comparison, carrier.carried, carrier.to_check)


def previous_project(job: Job) -> Path | None:
    """The one that it was updated from, where it was or else beside this one."""
    if not (job.path and (stored := job.project.preferences().get("previous"))):
        return None
    places = Path(stored), job.path.with_name(Path(stored).name)
    return next((path for path in places if path.is_file() and not path.samefile(job.path)), None)


def _among_the_others(job: Job, reading: Reading) -> Iterator[Part]:
    parts = [
        Part(document, [job.source_of(job.key(number)) for number in file.numbers])
        for file, document in zip(job.files, job.project.documents(), strict=True)
    ]
    free = {index: _texts(part.segments) for index, part in enumerate(parts)}
    for document, segments in reading.parts:
        name, texts = PurePosixPath(document.name).name, _texts(segments)
        fits = [
            (PurePosixPath(parts[i].document.name).name == name, len(own & texts) / len(texts), i)
            for i, own in free.items()
            if texts
        ]
        is_namesake, shared, index = max(fits, default=(False, 0, 0))
        if is_namesake or shared >= _LEAST_SHARED:
            del free[index]
            name = str(PurePosixPath(parts[index].document.name).with_name(name))
            parts[index] = Part(replace(document, name=name), segments)
        else:
            parts.append(Part(document, segments))
    if len({part.document.name.casefold() for part in parts}) < len(parts):
        raise InputError("Two files would have the same name. Choose the whole new folder.")
    yield from parts


def _texts(segments: list[Segment]) -> set[str]:
    return {segment.source.plain for segment in segments}
