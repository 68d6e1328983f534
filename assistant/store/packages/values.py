"""A package's values from JSON. A stranger may have written it, so every part is checked."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import PureWindowsPath
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

from assistant.model.package import Package, Return
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.text import Span, Text

_Value = TypeVar("_Value")
_LANGUAGE = re.compile(r"[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8}){0,5}")
_IDENTITY = re.compile(r"[0-9a-f]{32}")
_LARGEST = 2**31


def parse(kind: type[_Value], data: bytes | str) -> _Value:
    """Raises ValueError unless it has that type through and through."""
    wrapped = b"[%s]" % (data.encode() if isinstance(data, str) else data)
    (value,) = _adapter(kind).validate_json(wrapped, strict=True)  # type: ignore[arg-type]
    if isinstance(value, Package):
        _check_package(value)
    elif isinstance(value, Return):
        _check_return(value)
    return value  # type: ignore[no-any-return]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """A dataclass takes no settings itself, but follows those of what holds it."""
    return TypeAdapter(tuple[kind], config=ConfigDict(allow_inf_nan=False))


def _check_package(package: Package) -> None:
    segments, given, enclosure = package.segments, package.assignment, package.enclosure
    sources = [segment.source.plain for segment in segments]
    names = [file.name for file in package.files]
    tags = (
        *package.languages,
        *(variant.language for _, unit in enclosure.units for variant in unit.variants),
        *(term.language for _, entry in enclosure.entries for term in entry.terms),
    )
    _require(all(map(_LANGUAGE.fullmatch, set(tags))), _IDENTITY.fullmatch(given.id))
    _require(names, *map(_stays_inside, names), _stays_inside(package.name))
    _require(len(PureWindowsPath(package.name).parts) == 1)
    _require(package.is_folder or names == [package.name])
    _require([segment.number for segment in segments] == [*range(1, len(segments) + 1)])
    _require(all(file.segments >= 0 for file in package.files))
    _require(sum(file.segments for file in package.files) == len(segments))
    _require(len(given.keys) == len(given.bands) == len(segments))
    _require(all(0 <= n < _LARGEST for s in segments for n in (*s.place, s.score or 0)))
    _require(all(0 < number <= len(segments) for number in enclosure.proposals))
    _require({name for name, _ in enclosure.units} <= {m.name for m in enclosure.memories})
    _require(all(unit.variants for _, unit in enclosure.units))
    _require(all(question.occurrences for question in enclosure.questions))
    said: tuple[Answer | Comment | Question, ...]
    said = (*package.answers, *package.comments, *enclosure.questions, *enclosure.settled)
    _check_places(chain.from_iterable(each.occurrences for each in said), sources)
    for found in enclosure.passages:
        _require(all(_fits(p.span, found.source) and p.holders for p in found.lifted))
    for number, proposal in enclosure.proposals.items():
        source = sources[number - 1]
        _require(all(_fits(c.span, source) and c.targets for c in proposal.rules.constraints))
        _require(all(_fits(risk.span, source) for risk in proposal.risks))
        for draft in filter(None, (proposal.draft, proposal.free)):
            _require(all(placed.constraint.targets for placed in draft.placements))
    _check_texts(
        *(text for segment in segments for text in (segment.source, segment.target)),
        *(variant.text for _, unit in enclosure.units for variant in unit.variants),
        *(made.reuse.target for made in enclosure.proposals.values() if made.reuse),
    )


def _check_return(returned: Return) -> None:
    tags = (*returned.languages, *(t.language for entry in returned.terms for t in entry.terms))
    _require(all(map(_LANGUAGE.fullmatch, tags)))
    _require(len({work.key for work in returned.work}) == len(returned.work))
    _require(all(0 <= n < _LARGEST for _, *counts in returned.statement for n in counts))
    _check_texts(*(work.target for work in returned.work))


def _check_places(places: Iterable[Occurrence], sources: Sequence[str]) -> None:
    _require(all(0 < n <= len(sources) and _fits(span, sources[n - 1]) for n, span in places))


def _check_texts(*texts: Text | None) -> None:
    for text in filter(None, texts):
        offsets = 0, *(tag.offset for tag in text.tags), len(text.plain)
        _require(all(one <= other for one, other in pairwise(offsets)))


def _fits(span: Span, text: str) -> bool:
    return 0 <= span.start <= span.end <= len(text)


def _stays_inside(name: str) -> bool:
    """On any system: a document is later delivered under it."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not (path.anchor or ".." in path.parts or "\0" in name)


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("its parts do not fit together")
