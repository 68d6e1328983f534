"""Getting a model, once: from Hugging Face or a folder, converted to the engine's own files."""

import logging
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from sentencepiece import SentencePieceProcessor

from assistant.model.errors import EngineError, InputError
from assistant.mt.catalogue import Model
from assistant.mt.embedded.shortlist import write_shortlists
from assistant.mt.embedded.t5 import T5

Progress = Callable[[int, int], None]  # bytes downloaded, and bytes in all

_FILES = ("config.json", "spiece.model", "model.safetensors")


def install_model(model: Model, folder: Path | None, progress: Progress) -> None:
    """With a folder, no connection is attempted."""
    try:
        model.folder.parent.mkdir(parents=True, exist_ok=True)
        if folder and (missing := [name for name in _FILES if not (folder / name).is_file()]):
            raise InputError(
                f"{folder} lacks {', '.join(missing)}. "
                f"Copy {', '.join(_FILES)} into it from huggingface.co/{model.repository}."
            )
        checkpoint = folder or _download(model, progress)
        progress(model.megabytes * 10**6, model.megabytes * 10**6)
        with tempfile.TemporaryDirectory(dir=model.folder.parent) as scratch:
            converted = Path(scratch, "model")
            converted.mkdir()
            _convert(model, checkpoint, converted)
            if not model.is_installed:  # by another process meanwhile
                converted.rename(model.folder)
    except OSError as error:
        raise EngineError(
            f"{model.name} could not be installed in {model.folder.parent}: {error}."
        ) from error


def _download(model: Model, progress: Progress) -> Path:
    import huggingface_hub
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        done = 0

        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
            self.done = options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            progress(self.done, model.megabytes * 10**6)

    huggingface_hub.utils.logging.set_verbosity(logging.ERROR)
    try:
        paths = [
            huggingface_hub.hf_hub_download(
                model.repository, name, revision=model.revision, tqdm_class=Reporter
            )
            for name in _FILES
        ]
    except Exception as error:  # the client raises its own, its HTTP library's and the system's
        raise EngineError(
            f"{model.name} could not be downloaded from huggingface.co: {_cause(error)}. "
            "Check the connection and try again, or install it from a folder."
        ) from error
    return Path(paths[0]).parent


def _cause(error: BaseException) -> str:
    """The first failure in a few words; the client wraps it in advice for programmers."""
    while error.__cause__:
        error = error.__cause__
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code} {response.reason_phrase}"
    return (getattr(error, "strerror", None) or str(error) or "no reply").splitlines()[0]


def _convert(model: Model, checkpoint: Path, folder: Path) -> None:
    try:
        pieces = SentencePieceProcessor(model_proto=(checkpoint / "spiece.model").read_bytes())
        with safe_open(checkpoint / "model.safetensors", "numpy") as weights:
            t5 = T5(checkpoint / "config.json", lambda n: weights.get_tensor(n).astype(np.float32))
            if list(t5.shape) != model.shape:
                raise ValueError("it is a model of another size")
            t5.write_encoder(folder / "encoder.onnx")
            t5.write_decoder(folder / "decoder.onnx", model.alignment_heads)
            embeddings = t5.embeddings()
    except (SafetensorError, RuntimeError, ValueError, KeyError) as error:
        raise InputError(f"{checkpoint} does not hold a whole {model.name}: {error}.") from error
    np.save(folder / "embeddings.npy", embeddings.astype(np.float16))
    shutil.copyfile(checkpoint / "spiece.model", folder / "pieces.model")
    write_shortlists(folder, model.source, list(model.prompts), pieces, embeddings)
