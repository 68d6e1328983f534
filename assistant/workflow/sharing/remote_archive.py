"""Look-ups in one server's archive. They raise `EngineError`; callers go on without them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from http import HTTPStatus
from itertools import count
from typing import Any, TypeVar

from assistant.model.concordance import Hit, Line, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError, InputError
from assistant.model.lifting import Citation, Holder, Lifted
from assistant.model.memory import Neighbours
from assistant.model.profile import Sharing
from assistant.model.remote import Away, Refused, RemoteEngine
from assistant.model.sharing import Sort
from assistant.model.text import Text
from assistant.remote.connection import HASTY, Patience
from assistant.store import codec
from assistant.workflow.recall import Offer
from assistant.workflow.sharing import line, standing
from assistant.workflow.sharing.servers import chosen_server

_Item = TypeVar("_Item")

_LEAST_SCORE = 30  # that the server looks for
_MOST_MATCHES, _MOST_HITS = 50, 1000
_SEGMENTS, _LONGEST, _CHARACTERS = 200, 20_000, 200_000  # within the server's limits
_REST = 30  # seconds that a server which is away is left alone, so that nobody waits for it again
_FRESH = 60  # seconds for which its list of memories holds
_AROUND = 200  # rows on either side of a passage
_FOR_DOCUMENTS = Patience(connect=5, read=120, retries=0)
_OF_ONE_REQUEST = {400, 403, 404, 413, 422}
_numbers = count(2**60)  # for hits, clear of the library's own units


@dataclass
class _Memory:
    name: str
    confidential: bool
    languages: tuple[str, ...]
    units: int


@dataclass
class _Matches:
    matches: list[list[Offer]]


@dataclass(frozen=True)
class Passages:
    passages: tuple[Lifted, ...] = ()
    citations: tuple[Citation, ...] = ()


@dataclass
class _Segments:
    segments: list[Passages]


@dataclass
class _Row:
    sentences: dict[str, tuple[int, int]]
    texts: dict[str, str]


@dataclass
class _Context:
    rows: list[_Row]


class RemoteArchive:
    """For any thread."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.failure: EngineError | None = None  # of the last look-up, if others would fail too
        self._rests_until = 0.0
        self._lines: dict[tuple[RemoteEngine, Patience], line.Line] = {}
        self._listing: tuple[float, list[_Memory]] = (0, [])

    def forget_absence(self) -> None:
        """Its server has been heard from."""
        if isinstance(self.failure, Away):
            self.failure, self._rests_until = None, 0.0

    def kinds(self) -> list[tuple[tuple[str, ...], int]]:
        """Each memory's languages, and its size."""
        return [(memory.languages, memory.units) for memory in self._memories()]

    def matches(
        self,
        languages: LanguagePair,
        segments: Sequence[tuple[Text, Neighbours]],
        least: int,
        limit: int,
    ) -> list[list[Offer]]:
        if not (memories := [memory.name for memory in self._memories()]):
            return [[] for _ in segments]
        found: list[list[Offer]] = []
        patience = HASTY if len(segments) == 1 else _FOR_DOCUMENTS
        asked: dict[str, Any] = {**languages._asdict(), "memories": memories}
        asked |= {"least": max(least, _LEAST_SCORE), "limit": min(limit, _MOST_MATCHES)}
        for batch in batches(list(map(_segment, segments)), lambda one: len(one["plain"])):
            answer = self._ask(_Matches, "/v1/matches", asked | {"segments": batch}, patience)
            found += self._each(answer.matches, batch)
        return [
            [o._replace(match=replace(o.match, server=self.name)) for o in own] for own in found
        ]

    def search(self, query: Query, limit: int) -> Results:
        if not (memories := [memory.name for memory in self._memories()]):
            return Results((), (), 0, False)
        filters = query.filters
        asked = {"phrase": query.phrase, "inflected": query.inflected, "memories": memories}
        asked |= {name: getattr(filters, name) for name in ("document", "author", "since", "until")}
        body = {**asked, **_columns(query), "limit": min(limit, _MOST_HITS)}
        found = self._ask(Results, "/v1/concordance", body)
        return replace(found, hits=self._marked(found.hits, query), translations=())

    def in_document(self, query: Query, hit: Hit) -> list[Hit]:
        if hit.remote_unit < 0:
            holder = Holder(hit.document, hit.document, -hit.remote_unit)
            units, at = self.around(holder, query.columns)
            return [*units[:at], hit, *units[at + 1 :]]
        asked = {**_columns(query), "unit": hit.remote_unit}
        units = list(self._marked(self._ask(list[Hit], "/v1/concordance/context", asked), query))
        return [hit if unit.remote_unit == hit.remote_unit else unit for unit in units]

    def passages(
        self, languages: LanguagePair, sources: Sequence[str], sharing: Sharing
    ) -> list[Passages]:
        """For one of `batches`. A token without the right to them finds none."""
        asked: dict[str, Any] = {"segments": sources, **languages._asdict()}
        asked |= {"preferred": sharing.preferred, "excluded": sharing.excluded}
        try:
            found = self._ask(_Segments, "/v1/references/passages", asked, _FOR_DOCUMENTS)
        except Refused as error:
            if error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                raise
            return [Passages()] * len(sources)
        return [self._labelled(own) for own in self._each(found.segments, sources)]

    def around(self, holder: Holder, languages: Sequence[str]) -> tuple[list[Hit], int]:
        """The rows of its document near it, and which of them it is in."""
        path = f"/v1/references/context?sentence={holder.sentence}&around={_AROUND}"
        hits, at = [], 0
        for number, row in enumerate(self._ask(_Context, path).rows):
            texts = {tag.partition("-")[0]: text for tag, text in row.texts.items()} | row.texts
            lines = [texts.get(tag) or texts.get(tag.partition("-")[0], "") for tag in languages]
            origin = ("", holder.document, "", "", self.name)
            hits.append(Hit(next(_numbers), tuple(map(Line, lines)), *origin))
            if any(start <= holder.sentence < end for start, end in row.sentences.values()):
                at = number
        if not hits:
            raise Refused(f"{self.name} no longer has that passage.")
        return hits, at

    def _memories(self) -> list[_Memory]:
        """Not those copied here. Nor a confidential one: its matches would not stay marked so."""
        if time.monotonic() > self._listing[0]:
            self._listing = time.monotonic() + _FRESH, self._ask(list[_Memory], "/v1/memories")
        with standing.open_replicas(Sort.MEMORY) as replicas:
            states = [replica.state for replica in replicas]
        copied = {state.name for state in states if state.server == self.name and not state.copying}
        return [m for m in self._listing[1] if not m.confidential and m.name not in copied]

    def _ask(
        self, shape: type[_Item], path: str, body: object = None, patience: Patience = HASTY
    ) -> _Item:
        if time.monotonic() < self._rests_until:
            raise Away(str(self.failure))
        try:
            key = chosen_server(self.name), patience
            self._lines[key] = opened = self._lines.get(key) or line.Line(*key)
            answer = opened.ask(shape, "POST" if body else "GET", path, json=body)
        except Away as error:
            self.failure, self._rests_until = error, time.monotonic() + max(error.seconds, _REST)
            raise
        except (Refused, InputError) as error:
            # The token may since have been changed, a memory renamed, or a right taken away.
            self._lines, self._listing = {}, (0, [])
            refusal = error if isinstance(error, Refused) else Refused(str(error))
            self.failure = None if refusal.status in _OF_ONE_REQUEST else refusal
            raise refusal from None
        self.failure = None
        return answer

    def _each(self, answers: list[_Item], asked: Sequence[object]) -> list[_Item]:
        if len(answers) != len(asked):
            raise Refused(f"{self.name} did not answer for every segment.")
        return answers

    def _marked(self, hits: Sequence[Hit], query: Query) -> tuple[Hit, ...]:
        return tuple(
            replace(hit, unit=next(_numbers), server=self.name, remote_unit=hit.unit)
            for hit in hits
            if len(hit.lines) == len(query.columns)
        )

    def _labelled(self, found: Passages) -> Passages:
        def own(holder: Holder) -> Holder:
            return holder._replace(server=self.name)

        passages = [
            replace(
                passage,
                holders=tuple(map(own, passage.holders)),
                officials=tuple(o._replace(holder=own(o.holder)) for o in passage.officials),
            )
            for passage in found.passages
            if passage.holders
        ]
        citations = [Citation(span, own(holder)) for span, holder in found.citations]
        return Passages(tuple(passages), tuple(citations))


remote_archive = cache(RemoteArchive)


def batches(items: Sequence[_Item], length: Callable[[_Item], int]) -> list[list[_Item]]:
    made: list[list[_Item]] = []
    size = 0
    for item in items:
        if not made or len(made[-1]) == _SEGMENTS or size + length(item) > _CHARACTERS:
            made.append([])
            size = 0
        made[-1].append(item)
        size += length(item)
    return made


def sendable(text: str) -> str:
    """A segment that the server would refuse is not looked up."""
    return text if len(text) <= _LONGEST else ""


def _segment(segment: tuple[Text, Neighbours]) -> dict[str, Any]:
    text, neighbours = segment
    sent = codec.decode(codec.encode(text if sendable(text.plain) else Text("")))
    return {**sent, "neighbours": list(map(sendable, neighbours))}


def _columns(query: Query) -> dict[str, Any]:
    return {**query.languages._asdict(), "third": query.third}
