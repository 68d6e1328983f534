"""Bilingual files as a memory. A draft is not a translation, and stays out."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.formats.blocks import Block, Opened, plural_form
from assistant.formats.documents import CATALOGUES
from assistant.formats.listener import Listener
from assistant.formats.memories.tables import LanguagesMissing
from assistant.formats.memories.trados import read_trados
from assistant.formats.po.catalogue import Catalogue
from assistant.formats.tables.sheets import read_whole
from assistant.formats.xliff.languages import Languages
from assistant.formats.xliff.packages import TradosPackage, open_bilingual
from assistant.model.document import Document
from assistant.model.memory import Neighbours, Problem, Unit, Variant
from assistant.model.segment import Status

_PROGRESS_EVERY = 2000


def read_bilingual(path: Path, listener: Listener, asked: Languages) -> Iterator[Unit]:
    for count, file in enumerate(_each_pair(path.name, read_whole(path), asked)):
        source, target = file.languages
        if not (source and target):
            raise LanguagesMissing(
                f"{path.name} does not state both its languages. "
                "Give them, as in --from en --to fr."
            )
        blocks = file.blocks
        for index, block in enumerate(blocks):
            if block.target and block.status is not Status.DRAFT:
                original = Variant(source, block.text, _neighbours(blocks, index))
                yield Unit((original, Variant(target, block.target)), path.name)
            else:
                cause = "Its target is only a draft." if block.target else "It is not translated."
                listener.report(Problem(f"segment {index + 1}", cause, True, is_unfinished=True))
            if index % _PROGRESS_EVERY == 0:
                listener.progress(index, len(blocks))
        for memory in file.memories() if isinstance(file, TradosPackage) and not count else ():
            with tempfile.TemporaryDirectory() as folder:  # SQLite reads files
                (unpacked := Path(folder, path.name)).write_bytes(memory)
                yield from read_trados(unpacked, listener)


def _each_pair(name: str, data: bytes, asked: Languages) -> Iterator[Opened]:
    if name.lower().endswith(CATALOGUES):
        catalogue = Catalogue(Document(name, data, *asked))
        # Gettext's messages are in English, unless the file or the user says otherwise.
        catalogue.languages = catalogue.languages[0] or "en", catalogue.languages[1]
        yield catalogue
    else:
        yield (first := open_bilingual(name, data, asked))
        yield from (open_bilingual(name, data, pair) for pair in first.other_languages)


def _neighbours(blocks: Sequence[Block], index: int) -> Neighbours:
    """Stated, since the units beside it in the memory may not be those in the file."""
    if form := plural_form(blocks[index].context):
        return Neighbours(form, "")
    around = (
        blocks[at].text.plain if 0 <= at < len(blocks) else "" for at in (index - 1, index + 1)
    )
    return Neighbours(*around)
