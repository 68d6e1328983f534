"""Finding the terms of the termbases in a text.

The keys in the store are walked like a trie, so nothing is loaded beforehand. A key ignores gaps,
capitals and accents; `Candidate.fit` then decides.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

from assistant.language.languages import base_language, same_language
from assistant.language.term_forms import headword, is_english_plural, readings
from assistant.language.term_keys import word_keys
from assistant.language.term_pieces import Kind, Piece, levelled, piece_words, runs, split_pieces
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Sense, Term, TermHit, TermStatus
from assistant.model.text import Span
from assistant.store.termbases import Termbases
from assistant.store.termbases.lookup import Lookup
from assistant.terms.recognition_edges import is_whole
from assistant.terms.recognition_fit import Candidate, Fit

_REMEMBERED_STARTS = 100_000
_REMEMBERED_KEYS = 10_000
_STATUSES = list(TermStatus)


class _Distance(IntEnum):
    """Of a language from en-GB."""

    SAME = 0
    COMPATIBLE = 1  # en
    OTHER_VARIANT = 2  # en-US
    OTHER_LANGUAGE = 3


def term_key(phrase: str, language: str) -> str:
    """Equal for the inflections and spelling variants of one term."""
    pieces = split_pieces(phrase)
    return "".join(_base(piece, len(pieces) == 1, language) for piece in pieces)


def _base(piece: Piece, alone: bool, language: str) -> str:
    word = piece.word
    is_acronym = word.isupper() and len(word) < 5
    if piece.kind is not Kind.WORD or is_acronym or is_stop_word(word, language):
        return levelled(word)
    own, *others = readings(word, language)
    if base_language(language) == "en":  # "developing country" is not "developed country"
        others = [o for o in others if is_english_plural(own, o) or (alone and own.endswith("ed"))]
        return others[0] if others else own
    return levelled(headword(word, language) or min([own, *others], key=len))


class Recogniser:
    """For the thread that has the store."""

    def __init__(
        self, store: Termbases, languages: LanguagePair, termbases: Sequence[str] | None = None
    ) -> None:
        self._store = store
        self._languages = languages
        self._chosen = termbases
        self._lookup = Lookup(store, languages.source)
        self._revision: int | None = None
        self._banned: tuple[str, ...] | None = None

    def find(self, text: str) -> list[TermHit]:
        """In order and not overlapping; of two that would, the longer."""
        with self._lookup.snapshot():
            self._catch_up()
            if not (self._has_terms and self._spells_a_key(text)):
                return []
            return sorted(self._hits(text), key=lambda hit: hit.span)

    def may_forbid(self) -> bool:
        with self._lookup.snapshot():
            return self._lookup.has_forbidden()

    def banned(self) -> tuple[str, ...]:
        """Forbidden target terms of entries that have no source term: they hold everywhere."""
        with self._lookup.snapshot():
            self._catch_up()
            if self._banned is None:
                forbidden = (
                    term.text
                    for _, termbase, entry in self._lookup.forbidding_elsewhere()
                    if termbase in self._priorities
                    for term in _targets(entry, self._languages.target)
                    if term.status is TermStatus.FORBIDDEN
                )
                self._banned = tuple(dict.fromkeys(forbidden))
        return self._banned

    def _catch_up(self) -> None:
        if (revision := self._store.revision()) == self._revision:
            return
        self._priorities = {
            termbase.name: termbase.priority
            for termbase in self._store.termbases()
            if self._chosen is None or termbase.name in self._chosen
        }
        self._has_terms = any(map(self._lookup.has_terms, self._priorities))
        self._next_key = lru_cache(_REMEMBERED_STARTS)(self._lookup.next_key)
        self._walked = lru_cache(_REMEMBERED_STARTS)(self._walk)
        self._candidates = lru_cache(_REMEMBERED_KEYS)(self._read_candidates)
        self._fitting = lru_cache(_REMEMBERED_KEYS)(self._fit_all)
        self._banned = None
        self._revision = revision

    def _spells_a_key(self, text: str) -> bool:
        """Most texts do not. Without the places, each step of the walk can be remembered."""
        begun = frozenset[str]()
        for run in runs(text):
            if (walked := self._walked(begun, run)) is None:
                return True
            begun = walked
        return False

    def _walk(self, begun: frozenset[str], run: str) -> frozenset[str] | None:
        """The starts of keys that are still open after this run, or None if one is whole."""
        for word in piece_words(run):
            parts = word_keys(word, self._languages.source)
            longer = {start + part for start in ("", *begun) for part in parts}
            keys = {start: key for start in longer if (key := self._next_key(start))}
            if any(start == key for start, key in keys.items()):
                return None
            begun = frozenset(keys)
        return begun

    def _hits(self, text: str) -> Iterator[TermHit]:
        pieces = split_pieces(text)
        taken = bytearray(len(pieces))
        for _, start, end, keys in sorted(self._stretches(pieces)):
            if 1 in taken[start:end] or not is_whole(pieces, start, end, self._languages.source):
                continue
            span = Span(pieces[start].start, pieces[end - 1].end)
            senses: dict[int, Sense] = {}
            for candidate, fit in self._fitting(span.of(text), keys):
                if candidate.holds(fit, pieces, start, end):
                    senses.setdefault(candidate.sense.stored.id, candidate.sense)
            if senses:
                taken[start:end] = b"\1" * (end - start)
                yield TermHit(span, tuple(senses.values()))

    def _stretches(self, pieces: list[Piece]) -> Iterator[tuple[int, int, int, tuple[str, ...]]]:
        """The runs of pieces that spell keys, each after its negated length, to be sorted by."""
        language, next_key = self._languages.source, self._next_key
        walks: set[tuple[int, str]] = set()  # where each began, and the start of a key so far
        for at, piece in enumerate(pieces):
            walks.add((at, ""))
            before, walks = walks, set()
            whole: dict[int, tuple[str, ...]] = {}
            for part in word_keys(piece.word, language):
                for start, beginning in before:
                    if key := next_key(longer := beginning + part):
                        walks.add((start, longer))
                        if key == longer:
                            whole[start] = (*whole.get(start, ()), key)
            for start, keys in whole.items():
                yield pieces[start].start - piece.end, start, at + 1, keys

    def _fit_all(self, written: str, keys: tuple[str, ...]) -> list[tuple[Candidate, Fit]]:
        candidates = (candidate for key in sorted(keys) for candidate in self._candidates(key))
        fitting = [(one, fit) for one in candidates if (fit := one.fit(written))]
        return sorted(fitting, key=self._rank) if len(fitting) > 1 else fitting

    def _rank(self, fitting: tuple[Candidate, Fit]) -> tuple[int, ...]:
        """By priority, then the most exact, then the newest."""
        (stored, priority, term, targets), fit = fitting[0].sense, fitting[1]
        source = _distance(term.language, self._languages.source)
        target = min((_distance(t.language, self._languages.target) for t in targets), default=0)
        return -priority, fit.form, source, target, fit.respelled, -stored.id

    def _read_candidates(self, key: str) -> list[Candidate]:
        source, target = self._languages.source, self._languages.target
        return [
            Candidate(Sense(stored, self._priorities[stored.termbase], term, targets), source)
            for stored in self._lookup.entries(key)
            if stored.termbase in self._priorities
            and ((targets := _targets(stored.entry, target)) or stored.entry.do_not_translate)
            for term in stored.entry.terms
            if _distance(term.language, source) < _Distance.OTHER_LANGUAGE
        ]


def _targets(entry: Entry, language: str) -> tuple[Term, ...]:
    """Where two variants of the language disagree on a term's status, the exact one holds."""
    own = [
        t
        for t in entry.terms
        if _distance(t.language, language) <= _Distance.COMPATIBLE and t.text.strip()
    ]
    if len(own) < 2:
        return tuple(own)
    terms: dict[str, Term] = {}
    for term in sorted(own, key=lambda term: _distance(term.language, language)):
        terms.setdefault(term.text, term)
    return tuple(sorted(terms.values(), key=lambda term: _STATUSES.index(term.status)))


@lru_cache(maxsize=1000)
def _distance(tag: str, wanted: str) -> _Distance:
    if base_language(tag) != base_language(wanted):
        return _Distance.OTHER_LANGUAGE
    if tag.lower() == wanted.lower():
        return _Distance.SAME
    return _Distance.COMPATIBLE if same_language(tag, wanted) else _Distance.OTHER_VARIANT
