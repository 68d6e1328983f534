"""Reads `pytorch_model.bin`, in its zip and legacy formats, without running any of it.

The file is a pickle: a program that may call any function. Python's unpickler never sees it. The
few instructions that a table of tensors needs are followed here, a name in it stays a name, and
anything else is refused.
"""

import io
import math
import pickletools
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_LEGACY_MAGIC = 0x1950A86A20F9469CFC6C
_LONGEST_TABLE = 2**22  # bytes; that of a model of 500 tensors has about 100,000
_MOST_COMPRESSED = 4  # times; weights hardly compress

_BRAIN_FLOAT = "<u2"  # the upper half of a float32
_STORAGES = {
    "torch.FloatStorage": "<f4",
    "torch.HalfStorage": "<f2",
    "torch.DoubleStorage": "<f8",
    "torch.BFloat16Storage": _BRAIN_FLOAT,
    "torch.LongStorage": "<i8",
}
_TABLE, _TENSOR, _PARAMETER = (
    "collections.OrderedDict",
    "torch._utils._rebuild_tensor_v2",
    "torch._utils._rebuild_parameter",
)
_VALUES = {"BININT", "BININT1", "BININT2", "LONG1", "BINUNICODE", "SHORT_BINUNICODE", "NONE"}


class _Name(NamedTuple):
    dotted: str


class _Storage(NamedTuple):
    key: str
    dtype: str
    length: int

    @property
    def size(self) -> int:
        return self.length * np.dtype(self.dtype).itemsize


class _Tensor(NamedTuple):
    storage: _Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


