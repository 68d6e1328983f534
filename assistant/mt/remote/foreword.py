"""The organization's own server. It gives all that the embedded engine does."""

from collections.abc import Iterator, Sequence
from typing import Any

from assistant.language.languages import base_language, language_name
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft, Link, Placement
from assistant.model.text import Span
from assistant.mt.engine import Abilities, Request
from assistant.mt.guiding import Guide
from assistant.mt.remote.kind import Kind
from assistant.remote import faults
from assistant.remote.connection import Connection, Patience

_MOST_AWAITED = 12  # sentences; the window asks for more only when it reads ahead
_AT_ONCE = 200  # so that a call ends well within its patience, even on a busy server
_LONGEST_CALL = 40_000  # characters
_MOST_NAMED = 6  # pairs, in a check


class ForewordEngine:
    """It asks for raw drafts, since the Drafter above it verifies and repairs."""

    abilities = Abilities(translates=True, takes_sentences=True, continues=True)

    def __init__(self, connection: Connection, languages: LanguagePair) -> None:
        self._connection = connection
        self._path = "/v1/drafts/{}/{}".format(*map(base_language, languages))
        self._memories: list[str] | None = []

    def follow(self, guide: Guide) -> None:
        """Drafts that are to adapt may be steered by the server's own memories."""
        self._memories = None

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        is_bulk = len(requests) > _MOST_AWAITED
        return [drafts for call in _calls(requests) for drafts in self._call(call, is_bulk)]

    def _call(self, requests: Sequence[Request], is_bulk: bool) -> list[list[Draft]]:
        segments = [*map(_segment, requests)]
        asked = {"segments": segments, "raw": True, "bulk": is_bulk, "memories": self._memories}
        answer = self._connection.json("POST", self._path, json=asked)
        try:
            found = zip(requests, answer["drafts"], strict=True)
            return [[_draft(r, raw) for raw in (first, *rest)] for r, (first, *rest) in found]
        except (KeyError, TypeError, ValueError, OverflowError):
            raise faults.garbled(self._connection.engine) from None


def check(connection: Connection) -> str:
    me, pairs = connection.json("GET", "/v1/me"), connection.json("GET", "/v1/drafts")
    try:
        named = [
            f"{language_name(pair['source'])} to {language_name(pair['target'])} ({pair['engine']})"
            for pair in pairs[:_MOST_NAMED]
        ]
        named += [f"{len(pairs) - len(named)} more pairs"] * (len(pairs) > len(named))
        drafted = ", ".join(named) or "nothing"
        return f"Foreword {me['version']}, as “{me['name']}” ({me['role']}). It drafts {drafted}."
    except (KeyError, TypeError, ValueError, AttributeError):
        raise faults.garbled(connection.engine) from None


def _calls(requests: Sequence[Request]) -> Iterator[list[Request]]:
    call, length = list[Request](), 0
    for request in requests:
        call.append(request)
        if len(call) == _AT_ONCE or (length := length + len(request.text)) > _LONGEST_CALL:
            yield call
            call, length = [], 0
    if call:
        yield call


def _segment(request: Request) -> dict[str, object]:
    return {
        "text": request.text,
        "constraints": [*map(_constraint, request.constraints)],
        "forbidden": request.forbidden,
        "drafts": request.drafts,
        "prefix": request.prefix,
        "words": request.words,
        "near": request.free.text if request.free else None,
    }


def _constraint(constraint: Constraint) -> dict[str, object]:
    return {
        "span": list(constraint.span),
        "targets": constraint.targets,
        "kind": constraint.kind,
        "inflects": constraint.inflects,
        "role": constraint.role,
        "genders": constraint.genders,
    }


def _draft(request: Request, raw: Any) -> Draft:
    source, text = request.text, raw["text"]
    if not isinstance(text, str) or not text.startswith(request.prefix or ""):
        raise ValueError
    asked = {constraint.span: constraint for constraint in request.constraints}
    links = (
        Link(_span(link["source"], source), _span(link["target"], text), float(link["confidence"]))
        for link in raw["links"]
    )
    met = ((_span(p["constraint"]["span"], source), p["target"]) for p in raw["placements"])
    return Draft(
        text,
        tuple(links),
        tuple(Placement(asked[span], _span(at, text)) for span, at in met if span in asked),
        tuple(_span(span, source) for span in raw["omitted"]),
        tuple(_span(span, source) for span in raw["unknown"]),
    )


def _span(raw: Any, text: str) -> Span:
    """Within its text, whatever was sent."""
    start, end = sorted(min(max(int(offset), 0), len(text)) for offset in raw)
    return Span(start, end)


KIND = Kind(
    title="Foreword server",
    open=ForewordEngine,
    check=check,
    patience=Patience(read=300),
    continues=True,
)
