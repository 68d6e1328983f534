"""Units and entries as they travel. Empty parts are left out, so a new part changes no version."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import pairwise
from typing import Any, TypeVar

from assistant.model.errors import InputError
from assistant.model.memory import Neighbours, Unit, Variant
from assistant.model.sharing import Body
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.text import Tag, TagKind, Text

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode

_Value = TypeVar("_Value")
_LANGUAGE = re.compile(r"[A-Za-z]{1,8}([-_][A-Za-z0-9]{1,8})*")


def version(encoded: str) -> str:
    return blake2b(encoded.encode(errors="replace"), digest_size=8).hexdigest()


def of_entry(entry: Entry) -> Body:
    terms = [_filled(term._asdict()) for term in entry.terms]
    return _filled(entry._asdict() | {"terms": terms})


def to_entry(body: Body) -> Entry:
    with _reading("entry"):
        terms = tuple(
            Term(
                _language(term["language"]),
                _is(str, term["text"]),
                TermStatus(term.get("status", TermStatus.PREFERRED)),
                **_details(term, Term._field_defaults, but="status"),
            )
            for term in body["terms"]
        )
        return Entry(terms, **_details(body, Entry._field_defaults))


def to_unit(body: Body) -> tuple[Unit, list[int]]:
    """With each variant's context."""
    with _reading("unit"):
        variants = tuple(map(_variant, body["variants"]))
        contexts = [_is(int, variant.get("context", 0)) for variant in body["variants"]]
        if not all(0 <= context < 2**63 for context in contexts):
            raise ValueError
        return Unit(variants, **_details(body, Unit._field_defaults)), contexts


@contextmanager
def _reading(noun: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"It is not a well-formed {noun}.") from error


def _variant(raw: Any) -> Variant:
    plain, stated = _is(str, raw["text"]), raw.get("neighbours")
    tags = tuple([_tag(tag, plain) for tag in raw["tags"]]) if "tags" in raw else ()
    if any(one.offset > other.offset for one, other in pairwise(tags)):
        raise ValueError
    neighbours = Neighbours(*[_is(str, text) for text in _is(list, stated)]) if stated else None
    native = _is(str, raw.get("native", ""))
    return Variant(_language(raw["language"]), Text(plain, tags), neighbours, native)


def _tag(raw: Any, plain: str) -> Tag:
    id, kind, offset, label = raw
    if not 0 <= _is(int, offset) <= len(plain):
        raise ValueError
    return Tag(_is(int, id), TagKind(kind), offset, _is(str, label))


def _details(raw: Any, defaults: dict[str, Any], but: str = "") -> dict[str, Any]:
    """Each is of its default's type."""
    return {
        name: _fields(raw[name]) if name == "fields" else _is(type(default), raw[name])
        for name, default in defaults.items()
        if name in raw and name != but
    }


def _fields(raw: Any) -> tuple[tuple[str, str], ...]:
    return tuple([(_is(str, name), _is(str, value)) for name, value in raw])


def _language(raw: Any) -> str:
    if not _LANGUAGE.fullmatch(raw):
        raise InputError(f"{raw[:40]!a} is not a language code.")
    return str(raw)


def _is(kind: type[_Value], value: object) -> _Value:
    if type(value) is not kind:
        raise TypeError
    return value


def _filled(parts: dict[str, Any]) -> Body:
    return {name: part for name, part in parts.items() if part}