class TorchFile:
    """Raises ValueError for a file that is anything but whole tensors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._storages: dict[str, _Storage] = {}
        self._starts: dict[str, int] = {}  # of each storage, in a legacy file
        self._root = ""  # the one folder of a zip file
        try:
            with path.open("rb") as file:
                is_zip = file.read(4) == b"PK\3\4"
                file.seek(0)
                table = self._open_zip() if is_zip else self._open_legacy(file)
            self._tensors = {k: v for k, v in table.items() if isinstance(v, _Tensor)}
        except (LookupError, TypeError, AttributeError, zipfile.BadZipFile) as error:
            raise ValueError(f"{path.name} is damaged, or is not a table of weights") from error

    def keys(self) -> list[str]:
        return list(self._tensors)

    def get_tensor(self, name: str) -> NDArray[Any]:
        storage, offset, shape, strides = self._tensors[name]
        values = np.frombuffer(self._read(storage), storage.dtype)
        last = offset + sum((n - 1) * stride for n, stride in zip(shape, strides, strict=True))
        if min(offset, *shape, *strides, 0) < 0 or max(last + 1, math.prod(shape)) > len(values):
            raise ValueError(f"{name} reaches beyond its data")
        steps = [stride * values.itemsize for stride in strides]
        tensor = np.lib.stride_tricks.as_strided(values[offset:], shape, steps, writeable=False)
        if storage.dtype == _BRAIN_FLOAT:
            return (tensor.astype(np.uint32) << 16).view(np.float32)
        return tensor

    def _open_zip(self) -> Any:
        with zipfile.ZipFile(self._path) as archive:
            if sum(e.file_size for e in archive.infolist()) > (
                _MOST_COMPRESSED * self._path.stat().st_size + _LONGEST_TABLE
            ):
                raise ValueError(f"{self._path.name} unpacks to far more than weights would")
            self._root = archive.namelist()[0].partition("/")[0]
            order = f"{self._root}/byteorder"
            if order in archive.namelist() and archive.read(order) != b"little":
                raise ValueError(f"{self._path.name} was saved on a big-endian computer")
            with archive.open(f"{self._root}/data.pkl") as table:
                return _follow(io.BytesIO(table.read(_LONGEST_TABLE)), self._storage)

    def _open_legacy(self, file: IO[bytes]) -> Any:
        head = io.BytesIO(file.read(_LONGEST_TABLE))
        if head.getvalue()[:1] != b"\x80" or _follow(head, self._storage) != _LEGACY_MAGIC:
            raise ValueError(f"{self._path.name} was not saved by PyTorch")
        _version, _system, table, keys = (_follow(head, self._storage) for _ in range(4))
        start = head.tell()
        for key in keys:
            self._starts[key] = start + 8  # after its length
            start += 8 + self._storages[key].size
        if start > self._path.stat().st_size:
            raise ValueError(f"{self._path.name} is cut short")
        return table

    def _storage(self, reference: Any) -> _Storage:
        match reference:
            case ("storage", _Name(kind), str(key), str(), int(length), *view) if (
                length >= 0 and not any(view)
            ):
                return self._storages.setdefault(key, _Storage(key, _STORAGES[kind], length))
        raise TypeError

    def _read(self, storage: _Storage) -> bytes:
        if self._root:
            with zipfile.ZipFile(self._path) as archive:
                return archive.read(f"{self._root}/data/{storage.key}")
        with self._path.open("rb") as file:
            file.seek(self._starts[storage.key])
            return file.read(storage.size)


def _follow(program: IO[bytes], storage: Callable[[Any], _Storage]) -> Any:
    stack: list[Any] = []
    marks: list[int] = []
    memo: dict[Any, Any] = {}

    def take(count: int | None = None) -> list[Any]:
        """The last so many, or those since the mark."""
        start = marks.pop() if count is None else len(stack) - count
        taken, stack[start:] = stack[start:], []
        return taken

    for opcode, argument, _ in pickletools.genops(program):
        match opcode.name:
            case name if name in _VALUES:
                stack.append(argument)
            case "NEWTRUE" | "NEWFALSE":
                stack.append(opcode.name == "NEWTRUE")
            case "EMPTY_DICT" | "EMPTY_LIST" | "EMPTY_TUPLE":
                stack.append({"D": dict, "L": list, "T": tuple}[opcode.name[6]]())
            case "MARK":
                marks.append(len(stack))
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(take(int(opcode.name[5:] or 0) or None)))
            case "APPEND" | "APPENDS":
                items = take(1 if opcode.name == "APPEND" else None)
                stack[-1].extend(items)
            case "SETITEM" | "SETITEMS":
                items = take(2 if opcode.name == "SETITEM" else None)
                stack[-1].update(zip(map(str.__str__, items[::2]), items[1::2], strict=True))
            case "BINPUT" | "LONG_BINPUT" | "MEMOIZE":
                memo[len(memo) if argument is None else argument] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(memo[argument])
            case "GLOBAL" | "STACK_GLOBAL":
                stack.append(_allowed(".".join(str(argument).split() if argument else take(2))))
            case "REDUCE":
                stack.append(_built(*take(2)))
            case "BINPERSID":
                stack.append(storage(stack.pop()))
            case "BUILD":
                stack.pop()  # the versions of the model's parts
            case "PROTO" | "FRAME" | "STOP":
                pass
            case name:
                raise _refusal(f"the instruction {name}")
    return stack.pop()


def _allowed(name: str) -> _Name:
    if name not in (_TABLE, _TENSOR, _PARAMETER, *_STORAGES):
        raise _refusal(name[:80])
    return _Name(name)


def _built(function: _Name, arguments: tuple[Any, ...]) -> Any:
    match arguments:
        case () if function.dotted == _TABLE:
            return {}
        case (_Tensor() as tensor, *_) if function.dotted == _PARAMETER:
            return tensor
        case (_Storage() as data, int(offset), tuple(shape), tuple(strides), *_) if (
            function.dotted == _TENSOR and all(type(n) is int for n in (*shape, *strides))
        ):
            return _Tensor(data, offset, shape, strides)
    raise TypeError


def _refusal(what: str) -> ValueError:
    return ValueError(
        f"pytorch_model.bin holds more than weights ({what}), which could run code. None was run"
    )
