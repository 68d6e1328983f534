"""Getting a model, once: from Hugging Face or a folder, converted to our own files."""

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
from assistant.mt.catalogue import Download, Model
from assistant.mt.embedded.shortlist import write_shortlists
from assistant.mt.embedded.t5 import T5
from assistant.mt.encoder.bert import Bert

Progress = Callable[[int, int], None]  # bytes downloaded, and bytes in all


def _files(model: Download) -> tuple[str, str, str]:
    pieces = "spiece.model" if isinstance(model, Model) else "sentencepiece.bpe.model"
    return "config.json", pieces, "model.safetensors"


def install_model(model: Download, folder: Path | None, progress: Progress) -> None:
    """With a folder, no connection is attempted."""
    files = _files(model)
    try:
        model.folder.parent.mkdir(parents=True, exist_ok=True)
        if folder and (missing := [name for name in files if not (folder / name).is_file()]):
            raise InputError(
                f"{folder} lacks {', '.join(missing)}. "
                f"Copy {', '.join(files)} into it from huggingface.co/{model.repository}."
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


def _download(model: Download, progress: Progress) -> Path:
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
            for name in _files(model)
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


def _convert(model: Download, checkpoint: Path, folder: Path) -> None:
    config, pieces_file, weights_file = (checkpoint / name for name in _files(model))
    try:
        pieces = SentencePieceProcessor(model_proto=pieces_file.read_bytes())
        with safe_open(weights_file, "numpy") as weights:
            kind = T5 if isinstance(model, Model) else Bert
            network = kind(config, lambda n: weights.get_tensor(n).astype(np.float32, copy=False))
            if list(network.shape) != model.shape:
                raise ValueError("it is a model of another size")
            network.write_encoder(folder / "encoder.onnx")
            embeddings = network.embeddings()
            if isinstance(model, Model) and isinstance(network, T5):
                network.write_decoder(folder / "decoder.onnx", model.alignment_heads)
                write_shortlists(folder, model.source, list(model.prompts), pieces, embeddings)
    except (SafetensorError, RuntimeError, ValueError, KeyError) as error:
        raise InputError(f"{checkpoint} does not hold a whole {model.name}: {error}.") from error
    np.save(folder / "embeddings.npy", embeddings.astype(np.float16))
    shutil.copyfile(pieces_file, folder / "pieces.model")
