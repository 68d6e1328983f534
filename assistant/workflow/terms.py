"""The known terms in a project's segments, each segment searched when it is first asked about."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Rules
from assistant.model.errors import InputError
from assistant.model.term import DEFAULT_TERMBASE, Sense, TermHit
from assistant.store.termbases import Termbases
from assistant.terms.constraints import term_rules
from assistant.terms.recognition import Recogniser
from assistant.workflow.packages.terms import BothRecognisers


class FoundTerms(NamedTuple):
    hits: tuple[TermHit, ...] = ()
    rules: Rules = Rules()


class Terms:
    """Any thread may ask. Where a termbase cannot be read, `problem` says why."""

    def __init__(
        self,
        sources: Sequence[str],
        languages: LanguagePair,
        termbases: Sequence[str] | None,
        enclosed: Path | None = None,
    ) -> None:
        """`enclosed` is the folder of the termbases that came with the project."""
        self.problem = ""
        self.generation = 0  # it rises whenever what is found may differ
        self._sources, self._languages = sources, languages
        self._store: Termbases | None = None
        self._enclosed = Termbases.open(enclosed) if enclosed else None
        self._lock = threading.RLock()
        self.consult(termbases)

    def consult(self, termbases: Sequence[str] | None) -> None:
        """None for all."""
        self._found: dict[int, FoundTerms] = {}
        self.generation += 1
        self._termbases = termbases
        self._recogniser: Recogniser | BothRecognisers | None = None
        self._banned: tuple[str, ...] = ()
        self._revision: int | None = None
        self.may_forbid = False
        self.problem = ""
        with self._reading():
            self._store = self._store or Termbases.open()
            self._revision = self._revision_of(self._store)
            self._recogniser = Recogniser(self._store, self._languages, termbases)
            if self._enclosed:
                came = Recogniser(self._enclosed, self._languages)
                self._recogniser = BothRecognisers(came, self._recogniser)
            self._banned, self.may_forbid = self._recogniser.banned(), self._recogniser.may_forbid()
            known = {DEFAULT_TERMBASE, *(termbase.name for termbase in self._store.termbases())}
            for name in set(termbases or ()) - known:
                self.problem = f"There is no termbase called “{name}” any more. Choose another."

    def reconsider(self) -> bool:
        """Starts afresh if any process has changed a termbase, and says whether it did."""
        with self._reading():
            if self._store and self._revision_of(self._store) != self._revision:
                self.consult(self._termbases)
                return True
        return False

    def within(self, number: int) -> FoundTerms:
        if found := self._found.get(number):
            return found
        with self._reading():
            if number not in self._found and self._recogniser:
                source = self._sources[number - 1]
                hits = self._recogniser.find(source)
                constraints, forbidden = term_rules(source, hits, self._languages)
                rules = Rules(constraints, (*forbidden, *self._banned))
                self._found[number] = FoundTerms(tuple(hits), rules)
        return self._found.get(number, FoundTerms())

    def senses(self, phrase: str) -> tuple[Sense, ...]:
        """The entries for exactly this term."""
        hits: Sequence[TermHit] = ()
        with self._reading():
            hits = self._recogniser.find(phrase) if self._recogniser else ()
        return next((hit.senses for hit in hits if hit.span == (0, len(phrase))), ())

    def check(self) -> None:
        """For work that must not go on without its terms."""
        if self.problem:
            raise InputError(self.problem)

    def close(self) -> None:
        with self._lock:
            if self._enclosed:
                self._enclosed.close()
            self._enclosed = None
            self._let_go()

    def _let_go(self) -> None:
        if self._store:
            self._store.close()
        self._store = self._recogniser = None

    def _revision_of(self, store: Termbases) -> int:
        return store.revision() + (self._enclosed.revision() if self._enclosed else 0)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except InputError as error:
                self.problem = str(error)
                self._let_go()
