"""From a job package to a project."""

from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from assistant.model.document import Document, Heading
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.package import PACKAGED, RETURN, Package
from assistant.model.profile import Sharing
from assistant.mt.catalogue import models_for
from assistant.mt.engines import NO_ENGINE, serves
from assistant.store import codec
from assistant.store.packages.file import DOCUMENTS, Opened
from assistant.store.packages.sealing import Locked as Locked
from assistant.store.project import EXTENSION, Project
from assistant.workflow import opening
from assistant.workflow.job import Job
from assistant.workflow.packages import continuing, models, relatives
from assistant.workflow.support.organization import insist_on_languages


def read(path: Path, passphrase: str | None) -> Package:
    return Opened(path, Package, passphrase).contents


def is_return(path: Path) -> bool:
    return path.suffix.lower() == RETURN


def open_package(path: Path, passphrase: str | None = None) -> Job:
    """Its project, beside it. One begun from the same package is resumed, wherever it is."""
    opened = Opened(path, Package, passphrase)
    folder, id = opening.project_folder((path,)), opened.contents.assignment.id
    names = (f"{path.stem} ({n})" if n > 1 else path.stem for n in count(1))
    places = (folder / f"{name}{EXTENSION}" for name in names)
    usual = folder / f"{path.stem}{EXTENSION}"
    # One that is busy or damaged is refused here, or the work would seem to be gone.
    if usual.exists() and Project.preference_of(usual, "identity") == id:
        return opening.open_project(usual)
    if begun := relatives.with_identity(id, others := relatives.around(folder)):
        return opening.open_project(begun)
    insist_on_languages(opened.contents.languages)
    place = next(place for place in places if not place.exists())
    with closing(_project(opened)) as project:
        with opened.explaining_damage():
            job = Job(project)
        with closing(job):
            with opened.explaining_damage():
                job.settle(opened.contents.enclosure.settled)
                job.receive(opened.contents.enclosure.proposals)
            continuing.carry_on(job, others)
            project.save_as(place)
    return opening.open_project(place)


def _project(opened: Opened[Package]) -> Project:
    package = opened.contents
    given, segments = package.assignment, iter(package.segments)
    parts = [
        (
            Document(
                own.name,
                opened.read(f"{DOCUMENTS}{at}"),
                *package.languages,
                own.lines,
                own.notices,
            ),
            list(islice(segments, own.segments)),
        )
        for at, own in enumerate(package.files)
    ]
    engine = _engine(opened)
    project = Project.create(Heading(package.name, package.is_folder), parts)
    sharing = Sharing(checks=package.checks, forbids_mt=given.forbids_mt)
    project.prefer(
        identity=given.id,
        sharing=replace(sharing, confidential=not given.may_keep),
        engine=engine,
        typography=package.typography,
        assignment=codec.encode(given),
        enclosure=codec.encode(package.enclosure),
        key=opened.key and [part.hex() for part in opened.key],
    )
    targets = tuple(
        (segment.number, Translation(segment.target, segment.status, segment.origin))
        for segment in package.segments
        if segment.target
    )
    exempt = tuple(segment.number for segment in package.segments if segment.is_exempt)
    answers, comments = package.answers, package.comments
    project.append(Edit(EditKind.IMPORT, targets, answers, commented=comments, exempted=exempt))
    return project


def _engine(opened: Opened[Package]) -> str:
    """Never a remote one, nor one that would have to be downloaded."""
    package = opened.contents
    if package.assignment.forbids_mt:
        return NO_ENGINE
    if (model := models.obtain(opened)) and serves(model, package.languages):
        return model
    if package.enclosure.proposals:
        return PACKAGED
    return next((m.name for m in models_for(package.languages) if m.is_installed), NO_ENGINE)
