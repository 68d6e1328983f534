"""The passages that a project lifts from the servers' archives.

The last answer is kept, so that drafts made with a quotation stay current while the server is away.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError, InputError
from assistant.model.lifting import Citation, Lifted
from assistant.model.profile import Sharing
from assistant.store.sharing.answers import KeptAnswer
from assistant.workflow.sharing.remote_archive import Passages, batches, remote_archive, sendable

_Found = dict[int, list[Passages]]  # by segment, from each server that has any

_FOUND = TypeAdapter(_Found)
_AGAIN = 60  # seconds after a failure


class RemotePassages:
    """For one choice of servers and of documents. Any thread may ask."""

    def __init__(
        self,
        servers: Sequence[str],
        sources: Sequence[str],
        languages: LanguagePair,
        sharing: Sharing,
        changed: Callable[[], None],
    ) -> None:
        self._servers, self._sources, self._languages = servers, sources, languages
        self._sharing, self._changed = sharing, changed
        self._kept = KeptAnswer(
            [*languages, *sources], [servers, sharing.preferred, sharing.excluded]
        )
        self._due, self._is_closed = 0.0, False
        self._found: _Found = {}
        with suppress(ValidationError):
            self._found = _FOUND.validate_json(self._kept.read())

    def beside(
        self, number: int, passages: Sequence[Lifted], citations: Sequence[Citation]
    ) -> tuple[tuple[Lifted, ...], tuple[Citation, ...]]:
        """With the library's own. Where two overlap, the longer stays, or else the library's."""
        remote = self._found.get(number, ())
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
        return number in self._found

    def fetch(self) -> str:
        """Says why it could not."""
        self._due = float("inf")
        found: _Found = {}
        try:
            for server in self._servers:
                number = 0
                for batch in batches(list(map(sendable, self._sources)), len):
                    if self._is_closed:
                        return ""
                    for own in remote_archive(server).passages(
                        self._languages, batch, self._sharing
                    ):
                        number += 1
                        if own != Passages():
                            found.setdefault(number, []).append(own)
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
