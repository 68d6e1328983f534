"""Aligning the sentences of two language versions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.alignment.counts import Floats
from assistant.alignment.sentences.aligner import align
from assistant.alignment.sentences.glossary import Affinities
from assistant.formats.documents import EXTENSIONS, read_document
from assistant.formats.memories import files
from assistant.language.languages import parse_language, same_language
from assistant.memory.lexicons import WordAligner, is_usable
from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.memory import Unit, Variant
from assistant.model.segment import Segment
from assistant.model.text import Tag, Text
from assistant.mt.catalogue import sentence_encoder
from assistant.store.files import read_file, replacing
from assistant.store.library import Library
from assistant.store.project import EXTENSION
from assistant.store.references.reading import join_sentences
from assistant.workflow.exchange import Progress
from assistant.workflow.reading import read

if TYPE_CHECKING:
    from assistant.mt.encoder.encoder import Encoder

_UNKNOWN = "und"


class SentenceAligner:
    """Uses the library's lexicon and the encoder where they exist, for any number of documents."""

    def __init__(self, languages: LanguagePair, *, uses_encoder: bool = True) -> None:
        with Library.open() as library:
            self._known = known_words(library, languages)
        model = sentence_encoder()
        self._encoder = _encoder(model.folder) if uses_encoder and model.is_installed else None

    def align(
        self,
        source: Sequence[Segment],
        target: Sequence[Segment],
        progress: Progress = lambda done, total: None,
    ) -> list[Bead]:
        """In order, covering both sides. A sentence with no counterpart is a bead of its own."""
        if not (encoder := self._encoder):
            return align(source, target, self._known)
        done = count(1)

        def encode(texts: list[str]) -> Iterator[Floats]:
            for vectors in encoder.encode(texts):
                progress(next(done), len(source) + len(target))
                yield vectors

        return align(source, target, self._known, encode)


class Bitext:
    """A document and its translation, in files of any format."""

    def __init__(
        self, paths: tuple[Path, Path], asked: tuple[str | None, str | None], lines: bool
    ) -> None:
        self._paths = paths
        (source, ours), (target, theirs) = (
            _read(*each, lines) for each in zip(paths, asked, strict=True)
        )
        self.languages = LanguagePair(source or _UNKNOWN, target or _UNKNOWN)
        self.sentences = ours, theirs
        for path, sentences in zip(paths, self.sentences, strict=True):
            if not sentences:
                raise InputError(f"{path.name} has no text to align.")

    def of(self, bead: Bead) -> list[str]:
        """Its source and its target."""
        return [
            join_sentences((sentences[index].source.plain for index in side), language)
            for side, sentences, language in zip(
                bead[:2], self.sentences, self.languages, strict=True
            )
        ]

    def _tagged(self, bead: Bead) -> Iterator[Text]:
        """The two sides' tags correspond by their kind and their order."""
        ids: dict[tuple[str, int], int] = defaultdict(count(1).__next__)
        for side, sentences, language in zip(bead[:2], self.sentences, self.languages, strict=True):
            texts, tags, seen = list[str](), list[Tag](), Counter[str]()
            for text in (sentences[index].source for index in side):
                start, own = len(join_sentences([*texts, ""], language)), dict[int, int]()
                for tag in text.tags:
                    if tag.id not in own:
                        seen[tag.label] += 1
                        own[tag.id] = ids[tag.label, seen[tag.label]]
                    tags.append(replace(tag, id=own[tag.id], offset=start + tag.offset))
                texts.append(text.plain)
            yield Text(join_sentences(texts, language), tuple(tags))

    def check_writable(self, output: Path) -> None:
        files.check_writable(output.name, len(self.sentences[0]))
        for path, language in zip(self._paths, self.languages, strict=True):
            if language == _UNKNOWN:
                raise InputError(f"{_undetected(path)} Give both, as in --from en --to fr.")
        if same_language(*self.languages):
            raise InputError(
                f"{' and '.join(path.name for path in self._paths)} both seem to be in "
                f"{self.languages.source}. Give their languages, as in --from en --to fr."
            )

    def write(self, output: Path, beads: Sequence[Bead]) -> None:
        units = (
            Unit(
                tuple(map(Variant, self.languages, self._tagged(bead))),
                self._paths[0].name,
                fields=(("x-confidence", f"{bead.confidence:.2f}"),),
            )
            for bead in beads
        )
        with replacing(output) as scratch, scratch.open("wb") as file:
            files.write_units(file, output.name, units, self.languages, "", self.languages.source)


def known_words(library: Library, languages: LanguagePair) -> Affinities | None:
    """What the library's lexicon knows, if it has learned one."""
    return WordAligner(library, languages).affinities if is_usable(library, languages) else None


def read_sentences(
    path: Path, language: str | None, *, lines: bool = False
) -> tuple[str, list[Segment]]:
    language, segments = _read(path, language, lines)
    if not language:
        raise InputError(f"{_undetected(path)} Say which it is.")
    return language, segments


def _read(path: Path, language: str | None, lines: bool) -> tuple[str | None, list[Segment]]:
    if path.suffix.lower() == EXTENSION:
        from assistant.workflow.opening import borrow  # slow to load

        job = borrow(path, language, None)
        return job.languages.source, list(job.segments)
    if lines and path.is_file() and not path.name.lower().endswith(EXTENSIONS):  # as corpus.en
        language = language and parse_language(language)
        document, segments = read_document(
            f"{path.name}.txt", read_file(path), source_language=language, lines=True
        )
        return document.source_language, segments
    reading = read(path, language, lines=lines)
    return reading.document.source_language, reading.segments


def _undetected(path: Path) -> str:
    return f"The language of {path.name} could not be detected."


@cache
def _encoder(folder: Path) -> "Encoder":
    from assistant.mt.encoder.encoder import Encoder  # ONNX Runtime is slow to import

    return Encoder(folder)
