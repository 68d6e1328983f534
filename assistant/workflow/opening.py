"""From a file to a job."""

import tempfile
import uuid
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import platformdirs

from assistant.formats.documents import EXTENSIONS, depends_on_languages, read_document, split_name
from assistant.language.languages import language_name, parse_language, same_language
from assistant.model.document import Document, LanguagePair
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.model.segment import Segment
from assistant.store.files import read_file
from assistant.store.project import EXTENSION, Project, explaining_damage
from assistant.workflow import preferences, segmentation
from assistant.workflow.job import Job
from assistant_resources import SAMPLE

OPENABLE = (*EXTENSIONS, EXTENSION)


@dataclass(frozen=True, slots=True)
class Reading:
    """A document as read, before it is a project."""

    path: Path
    document: Document
    segments: list[Segment]


@dataclass(frozen=True, slots=True)
class Preview:
    """What can be told of a document before the user has confirmed its languages."""

    path: Path
    reading: Reading | None  # None for a table that needs two of its languages chosen first
    choices: tuple[str, ...] = ()  # that table's languages

    @property
    def may_hold_lines(self) -> bool:
        return self.path.suffix.lower() == ".txt"

    def likely_languages(self) -> tuple[str | None, str | None]:
        """As stated, else the source as detected and the target as last time."""
        last = preferences.target_language()
        if self.reading is None:
            target = next((tag for tag in self.choices if last and same_language(tag, last)), None)
            return next((tag for tag in self.choices if tag != target), None), target
        source, target = (
            self.reading.document.source_language,
            self.reading.document.target_language,
        )
        return source, target or (last if last != source else None)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == EXTENSION


def read(
    path: Path, source: str | None = None, target: str | None = None, *, lines: bool = False
) -> Reading:
    """Languages are as people type them. One that is left out is stated, detected or None."""
    document, segments = read_document(
        path.name,
        read_file(path),
        source_language=source and parse_language(source),
        target_language=target and parse_language(target),
        lines=lines,
        splitter=segmentation.splitter,
    )
    return Reading(path, document, segments)


def preview(path: Path) -> Preview:
    try:
        return Preview(path, read(path))
    except InputError:
        if len(choices := _column_languages(path)) < 2:
            raise
        return Preview(path, None, choices)


def start_as(seen: Preview, languages: LanguagePair, *, lines: bool = False) -> Job:
    """The languages decide how sentences are split and which columns are read."""
    reading = seen.reading
    is_read_alike = not (lines or _is_table(seen.path))
    if reading and is_read_alike and reading.document.source_language == languages.source:
        return start_project(aimed_at(reading, languages.target))
    return start_project(read(seen.path, *languages, lines=lines))


def aimed_at(reading: Reading, target: str) -> Reading:
    aimed = replace(reading.document, target_language=target)
    if aimed != reading.document and depends_on_languages(aimed):
        return read(reading.path, aimed.source_language, target, lines=aimed.lines)
    return replace(reading, document=aimed)


def open_project(path: Path) -> Job:
    """Opens it for work: every change goes to the file."""
    job = _load(path, in_memory=False)
    preferences.remember_project(path)
    return job


def start_project(reading: Reading) -> Job:
    """The document's project, beside it. One begun earlier from the same file is resumed."""
    job = _resumed_or_new(reading, _project_folder(reading.path))
    preferences.remember_target_language(job.languages.target)
    return job


def open_sample() -> Job:
    return _resumed_or_new(read(SAMPLE, "en", "fr"), own_folder())


def borrow(path: Path, source: str | None, target: str | None, *, lines: bool = False) -> Job:
    """A job in memory from a document or project, which stays as it is whatever is done."""
    if not is_project(path):
        return borrow_read(read(path, source, target, lines=lines))
    job = _load(path, in_memory=True)
    for given, stated in zip((source, target), job.languages, strict=True):
        if given and not same_language(parse_language(given), stated):
            pair = " to ".join(map(language_name, job.languages))
            raise InputError(f"{path.name} is a project from {pair}, which {given} contradicts.")
    return job


def borrow_read(reading: Reading) -> Job:
    return Job(_new_project(reading))


def own_folder() -> Path:
    """For projects that cannot stand beside their document."""
    folder = platformdirs.user_documents_path() / "Foreword"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}.") from error
    return folder


def _load(path: Path, *, in_memory: bool) -> Job:
    project = Project.open(path, in_memory=in_memory)
    try:
        with explaining_damage(path.name):
            return Job(project, None if in_memory else path)
    except InputError:
        project.close()
        raise


def _is_table(path: Path) -> bool:
    return split_name(path.name)[1].lower().removesuffix(".gz") in (".csv", ".tsv", ".xlsx")


def _column_languages(path: Path) -> tuple[str, ...]:
    from assistant.formats.tables.sheets import open_sheet

    if not _is_table(path):
        return ()
    header = open_sheet(path.name, read_file(path), (None, None)).header
    return tuple(dict.fromkeys(header.languages.values()))


def _project_folder(document: Path) -> Path:
    folder = document.resolve().parent
    # A mail attachment opens from the temporary folder itself, which the system empties.
    if folder == Path(tempfile.gettempdir()).resolve():
        return own_folder()
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return own_folder()
    return folder


def _resumed_or_new(reading: Reading, folder: Path) -> Job:
    languages = _languages(reading)
    stem, _ = split_name(reading.document.name)
    names = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
    paths = (folder / f"{name}.{languages.target}{EXTENSION}" for name in names)
    path = next(p for p in paths if not p.exists() or _is_project_of(p, reading.document))
    if not path.exists():
        with closing(_new_project(reading)) as project:
            project.save_as(path)
    return open_project(path)


def _is_project_of(path: Path, document: Document) -> bool:
    with closing(Project.open(path)) as project:
        return replace(project.document(), notices=()) == replace(document, notices=())


def _new_project(reading: Reading) -> Project:
    languages = _languages(reading)
    project = Project.create(reading.document, reading.segments)
    project.prefer(
        identity=uuid.uuid4().hex,
        sharing=Sharing(write_memory=None) if reading.path == SAMPLE else Sharing(),
        engine=preferences.default_engine(languages),
        typography=preferences.typography(languages.target),
    )
    targets = tuple(
        (segment.number, Translation(segment.target, segment.status, segment.origin))
        for segment in reading.segments
        if segment.target
    )
    if targets:
        project.append(Edit(EditKind.IMPORT, targets))
    return project


def _languages(reading: Reading) -> LanguagePair:
    name = reading.document.name
    source, target = reading.document.source_language, reading.document.target_language
    if not target:
        raise InputError(f"{name} does not state a target language. Give one, as in --to fr.")
    if not source:
        raise InputError(f"The language of {name} cannot be told. Give it, as in --from en.")
    return LanguagePair(source, target)
