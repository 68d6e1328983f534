"""Memories in from files, and out to them."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from assistant.formats.memories import files
from assistant.formats.memories.tables import LanguagesMissing
from assistant.formats.tables.columns import require_languages
from assistant.language.languages import parse_language, same_language
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit
from assistant.store.files import replacing
from assistant.store.library import Library
from assistant.store.project import EXTENSION
from assistant.workflow.library import holding

__all__ = ["IMPORTABLE", "Imported", "LanguagesMissing", "export_memory", "import_file"]

Progress = Callable[[int, int], None]

IMPORTABLE = (*files.READABLE, EXTENSION)
MAX_PROBLEMS = 1000  # listed for one file; all are counted

_PROGRESS_EVERY = 2000
_READING, _WHOLE = 4, 5  # about how an import's time is shared with indexing


@dataclass(slots=True)
class Imported:
    path: Path
    imported: int = 0
    known: int = 0  # in the memory already
    broken: int = 0
    unfinished: int = 0  # a bilingual file's drafts and untranslated segments
    notes: int = 0  # problems that cost no unit
    problems: list[Problem] = field(default_factory=list)

    def report(self, problem: Problem) -> None:
        if problem.is_unfinished:  # there may be thousands, which would hide the real faults
            self.unfinished += 1
            return
        self.broken += problem.is_skipped
        self.notes += not problem.is_skipped
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)

    @property
    def unlisted(self) -> int:
        return self.broken + self.notes - len(self.problems)


def import_file(
    path: Path,
    memory: str,
    source: str | None = None,
    target: str | None = None,
    progress: Progress = lambda done, total: None,
) -> Imported:
    """Makes the memory if there is none. The first TMX header that it meets stays with it."""
    from assistant.memory.index import update_indexes  # the window lists memories without NumPy

    result, headers = Imported(path), list[str]()
    with Library.open() as library:
        if path.suffix.lower() == EXTENSION:
            is_private = any(m.confidential for m in library.memories() if m.name == memory)
            units = _confirmed(path, source, target, is_private)
        else:
            units = files.read_units(
                path,
                result.report,
                source=source,
                target=target,
                progress=lambda done, total: progress(_READING * done, _WHOLE * total),
                header=headers.append,
            )
        before = library.count(memory)
        try:
            result.imported, result.known = library.add(memory, units)
        except InputError as error:
            if (kept := library.count(memory) - before) > 0:
                raise InputError(f"{error} The first {kept:,} units were imported.") from error
            raise
        if headers and (result.imported or not before) and not library.header(memory):
            library.set_header(memory, headers[0])
        update_indexes(
            library, memory, lambda done, total: progress(_READING * total + done, _WHOLE * total)
        )
    return result


def export_memory(
    memory: str,
    path: Path,
    source: str | None = None,
    target: str | None = None,
    progress: Progress = lambda done, total: None,
) -> int:
    """How many units were written. Given languages, only the units that have them."""
    _, total, languages = holding(memory)
    files.check_writable(path.name, total)
    asked = source and parse_language(source), target and parse_language(target)
    require_languages(f"The memory “{memory}”", asked, languages)
    sides = [[tag for tag in languages if same_language(tag, one)] for one in asked if one]
    if len(sides) == 2:  # a pair leaves the other languages out
        languages = tuple(dict.fromkeys(sides[0] + sides[1]))
    written = 0

    def chosen(library: Library) -> Iterator[Unit]:
        nonlocal written
        for done, (_, _, unit) in enumerate(library.units(memory)):
            if done % _PROGRESS_EVERY == 0:
                progress(done, total)
            if len(sides) == 2:
                kept = (variant for variant in unit.variants if variant.language in languages)
                unit = unit._replace(variants=tuple(kept))
            if all(any(variant.language in side for variant in unit.variants) for side in sides):
                written += 1
                yield unit

    with Library.open() as library, replacing(path) as scratch, scratch.open("wb") as output:
        header = "" if sides else library.header(memory)  # which names a source language
        files.write_units(output, path.name, chosen(library), languages, header, asked[0])
    return written


def _confirmed(
    path: Path, source: str | None, target: str | None, is_private: bool
) -> Iterator[Unit]:
    from assistant.workflow.opening import borrow  # slow to load, and other files do without it
    from assistant.workflow.revision.sending import confirmed_units

    with closing(borrow(path, source, target)) as job:
        job.insist_on_keeping()
        if job.sharing.confidential and not is_private:
            raise InputError(
                f"{path.name} is confidential. Import it into a memory that is confidential too."
            )
        yield from confirmed_units(job)
