"""The lifted passages in a project's segments, each segment searched when first asked about."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.errors import InputError
from assistant.model.lifting import Citation, Lifted
from assistant.model.memory import Match, Neighbours
from assistant.model.package import Passages
from assistant.model.profile import Sharing
from assistant.model.text import Span, Text
from assistant.store.references import Archive
from assistant.store.settings import library_folder
from assistant.workflow.packages.passages import beside
from assistant.workflow.sharing.archives import archives_for

if TYPE_CHECKING:
    from assistant.references.lifting.finder import Finder
    from assistant.workflow.sharing.passages import RemotePassages


class FoundPassages(NamedTuple):
    passages: tuple[Lifted, ...] = ()
    citations: tuple[Citation, ...] = ()
    constraints: tuple[Constraint, ...] = ()


_NONE = FoundPassages()

ToMatch = Callable[[], Sequence[tuple[Text, Neighbours]]]  # the segments, for an archive


class Quotations:
    """Any thread may ask. Where the archive cannot be read, `problem` says why."""

    def __init__(
        self,
        sources: Sequence[str],
        languages: LanguagePair,
        sharing: Sharing,
        enclosed: Sequence[Passages] = (),
        to_match: ToMatch = tuple,
    ) -> None:
        self._to_match = to_match
        self._enclosed = {found.source: found for found in enclosed}
        self.problem = ""
        self.generation = 0  # it rises whenever what is found may differ
        self.sources, self._languages, self._sharing = sources, languages, sharing
        self._lock = threading.RLock()
        self._archive: Archive | None = None  # only watched: a finder has its own
        self._finder: Finder | None = None
        self._remote: RemotePassages | None = None
        self._asked: object = None  # the servers and choices that it stands for
        self._found: dict[int, FoundPassages] = {}
        self._parts: dict[tuple[object, ...], tuple[Constraint, ...]] = {}
        self._basis: object = None  # what the finder was made from, or is being made from
        self._aside: threading.Thread | None = None
        self._waits, self._is_closed, self._told = True, False, 0

    @property
    def is_ready(self) -> bool:
        """Whether `within` tells all. Only after `work_aside` may it not."""
        return self._aside is None

    @property
    def has_documents(self) -> bool:
        self._follow()
        return bool(self._finder or self._aside or self._remote or self._enclosed)

    @property
    def archived(self) -> Mapping[int, Match]:
        """By segment, the best match in the servers' archives. It comes with their passages."""
        return remote.matches if (remote := self._remote) else {}

    def work_aside(self) -> None:
        """From now on a thread loads the index, or builds it, and nobody waits for that."""
        self._waits = False
        self._follow_archives()
        self._follow()

    def ask_archives(self) -> str:
        """For a command, which waits for the servers. Says why one could not be searched."""
        self._follow_archives()
        return self._remote.fetch() if self._remote else ""

    def consult(self, sharing: Sharing) -> None:
        before, self._sharing = self._sharing, sharing
        if self._enclosed and before.excluded != sharing.excluded:
            self._renew()
        if self._asked:
            self._follow_archives()
        if self._basis:
            self._follow()

    def reconsider(self) -> bool:
        """Takes up any change to the archive. Says whether what is found may differ."""
        if self._basis:
            self._follow()
        if self._remote and not self._waits:
            self._remote.fetch_aside()
        told, self._told = self._told, self.generation
        return told != self._told

    def within(self, number: int) -> FoundPassages:
        if not self._basis:
            self._follow()
            self._told = self.generation
        came = self._enclosed.get(self.sources[number - 1]) if self._enclosed else None
        if not (self._finder or came or (self._remote and self._remote.has(number))):
            return _NONE
        with self._reading():
            if number not in self._found:
                finder = self._finder
                passages = finder.passages(number) if finder else ()
                citations = finder.citations(number) if finder else ()
                if self._remote and self._remote.has(number):
                    passages, citations = self._remote.beside(number, passages, citations)
                if came:
                    passages = beside(came, self._sharing, passages)
                found = FoundPassages(passages, citations, tuple(_constraints(passages)))
                self._found[number] = found if passages or citations else _NONE
            return self._found.get(number, _NONE)
        return _NONE

    def around(self, number: int, answered: Sequence[Span]) -> tuple[Constraint, ...]:
        """Its constraints, less the words that have an answer of their own."""
        whole = self.within(number).constraints
        if not any(span.overlaps(c.span) for span in answered for c in whole):
            return whole
        with self._lock:
            if (key := (number, *answered)) not in self._parts and (finder := self._finder):
                source = self.sources[number - 1]
                self._parts[key] = tuple(
                    p for c in whole for p in finder.cutter.remainders(source, c, answered)
                )
            untouched = (c for c in whole if not any(map(c.span.overlaps, answered)))
            return self._parts.get(key, tuple(untouched))

    def check(self) -> None:
        """For work that must not go on without its quotations."""
        if self.problem:
            raise InputError(self.problem)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._remote:
                self._remote.close()
            self._remote = None
            self._adopt(None)
            if self._archive:
                self._archive.close()
            self._archive = None

    def _follow_archives(self) -> None:
        """It takes up what the servers said last time, and sends nothing yet."""
        with self._reading():
            sharing, servers = self._sharing, archives_for(self._sharing)
            reads_all = sharing.memories is None
            asked = servers, sharing.preferred, sharing.excluded, reads_all
            if asked == self._asked or self._is_closed:
                return
            before, self._remote, self._asked = self._remote, None, asked
            if before:
                before.close(forgets=sharing.confidential)
            if servers:
                from assistant.workflow.sharing.passages import RemotePassages  # slow to load

                about = self.sources, self._languages, sharing, self._renew
                self._remote = RemotePassages(
                    servers, *about, self._to_match() if reads_all else ()
                )
            if before or self._remote:
                self._renew()

    def _renew(self) -> None:
        with self._lock:
            self._found, self._parts = {}, {}
            self.generation += 1

    def _follow(self) -> None:
        if not self._asked:
            self._follow_archives()
        with self._reading():
            if self._is_closed or self._aside:
                return
            choices, before = (self._sharing.preferred, self._sharing.excluded), self._basis
            if self.problem and before == (None, choices):
                return
            self._basis = None, choices
            if not self._archive and (library_folder() / Archive.layout.file_name).exists():
                self._archive = Archive.open()
            if not self._archive or not self._archive.last_sentence():
                return
            self._basis = self._archive.revision(), choices
            if self._basis != before and self._waits:
                self._load()
            elif self._basis != before:
                self._aside = threading.Thread(target=self._load, daemon=True)
                self._aside.start()

    def _load(self) -> None:
        from assistant.references.lifting.finder import Finder  # NumPy is slow to load

        finder, problem = None, ""
        try:
            with suppress(CancelledError):
                finder = Finder(self.sources, self._languages, self._sharing, self._go_on)
        except InputError as error:
            problem = str(error)
        finally:
            with self._lock:
                self._adopt(finder)
                self.problem, self._aside = problem, None
                if self._is_closed:
                    self._adopt(None)

    def _go_on(self, done: int, total: int) -> None:
        if self._is_closed:
            raise CancelledError

    def _adopt(self, finder: "Finder | None") -> None:
        if self._finder:
            self._finder.close()
        self.generation += bool(finder or self._finder)
        self._finder, self._found, self._parts = finder, {}, {}

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except InputError as error:
                self.problem = str(error)
                self._adopt(None)


def _constraints(passages: Sequence[Lifted]) -> Iterator[Constraint]:
    for passage in passages:
        if passage.is_forced and passage.translation:
            yield Constraint(passage.span, (passage.translation,), ConstraintKind.QUOTATION)
