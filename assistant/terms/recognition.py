"""Finding the terms of the termbases in a text.

The keys in the store are walked like a trie, so nothing is loaded beforehand. A key ignores gaps,
capitals and accents; `Candidate.fit` then decides.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from assistant.language.languages import base_language, same_language
from assistant.language.term_forms import headword, readings
from assistant.language.term_keys import MOST_PIECES, piece_keys
from assistant.language.term_pieces import Kind, Piece, levelled, split_pieces
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Sense, Term, TermHit, TermStatus
from assistant.model.text import Span
from assistant.store.termbases import Termbases
from assistant.store.termbases.lookup import Lookup
from assistant.terms.recognition_edges import is_whole
from assistant.terms.recognition_fit import Candidate
from assistant.terms.recognition_inflection import is_english_plural

_REMEMBERED_STARTS = 100_000
_REMEMBERED_KEYS = 10_000
_STATUSES = list(TermStatus)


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
    elif lemma := headword(word, language):
        return levelled(lemma)
    elif others:
        return min(others, key=len)
    return others[0] if others else own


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

    def find(self, text: str) -> list[TermHit]:
        """In order and not overlapping; of two that would, the longer."""
        with self._lookup.snapshot():
            self._catch_up()
            if not self._has_terms:
                return []
            pieces = split_pieces(text)
            stretches = self._stretches(pieces)
        taken, hits = bytearray(len(pieces)), []
        for start, end in sorted(
            stretches, key=lambda s: pieces[s[0]].start - pieces[s[1] - 1].end
        ):
            if any(taken[start:end]) or not is_whole(pieces, start, end, self._languages.source):
                continue
            if senses := self._senses(stretches[start, end], pieces, start, end):
                taken[start:end] = b"\1" * (end - start)
                hits.append(TermHit(Span(pieces[start].start, pieces[end - 1].end), senses))
        return sorted(hits, key=lambda hit: hit.span)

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
        self._candidates = lru_cache(_REMEMBERED_KEYS)(self._read_candidates)
        self._banned: tuple[str, ...] | None = None
        self._revision = revision

    def _stretches(self, pieces: list[Piece]) -> dict[tuple[int, int], list[Candidate]]:
        """The runs of pieces that spell a key, each with the terms filed under it."""
        keys = [piece_keys(piece, self._languages.source) for piece in pieces]
        found: dict[tuple[int, int], list[Candidate]] = defaultdict(list)
        for start in range(len(pieces)):
            beginnings = {""}
            for at in range(start, min(start + 2 * MOST_PIECES, len(pieces))):
                longer = [beginning + key for beginning in beginnings for key in keys[at]]
                beginnings = set()
                for beginning in longer:
                    if key := self._next_key(beginning):
                        beginnings.add(beginning)
                        if key == beginning:
                            found[start, at + 1] += self._candidates(key)
                if not beginnings:
                    break
        return found

    def _read_candidates(self, key: str) -> list[Candidate]:
        source, target = self._languages.source, self._languages.target
        return [
            Candidate(Sense(stored, self._priorities[stored.termbase], term, targets), source)
            for stored in self._lookup.entries(key)
            if stored.termbase in self._priorities
            and ((targets := _targets(stored.entry, target)) or stored.entry.do_not_translate)
            for term in stored.entry.terms
            if base_language(term.language) == base_language(source)
        ]

    def _senses(
        self, candidates: list[Candidate], pieces: list[Piece], start: int, end: int
    ) -> tuple[Sense, ...]:
        """One for each entry: by priority, then the most exact, then the newest."""
        fitting = []
        for candidate in candidates:
            if fit := candidate.fit(pieces, start, end):
                sense = candidate.sense
                source = _distance(sense.term.language, self._languages.source)
                target = min(
                    (_distance(t.language, self._languages.target) for t in sense.targets),
                    default=0,
                )
                rank = (-sense.priority, fit.form, source, target, fit.respelled, -sense.stored.id)
                fitting.append((rank, sense))
        best: dict[int, Sense] = {}
        for _, sense in sorted(fitting, key=lambda ranked: ranked[0]):
            best.setdefault(sense.stored.id, sense)
        return tuple(best.values())


def _targets(entry: Entry, language: str) -> tuple[Term, ...]:
    """Where two variants of the language disagree on a term's status, the exact one holds."""
    terms: dict[str, Term] = {}
    for term in sorted(entry.terms, key=lambda term: _distance(term.language, language)):
        if _distance(term.language, language) < 2 and term.text.strip():
            terms.setdefault(term.text, term)
    return tuple(sorted(terms.values(), key=lambda term: _STATUSES.index(term.status)))


@lru_cache(maxsize=1000)
def _distance(tag: str, wanted: str) -> int:
    """From en-GB: 0 to itself, 1 to en, 2 to en-US or another language."""
    return 0 if tag.lower() == wanted.lower() else 1 if same_language(tag, wanted) else 2
