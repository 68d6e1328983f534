"""Bilingual files as a memory. A draft is not a translation, and stays out."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from assistant.formats.blocks import Block
from assistant.formats.listener import Listener
from assistant.formats.memories.tables import LanguagesMissing
from assistant.formats.tables.sheets import read_whole
from assistant.formats.xliff.languages import Languages
from assistant.formats.xliff.packages import open_bilingual
from assistant.model.memory import Neighbours, Problem, Unit, Variant
from assistant.model.segment import Status

_PROGRESS_EVERY = 2000


def read_bilingual(path: Path, listener: Listener, asked: Languages) -> Iterator[Unit]:
    data = read_whole(path)
    first = open_bilingual(path.name, data, asked)
    others = (open_bilingual(path.name, data, pair) for pair in first.other_languages)
    for file in chain([first], others):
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
                listener.report(Problem(f"segment {index + 1}", cause, True))
            if index % _PROGRESS_EVERY == 0:
                listener.progress(index, len(blocks))


def _neighbours(blocks: Sequence[Block], index: int) -> Neighbours:
    """Stated, since the units beside it in the memory may not be those in the file."""
    around = (
        blocks[at].text.plain if 0 <= at < len(blocks) else "" for at in (index - 1, index + 1)
    )
    return Neighbours(*around)
