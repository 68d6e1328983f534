"""A stretch of the document as it will read: its paragraphs, and the runs of their segments."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from assistant.formats.blocks import Label
from assistant.formats.documents import delivered_ending, open_document
from assistant.language.languages import uses_spaces
from assistant.model.document import Document, File
from assistant.model.segment import Segment
from assistant.model.shape import Shape
from assistant.model.text import TagKind, Text

if TYPE_CHECKING:
    from assistant.workflow.job import Job

Shapes = Sequence[tuple[object, ...]]  # by block; plain tuples pass between processes much faster

_SHAPED = (".docx", ".odt", ".pptx", ".html", ".htm", ".xhtml", ".md", ".markdown")
_SHEET_CELL = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_SIGNS: dict[str, tuple[str, str]] = {
    Label.FOOTNOTE: ("*", "superscript"),
    Label.ENDNOTE: ("*", "superscript"),
    Label.TAB: ("\u2003", ""),
    Label.LINE_BREAK: ("\n", ""),
    Label.PAGE_BREAK: ("\n", ""),
}


@runtime_checkable
class _Shaped(Protocol):
    def shapes(self) -> list[Shape]:
        """One for each block."""


class Run(NamedTuple):
    text: str
    looks: frozenset[str]  # the labels of the tags around it; "object" for a stand-in


class Paragraph(NamedTuple):
    file: File
    context: str
    shape: Shape
    segments: list[Segment]


def has_shapes(file: File) -> bool:
    return delivered_ending(file.name).lower() in _SHAPED


def read_shapes(document: Document) -> Shapes:
    """It opens the file again, which is work for another process."""
    file = open_document(document)
    return list(map(tuple, file.shapes())) if isinstance(file, _Shaped) else []


def paragraphs(job: "Job", numbers: range, shapes: dict[str, Shapes]) -> Iterator[Paragraph]:
    """With the shapes of those files, by name, that have been read."""
    blocks = groupby(
        map(job.segment, numbers), lambda s: (job.file_of(s.number).name, s.place.block)
    )
    for (name, block), members in blocks:
        segments = list(members)
        context, known = segments[0].context, shapes.get(name, ())
        shape = Shape._make(known[block]) if block < len(known) else Shape()
        if context == "heading":
            shape = shape._replace(level=shape.level or 1)
        elif name.lower().endswith(".xlsx") and (cell := _SHEET_CELL.fullmatch(context)):
            shape, context = Shape(cell=(0, int(cell[2]), int(cell[1], 36))), "table"
        yield Paragraph(job.file_of(segments[0].number), context, shape, segments)


def gap(before: Segment, after: Segment, language: str) -> str:
    """What stands between two sentences of a paragraph."""
    return " " if uses_spaces(language) or not (before.target and after.target) else ""


def runs(text: Text) -> Iterator[Run]:
    around: dict[int, list[str]] = {}
    done = 0
    for tag in (*text.tags, None):
        looks = frozenset(look for labels in around.values() for look in labels)
        if words := text.plain[done : tag.offset if tag else None]:
            yield Run(words, looks)
        if tag is None:
            return
        done = tag.offset
        if tag.kind is TagKind.OPEN:
            around[tag.id] = tag.label.split(", ")
        elif tag.kind is TagKind.CLOSE:
            around.pop(tag.id, None)
        elif tag.label.startswith(f"{Label.CODE}: "):
            yield Run(tag.label.partition(": ")[2], looks | {"code"})
        else:
            sign, look = _SIGNS.get(tag.label, (f"[{tag.label}]", "object"))
            yield Run(sign, looks | {look})
