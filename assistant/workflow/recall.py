"""An open project and the library: what it finds there, and what it leaves there."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from assistant.memory.differences import differences
from assistant.memory.lexicons import WordAligner
from assistant.memory.matching import Matcher
from assistant.memory.pretranslation import Pretranslator
from assistant.memory.repair import Pair, Repairer
from assistant.memory.scoring import EXACT, penalties
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.memory import DEFAULT_MEMORY, Match, Neighbours, Unit, Variant
from assistant.model.segment import Segment
from assistant.model.text import Span, Text
from assistant.model.typography import Typography
from assistant.store.library import Library
from assistant.workflow import preferences
from assistant.workflow.job import Change, Job
from assistant.workflow.library import date_now
from assistant.workflow.packages.searching import matcher_for

Confirmations = Mapping[str, tuple[str, Unit] | None]  # by key: a memory and its unit, or neither


class Query(NamedTuple):
    """All that a look-up needs of a job, so that another thread can make it."""

    text: Text
    neighbours: Neighbours | None
    memories: tuple[str, ...] | None
    typography: Typography
    own: tuple[Segment, ...]  # confirmed segments that no memory has been given
    enclosed: Path | None = None


class Offer(NamedTuple):
    """A match, as it is shown and inserted."""

    match: Match
    differences: list[tuple[Span, Span]]  # in the match's source, and in the segment
    target: Text  # with the segment's tags
    is_repaired: bool


def query(job: Job, number: int) -> Query:
    own = () if job.sharing.destination else tuple(job.confirmed_segments())
    text = job.segment(number).source
    return Query(
        text, job.neighbours(number), job.memories, job.typography, own, job.enclosed_folder
    )


def confirmations(job: Job, numbers: Collection[int]) -> Confirmations:
    """What the write memory should hold of these segments: each as last confirmed, or nothing."""
    memory, author = job.sharing.destination, preferences.user_name()
    now = date_now()

    def entry(number: int) -> tuple[str, Unit] | None:
        if not memory or not (target := job.last_confirmed(number)):
            return None
        source = Variant(job.languages.source, job.segment(number).source, job.neighbours(number))
        document = job.file_of(number).name
        return memory, Unit((source, Variant(job.languages.target, target)), document, author, now)

    entries = {job.key(number): entry(number) for number in sorted(numbers)}
    gone = dict.fromkeys(key for number in numbers for key in job.displaced(number))
    left = dict.fromkeys(() if memory else job.left_units)
    return left | {job.unit_name(key): unit for key, unit in (gone | entries).items()}


def follow(job: Job, change: Change) -> str:
    """Brings the write memory up to date with a change. Returns what to say if it cannot."""
    if change.confirmations:
        with closing(Recall(job.languages)) as memory:
            try:
                memory.store(confirmations(job, change.confirmations))
            except InputError as error:
                return f"The project has the changes, but its memory does not. {error}"
    return ""


def make_confidential(job: Job) -> None:
    """Before anything else is done with it. One that is resumed takes back its units."""
    if not job.sharing.confidential:
        follow(job, job.share(replace(job.sharing, confidential=True)))


def _own_matches(asked: Query, limit: int) -> Iterator[Match]:
    latest = {segment.source.plain: segment for segment in asked.own}
    for source, _, _ in process.extract(
        asked.text.plain, list(latest), scorer=fuzz.ratio, limit=limit
    ):
        segment = latest[source]
        named = tuple(penalties(segment.source, asked.text))
        score = EXACT - sum(penalty.points for penalty in named)
        yield Match(0, "", segment.source, segment.target or Text(""), score, named)


class Recall:
    """For one thread."""

    def __init__(self, languages: LanguagePair) -> None:
        self._languages = languages
        self._matchers: dict[tuple[str, ...] | None, Matcher] = {}
        self._unsent: dict[str, tuple[str, Unit] | None] = {}
        self._opened = ExitStack()

    def close(self) -> None:
        self._opened.close()

    def offers(self, asked: Query, *, least: int = 50, limit: int = 5) -> list[Offer]:
        text, languages = asked.text, self._languages
        if asked.memories not in self._matchers:
            self._matchers[asked.memories] = matcher_for(
                self._library, languages, asked.memories, asked.enclosed
            )
        matcher = self._matchers[asked.memories]
        repairer = Repairer(languages, asked.typography)
        pretranslator = Pretranslator(self._aligner, languages, asked.typography)
        offers = []
        found = matcher.matches(text, asked.neighbours, least=least, limit=limit)
        own = (match for match in _own_matches(asked, limit) if match.score >= least)
        for match in sorted([*own, *found], key=lambda match: -match.score)[:limit]:
            repaired = repairer.repaired(Pair(match.source, match.target), text.plain)
            offers.append(
                Offer(
                    match,
                    differences(match.source.plain, text.plain, languages.source),
                    pretranslator.with_tags_of(text, match.source, repaired or match.target),
                    repaired is not None and match.source.plain != text.plain,
                )
            )
        return offers

    def store(self, units: Confirmations) -> None:
        """Those that cannot be stored are tried again with the next."""
        self._unsent.update(units)
        for key, entry in list(self._unsent.items()):
            if entry:
                self._check_exists(entry[0])
                self._library.keep(entry[0], key, entry[1])
            else:
                self._library.forget(key)
            del self._unsent[key]

    def _check_exists(self, memory: str) -> None:
        """Made again, a memory that was renamed would have lost its settings: confidential, say."""
        if memory != DEFAULT_MEMORY and all(m.name != memory for m in self._library.memories()):
            raise InputError(f"There is no memory called “{memory}” any more. Choose another.")

    @cached_property
    def _library(self) -> Library:
        return self._opened.enter_context(Library.open())

    @cached_property
    def _aligner(self) -> WordAligner:
        return WordAligner(self._library, self._languages)
