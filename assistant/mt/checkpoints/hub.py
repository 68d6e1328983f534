"""Downloads a model's files from Hugging Face."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.model.errors import EngineError, Unobtainable
from assistant.mt.catalogue import Download
from assistant.mt.checkpoints.checkpoint import WEIGHTS, files_of

Progress = Callable[[int, int], None]  # bytes downloaded, and bytes in all

_NOT_TO_BE_HAD = (401, 403, 404, 410, 451)


def download(model: Download, progress: Progress) -> Path:
    """The folder that has them. Its name is their revision."""
    (first, *needed), optional = files_of(model)
    folder = _fetch(model, first, model.revision, progress).parent
    # The rest come from the same revision, even if the model is updated meanwhile.
    for name in needed:
        _fetch(model, name, folder.name, progress)
    for name in optional:
        with suppress(Unobtainable):
            _fetch(model, name, folder.name, progress)
    try:
        _fetch(model, WEIGHTS[0], folder.name, progress)
    except Unobtainable:
        _fetch(model, WEIGHTS[1], folder.name, progress)
    return folder


def _fetch(model: Download, name: str, revision: str | None, progress: Progress) -> Path:
    import huggingface_hub
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        done = size = 0

        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
            self.done, self.size = options.get("initial", 0), options.get("total") or 0

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            if name in WEIGHTS:  # the others are too small to show
                progress(self.done, self.size)

    huggingface_hub.utils.logging.set_verbosity(logging.ERROR)
    try:
        return Path(
            huggingface_hub.hf_hub_download(
                model.repository, name, revision=revision, tqdm_class=Reporter
            )
        )
    except Exception as error:  # the client raises its own, its HTTP library's and the system's
        failure, cause = _explained(error)
        if isinstance(error, huggingface_hub.errors.RemoteEntryNotFoundError):
            failure = Unobtainable
        message = f"{model.name} could not be downloaded from huggingface.co: {cause}."
        if failure is EngineError:
            message += " Check the connection and try again, or install it from a folder."
        raise failure(message) from error


def _explained(error: BaseException) -> tuple[type[EngineError], str]:
    """The first failure in a few words; the client wraps it in advice for programmers."""
    while error.__cause__:
        error = error.__cause__
    if (response := getattr(error, "response", None)) is not None:
        failure = Unobtainable if response.status_code in _NOT_TO_BE_HAD else EngineError
        return failure, f"the server answered {response.status_code} {response.reason_phrase}"
    cause = getattr(error, "strerror", None) or str(error) or "no reply"
    return EngineError, cause.splitlines()[0].rstrip(".")
