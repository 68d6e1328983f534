"""Parts of an index as files, mapped into memory. They are a cache: one that fails is left out."""

import json
import mmap
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import numpy as np

from assistant.model.errors import InputError
from assistant.store.files import replacing
from assistant.store.library.entries import Moment

_Part = TypeVar("_Part", bound=tuple[Any, ...])  # of arrays

_HEADER = 512
_ABANDONED = 3600  # seconds after which a half-written file is no longer anyone's


def plan_parts(end: int, full: int, steps: Sequence[int]) -> Iterator[range]:
    """Full parts, and for each step one that holds as many of it as are left."""
    start = end - end % full
    yield from (range(first, first + full) for first in range(0, start, full))
    for step in steps:
        if (stop := end - end % step) > start:
            yield range(start, stop)
            start = stop


def survey(folder: Path, version: int, types: Sequence[Any]) -> tuple[int, int]:
    """How many of the files of all languages load, and how many do not."""
    files = PartFiles(folder, "", version, lambda *arrays: arrays, types)
    paths, whole = list(folder.glob(f"*/{version}-*.index")), 0
    for path in paths:
        with suppress(OSError, ValueError, TypeError):
            files._read(path)
            whole += 1
    return whole, len(paths) - whole


class PartFiles(Generic[_Part]):
    def __init__(
        self,
        folder: Path,
        language: str,
        version: int,
        make: Callable[..., _Part],
        types: Sequence[Any],
    ) -> None:
        """`make` gives a part from its arrays, which have these types."""
        self.folder = folder / quote(language, safe="").replace(".", "%2E")
        self._version, self._make = version, make
        self._types = list(map(np.dtype, types))

    def load(self, units: range) -> Iterator[tuple[Moment, _Part]]:
        """Each version there is of one part, with the moment from which it dates."""
        for path in self.folder.glob(self._name(units, "*")):
            try:
                loaded = self._read(path)
            except (OSError, ValueError, TypeError):
                continue
            yield loaded

    def save(self, units: range, moment: Moment, part: _Part) -> _Part:
        """The part as mapped from its file or, if that cannot be written, as it is."""
        path = self.folder / self._name(units, moment.revision)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch, scratch.open("wb") as file:
                file.write(json.dumps([moment, list(map(len, part))]).encode().ljust(_HEADER))
                for array, kind in zip(part, self._types, strict=True):
                    file.write(array.astype(kind, copy=False).data)
                    file.write(bytes(-file.tell() % 8))
            return self._read(path)[1]
        except (OSError, InputError):
            return part

    def keep_only(self, parts: Collection[tuple[range, Moment]], revision: int) -> None:
        """Files newer than the revision stay: they are the work of a process that is ahead."""
        names = {self._name(units, moment.revision) for units, moment in parts}
        for path in self.folder.glob("*"):
            with suppress(OSError):  # Windows keeps a file that another process has mapped
                dated = path.stem.rpartition("-")[2]
                is_older = dated.isdecimal() and int(dated) <= revision
                is_abandoned = time.time() - path.stat().st_mtime > _ABANDONED
                if path.name not in names and (is_older or is_abandoned):
                    path.unlink()

    def _name(self, units: range, revision: object) -> str:
        return f"{self._version}-{units.start}-{units.stop}-{revision}.index"

    def _read(self, path: Path) -> tuple[Moment, _Part]:
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        moment, counts = json.loads(mapped[:_HEADER])
        arrays, offset = [], _HEADER
        for kind, count in zip(self._types, counts, strict=True):
            arrays.append(np.frombuffer(mapped, kind, count, offset))
            offset += arrays[-1].nbytes + -arrays[-1].nbytes % 8
        if offset != len(mapped):
            raise ValueError("The file is not as long as its header says.")
        return Moment(*map(int, moment)), self._make(*arrays)
