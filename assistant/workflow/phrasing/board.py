"""A translation as a row of boxes, and all that can be done to them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from assistant.language.languages import uses_spaces
from assistant.model.phrasing import Phrase, Phrasing
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.workflow.phrasing.cutting import pieces

_OPENING = ("Ps", "Pi")  # Unicode's brackets and quotes
_JOINING = "'’\"-‐‑/¿¡"  # may stand against the next word


class Box(NamedTuple):
    """A phrase, or a tag."""

    text: str
    sources: frozenset[int] = frozenset()
    is_done: bool = False
    tag: Tag | None = None
    gap: str = ""  # the white space before it
    place: int | None = None  # among the boxes, while its gaps may still be right


@dataclass(frozen=True, slots=True)
class Board:
    """What cannot be done leaves it as it is."""

    source: str
    sources: tuple[Span, ...]
    boxes: tuple[Box, ...]
    tail: str  # white space
    language: str

    @classmethod
    def of(cls, source: str, phrasing: Phrasing, tags: Sequence[Tag], language: str) -> Self:
        """A tag inside a phrase cuts it in two."""
        text = phrasing.text
        found = [(Span(tag.offset, tag.offset), Box("", tag=tag)) for tag in tags]
        for span, sources, is_done in phrasing.targets:
            cuts = {*span, *(tag.offset for tag in tags if span.start < tag.offset < span.end)}
            for start, end in pairwise(sorted(cuts)):
                if words := text[start:end].strip():
                    at = text.index(words, start)
                    found.append((Span(at, at + len(words)), Box(words, sources, is_done)))
        boxes, end = list[Box](), 0
        for span, box in sorted(found, key=lambda each: each[0]):
            boxes.append(box._replace(gap=text[end : span.start], place=len(boxes)))
            end = span.end
        return cls(source, phrasing.sources, tuple(boxes), text[end:], language)

    def written(self) -> tuple[Text, Phrasing]:
        text, tags, phrases = "", [], []
        for box in self.boxes:
            text += box.gap + box.text
            span = Span(len(text) - len(box.text), len(text))
            if box.tag:
                tags.append(replace(box.tag, offset=span.start))
            else:
                phrases.append(Phrase(span, box.sources, box.is_done))
        text += self.tail
        return Text(text, tuple(tags)), Phrasing(self.sources, text, tuple(phrases))

    def edit(self, at: int, text: str) -> Self:
        box, text = self.boxes[at], text.strip()
        if not text:
            return self.delete(at)
        is_alike = all(text[end].isalnum() == box.text[end].isalnum() for end in (0, -1))
        return self._put(at, box._replace(text=text, place=box.place if is_alike else None))

    def add(self, at: int, text: str, sources: frozenset[int] = frozenset()) -> Self:
        new = [Box(text.strip(), sources)] * bool(text.strip())
        return self._spaced([*self.boxes[:at], *new, *self.boxes[at:]])

    def delete(self, at: int) -> Self:
        return self if self.boxes[at].tag else self._put(at)

    def move(self, at: int, to: int) -> Self:
        """The ends of pairs of tags keep their order, and so stay well formed."""
        boxes = list(self.boxes)
        boxes.insert(max(to, 0), boxes.pop(at))
        return self._spaced(boxes) if _ends(boxes) == _ends(self.boxes) else self

    def mark(self, at: int) -> Self:
        box = self.boxes[at]
        return self if box.tag else self._put(at, box._replace(is_done=not box.is_done))

    def link(self, source: int, at: int) -> Self:
        """Or removes the link that is there."""
        box = self.boxes[at]
        return self if box.tag else self._put(at, box._replace(sources=box.sources ^ {source}))

    def join(self, at: int) -> Self:
        """With the next."""
        pair = self.boxes[at : at + 2]
        if len(pair) < 2 or any(box.tag for box in pair):
            return self
        one, other = pair
        both = Box(one.text + other.gap + other.text, one.sources | other.sources, gap=one.gap)
        return replace(self, boxes=(*self.boxes[:at], both, *self.boxes[at + 2 :]))

    def split(self, at: int) -> Self:
        """Into its words, each with all its links."""
        box = self.boxes[at]
        spans = pairwise([Span(0, 0), *pieces(box.text)])
        words = [
            box._replace(text=span.of(box.text), gap=box.text[last.end : span.start])
            for last, span in spans
        ]
        if len(words) < 2:
            return self
        words[0] = words[0]._replace(gap=box.gap)
        return replace(self, boxes=(*self.boxes[:at], *words, *self.boxes[at + 1 :]))

    def join_source(self, at: int) -> Self:
        pair = self.sources[at : at + 2]
        return self._recut(at, len(pair), [Span(pair[0].start, pair[-1].end)])

    def split_source(self, at: int) -> Self:
        span = self.sources[at]
        return self._recut(at, 1, [s.shifted(span.start) for s in pieces(span.of(self.source))])

    def _recut(self, at: int, count: int, new: Sequence[Span]) -> Self:
        def heirs(index: int) -> Sequence[int]:
            if at <= index < at + count:
                return range(at, at + len(new))
            return [index if index < at else index + len(new) - count]

        boxes = (
            box._replace(sources=frozenset(heir for index in box.sources for heir in heirs(index)))
            for box in self.boxes
        )
        sources = (*self.sources[:at], *new, *self.sources[at + count :])
        return replace(self, sources=sources, boxes=tuple(boxes))

    def _put(self, at: int, *new: Box) -> Self:
        return self._spaced([*self.boxes[:at], *new, *self.boxes[at + 1 :]])

    def _spaced(self, boxes: Sequence[Box]) -> Self:
        """Phrases that are new neighbours get a space, outside the tags that enclose either."""
        done, before = list[Box](), None
        for run in _up_to_each_phrase(boxes):
            places = [before.place if before else -1, *(box.place for box in run)]
            if any(one is None or other != one + 1 for one, other in pairwise(places)):
                opening = (box for box in run if not box.tag or box.tag.kind is TagKind.OPEN)
                first, gap = next(opening, None), self._gap(before, run[-1])
                run = [box._replace(gap=gap if box is first else "") for box in run]
            done += run
            before = run[-1]
        return replace(self, boxes=tuple(done))

    def _gap(self, before: Box | None, box: Box) -> str:
        if not before:
            return self.boxes[0].gap if self.boxes else ""
        if box.tag:
            return ""
        kind, end = unicodedata.category(box.text[0]), before.text[-1]
        if "\n" in box.gap or (kind.startswith("P") and kind not in _OPENING):
            return box.gap
        if end in _JOINING or unicodedata.category(end) in _OPENING:
            following = () if before.place is None else self.boxes[before.place + 1 :]
            return following[0].gap if following else ""
        return " " * uses_spaces(self.language)


def _up_to_each_phrase(boxes: Sequence[Box]) -> Iterator[list[Box]]:
    """With the tags before it. Tags may end the last run."""
    ends = {0, len(boxes), *(at for at, box in enumerate(boxes, 1) if not box.tag)}
    return (list(boxes[start:end]) for start, end in pairwise(sorted(ends)))


def _ends(boxes: Sequence[Box]) -> list[Tag]:
    return [box.tag for box in boxes if box.tag and box.tag.kind is not TagKind.OBJECT]
