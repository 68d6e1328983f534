"""Any project as XLIFF, for someone who works in another tool, and that file coming back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote, unquote

from assistant.formats.encoding import writable
from assistant.formats.markup import attributes, escaped
from assistant.formats.package import Element, child
from assistant.formats.xliff import dialect, version2
from assistant.formats.xliff.codes import CLOSE, OBJECT, OPEN, Content
from assistant.formats.xliff.document import Xliff
from assistant.model.document import LanguagePair
from assistant.model.segment import Place, Segment, Status
from assistant.model.text import Tag, Text

VERSIONS = ("1.2", "2.0")

_PAIR_TYPES = {"bold": "bold", "italic": "italic", "underline": "underlined", "link": "link"}
_OBJECT_TYPES = {"image": "image", "line break": "lb", "page break": "pb"}
_LABELS = {kind: label for label, kind in (_PAIR_TYPES | _OBJECT_TYPES).items()}


class ReturnedUnit(NamedTuple):
    file: str  # the name that it was written under
    id: str  # the number of the segment that it was written from
    segment: Segment  # source, target, status and notes; tags have the ids that they went out with


def write_xliff(
    files: Iterable[tuple[str, Sequence[Segment]]], languages: LanguagePair, version: str = "1.2"
) -> bytes:
    """The segments of each named file, one a unit. The version is 1.2 or 2.0."""
    root = {"xmlns": f"urn:oasis:names:tc:xliff:document:{version}", "version": version}
    if version == "1.2":
        parts = [_file_1(name, segments, languages) for name, segments in files]
    else:
        root |= {"srcLang": languages.source, "trgLang": languages.target}
        parts = [_file_2(number, *file) for number, file in enumerate(files, 1)]
    xml = _element("xliff", root, _lines(parts))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'.encode()


def read_xliff(name: str, data: bytes, languages: LanguagePair) -> list[ReturnedUnit]:
    """Raises InputError for a file that is broken or in other languages.

    A unit that the other tool has split into segments is read as one again.
    """
    file = Xliff(name, data, languages)
    returned: list[ReturnedUnit] = []
    for unit, group in groupby(file.read(), lambda found: found[0].unit):
        blocks = [block for _, block in group]
        source, target = _text(unit, "source"), _text(unit, "target")
        statuses = (block.status if block.target else Status.DRAFT for block in blocks)
        whole = blocks[0]._replace(
            target=None if target.is_empty else target,
            status=min(statuses, key=list(Status).index),
            notes=tuple(dict.fromkeys(note for block in blocks for note in block.notes)),
        )
        segment = whole.segment(
            len(returned) + 1, source, Place(len(returned), 0, len(source.plain))
        )
        original = next(unit.iterancestors("{*}file")).get("original", "")
        returned.append(ReturnedUnit(original, unit.get("id", ""), segment))
    return returned


def _file_1(name: str, segments: Sequence[Segment], languages: LanguagePair) -> str:
    units = []
    for segment in segments:
        content = _element("source", {}, _content(segment.source, "1.2"))
        if segment.target and not segment.target.is_empty:
            content += _element(
                "target", dialect.state_of(segment), _content(segment.target, "1.2")
            )
        content += "".join(
            _element("note", {"from": n.author}, escaped(n.text)) for n in segment.notes
        )
        units.append(_element("trans-unit", _of_unit(segment), content))
    stated = {"source-language": languages.source, "target-language": languages.target}
    values = {"original": name or "document", **stated, "datatype": "x-foreword"}
    return _element("file", values, _element("body", {}, _lines(units)))


def _file_2(number: int, name: str, segments: Sequence[Segment]) -> str:
    units = []
    for segment in segments:
        content, state = _element("source", {}, _content(segment.source, "2.0")), {}
        if segment.target and not segment.target.is_empty:
            content += _element("target", {}, _content(segment.target, "2.0"))
            state = dict(version2.state_of(segment))
        notes = "".join(_element("note", {}, escaped(note.text)) for note in segment.notes)
        content = (notes and _element("notes", {}, notes)) + _element("segment", state, content)
        units.append(_element("unit", _of_unit(segment), content))
    values = {"id": f"f{number}", "original": name, "canResegment": "no"}
    return _element("file", values, _lines(units or ['<group id="empty"/>']))


def _of_unit(segment: Segment) -> dict[str, str | None]:
    translate = "no" if segment.locked else None
    return {"id": str(segment.number), "translate": translate, "xml:space": "preserve"}


def _content(text: Text, version: str) -> str:
    pair, lone = ("g", "x") if version == "1.2" else ("pc", "ph")
    xml, done = "", 0
    for tag in _well_formed(text.tags):
        xml += escaped(writable(text.plain[done : tag.offset]))
        done = tag.offset
        if tag.kind is CLOSE:
            xml += f"</{pair}>"
            continue
        values = {"id": str(tag.id)}
        if version == "1.2":
            types = _PAIR_TYPES if tag.kind is OPEN else _OBJECT_TYPES
            values["ctype"] = types.get(tag.label, f"x-{quote(tag.label or '-')}")
        else:
            values |= {"type": "other", "subType": f"foreword:{quote(tag.label or '-')}"}
        xml += (
            f"<{pair}{attributes(values)}>"
            if tag.kind is OPEN
            else f"<{lone}{attributes(values)}/>"
        )
    return xml + escaped(writable(text.plain[done:]))


def _well_formed(tags: Sequence[Tag]) -> list[Tag]:
    """Each once, and without the ends that a translator has left alone or crossed."""
    kept: set[int] = set()
    seen: set[int] = set()
    unclosed: dict[int, int] = {}  # the index of each pair's start, by its id
    for index, tag in enumerate(tags):
        if tag.kind is CLOSE and tag.id in unclosed:
            while (last := unclosed.popitem())[0] != tag.id:
                pass
            kept |= {last[1], index}
        elif tag.kind is not CLOSE and tag.id not in seen:
            seen.add(tag.id)
            if tag.kind is OBJECT:
                kept.add(index)
            else:
                unclosed[tag.id] = index
    return [tags[index] for index in sorted(kept)]


def _text(unit: Element, side: str) -> Text:
    plain, tags = "", []
    labels: dict[str, str] = {}
    for element in _parts(unit, side):
        for item in Content(element).row:
            if isinstance(item, str):
                plain += item
            elif (id := item.key[0]).isdecimal() and not isinstance(item.element, str):
                stated = item.element.get("ctype") or item.element.get("subType", "")
                own = unquote(stated.removeprefix("x-").removeprefix("foreword:"))
                label = labels.setdefault(id, _LABELS.get(stated, own))
                tags.append(Tag(int(id), item.kind, len(plain), label))
    return Text(plain, tuple(tags))


def _parts(unit: Element, side: str) -> Iterator[Element | None]:
    """In 2.x, what stands between segments needs no target of its own."""
    yield child(unit, side)
    for part in unit.iterchildren("{*}segment", "{*}ignorable"):
        found = child(part, side)
        is_between = str(part.tag).endswith("ignorable")
        yield child(part, "source") if found is None and is_between else found


def _element(name: str, values: Mapping[str, str | None], content: str) -> str:
    stated = attributes({key: value for key, value in values.items() if value})
    return f"<{name}{stated}>{content}</{name}>"


def _lines(parts: Iterable[str]) -> str:
    return "\n".join(("", *parts, ""))
