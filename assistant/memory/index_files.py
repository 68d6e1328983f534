"""Parts of the index as files, mapped into memory. They are a cache: one that fails is left out."""

import json
import mmap
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from assistant.memory.index_part import RECORD, Part
from assistant.model.errors import InputError
from assistant.store.files import replacing
from assistant.store.library.entries import Moment

VERSION = 2  # of the layout, and of the words in it

_HEADER = 512
_TYPES = (RECORD, *map(np.dtype, ("<u4", "<i8", "<i8", "<i8", "<i8", "<u8", "u1", "<i8")))
_ABANDONED = 3600  # seconds after which a half-written file is no longer anyone's


class PartFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, units: range) -> Iterator[tuple[Moment, Part]]:
        """Each version there is of one part, with the moment from which it dates."""
        for path in self.folder.glob(self._name(units, "*")):
            try:
                loaded = _read(path)
            except (OSError, ValueError, TypeError):
                continue
            yield loaded

    def save(self, units: range, moment: Moment, part: Part) -> Part:
        """The part as mapped from its file or, if that cannot be written, as it is."""
        path = self.folder / self._name(units, moment.revision)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch, scratch.open("wb") as file:
                file.write(json.dumps([moment, list(map(len, part))]).encode().ljust(_HEADER))
                for array, kind in zip(part, _TYPES, strict=True):
                    file.write(array.astype(kind, copy=False).data)
                    file.write(bytes(-file.tell() % 8))
            return _read(path)[1]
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
        return f"{VERSION}-{units.start}-{units.stop}-{revision}.index"


def _read(path: Path) -> tuple[Moment, Part]:
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    moment, counts = json.loads(mapped[:_HEADER])
    arrays, offset = [], _HEADER
    for kind, count in zip(_TYPES, counts, strict=True):
        arrays.append(np.frombuffer(mapped, kind, count, offset))
        offset += arrays[-1].nbytes + -arrays[-1].nbytes % 8
    if offset != len(mapped):
        raise ValueError("The file is not as long as its header says.")
    return Moment(*map(int, moment)), Part(*arrays)
