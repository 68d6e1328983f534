"""A document, a folder or several files as read, before they are a project."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from assistant.formats.documents import depends_on_languages, read_document
from assistant.language.languages import parse_language
from assistant.model.document import Chosen, Document, File, Heading, Notice, NoticeKind
from assistant.model.errors import InputError
from assistant.model.package import PACKAGE, RETURN
from assistant.model.segment import Segment
from assistant.model.text import Span
from assistant.store.files import MAX_FILE_BYTES, read_file
from assistant.store.project import EXTENSION
from assistant.workflow import segmentation
from assistant.workflow.gathering import Gathering, gather

Splitters = Callable[[str], Callable[[str], list[Span]]]  # by language


class Part(NamedTuple):
    document: Document
    segments: list[Segment]


@dataclass(frozen=True, slots=True)
class Reading:
    paths: tuple[Path, ...]  # as they were chosen
    heading: Heading
    parts: tuple[Part, ...]  # in the same languages, with their segments numbered through

    @property
    def document(self) -> Document:
        """The first, whose languages are those of all."""
        return self.parts[0].document

    @property
    def segments(self) -> list[Segment]:
        return [segment for part in self.parts for segment in part.segments]

    @property
    def files(self) -> list[File]:
        edges = pairwise(accumulate((len(part.segments) for part in self.parts), initial=1))
        return [
            File(document.name, range(*edge), document.notices)
            for (document, _), edge in zip(self.parts, edges, strict=True)
        ]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.heading.left_out, *(notice for f in self.files for notice in f.notices))


def as_paths(chosen: Chosen) -> tuple[Path, ...]:
    return (chosen,) if isinstance(chosen, Path) else tuple(dict.fromkeys(chosen))


def is_project(chosen: Chosen) -> bool:
    first, *others = as_paths(chosen)
    return not others and first.suffix.lower() == EXTENSION


def is_one_file(chosen: Chosen) -> bool:
    first, *others = as_paths(chosen)
    return not (others or first.is_dir())


def read(
    chosen: Chosen,
    source: str | None = None,
    target: str | None = None,
    *,
    lines: bool = False,
    is_cancelled: Callable[[], bool] = lambda: False,
    splitter: Splitters = segmentation.splitter,
) -> Reading:
    """Languages are as people type them. One that is left out is stated, detected or None."""
    paths = as_paths(chosen)
    source, target = source and parse_language(source), target and parse_language(target)
    part = partial(_part, lines=lines, splitter=splitter)
    if not is_one_file(paths):
        return _Folder(gather(paths), part, is_cancelled).read(paths, source, target)
    (path,) = paths
    if path.suffix.lower() in (PACKAGE, RETURN):
        raise InputError(f"{path.name} is a package. See: foreword package --help")
    heading = Heading(path.name, origin=str(path.absolute().parent))
    return Reading(paths, heading, (part(path.name, path, source, target),))


def aimed_at(reading: Reading, target: str) -> Reading:
    first = reading.document
    if not all(_can_aim(part.document, target) for part in reading.parts):
        return read(reading.paths, first.source_language, target, lines=first.lines)
    return replace(reading, parts=tuple(_aimed(part, target) for part in reading.parts))


class _Folder:
    """A file that cannot be read is listed, and the rest goes on."""

    def __init__(
        self, found: Gathering, part: Callable[..., Part], is_cancelled: Callable[[], bool]
    ) -> None:
        self._found, self._part, self._is_cancelled = found, part, is_cancelled
        self._faults: list[str] = []
        self._allowance = MAX_FILE_BYTES

    def read(self, paths: tuple[Path, ...], source: str | None, target: str | None) -> Reading:
        found = self._found
        parts = [part for path in found.documents if (part := self._attempt(path, source, target))]
        # A short file's language is easily mistaken, so the bulk of the text decides.
        source = source or _commonest((part.document.source_language, part) for part in parts)
        target = target or _commonest((part.document.target_language, part) for part in parts)
        parts = [agreed for part in parts if (agreed := self._agreeing(part, source, target))]
        left_out = [*self._faults, *found.left_out]
        if not parts:
            why = " ".join(left_out[:3])
            raise InputError(f"{found.name} holds no document that can be opened. {why}".strip())
        notices = tuple(Notice(NoticeKind.LEFT_OUT, message) for message in left_out)
        return Reading(
            paths, Heading(found.name, True, str(found.root), notices), numbered_through(parts)
        )

    def _agreeing(self, part: Part, source: str | None, target: str | None) -> Part | None:
        document = part.document
        if document.source_language == source and _can_aim(document, target):
            return _aimed(part, target)
        self._allowance += len(document.data)
        return self._attempt(self._found.root / document.name, source, target)

    def _attempt(self, path: Path, source: str | None, target: str | None) -> Part | None:
        if self._is_cancelled():
            raise InputError(f"Reading {self._found.name} was cancelled.")
        name = self._found.name_of(path)
        try:
            part = self._part(name, path, source, target)
        except InputError as error:
            why = str(error) if name in str(error) else f"{name}: {error}"
            self._faults.append(f"Left out: {why}")
            return None
        self._allowance -= len(part.document.data)
        if self._allowance < 0:
            raise InputError(
                f"The documents of {self._found.name} come to over {MAX_FILE_BYTES // 10**6} MB. "
                "Make several projects of them."
            )
        return part


def _part(
    name: str, path: Path, source: str | None, target: str | None, lines: bool, splitter: Splitters
) -> Part:
    document, segments = read_document(
        name,
        read_file(path),
        source_language=source,
        target_language=target,
        lines=lines,
        splitter=splitter,
    )
    return Part(document, segments)


def _can_aim(document: Document, target: str | None) -> bool:
    """Without reading it again."""
    stated = document.target_language
    return stated == target or not (stated or depends_on_languages(document))


def _aimed(part: Part, target: str | None) -> Part:
    return part._replace(document=replace(part.document, target_language=target))


def _commonest(languages: Iterable[tuple[str | None, Part]]) -> str | None:
    letters: Counter[str] = Counter()
    for language, part in languages:
        if language:
            letters[language] += sum(len(segment.source.plain) for segment in part.segments)
    return max(letters, key=letters.__getitem__, default=None)


def numbered_through(parts: Iterable[Part]) -> tuple[Part, ...]:
    numbered, before = [], 0
    for document, segments in parts:
        numbered.append(Part(document, [s.numbered(n) for n, s in enumerate(segments, before + 1)]))
        before += len(segments)
    return tuple(numbered)
