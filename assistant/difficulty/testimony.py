"""The witnesses of a library's memories, kept in its folder as a cache."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import numpy as np

from assistant.difficulty.classifier import DAMAGE
from assistant.difficulty.memory_sample import read_units
from assistant.difficulty.shelf import FOLDER, make_folder, pair_key
from assistant.difficulty.witnesses import Witnesses
from assistant.model.concordance import Filters
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.store.concordance import Bitext, History
from assistant.store.files import replacing
from assistant.store.library import Library

MOST_UNITS = 50_000

_ENDING = "witnesses1"
_LEAST_STORED = 500  # units; fewer are indexed faster than a file is checked and read
_MOST_CHANGED = 0.05  # the share of units that may be new, edited or gone
_LONGEST_WRITING = 600  # seconds
_MOST_FILES = 3  # one for each choice of memories


def witnesses_of(
    library: Library, languages: LanguagePair, memories: Sequence[str] | None
) -> Witnesses | None:
    bitext = Bitext(library, languages, Filters(None if memories is None else tuple(memories)))
    if not bitext.size:
        return None
    history, ids = History(library), sorted(bitext.memory_ids)
    path = library.folder / FOLDER / f"{pair_key(languages)}.{crc32(str(ids).encode())}.{_ENDING}"
    with suppress(*DAMAGE), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        revision, stamp, last_unit, size, *held = stored["basis"].tolist()
        changed = 2 * history.changed_since(revision, last_unit) + abs(bitext.size - size)
        if history.has(revision, stamp) and held == ids and changed <= _MOST_CHANGED * size:
            return Witnesses(*(stored[name] for name in Witnesses._fields))
    basis = [*history.now(), history.last_unit(), bitext.size, *ids]
    units = read_units(library, bitext.sample(0, basis[2], MOST_UNITS))
    witnesses = Witnesses.of([(unit.source, unit.target, unit.document) for unit in units])
    if bitext.size >= _LEAST_STORED:
        make_folder(library)
        with suppress(InputError), replacing(path) as scratch, scratch.open("wb") as new:
            np.savez(new, allow_pickle=False, basis=np.array(basis), **witnesses._asdict())
        forget_unwanted(library)
    return witnesses


def forget(library: Library, languages: LanguagePair) -> None:
    for path in (library.folder / FOLDER).glob(f"{pair_key(languages)}.*.{_ENDING}"):
        with suppress(OSError):
            path.unlink()


def forget_unwanted(library: Library) -> None:
    """Removes the files of memories that are gone, and all but the newest few."""
    existing = History(library).memory_ids()
    with suppress(OSError):  # another process is at it too
        paths = (library.folder / FOLDER).glob(f"*.{_ENDING}")
        for rank, path in enumerate(sorted(paths, key=lambda path: -path.stat().st_mtime)):
            if rank >= _MOST_FILES or not _is_of(path, existing):
                path.unlink()
        for path in (library.folder / FOLDER).glob(".*.part"):  # of a process that was killed
            if time.time() - path.stat().st_mtime > _LONGEST_WRITING:
                path.unlink()


def _is_of(path: Path, memories: set[int]) -> bool:
    with suppress(*DAMAGE), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return memories.issuperset(stored["basis"][4:].tolist())
    return False
