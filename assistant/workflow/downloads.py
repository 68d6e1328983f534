"""What can be installed: the engine's models and the sentence encoder."""

from collections.abc import Callable
from pathlib import Path

from assistant.mt.catalogue import Download, Model, all_downloads, sentence_encoder

__all__ = ["Download", "Model", "all_downloads", "install", "sentence_encoder"]


def install(model: Download, folder: Path | None, progress: Callable[[int, int], None]) -> None:
    from assistant.mt.installing import install_model  # the converter is slow to import

    install_model(model, folder, progress)
