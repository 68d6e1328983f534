"""What stands between the drafter and every remote engine, whatever its kind."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.errors import InputError
from assistant.model.remote import Clearance, RemoteEngine
from assistant.mt import gate
from assistant.mt.engine import Aids, Request
from assistant.mt.guiding import Guide, Steerable
from assistant.mt.obeying import unmet
from assistant.mt.remote.kind import kind_named
from assistant.remote import faults
from assistant.remote.connection import Connection
from assistant.store import codec, outgoing

_MOST_HELD = 20_000  # replies


class Relay:
    """It lets through what the gate clears, asks for nothing twice, and adds missing links."""

    def __init__(
        self,
        remote: RemoteEngine,
        languages: LanguagePair,
        clearance: Clearance,
        aids: Aids,
    ) -> None:
        self._remote, self._languages = remote, languages
        self._clearance, self._aids = clearance, aids
        self._kind = kind = kind_named(remote.kind)
        connection = Connection(remote, kind.patience, scheme=kind.scheme)
        self._engine = kind.open(connection, languages)
        self._held: dict[str, list[Draft]] = {}
        charges = kind.always_charges or not remote.inside
        self._stores = kind.is_steady and charges and not clearance.is_confidential
        own = self._engine.abilities
        self.abilities = replace(own, continues=own.continues and remote.inside)

    def follow(self, guide: Guide) -> None:
        """No example leaves: an engine is only told that its drafts may adapt."""
        if isinstance(self._engine, Steerable):
            self._engine.follow(guide)

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        found = self._ask(requests)
        bare = [n for n, drafts in enumerate(found) if not drafts[0].links]
        if bare and self._aids.align and not self.abilities.has_confidences:
            aligned = self._aids.align([(requests[n].text, found[n][0].text) for n in bare])
            for n, draft in zip(bare, aligned, strict=True):
                found[n] = [draft, *found[n][1:]]
        return found

    def _ask(self, requests: Sequence[Request]) -> list[list[Draft]]:
        if not requests:
            return []
        due = gate.cleared(self._remote, self._clearance, list(map(self._furnished, requests)))
        due = list(map(self._needed, due))
        if not self._kind.is_steady:
            return [drafts for batch in self._batches(due) for drafts in self._call(batch)]
        if len(self._held) > _MOST_HELD:
            self._held.clear()
        keys = list(map(self._key, due))
        if self._stores:
            with suppress(InputError):  # it is a cache
                self._held |= outgoing.replies(key for key in keys if key not in self._held)
        self._send(
            [*{k: r for k, r in zip(keys, due, strict=True) if k not in self._held}.values()]
        )
        return [self._held[key] for key in keys]

    def _furnished(self, request: Request) -> Request:
        if not (self.abilities.takes_prompts and self._aids.precedents and request.drafts == 1):
            return request
        return replace(request, precedents=tuple(self._aids.precedents(request.text)))

    def _needed(self, request: Request) -> Request:
        """Only what the engine can use is sent, and so fewer requests differ."""
        if not self.abilities.takes_constraints:
            return Request(request.text, drafts=min(request.drafts, self.abilities.most_drafts))
        if self.abilities.has_confidences:
            return request
        if not self.abilities.takes_prompts:
            return Request(request.text, request.constraints, drafts=request.drafts)
        is_amiss = request.amiss and unmet(
            request.constraints, Draft(request.amiss), self._languages.target
        )
        return replace(request, free=None, amiss=request.amiss if is_amiss else "")

    def _send(self, requests: Sequence[Request]) -> None:
        """Each reply is kept as it comes, so a run that fails has not paid for nothing."""
        failures: list[BaseException] = []

        def call(batch: list[Request]) -> None:
            try:
                if not failures:
                    self._keep(batch, self._call(batch))
            except BaseException as error:
                failures.append(error)

        pool = ThreadPoolExecutor(self._kind.pace.calls)
        try:
            for _ in pool.map(call, self._batches(requests)):
                pass
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if failures:
            raise failures[0]

    def _call(self, batch: list[Request]) -> list[list[Draft]]:
        found = self._engine.translate(batch)
        if len(found) != len(batch) or not all(found):
            raise faults.garbled(self._remote)
        return found

    def _keep(self, batch: list[Request], found: list[list[Draft]]) -> None:
        replies = dict(zip(map(self._key, batch), found, strict=True))
        self._held.update(replies)
        if self._stores:
            with suppress(InputError):
                outgoing.keep_replies(self._remote.url, self._clearance.project, replies)

    def _batches(self, requests: Sequence[Request]) -> Iterator[list[Request]]:
        pace, batch, size = self._kind.pace, list[Request](), 0
        for request in requests:
            own = len(codec.encode(request.text)) + 2
            if batch and (len(batch) == pace.texts or size + own > pace.size):
                yield batch
                batch, size = [], 0
            batch.append(request)
            size += own
        if batch:
            yield batch

    def _key(self, request: Request) -> str:
        remote = self._remote
        asked = remote.kind, remote.url, sorted(remote.options.items()), self._languages, request
        return sha256(codec.encode(asked).encode()).hexdigest()
