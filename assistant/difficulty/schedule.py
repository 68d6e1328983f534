"""When the library has enough that is new to be worth training on."""

import json
from contextlib import suppress

from assistant.difficulty.classifier import VERSION
from assistant.difficulty.shelf import Shelf, make_folder
from assistant.model.document import LanguagePair
from assistant.store.concordance import Bitext
from assistant.store.files import write_file
from assistant.store.library import Library

MOST_DRAFTED = 2400  # sentences for one training: a minute or two of the engine's time
_LEAST_NEW = 300  # units


def is_due(library: Library, languages: LanguagePair, engine: str) -> bool:
    """After growing by half, or by as much as one training takes in."""
    before = 0
    with suppress(OSError, ValueError, TypeError, KeyError):
        record = json.loads(Shelf(library, languages, engine).path("json").read_bytes())
        before = int(record["units"]) if record["version"] == VERSION else 0
    needed = max(_LEAST_NEW, min(before // 2, MOST_DRAFTED))
    return abs(Bitext(library, languages).size - before) >= needed


def note_training(library: Library, languages: LanguagePair, engine: str, units: int) -> None:
    """Whatever came of it, so that a memory which teaches nothing is not tried again and again."""
    make_folder(library)
    record = json.dumps({"version": VERSION, "units": units})
    write_file(Shelf(library, languages, engine).path("json"), record.encode())
