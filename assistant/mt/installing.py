"""Getting a model, once: from Hugging Face or a folder, converted to our own files, and tested."""

import gc
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from safetensors import SafetensorError

from assistant.model.errors import EngineError, InputError, Unobtainable
from assistant.mt.catalogue import Download, Model, models_folder
from assistant.mt.checkpoints.checkpoint import missing_files
from assistant.mt.checkpoints.converting import convert, trial_pair
from assistant.mt.checkpoints.folders import check_languages
from assistant.mt.checkpoints.hub import Progress, download
from assistant.mt.checkpoints.self_test import fault_of
from assistant.store.organization import organization


def install_model(model: Download, folder: Path | None, progress: Progress) -> None:
    """With a folder, no connection is attempted. It ends whole and tested, or not at all."""
    if (rules := organization()).locks_models or rules.fault:
        raise rules.refusal(f"{model.name} cannot be installed: models are provided for you.")
    _refuse_if_provided(model)
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        if folder:
            _check(model, folder)
        checkpoint = folder or download(model, progress)
        progress(0, 0)
        with _scratch() as scratch:
            if model.is_installed and model.repository:  # by another process meanwhile
                return
            (staged := scratch / "new").mkdir()
            if fault := _prepare(replace(model, staged=staged), checkpoint):
                if folder:
                    raise InputError(f"{folder} does not hold a whole {model.name}: {fault}.")
                raise Unobtainable(f"{model.name} was downloaded, but cannot be used: {fault}.")
            if model.is_installed:  # the user's own, in an older version
                model.folder.rename(scratch / "old")
            staged.rename(model.folder)
    except OSError as error:
        raise EngineError(
            f"{model.name} could not be installed in {models_folder()}: {error}."
        ) from error


def remove_model(model: Download) -> None:
    """It is gone at once, even if deleting its files is interrupted."""
    _refuse_if_provided(model)
    try:
        with _scratch() as scratch:
            model.folder.rename(scratch / "removed")
    except OSError as error:
        raise EngineError(f"{model.folder} could not be removed: {error}.") from error


def _refuse_if_provided(model: Download) -> None:
    if model.folder != model.home:
        raise InputError(
            f"{model.name} came with Foreword or from your organization, in {model.folder.parent}, "
            "and cannot be removed or replaced from here."
        )


def _check(model: Download, folder: Path) -> None:
    if missing := missing_files(model, folder):
        origin = f" from huggingface.co/{model.repository}" if model.repository else ""
        raise InputError(
            f"{folder} lacks {', '.join(missing)}. Copy the model's files into it{origin}."
        )
    if isinstance(model, Model):
        check_languages(model, folder)


@contextmanager
def _scratch() -> Iterator[Path]:
    """One at a time, so that what a killed process left can be cleared away."""
    scratch = models_folder() / ".converting"
    with FileLock(models_folder() / ".lock"):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _prepare(model: Download, checkpoint: Path) -> str | None:
    """What is wrong with the checkpoint, if anything."""
    try:
        convert(model, checkpoint)
        fault = fault_of(model, trial_pair(model)) if isinstance(model, Model) else None
    except (OSError, MemoryError):
        raise
    except (SafetensorError, zipfile.BadZipFile, zlib.error) as error:
        return f"its weights are damaged ({error})"
    except KeyError as error:
        return f"it lacks {error}"
    except ValueError as error:
        return str(error)
    except Exception as error:  # ONNX Runtime's errors share no narrower class
        return f"its files do not fit together ({str(error.__cause__ or error)[:200]})"
    finally:
        gc.collect()  # Windows cannot move a folder while one of its files is mapped
    return fault and f"it failed its self-test, since {fault}"
