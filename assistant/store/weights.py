"""The weights of the match bands, as the user last set them."""

import json
from contextlib import suppress

from assistant.model.analysis import DEFAULT_WEIGHTS, FULL_WEIGHT, Band, Weights
from assistant.model.errors import InputError
from assistant.store.files import read_file, write_file
from assistant.store.settings import library_folder

_NAME = "weights.json"


def load_weights() -> Weights:
    path = library_folder() / _NAME
    if not path.exists():
        return DEFAULT_WEIGHTS
    with suppress(ValueError, TypeError):
        stored = {Band(band): weight for band, weight in dict(json.loads(read_file(path))).items()}
        if all(weight in range(FULL_WEIGHT + 1) for weight in stored.values()):
            return {band: int(stored.get(band, usual)) for band, usual in DEFAULT_WEIGHTS.items()}
    raise InputError(f"{path} is damaged. Correct it or delete it.")


def save_weights(weights: Weights) -> None:
    with suppress(OSError):  # writing will say why
        library_folder().mkdir(parents=True, exist_ok=True)
    write_file(library_folder() / _NAME, json.dumps(weights, indent=2).encode())
