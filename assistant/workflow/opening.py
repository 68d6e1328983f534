"""From a file, a folder or several files to a job."""

import re
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count, zip_longest
from pathlib import Path

import platformdirs

from assistant.formats.documents import (
    EXTENSIONS,
    is_same_document,
    split_name,
)
from assistant.language.languages import language_name, parse_language, same_language
from assistant.model.document import Chosen, LanguagePair
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.store.faults import explaining_damage
from assistant.store.files import read_file
from assistant.store.project import EXTENSION, Project
from assistant.workflow import preferences
from assistant.workflow.gathering import home
from assistant.workflow.job import Job
from assistant.workflow.reading import Reading as Reading
from assistant.workflow.reading import aimed_at as aimed_at
from assistant.workflow.reading import as_paths, is_one_file
from assistant.workflow.reading import is_project as is_project
from assistant.workflow.reading import read as read
from assistant.workflow.support.organization import insist_on_languages, organization
from assistant_resources import SAMPLE, SAMPLE_LIBRARY

OPENABLE = (*EXTENSIONS, EXTENSION)

# Where mail programs and archivers put a file that is opened from them, and later delete it.
_MAIL_FOLDERS = re.compile(
    r"/(Content\.Outlook|INetCache|Olk/Attachments|Outlook Temp|Mail Downloads|evolution/tmp)/",
    re.IGNORECASE,
)
_TEMPORARY_FOLDERS = re.compile(r"\.$|pid-\d|mozilla_|Rar\$|7zO|[^/]*\.zip\b")


@dataclass(frozen=True, slots=True)
class Preview:
    """What can be told of a document before the user has confirmed its languages."""

    paths: tuple[Path, ...]
    reading: Reading | None  # None for a table that needs two of its languages chosen first
    choices: tuple[str, ...] = ()  # that table's languages

    @property
    def name(self) -> str:
        return self.reading.heading.name if self.reading else self.paths[0].name

    @property
    def may_hold_lines(self) -> bool:
        parts = self.reading.parts if self.reading else ()
        return any(part.document.name.lower().endswith(".txt") for part in parts)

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
        source = source or next(iter(organization().sources), None)
        return source, target or (last if last != source else None)


def preview(chosen: Chosen, is_cancelled: Callable[[], bool] = lambda: False) -> Preview:
    paths = as_paths(chosen)
    try:
        return Preview(paths, read(paths, is_cancelled=is_cancelled))
    except InputError:
        if not is_one_file(paths) or len(choices := _column_languages(paths[0])) < 2:
            raise
        return Preview(paths, None, choices)


def start_as(seen: Preview, languages: LanguagePair, *, lines: bool = False) -> Job:
    """The languages decide how sentences are split and which columns are read."""
    reading = seen.reading
    if reading and not lines and _is_read_alike(reading, languages):
        return start_project(aimed_at(reading, languages.target))
    return start_project(read(seen.paths, *languages, lines=lines))


def open_project(path: Path) -> Job:
    """Opens it for work: every change goes to the file."""
    job = _load(path, in_memory=False)
    preferences.remember_project(path)
    return job


def start_project(reading: Reading) -> Job:
    """The document's project, beside it. One begun earlier from the same file is resumed."""
    job = _resumed_or_new(reading, project_folder(reading.paths))
    preferences.remember_target_language(job.languages.target)
    return job


def open_sample() -> Job:
    enclosure = SAMPLE_LIBRARY.read_text(encoding="utf-8")
    return _resumed_or_new(read(SAMPLE, "en", "fr"), own_folder(), enclosure=enclosure)


def borrow(chosen: Chosen, source: str | None, target: str | None, *, lines: bool = False) -> Job:
    """A job in memory from documents or a project, which stay as they are whatever is done."""
    if not is_project(chosen):
        return borrow_read(read(chosen, source, target, lines=lines))
    (path,) = as_paths(chosen)
    job = _load(path, in_memory=True)
    job.borrowed = path, job.sharing.write_memory
    for given, stated in zip((source, target), job.languages, strict=True):
        if given and not same_language(parse_language(given), stated):
            pair = " to ".join(map(language_name, job.languages))
            raise InputError(f"{path.name} is a project from {pair}, which {given} contradicts.")
    return job


def borrow_read(reading: Reading) -> Job:
    return Job(new_project(reading))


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


def _is_read_alike(reading: Reading, languages: LanguagePair) -> bool:
    source, target = reading.document.source_language, reading.document.target_language
    has_table = any(_is_table(part.document.name) for part in reading.parts)
    is_in_doubt = has_table or reading.heading.left_out  # those may open, given the languages
    return not is_in_doubt and source == languages.source and target in (None, languages.target)


def _is_table(name: str) -> bool:
    return split_name(name)[1].lower().removesuffix(".gz") in (".csv", ".tsv", ".xlsx")


def _column_languages(path: Path) -> tuple[str, ...]:
    from assistant.formats.tables.sheets import open_sheet

    if not _is_table(path.name):
        return ()
    header = open_sheet(path.name, read_file(path), (None, None)).header
    return tuple(dict.fromkeys(header.languages.values()))


def project_folder(paths: tuple[Path, ...]) -> Path:
    folder = home([path.resolve() for path in paths])
    if _is_fleeting(folder):
        return own_folder()
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return own_folder()
    return folder


def _is_fleeting(folder: Path) -> bool:
    temporary = Path(tempfile.gettempdir()).resolve()
    inside = folder.relative_to(temporary).as_posix() if folder.is_relative_to(temporary) else ""
    return bool(_TEMPORARY_FOLDERS.match(inside) or _MAIL_FOLDERS.search(f"{folder.as_posix()}/"))


def project_paths(reading: Reading, folder: Path) -> Iterator[Path]:
    """The names that its project may have, without end."""
    name, target = reading.heading.name, _languages(reading).target
    stem = name if reading.heading.is_folder else split_name(name)[0]
    names = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
    return (folder / f"{name}.{target}{EXTENSION}" for name in names)


def _resumed_or_new(reading: Reading, folder: Path, **stored: object) -> Job:
    paths = project_paths(reading, folder)
    path = next(p for p in paths if not p.exists() or _is_project_of(p, reading))
    if not path.exists():
        with closing(new_project(reading)) as project:
            project.prefer(**stored)
            project.save_as(path)
    return open_project(path)


def _is_project_of(path: Path, reading: Reading) -> bool:
    with closing(Project.open(path)) as project:
        pairs = zip_longest(project.documents(), (part.document for part in reading.parts))
        return all(a and b and is_same_document(a, b) for a, b in pairs)


def new_project(reading: Reading) -> Project:
    languages = _languages(reading)
    if reading.paths != (SAMPLE,):
        insist_on_languages(languages)
    project = Project.create(reading.heading, reading.parts)
    project.prefer(
        identity=uuid.uuid4().hex,
        sharing=Sharing(write_memory=None) if reading.paths == (SAMPLE,) else Sharing(),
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
    name = reading.heading.name
    source, target = reading.document.source_language, reading.document.target_language
    if not target:
        raise InputError(f"{name} does not state a target language. Give one, as in --to fr.")
    if not source:
        raise InputError(f"The language of {name} cannot be told. Give it, as in --from en.")
    return LanguagePair(source, target)
