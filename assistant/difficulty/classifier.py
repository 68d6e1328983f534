"""A trained classifier for one view, and its file."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.difficulty.features.columns import Columns, Floats, group_of, matrix
from assistant.difficulty.features.history import History, Lookup, Traits
from assistant.difficulty.forest import Forest
from assistant.store.files import replacing

VERSION = 1  # of the features as well as the file
DAMAGE = (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, slots=True)
class Classifier:
    names: Sequence[str]  # of the forest's features
    forest: Forest
    history: History
    blend: Sequence[float]  # the weights of its own log odds, of its base's, and of 1
    threshold: float  # from this risk on, a word is called difficult
    base: "Classifier | None" = None  # the shipped one, which a user's builds on
    lexicon: dict[str, NDArray[Any]] = field(default_factory=dict)  # to link drafts that have none
    memories: Sequence[int] = ()  # those whose words it holds
    learned: Sequence[int] = ()  # of a shipped one, its examples' keys: they cannot judge it

    def risks(self, columns: Columns, traits: Traits) -> Floats:
        return probability(self.log_odds(columns, traits))

    def log_odds(self, columns: Columns, traits: Traits) -> Floats:
        columns = columns | self.history.columns(traits, self.history.scores(traits))
        own = self.forest.log_odds(matrix(columns, self.names, len(traits.forms)))
        base = self.base.log_odds(columns, traits) if self.base else 0
        return self.blend[0] * own + self.blend[1] * base + self.blend[2]

    def uses(self, group: str) -> bool:
        return group in map(group_of, self.names) or bool(self.base and self.base.uses(group))

    def save(self, path: Path) -> None:
        """The file is replaced whole, so a process may be killed at any time."""
        settings = {
            "names": self.names,
            "blend": self.blend,
            "threshold": self.threshold,
            "memories": self.memories,
            "learned": self.learned,
            "basis": basis(self.base),
        }
        parts = {
            "forest": self.forest._asdict(),
            "weights": self.history.weights._asdict(),
            "ambiguity": self.history.ambiguity._asdict(),
            "lexicon": self.lexicon,
            "settings": {"json": np.array(json.dumps(settings))},
        }
        arrays = {f"{part}.{name}": parts[part][name] for part in parts for name in parts[part]}
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path, base: "Classifier | None" = None) -> "Classifier":
        """Raises ValueError if it was made by another version, or on another base."""
        parts: dict[str, dict[str, Any]] = {"lexicon": {}}
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            for key in stored:
                part, name = key.split(".")
                parts.setdefault(part, {})[name] = stored[key]
        settings = json.loads(parts["settings"]["json"].item())
        if settings.pop("basis") != basis(base):
            raise ValueError(f"{path} is out of date.")
        history = History(Lookup(**parts["weights"]), Lookup(**parts["ambiguity"]))
        forest = Forest(**parts["forest"])
        return cls(forest=forest, history=history, base=base, lexicon=parts["lexicon"], **settings)


def probability(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def basis(base: Classifier | None) -> list[int]:
    return [VERSION, zlib.crc32(base.forest.values.tobytes()) if base else 0]
