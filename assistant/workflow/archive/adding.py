"""Adding reference documents: read what changed, pair what is new, bring the memory up to date.

Each file is stored as soon as it is read, and the archive lists what is left to pair and to copy
into the memory. So a process may be killed at any time, and the next one goes on from there.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from assistant.language.languages import base_language, detect_language, language_name
from assistant.model.errors import InputError
from assistant.model.reference import Reference
from assistant.store.references.ledger import Ledger
from assistant.workflow.archive.crew import Crew
from assistant.workflow.archive.keeping import Keeper
from assistant.workflow.archive.matching import Matchmaker
from assistant.workflow.archive.memory import update_memory
from assistant.workflow.archive.pairing import Pairer
from assistant.workflow.archive.reading import READABLE, Options, Read, files_in, read_any, stamp_of
from assistant.workflow.gathering import absolute

Progress = Callable[[int, int], None]

_WHOLE = 1000
_READ, _PAIRED = 200, 850  # about how the time is shared


class Trouble(NamedTuple):
    path: Path | None
    message: str
    is_left_out: bool


@dataclass(slots=True)
class Added:
    documents: dict[int, str] = field(default_factory=dict)  # "added", "updated" or "unchanged"
    troubles: list[Trouble] = field(default_factory=list)
    lone: int = 0  # of the added and updated documents, those in one language
    doubts: int = 0

    def note(self, reference: Reference, change: str) -> None:
        if reference.id not in self.documents:
            self.documents[reference.id] = change
            self.lone += len(reference.versions) == 1
            self.doubts += reference.doubts

    def count(self, change: str) -> int:
        return sum(each == change for each in self.documents.values())


def add_references(
    paths: Sequence[Path],
    given: Sequence[Mapping[str, Path]] = (),
    options: Options | None = None,
    processes: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Added:
    """Files and folders, and documents whose versions are given by language."""
    options, added = options or Options(), Added()
    named = [absolute(path) for versions in given for path in versions.values()]
    if absent := next((p for p in (*paths, *named) if not p.exists()), None):
        raise InputError(f"{absent} cannot be read: there is no such file or folder.")

    def leave_out(path: Path, message: str) -> None:
        added.troubles.append(Trouble(path, message, True))

    def warn(message: str) -> None:
        added.troubles.append(Trouble(None, message, False))

    with Ledger.open() as ledger:
        keeper, before = Keeper(ledger, Pairer(ledger, warn), warn), ledger.last_sentence()
        for versions in given:
            keeper.keep_given({tag: _given(tag, versions, options) for tag in versions})
        files, unread = _files(paths, leave_out), 0
        changed = [f for f in files if not ledger.is_unchanged(str(f), stamp_of(f, options))]
        with closing(Crew(len(changed), processes)) as crew:
            for done, read in enumerate(crew.map(read_any, ((f, options) for f in changed))):
                progress(_READ * done // len(changed), _WHOLE)
                if read.fault:
                    leave_out(read.path, read.fault)
                    unread += 1
                else:
                    keeper.keep(read)
            matchmaker = Matchmaker(ledger, crew, options.source or "en", warn)
            matchmaker.pair_all(lambda s: progress(_READ + int((_PAIRED - _READ) * s), _WHOLE))
        for path in (*named, *files):
            for reference in ledger.from_file(str(path)):
                is_new = [version.id > before for version in reference.versions]
                if all(is_new) and reference.id not in keeper.updated:
                    added.note(reference, "added")
                elif (
                    any(is_new)
                    or reference.id in keeper.updated
                    or reference.id in matchmaker.grown
                ):
                    added.note(reference, "updated")
                else:
                    added.documents[reference.id] = "unchanged"
        if paths and not given and len(files) == unread:
            _refuse_nothing(paths, added.troubles)
    update_memory(lambda done, all: progress(_PAIRED + (_WHOLE - _PAIRED) * done // all, _WHOLE))
    return added


def _files(paths: Sequence[Path], leave_out: Callable[[Path, str], None]) -> list[Path]:
    files: dict[Path, None] = {}
    foreign: dict[str, list[Path]] = {}
    for path in map(absolute, paths):
        for file in files_in(path, leave_out) if path.is_dir() else [path]:
            if str(file).encode(errors="ignore").decode() != str(file):
                leave_out(file, f"The name {str(file)!a} is in an old encoding. Rename it.")
            elif file == path or file.name.lower().endswith(READABLE):
                files[file] = None
            else:
                foreign.setdefault(file.suffix.lower(), []).append(file)
    for first, *others in foreign.values():
        more = f" Nor can {len(others):,} more of its kind." * bool(others)
        leave_out(first, f"{first.name} cannot be read: Foreword does not open its format.{more}")
    return list(files)


def _given(language: str, versions: Mapping[str, Path], options: Options) -> Read:
    path = absolute(versions[language])
    if any(path.samefile(other) for tag, other in versions.items() if tag != language):
        raise InputError(f"{path.name} is given for two languages. Give each its own file.")
    if (read := read_any(path, options, language)).fault:
        raise InputError(read.fault)
    seen = detect_language(" ".join(read.texts[0].versions[language].sentences))
    if seen and seen != base_language(language) and seen in map(base_language, versions):
        raise InputError(
            f"{path.name} is given as {language_name(language)}, "
            f"but reads as {language_name(seen)}. Check which file is which."
        )
    return read


def _refuse_nothing(paths: Sequence[Path], troubles: Sequence[Trouble]) -> None:
    why = " ".join(trouble.message for trouble in troubles[:3])
    if paths[0].is_dir():
        why = f"{paths[0]} holds no document that can be read. {why}".strip()
    raise InputError(why)
