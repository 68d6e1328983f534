"""The engine's model in a package. It serves that package's project, and is offered to no other."""

import re
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from assistant.model.errors import InputError
from assistant.model.package import Package
from assistant.mt.catalogue import NAME, find_model, packaged_folder
from assistant.store.packages.file import MODEL, Opened

_FILE = re.compile(r"[a-z][a-z0-9_.-]{0,60}\.(onnx|npy|json|model|spm)")
_DOMAINS = ("", "com.microsoft")  # whose operators only compute


def files_of(engine: str) -> dict[str, Path]:
    model = find_model(engine)
    if not model or not model.is_installed:
        raise InputError(f"The engine {engine} has no model on this computer to put in a package.")
    return {
        path.name: path for path in sorted(model.folder.iterdir()) if _FILE.fullmatch(path.name)
    }


def obtain(opened: Opened[Package]) -> str | None:
    """The name of the model that made its drafts: the user's own copy, or else the package's."""
    name, files = opened.contents.enclosure.model, opened.contents.model_files
    model = find_model(name)
    if model and model.is_installed and (model.repository or not files):
        return name
    if not files:
        return None
    with opened.explaining_damage():
        if not (NAME.fullmatch(name) and all(map(_FILE.fullmatch, files))):
            raise ValueError("a name is no file's")
    try:
        name = _unpack(opened, name)
    except OSError as error:
        raise InputError(
            f"The model in {opened.name} cannot be put in {packaged_folder()}: {error.strerror}."
        ) from error
    return name if find_model(name) else None  # support staff may have ruled it out


def _unpack(opened: Opened[Package], name: str) -> str:
    """Under a name that comes from its bytes, so that no package can stand in for another's."""
    packaged_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=packaged_folder(), prefix=".") as scratch:
        (staged := Path(scratch, "model")).mkdir()
        digest = sha256()
        for own in dict.fromkeys(opened.contents.model_files):
            opened.copy(MODEL + own, staged / own)
            data = (staged / own).read_bytes()
            digest.update(own.encode() + sha256(data).digest())
            if own.endswith(".onnx") and not _only_computes(data):
                raise InputError(
                    f"The model in {opened.name} is not one that Foreword makes. "
                    "Ask for the package again, or for one without a model."
                )
        name = f"{name}+{digest.hexdigest()[:16]}"
        if not (packaged_folder() / name).exists():
            shutil.move(staged, packaged_folder() / name)
    return name


def _only_computes(data: bytes) -> bool:
    """A graph could otherwise read files as its weights, or loop for ever."""
    import onnx

    try:
        model = onnx.load_model_from_string(data)
    except Exception:  # protobuf's errors differ with its implementation
        return False
    return all(node.domain in _DOMAINS for node in model.graph.node) and _is_flat(model)


def _is_flat(message: Any) -> bool:
    """With one graph, no functions, and all its numbers inside it."""
    for field, value in message.ListFields():
        if field.name in ("external_data", "data_location", "functions", "g", "graphs"):
            if value:
                return False
        elif field.name == "op_type" and value == "EPContext":  # it names a file to load
            return False
        elif field.message_type:
            parts = [value] if hasattr(value, "ListFields") else value
            if not all(map(_is_flat, parts)):
                return False
    return True
