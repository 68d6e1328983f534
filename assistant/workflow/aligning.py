"""Aligning the sentences of two language versions."""

from collections.abc import Sequence
from pathlib import Path

from assistant.alignment.sentences.aligner import align
from assistant.memory.lexicons import WordAligner, is_usable
from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.segment import Segment
from assistant.store.library import Library
from assistant.workflow.reading import read


class SentenceAligner:
    """Uses the library's lexicon where there is one. It serves for any number of documents."""

    def __init__(self, languages: LanguagePair) -> None:
        with Library.open() as library:
            has_lexicon = is_usable(library, languages)
            self._known = WordAligner(library, languages).affinities if has_lexicon else None

    def align(self, source: Sequence[Segment], target: Sequence[Segment]) -> list[Bead]:
        """In order, covering both sides. A sentence with no counterpart is a bead of its own."""
        return align(source, target, self._known)


def read_sentences(
    path: Path, language: str | None, *, lines: bool = False
) -> tuple[str, list[Segment]]:
    reading = read(path, language, lines=lines)
    if not (language := reading.document.source_language):
        raise InputError(f"The language of {path.name} could not be detected. Say which it is.")
    return language, reading.segments
