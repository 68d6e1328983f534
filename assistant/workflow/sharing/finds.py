"""Matches and concordance lines from the servers' archives, beside the library's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from assistant.memory import matching
from assistant.memory.concordance_translations import count_translations
from assistant.model.concordance import Hit, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.errors import EngineError
from assistant.model.lifting import Holder
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.workflow.recall import Offer

if TYPE_CHECKING:
    from assistant.workflow.sharing.remote_archive import RemoteArchive

_Found = TypeVar("_Found")
Tell = Callable[[str], object]  # why an archive was not searched

NOTHING = Results((), (), 0, False)


def matches(
    servers: Sequence[str],
    languages: LanguagePair,
    segments: Sequence[tuple[Text, Neighbours]],
    tell: Tell,
    least: int = 50,
    limit: int = 5,
) -> list[list[Offer]]:
    """For each segment."""
    answers = _from_each(servers, lambda one: one.matches(languages, segments, least, limit), tell)
    return [[offer for own in answers for offer in own[at]] for at in range(len(segments))]


def best_of(own: Sequence[Offer], remote: Sequence[Offer], limit: int = 5) -> list[Offer]:
    """Of equals, the library's own comes first."""
    offers = {replace(offer.match, conflicts=False): offer for offer in (*own, *remote)}
    best = matching.pooled(offer.match for offer in (*own, *remote))[:limit]
    return [offers[replace(match, conflicts=False)]._replace(match=match) for match in best]


def kinds(servers: Sequence[str], tell: Tell) -> list[tuple[tuple[str, ...], int]]:
    return [kind for own in _from_each(servers, lambda one: one.kinds(), tell) for kind in own]


def search(servers: Sequence[str], query: Query, limit: int, tell: Tell) -> Results:
    found = NOTHING
    for more in _from_each(servers, lambda one: one.search(query, limit), tell):
        found = pooled(found, more, len(found.hits), query)
    return found


def pooled(own: Results, remote: Results, at: int, query: Query) -> Results:
    """The remote hits stand after so many of the others. Those that repeat these are left out."""
    if not remote.hits:
        return own
    known = {_said(hit) for hit in own.hits[:at]}
    new = [hit for hit in remote.hits if _said(hit) not in known]
    hits = (*own.hits[:at], *new, *own.hits[at:])
    total = own.total + remote.total - (len(remote.hits) - len(new))
    translations = count_translations(hits, query.languages.target)
    return Results(hits, translations, total, own.is_capped or remote.is_capped)


def within_limit(own: Results, remote: Results, limit: int, query: Query) -> Results:
    """Neither crowds the other out."""
    others = pooled(own, remote, len(own.hits), query).hits[len(own.hits) :]
    kept = replace(own, hits=own.hits[: max(limit - len(others), (limit + 1) // 2)])
    total = remote.total - (len(remote.hits) - len(others))
    added = replace(remote, hits=others[: limit - len(kept.hits)], total=total)
    return pooled(kept, added, len(kept.hits), query)


def failures(servers: Sequence[str]) -> list[EngineError]:
    return [failure for server in servers if (failure := _archive(server).failure)]


def forget_absence(server: str) -> None:
    _archive(server).forget_absence()


def in_document(query: Query, hit: Hit) -> list[Hit]:
    return _archive(hit.server).in_document(query, hit)


def around(holder: Holder, languages: LanguagePair) -> tuple[list[Hit], int]:
    return _archive(holder.server).around(holder, languages)


def _from_each(
    servers: Sequence[str], ask: Callable[["RemoteArchive"], _Found], tell: Tell
) -> list[_Found]:
    answers = []
    for server in servers:
        try:
            answers.append(ask(_archive(server)))
        except EngineError as error:
            tell(f"The archive of {server} was not searched. {error}")
    return answers


def _archive(server: str) -> "RemoteArchive":
    from assistant.workflow.sharing.remote_archive import remote_archive  # HTTP is slow to load

    return remote_archive(server)


def _said(hit: Hit) -> tuple[str, ...]:
    return hit.document, *(line.text for line in hit.lines)
