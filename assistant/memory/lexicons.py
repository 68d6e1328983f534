"""The word aligner's lexicons: learned from the library, and kept in its folder as a cache."""

import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.store.concordance import Bitext, History
from assistant.store.files import replacing
from assistant.store.library import Library

MOST_PAIRS = 300_000  # at one go; more take longer and teach next to nothing

_FOLDER = "lexicons"
_VERSION = 2
_MOST_CHANGED = 0.1  # the share of its units that may be edited or deleted before starting again
_LONGEST_WRITING = 600  # seconds
_DAMAGE = (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile)


class _Basis(NamedTuple):
    """What a lexicon was learned from."""

    revision: int  # of the library when it was begun
    stamp: int
    first_units: int  # how many units of the pair there were then
    last_unit: int
    memories: frozenset[int]


class WordAligner(Aligner):
    """With what has been learned so far. Lexicons are loaded once in a process, and shared."""

    def __init__(self, library: Library, languages: LanguagePair) -> None:
        path, lexicon = _path(library, languages), Lexicon()
        if _basis(library, path):
            with suppress(*_DAMAGE):
                status = path.stat()
                lexicon = _shared(path, status.st_ino, status.st_mtime_ns)
        super().__init__(lexicon, is_reversed=_is_reversed(languages))


def is_current(library: Library, languages: LanguagePair) -> bool:
    bitext = Bitext(library, _ordered(languages))
    basis = _basis(library, _path(library, languages))
    if basis is None:
        return not bitext.size
    return basis.last_unit >= History(library).last_unit() and not _is_outgrown(basis, bitext)


def is_usable(library: Library, languages: LanguagePair) -> bool:
    """Whether it has learned from most of the units, though perhaps not from the latest."""
    basis = _basis(library, _path(library, languages))
    return basis is not None and not _is_outgrown(basis, Bitext(library, _ordered(languages)))


def learn(
    library: Library,
    languages: LanguagePair,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Adds the new units. The file is replaced whole, so a process may be killed at any time."""
    forget_deleted(library)
    if is_current(library, languages):
        return
    history, path = History(library), _path(library, languages)
    last_unit = history.last_unit()
    bitext = Bitext(library, _ordered(languages))
    basis, lexicon = _Basis(*history.now(), bitext.size, 0, frozenset()), Lexicon()
    with suppress(*_DAMAGE):
        stored_basis, stored = _read(path)
        if not _is_outgrown(stored_basis, bitext):
            basis, lexicon = stored_basis, stored
    ids = bitext.sample(basis.last_unit, last_unit, MOST_PAIRS)
    train(lexicon, bitext.texts(ids), lambda done: progress(done, len(ids)))
    numbers = [*basis[:3], last_unit, *(basis.memories | bitext.memory_ids)]
    with suppress(OSError):  # writing will say what is wrong
        path.parent.mkdir(exist_ok=True)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, basis=np.array(numbers, np.int64), **lexicon.arrays())
    forget_deleted(library)


def taught(
    library: Library,
    languages: LanguagePair,
    pairs: list[tuple[str, str]],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Aligner:
    """An aligner that has also learned from these pairs. The library keeps nothing of them."""
    lexicon, is_reversed = Lexicon(), _is_reversed(languages)
    if _basis(library, path := _path(library, languages)):
        with suppress(*_DAMAGE):
            _, lexicon = _read(path)
    ordered = [(b, a) for a, b in pairs] if is_reversed else pairs
    train(lexicon, ordered, lambda done: progress(done, len(pairs)))
    return Aligner(lexicon, is_reversed=is_reversed)


def forget(library: Library, languages: LanguagePair) -> None:
    _remove(_path(library, languages))


def forget_deleted(library: Library) -> None:
    """Removes the lexicons that learned from a memory which is gone."""
    for path in (library.folder / _FOLDER).glob("*.npz"):
        _basis(library, path)
    for path in (library.folder / _FOLDER).glob(".*.part"):  # left by a process that was killed
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _LONGEST_WRITING:
                path.unlink()


def _basis(library: Library, path: Path) -> _Basis | None:
    """None if there is no lexicon that may be used; one that may not is removed."""
    history = History(library)
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            basis = _parsed(stored["basis"].tolist())
        if history.has(basis.revision, basis.stamp) and basis.memories <= history.memory_ids():
            return basis
    except FileNotFoundError:
        return None
    except _DAMAGE:
        pass
    _remove(path)
    return None


def _is_outgrown(basis: _Basis, bitext: Bitext) -> bool:
    """Starting again at each doubling mends what was guessed from little, at a bounded cost."""
    changed = History(bitext.library).changed_since(basis.revision, basis.last_unit)
    has_doubled = basis.first_units < MOST_PAIRS and bitext.size >= max(2 * basis.first_units, 1)
    return has_doubled or changed > _MOST_CHANGED * bitext.size


def _read(path: Path) -> tuple[_Basis, Lexicon]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            return _parsed(stored["basis"].tolist()), Lexicon.from_arrays(stored)
    except _DAMAGE:
        _remove(path)  # so that it is learned again
        raise


@lru_cache(maxsize=3)
def _shared(path: Path, *identity: int) -> Lexicon:
    return _read(path)[1]


def _parsed(numbers: list[int]) -> _Basis:
    revision, stamp, first_units, last_unit, *memories = numbers
    return _Basis(revision, stamp, first_units, last_unit, frozenset(memories))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _is_reversed(languages: LanguagePair) -> bool:
    return languages.source > languages.target


def _ordered(languages: LanguagePair) -> LanguagePair:
    """One lexicon serves both directions and, between two languages, all their regions."""
    bases = LanguagePair(*sorted(map(base_language, languages)))
    return bases if bases.source != bases.target else LanguagePair(*sorted(languages))


def _path(library: Library, languages: LanguagePair) -> Path:
    return library.folder / _FOLDER / f"{'_'.join(_ordered(languages))}.{_VERSION}.npz"
