"""TMX's inline codes as tags, and tags as inline codes."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from assistant.formats.blocks import Label
from assistant.formats.labels import TYPES, known_label
from assistant.formats.markup import attributes, escaped, serialised
from assistant.formats.package import Element, local_name
from assistant.model.text import Tag, TagKind, Text

Code = tuple[int, str, str]  # a tag's id and kind, and the markup that it stands for

_HOLDING_CODE = ("bpt", "ept", "ph", "it", "ut")  # any other element holds text, as <hi> does


class SegReader:
    """Reads the segs of one unit, so that a tag has the same id in each of its languages."""

    def __init__(self) -> None:
        self._ids: dict[Hashable, int] = {}

    def read(self, seg: Element) -> tuple[Text, list[Code]]:
        """The text, and its codes unless writing the tags would give them again."""
        plain = ""
        marks: list[tuple[Element, TagKind, int, str]] = []
        for part in _walk(seg):
            if isinstance(part, str):
                plain += part
            else:
                marks.append((part[0], part[1], len(plain), part[2]))
        starts = _starts([(_pairing(element), kind) for element, kind, _, _ in marks])
        seen: Counter[str] = Counter()
        tags: list[Tag] = []
        for index, (element, kind, offset, _) in enumerate(marks):
            if kind is TagKind.CLOSE and index in starts:
                start = tags[starts[index]]
                tags.append(Tag(start.id, kind, offset, start.label))
                continue
            kind = kind if index in starts else TagKind.OBJECT
            label = _label(element, kind)
            seen[label] += 1
            key = kind, element.get("x") or (label, seen[label])
            tags.append(Tag(self._ids.setdefault(key, len(self._ids) + 1), kind, offset, label))
        codes = [(tag.id, tag.kind.value, mark[3]) for tag, mark in zip(tags, marks, strict=True)]
        is_own = [markup for _, _, markup in codes] == _markup(tags, ())
        return Text(plain, tuple(tags)), [] if is_own else codes


def write_seg(text: Text, codes: Sequence[Code] = ()) -> str:
    written, start = "", 0
    for tag, markup in zip(text.tags, _markup(text.tags, codes) if text.tags else (), strict=True):
        written += escaped(text.plain[start : tag.offset]) + markup
        start = tag.offset
    return f"<seg>{written}{escaped(text.plain[start:])}</seg>"


def _walk(parent: Element) -> Iterator[str | tuple[Element, TagKind, str]]:
    yield parent.text or ""
    for child in parent:
        if child.tag in _HOLDING_CODE or not (child.text or len(child)):
            kind = {"bpt": TagKind.OPEN, "ept": TagKind.CLOSE}.get(local_name(child))
            yield child, kind or TagKind.OBJECT, serialised(child)
        else:
            whole = serialised(child)
            yield child, TagKind.OPEN, whole[: whole.index(">") + 1]
            yield from _walk(child)
            yield child, TagKind.CLOSE, whole[whole.rindex("<") :]
        yield child.tail or ""


def _pairing(element: Element) -> Hashable:
    return element.get("i") if element.tag in _HOLDING_CODE else element


def _starts(ends: Sequence[tuple[Hashable, TagKind]]) -> dict[int, int]:
    """For each end that has a partner, the index of its pair's start. Pairs may overlap."""
    waiting: dict[Hashable, list[int]] = {}
    starts = {}
    for index, (key, kind) in enumerate(ends):
        if kind is TagKind.OPEN:
            waiting.setdefault(key, []).append(index)
        elif kind is TagKind.CLOSE and waiting.get(key):
            start = waiting[key].pop()
            starts[start] = starts[index] = start
    return starts


def _label(element: Element, kind: TagKind) -> str:
    stated = element.get("type", "")
    if stated.startswith("x-"):
        return stated[2:]
    code = element.text if element.tag in _HOLDING_CODE else None
    return known_label(stated, code or "") or (
        Label.OBJECT.value if kind is TagKind.OBJECT else "formatting"
    )


def _markup(tags: Sequence[Tag], codes: Sequence[Code]) -> list[str]:
    if [(tag.id, tag.kind) for tag in tags] == [(number, kind) for number, kind, _ in codes]:
        return [markup for _, _, markup in codes]
    # The tags are ours, or were edited. A code is kept unless it could now stand badly nested.
    kept = {
        (number, kind): markup
        for number, kind, markup in codes
        if kind == TagKind.OBJECT or markup.startswith(("<bpt", "<ept"))
    }
    taken = set(re.findall(r' i="(\d+)"', "".join(kept.values())))
    free = (i for i in map(str, count(1)) if i not in taken)
    starts = _starts([(tag.id, tag.kind) for tag in tags])
    pairings = {start: next(free) for start in sorted(set(starts.values()))}
    written = []
    for index, tag in enumerate(tags):
        named = attributes({"x": str(tag.id), "type": TYPES.get(tag.label, f"x-{tag.label}")})
        if tag.kind is TagKind.OBJECT:
            own = f"<ph{named}/>"
        elif index not in starts:
            written.append(f'<it pos="{"begin" if tag.kind is TagKind.OPEN else "end"}"{named}/>')
            continue
        elif tag.kind is TagKind.OPEN:
            own = f'<bpt i="{pairings[index]}"{named}/>'
        else:
            own = f'<ept i="{pairings[starts[index]]}"/>'
        written.append(kept.pop((tag.id, tag.kind), own))
    return written
