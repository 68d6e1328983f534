"""What the servers' archives hold of a project: lifted passages, and each segment's best match.

The last answer is kept, so that drafts made with them stay current while the server is away.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from assistant.memory.pretranslation import LEAST_SCORE
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError, InputError
from assistant.model.lifting import Citation, Lifted
from assistant.model.memory import Match, Neighbours
from assistant.model.profile import Sharing
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.text import Text
from assistant.store.sharing.answers import KeptAnswer
from assistant.workflow.sharing.remote_archive import Passages, batches, remote_archive, sendable


@dataclass
class _Found:
    """By segment."""

    passages: dict[int, list[Passages]] = field(default_factory=dict)  # from each server with any
    matches: dict[int, Match] = field(default_factory=dict)


_FOUND = TypeAdapter(_Found)
_AGAIN = 60  # seconds after a failure
_LEAST_COUNTED = 50  # by an analysis


class RemotePassages:
    """For one choice of servers and of documents. Any thread may ask."""

    def __init__(
        self,
        servers: Sequence[str],
        sources: Sequence[str],
        languages: LanguagePair,
        sharing: Sharing,
        changed: Callable[[], None],
        to_match: Sequence[tuple[Text, Neighbours]] = (),
    ) -> None:
        self._servers, self._sources, self._languages = servers, sources, languages
        self._sharing, self._changed, self._to_match = sharing, changed, to_match
        self._kept = KeptAnswer(
            [*languages, *sources], [servers, sharing.preferred, sharing.excluded, bool(to_match)]
        )
        self._due, self._is_closed = 0.0, False
        self._found = _Found()
        with suppress(ValidationError):
            self._found = _FOUND.validate_json(self._kept.read())

    def beside(
        self, number: int, passages: Sequence[Lifted], citations: Sequence[Citation]
    ) -> tuple[tuple[Lifted, ...], tuple[Citation, ...]]:
        """With the library's own. Where two overlap, the longer stays, or else the library's."""
        remote = self._found.passages.get(number, ())
        kept: list[Lifted] = []
        every = [*passages, *(passage for own in remote for passage in own.passages)]
        for passage in sorted(every, key=lambda passage: passage.span.start - passage.span.end):
            if not any(passage.span.overlaps(other.span) for other in kept):
                kept.append(passage)
        cited = {c.span: c for own in remote for c in own.citations} | {
            c.span: c for c in citations
        }
        return tuple(sorted(kept, key=lambda p: p.span)), tuple(cited[s] for s in sorted(cited))

    def has(self, number: int) -> bool:
        return number in self._found.passages

    @property
    def matches(self) -> dict[int, Match]:
        return self._found.matches

    def fetch(self) -> str:
        """Says why it could not."""
        self._due = float("inf")
        found = _Found()
        try:
            for server in self._servers:
                self._search(server, found)
        except EngineError as error:
            self._due = time.monotonic() + _AGAIN
            return f"The archive of {server} was not searched. {error}"
        if found != self._found and not self._is_closed:
            self._found = found
            with suppress(InputError):  # it is only a cache
                self._kept.write(_FOUND.dump_json(found))
            self._changed()
        return ""

    def fetch_aside(self) -> None:
        """Unless it has been done, or has only just failed. Nobody waits for it."""
        if time.monotonic() >= self._due:
            self._due = float("inf")
            threading.Thread(target=self.fetch, daemon=True).start()

    def close(self, *, forgets: bool = False) -> None:
        self._is_closed = True
        if forgets:
            self._kept.forget()

    def _search(self, server: str, found: _Found) -> None:
        archive, first, excluded = remote_archive(server), 1, self._sharing.excluded
        for batch in batches(list(map(sendable, self._sources)), len):
            if self._is_closed:
                return
            lifted = archive.passages(self._languages, batch, self._sharing)
            for number, own in enumerate(lifted, first):
                if own != Passages():
                    found.passages.setdefault(number, []).append(own)
            if (segments := self._to_match[first - 1 :][: len(batch)]) and not self._is_closed:
                asked = segments, _LEAST_COUNTED, 1 + len(excluded)
                for number, offers in enumerate(archive.matches(self._languages, *asked), first):
                    for match in (offer.match for offer in offers):
                        if match.memory != REFERENCE_MEMORY or match.document not in excluded:
                            _keep_best(found.matches, number, match)
            first += len(batch)


def _keep_best(matches: dict[int, Match], number: int, match: Match) -> None:
    if match.score < LEAST_SCORE:  # it is only ever counted
        match = replace(match, source=Text(""), target=Text(""), penalties=())
    if number not in matches or match.score > matches[number].score:
        matches[number] = match
