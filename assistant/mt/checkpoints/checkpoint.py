"""A model's folder, as transformers saves it and Hugging Face serves it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open

from assistant.mt.catalogue import Download, Model
from assistant.mt.checkpoints.torch_file import TorchFile
from assistant.mt.embedded.graph import Floats

CONFIG, TOKENISER_CONFIG = "config.json", "tokenizer_config.json"
WEIGHTS = ("model.safetensors", "pytorch_model.bin")


class Files(NamedTuple):
    """Beside one file of weights."""

    needed: tuple[str, ...]
    optional: tuple[str, ...] = ()


class Weights:
    def __init__(self, file: Any) -> None:
        self._file = file
        self.names = set(file.keys())

    def __call__(self, name: str) -> Floats:
        if name not in self.names:
            raise ValueError(f"its weights lack {name}")
        return np.asarray(self._file.get_tensor(name), np.float32)


def files_of(model: Download) -> Files:
    if not isinstance(model, Model):
        return Files((CONFIG, "sentencepiece.bpe.model"))
    if not model.is_marian:
        return Files((CONFIG, "spiece.model"))
    needed = CONFIG, "source.spm", "target.spm", "vocab.json"
    return Files(needed, (TOKENISER_CONFIG, "target_vocab.json"))


def missing_files(model: Download, folder: Path) -> list[str]:
    missing = [name for name in files_of(model).needed if not (folder / name).is_file()]
    has_weights = any((folder / name).is_file() for name in WEIGHTS)
    return missing if has_weights else [*missing, " or ".join(WEIGHTS)]


def read_table(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        table = json.loads(path.read_bytes()) if path.is_file() else {}
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise ValueError(f"{path.name} is damaged")
    return table


@contextmanager
def open_weights(folder: Path) -> Iterator[Weights]:
    safe, pickled = (folder / name for name in WEIGHTS)
    if safe.is_file():
        with safe_open(safe, "numpy") as file:
            yield Weights(file)
    else:
        yield Weights(TorchFile(pickled))
