"""The model's values as JSON. Projects travel between people, so nothing is ever pickled."""

import json
import zlib
from collections.abc import Callable
from dataclasses import fields
from functools import lru_cache
from typing import Any

from assistant.model.document import Heading, Notice, NoticeKind
from assistant.model.draft import (
    Constraint,
    ConstraintKind,
    Draft,
    Link,
    Placement,
    Proposal,
    Reuse,
    Role,
    Rules,
)
from assistant.model.edit import Edit, EditKind, Reshaping, Translation, Translations
from assistant.model.profile import Profile, Sharing
from assistant.model.question import Answer, Comment, Occurrence, Reason, Risk
from assistant.model.segment import Note, Origin, Place, Segment, Status
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.model.typography import Typography

_read = json.JSONDecoder().raw_decode
_STATUSES, _ORIGINS = {str(s): s for s in Status}, {str(o): o for o in Origin}
_KINDS = {str(kind): kind for kind in EditKind}
_untagged = lru_cache(2)(Text)  # what was typed is often confirmed next, and is kept once
_BEFORE_PLAIN, _NO_TAGS = '{"plain":"', ',"tags":[]}'
_LARGEST = 2**26  # bytes, unpacked


def encode(value: object) -> str:
    """A dataclass becomes an object by field name; a named tuple, an array."""
    return json.dumps(
        value,
        default=lambda record: {f.name: getattr(record, f.name) for f in fields(record)},
        separators=(",", ":"),
    )


def decode(stored: str) -> Any:
    """Twice as quick as `json.loads` on a short text."""
    return _read(stored)[0]


def pack(value: object) -> bytes:
    """For what is bulky, and seldom read."""
    return zlib.compress(encode(value).encode(), 1)


def unpack(stored: bytes | str) -> Any:
    if isinstance(stored, str):  # from before it was packed
        return json.loads(stored)
    return json.loads(zlib.decompressobj().decompress(stored, _LARGEST))


def encode_edit(edit: Edit) -> str:
    """Without its empty parts, which are most."""
    return encode({f.name: value for f in fields(edit) if (value := getattr(edit, f.name))})


def text(raw: Any) -> Text:
    if not raw["tags"]:
        return _untagged(raw["plain"])
    tags = (Tag(t["id"], TagKind(t["kind"]), t["offset"], t["label"]) for t in raw["tags"])
    return Text(raw["plain"], tuple(tags))


def stored_text(stored: str) -> Text:
    """Opening a project reads a hundred thousand, and most have no tags."""
    if stored.startswith(_BEFORE_PLAIN):
        plain, end = _read(stored, len(_BEFORE_PLAIN) - 1)
        if stored[end:] == _NO_TAGS:
            return Text(plain)
    return text(decode(stored))


def notices(raw: Any) -> tuple[Notice, ...]:
    return tuple(Notice(NoticeKind(notice["kind"]), notice["message"]) for notice in raw)


def heading(raw: Any) -> Heading:
    *facts, left_out = raw
    return Heading(*facts)._replace(left_out=notices(left_out))


def notes(raw: Any) -> tuple[Note, ...]:
    return tuple(Note(*note) for note in raw)


def translations(raw: Any) -> Translations:
    if len(raw) == 1:
        ((number, value),) = raw
        return ((number, _translation(value)),)
    return tuple([(number, _translation(value)) for number, value in raw])


def typography(raw: Any) -> Typography:
    return Typography(**{**raw, "quotes": tuple(raw["quotes"])})


def edit(raw: Any) -> Edit:
    if len(raw) == 2 and "translations" in raw:  # most of a long journal
        return Edit(_KINDS[raw["kind"]], translations(raw["translations"]))
    parts = {name: _EDIT_PARTS[name](part) for name, part in raw.items() if part}
    return Edit(**parts)


def proposal(raw: Any) -> Proposal:
    made = raw["draft"] and draft(raw["draft"])
    free = made if raw["free"] == raw["draft"] else raw["free"] and draft(raw["free"])
    risks = (Risk(Span(*span), level, Reason(why)) for span, level, why in raw["risks"])
    return Proposal(made, rules(raw["rules"]), free, reuse(raw["reuse"]), tuple(risks))


def reuse(raw: Any) -> Reuse | None:
    return Reuse(**{**raw, "target": text(raw["target"])}) if raw else None


def sharing(raw: Any) -> Sharing:
    values: Any = {key: tuple(v) if isinstance(v, list) else v for key, v in raw.items()}
    return Sharing(**values)


def profile(raw: Any) -> Profile:
    return Profile(
        raw["language"], sharing(raw["sharing"]), raw["engine"], typography(raw["typography"])
    )


def rules(raw: Any) -> Rules:
    constraints, forbidden = raw
    return Rules(tuple(map(_constraint, constraints)), tuple(forbidden))


def answers(raw: Any) -> tuple[Answer, ...]:
    return tuple(map(_answer, raw))


def _translation(raw: Any) -> Translation | None:
    return Translation(text(raw[0]), _STATUSES[raw[1]], _ORIGINS[raw[2]]) if raw else None


def _answer(raw: Any) -> Answer:
    return Answer(raw["source"], raw["target"], _occurrences(raw))


def _comment(raw: Any) -> Comment:
    return Comment(raw["source"], raw["text"], _occurrences(raw))


def _occurrences(raw: Any) -> tuple[Occurrence, ...]:
    return tuple(Occurrence(number, Span(*span)) for number, span in raw["occurrences"])


def _constraint(raw: Any) -> Constraint:
    kind = ConstraintKind(raw["kind"])
    grammar = raw["inflects"], Role(raw.get("role", "")), tuple(raw.get("genders", ()))
    return Constraint(Span(*raw["span"]), tuple(raw["targets"]), kind, *grammar)


def draft(raw: Any) -> Draft:
    return Draft(
        raw["text"],
        tuple(Link(Span(*source), Span(*target), sure) for source, target, sure in raw["links"]),
        tuple(Placement(_constraint(met), Span(*span)) for met, span in raw["placements"]),
        tuple(Span(*span) for span in raw["omitted"]),
        tuple(Span(*span) for span in raw["unknown"]),
    )


def _comments(raw: Any) -> tuple[Comment, ...]:
    return tuple(map(_comment, raw))


def _noted(raw: Any) -> tuple[tuple[int, Note], ...]:
    return tuple((number, Note(*note)) for number, note in raw)


def _assessments(raw: Any) -> tuple[tuple[int, tuple[str, str]], ...]:
    return tuple([(number, (topic, value)) for number, (topic, value) in raw])


def _reshaping(raw: Any) -> Reshaping:
    at, old, new = raw
    return Reshaping(at, tuple(map(_source, old)), tuple(map(_source, new)))


def _source(raw: Any) -> Segment:
    where = Place(*raw["place"]), raw["context"]
    return Segment(raw["number"], text(raw["source"]), *where, notes=notes(raw["notes"]))


_EDIT_PARTS: dict[str, Callable[[Any], Any]] = {
    "kind": _KINDS.__getitem__,
    "translations": translations,
    "takes_back": bool,
    "reshaping": _reshaping,
    **dict.fromkeys(("assessed", "unassessed"), _assessments),
    **dict.fromkeys(("given", "withdrawn"), answers),
    **dict.fromkeys(("commented", "uncommented"), _comments),
    **dict.fromkeys(("noted", "unnoted"), _noted),
    **dict.fromkeys(("skipped", "unskipped", "unlocked", "relocked"), tuple),
    **dict.fromkeys(("exempted", "unexempted"), tuple),
}
