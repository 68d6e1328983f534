"""Tags as text that survives Word, and that a reviser can move or type: <1>, </1> and <2/>."""

import re
from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

from assistant.formats.markup import cleaned
from assistant.model.text import Span, Tag, TagKind, Text

_SHAPES = {TagKind.OPEN: "<{}>", TagKind.CLOSE: "</{}>", TagKind.OBJECT: "<{}/>"}
_MARKER = re.compile(r"[<‹＜]\s?([/\\]?)\s?([0-9]{1,5})\s?(/?)\s?[>›＞]")
_JOINER = "\u2060"  # unseen, it tells the text's own "<1>" from a marker
_JOINED = re.compile(f"(?<=[<‹＜]){_JOINER}")
_BREAK = re.compile("\r\n|[\r\x85\u2028\u2029]")


def marked(text: Text | None) -> str:
    """As it stands in a cell. Two texts that give the same are the same to a reviser."""
    if text is None:
        return ""
    pieces: list[str] = []
    done = 0
    for tag in text.tags:
        pieces += _escaped(text.plain[done : tag.offset]), _SHAPES[tag.kind].format(tag.id)
        done = tag.offset
    return settled("".join(pieces) + _escaped(text.plain[done:]))


def settled(cell: str) -> str:
    return normalize("NFC", _BREAK.sub("\n", cleaned(cell))).strip()


def without_markers(cell: str) -> str:
    return _JOINED.sub("", _MARKER.sub("", cell))


def unmarked(cell: str, *models: Text) -> tuple[Text, bool]:
    """The cell with the tags of these texts, and whether a marker was broken or made up."""
    known = {(tag.id, tag.kind): tag for model in models for tag in model.tags}
    own = " ".join(model.plain for model in models)
    found: dict[Span, Tag | None] = {}
    for marker in _MARKER.finditer(cell):
        kind = TagKind.CLOSE if marker[1] else TagKind.OBJECT if marker[3] else TagKind.OPEN
        tag = known.get((int(marker[2]), kind))
        if tag or (known and marker[0] not in own):
            found[Span(*marker.span())] = tag
    is_damaged = None in found.values()
    for tag in [tag for tag in known.values() if tag not in found.values()]:
        remnants = (s for s in _remnants(tag, cell, own) if not any(map(s.overlaps, found)))
        if remnant := next(remnants, None):
            found[remnant], is_damaged = tag, True

    plain, tags, done = "", [], 0
    for span, tag in sorted(found.items(), key=lambda item: item[0]):
        plain += _JOINED.sub("", cell[done : span.start])
        tags += [replace(tag, offset=len(plain))] if tag else []
        done = span.end
    return Text(plain + _JOINED.sub("", cell[done:]), tuple(tags)), is_damaged


def _escaped(plain: str) -> str:
    return _MARKER.sub(lambda literal: literal[0][0] + _JOINER + literal[0][1:], plain)


def _remnants(tag: Tag, cell: str, own: str) -> Iterator[Span]:
    """What is left of a marker that lost one of its ends. "<1 mg" may be the text's own."""
    whole = _SHAPES[tag.kind].format(tag.id)
    for part in (whole[:-1], whole[1:]):
        if part not in own:
            for remnant in re.finditer(re.escape(part) + "(?![0-9])" * part[-1].isdigit(), cell):
                yield Span(*remnant.span())
