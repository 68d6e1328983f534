"""The lifted passages in a project's segments, each segment searched when first asked about."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.errors import InputError
from assistant.model.lifting import Citation, Lifted
from assistant.model.profile import Sharing
from assistant.model.text import Span
from assistant.store.references import Archive
from assistant.store.settings import library_folder

if TYPE_CHECKING:
    from assistant.references.lifting.finder import Finder


class FoundPassages(NamedTuple):
    passages: tuple[Lifted, ...] = ()
    citations: tuple[Citation, ...] = ()
    constraints: tuple[Constraint, ...] = ()


_NONE = FoundPassages()


class Quotations:
    """Any thread may ask. Where the archive cannot be read, `problem` says why."""

    def __init__(self, sources: Sequence[str], languages: LanguagePair, sharing: Sharing) -> None:
        self.problem = ""
        self.generation = 0  # it rises whenever what is found may differ
        self.sources, self._languages, self._sharing = sources, languages, sharing
        self._lock = threading.RLock()
        self._archive: Archive | None = None  # only watched: a finder has its own
        self._finder: Finder | None = None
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
        return bool(self._finder or self._aside)

    def work_aside(self) -> None:
        """From now on a thread loads the index, or builds it, and nobody waits for that."""
        self._waits = False
        self._follow()

    def consult(self, sharing: Sharing) -> None:
        self._sharing = sharing
        if self._basis:
            self._follow()

    def reconsider(self) -> bool:
        """Takes up any change to the archive. Says whether what is found may differ."""
        if self._basis:
            self._follow()
        told, self._told = self._told, self.generation
        return told != self._told

    def within(self, number: int) -> FoundPassages:
        if not self._basis:
            self._follow()
            self._told = self.generation
        if not self._finder:
            return _NONE
        with self._reading():
            if number not in self._found and (finder := self._finder):
                passages, citations = finder.passages(number), finder.citations(number)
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
            return self._parts.get(key, ())

    def check(self) -> None:
        """For work that must not go on without its quotations."""
        if self.problem:
            raise InputError(self.problem)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._adopt(None)
            if self._archive:
                self._archive.close()
            self._archive = None

    def _follow(self) -> None:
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
