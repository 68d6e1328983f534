"""Finding the files of reference documents, and reading each. Any process can do the reading."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from assistant.formats.documents import BILINGUAL, CATALOGUES, EXTENSIONS, split_name
from assistant.formats.listener import Listener
from assistant.formats.memories.files import read_units
from assistant.formats.memories.tables import LanguagesMissing, read_table
from assistant.language.languages import base_language, detect_language
from assistant.model.bead import Bead
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit
from assistant.model.reference import NewVersion
from assistant.references.pairing_facts import named_language
from assistant.workflow.gathering import is_hidden
from assistant.workflow.reading import read
from assistant.workflow.support import log

_TABLES = (".tsv", ".csv", ".xlsx", ".tsv.gz", ".csv.gz")
_ALIGNED = (*BILINGUAL, *CATALOGUES, ".tmx", ".tmx.gz")
READABLE = (*EXTENSIONS, ".tmx", ".tmx.gz")

_UNKNOWN = "qaa", "qab"  # codes for private use, which stand in until the text has been seen
_GIVEN = 0.999  # the confidence of a table's row
_DETECTION_ROWS = 200


class Options(NamedTuple):
    """The languages are for files that do not show their own."""

    source: str | None = None
    target: str | None = None
    lines: bool = False


class Text(NamedTuple):
    """One document. If it has several languages, they came aligned with the first."""

    versions: dict[str, NewVersion]
    beads: dict[str, list[Bead]]


@dataclass(slots=True)
class Read:
    path: Path
    stamp: str
    texts: list[Text] = field(default_factory=list)
    is_aligned: bool = False
    fault: str = ""
    notes: list[str] = field(default_factory=list)


def files_in(folder: Path, leave_out: Callable[[Path, str], None]) -> Iterator[Path]:
    """Links to folders are not followed: they may lead in a circle."""
    try:
        paths = sorted(path for path in folder.iterdir() if not is_hidden(path))
        entries = [(path, path.is_dir(), path.is_file() or not path.exists()) for path in paths]
    except OSError as error:
        leave_out(folder, f"{folder} cannot be read: {error.strerror}.")
        return
    for path, is_folder, is_file in entries:
        if is_folder and path.is_symlink():
            leave_out(path, f"{path.name} is a link to a folder. Add that folder itself.")
        elif is_folder:
            yield from files_in(path, leave_out)
        elif is_file:  # a pipe or a device would never end
            yield path


def stamp_of(path: Path, options: Options) -> str:
    """It differs when the file has to be read again."""
    try:
        status = path.stat()
    except OSError:
        return ""
    name = path.name.lower()
    how = options[:2] if name.endswith(_TABLES) else [options.lines] * name.endswith(".txt")
    return " ".join(map(str, (status.st_size, status.st_mtime_ns, *how)))


def read_any(path: Path, options: Options, language: str | None = None) -> Read:
    """Whatever goes wrong is this file's fault alone."""
    found = Read(path, stamp_of(path, options))
    try:
        units = None if language else _units(path, options, found.notes)
        found.is_aligned = units is not None
        found.texts = (
            [_alone(path, options, language)] if units is None else _texts(path, units, options)
        )
        if not found.texts:
            raise InputError(f"{path.name} holds no text.")
    except InputError as error:
        found.fault = str(error)
    except OSError as error:
        found.fault = f"{path} cannot be read: {error.strerror}."
    except Exception as error:
        log.report(error)
        found.fault = f"{path.name} cannot be read, for an unexpected fault: {error!r}."
    return found


def _alone(path: Path, options: Options, language: str | None) -> Text:
    reading, named = read(path, language, lines=options.lines), named_language(path)
    if not any(segment.source.plain.strip() for segment in reading.segments):
        raise InputError(f"{path.name} holds no text.")
    if not (tag := reading.document.source_language):
        if not (tag := named or (None if options.target else options.source)):
            raise InputError(
                f"The language of {path.name} could not be detected. "
                f"Put its code in the name, as in {'.en'.join(split_name(path.name))}."
            )
        reading = read(path, tag, lines=options.lines)  # by that language's rules
    elif not language and named and base_language(named) == tag:
        tag = named  # which may give the region
    segments = reading.segments
    layout = [(segment.place.block, segment.context) for segment in segments]
    sentences = [segment.source.plain for segment in segments]
    return Text({tag: NewVersion(path.name, str(path), sentences, layout)}, {})


def _units(path: Path, options: Options, notes: list[str]) -> list[Unit] | None:
    """None unless the file is aligned already."""

    def note(problem: Problem) -> None:
        if problem.is_skipped and not problem.is_unfinished:
            notes.append(f"{path.name}, {problem.place}: Skipped. {problem.message}")

    name, (source, target, _) = path.name.lower(), options
    if name.endswith(_ALIGNED):
        units = list(read_units(path, note, source=source, target=target))
        return units if units or ".tmx" in name else None  # its source is still worth having
    if not name.endswith(_TABLES):
        return None
    try:
        return list(read_table(path, Listener(note), (source, target), least=1))
    except LanguagesMissing:
        standing_in = source or _UNKNOWN[0], target or _UNKNOWN[1]
        return _detected(path, list(read_table(path, Listener(note), standing_in, least=1)))
    except InputError:
        if name.endswith(".xlsx"):
            return None  # a workbook like any other
        raise


def _detected(path: Path, units: Sequence[Unit]) -> list[Unit]:
    tags = {variant.language: variant.language for unit in units for variant in unit.variants}
    for unknown in tags.keys() & _UNKNOWN:
        column = [v.text.plain for unit in units for v in unit.variants if v.language == unknown]
        tags[unknown] = (
            detect_language("\n".join(column[:: len(column) // _DETECTION_ROWS + 1])) or ""
        )
    if not all(tags.values()) or len(set(tags.values())) < len(tags):
        raise InputError(
            f"The languages of {path.name} could not be detected. "
            'Head its columns with them, such as "en" and "fr", or give --from and --to.'
        )
    return [
        unit._replace(variants=tuple(v._replace(language=tags[v.language]) for v in unit.variants))
        for unit in units
    ]


def _texts(path: Path, units: Sequence[Unit], options: Options) -> list[Text]:
    documents: dict[str, list[dict[str, str]]] = {}
    for unit in units:
        row = {v.language: v.text.plain for v in unit.variants if not v.text.is_empty}
        if row:
            documents.setdefault(unit.document or path.name, []).append(row)
    return [_aligned(name, path, rows, options.source) for name, rows in documents.items()]


def _aligned(name: str, path: Path, rows: Sequence[dict[str, str]], source: str | None) -> Text:
    tags = list(dict.fromkeys(tag for row in rows for tag in row))
    tags.sort(key=lambda tag: (-sum(tag in row for row in rows), tag != source))
    beads: dict[str, list[Bead]] = {}
    for tag in tags[1:]:
        beads[tag], i, j = [], 0, 0
        for row in rows:
            source_ids, target_ids = range(i, i + (tags[0] in row)), range(j, j + (tag in row))
            if source_ids or target_ids:
                beads[tag].append(Bead(source_ids, target_ids, _GIVEN))
            i, j = source_ids.stop, target_ids.stop
    texts = {tag: NewVersion(name, str(path), [r[tag] for r in rows if tag in r]) for tag in tags}
    return Text(texts, beads)
