"""Links for drafts that came without them."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train
from assistant.model.draft import Draft

Arrays = dict[str, NDArray[Any]]

_LEAST_KEPT = 0.7  # a pair that was linked less often than this is not worth its room


class Linker:
    """It starts from a classifier's lexicon, and learns from the drafts themselves."""

    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        self._lexicon = Lexicon.from_arrays(stored) if stored else Lexicon()

    def link(self, pairs: Sequence[tuple[str, str]]) -> list[Draft]:
        train(self._lexicon, dict.fromkeys(pairs))
        return Aligner(self._lexicon).align(pairs)

    def arrays(self) -> Arrays:
        stored = self._lexicon.arrays()
        for name in [name for name in stored if name.startswith("counts")]:
            kept = stored[name] >= _LEAST_KEPT
            keys = name.replace("counts", "keys")
            stored[name], stored[keys] = stored[name][kept], stored[keys][kept]
        return stored
