"""The official translations of a passage, from the documents that hold it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from assistant.language.lemmas import is_common_word
from assistant.language.scripts import UNSPACED
from assistant.language.words import find_words, is_stop_word
from assistant.memory.tokens import find_coded
from assistant.model.document import LanguagePair
from assistant.model.lifting import Doubt, Holder, Official
from assistant.model.text import Span
from assistant.mt.obeying import capitalised
from assistant.references.lifting.cutting import Cutter
from assistant.references.lifting.marks import with_marks
from assistant.store.references import Archive
from assistant.store.references.reading import join_sentences

_MOST_OFFICIALS = 3
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")


class Excerpt(NamedTuple):
    """Words of an earlier document."""

    holder: Holder
    sentences: range  # their ids
    text: str  # those sentences, joined
    span: Span


class _Piece(NamedTuple):
    """What one bead has of an excerpt."""

    source: str
    span: Span
    target: str
    is_sure: bool

    @property
    def is_whole(self) -> bool:
        outside = self.source[: self.span.start] + self.source[self.span.end :]
        return not any(map(str.isalnum, outside))


class Translator:
    def __init__(self, archive: Archive, cutter: Cutter, languages: LanguagePair) -> None:
        self._archive, self._cutter, self._languages = archive, cutter, languages
        self._rendered = lru_cache(2048)(self._render)  # documents repeat themselves

    def officials(
        self, excerpts: Iterable[Excerpt], passage: str, *, runs_on: bool
    ) -> tuple[tuple[Official, ...], Doubt | None]:
        """Each of the excerpts has the same words. Translations open as the passage does.

        It `runs_on` from the words before it, with no mark between.
        """
        every = [(e, pieces) for e in excerpts if (pieces := self._pieces(e))]
        trusted = [(e, pieces) for e, pieces in every if all(piece.is_sure for piece in pieces)]
        found: dict[str, Official] = {}
        is_sure = False
        for excerpt, pieces in sorted(trusted or every, key=lambda pair: not _is_whole(pair[1])):
            # A sentence that holds a translation already found need not be aligned word by word.
            whole = _key(" ".join(piece.target for piece in pieces))
            key = next((key for key in found if key in whole and not _is_whole(pieces)), None)
            if key is None and len(found) < _MOST_OFFICIALS:
                text, is_clear = self._rendered(pieces)
                text = self._cased(text, passage, excerpt.span.of(excerpt.text), runs_on)
                key, is_sure = _key(text), is_sure or is_clear
                found.setdefault(key, Official(text, excerpt.holder, 0))
            if key:
                found[key] = found[key]._replace(times=found[key].times + 1)
        officials = tuple(sorted(found.values(), key=lambda official: -official.times))
        if len(officials) != 1:
            return officials, Doubt.SEVERAL if officials else Doubt.UNTRANSLATED
        return officials, None if is_sure else Doubt.UNSURE

    def _pieces(self, excerpt: Excerpt) -> tuple[_Piece, ...]:
        """None at all unless each of its sentences has a counterpart."""
        beads, at, (source, target) = [], excerpt.sentences.start, self._languages
        while at < excerpt.sentences.stop:
            if not (bead := self._archive.rendering(at, target)):
                return ()
            beads.append(bead)
            at = bead.source.stop
        pieces, start = [], beads[0].source.start
        earlier = self._joined(range(start, excerpt.sentences.start), source)
        gap = len(join_sentences(["", ""], source))
        span = excerpt.span.shifted(len(earlier) + gap if earlier else 0)
        for bead in beads:
            is_same = bead.source == excerpt.sentences
            text = excerpt.text if is_same else self._joined(bead.source, source)
            own = Span(max(span.start, 0), min(span.end, len(text)))
            pieces.append(_Piece(text, own, self._joined(bead.target, target), bead.is_sure))
            span = span.shifted(-len(text) - gap)
        return tuple(pieces)

    def _render(self, pieces: tuple[_Piece, ...]) -> tuple[str, bool]:
        texts, is_sure = [], all(piece.is_sure for piece in pieces)
        for piece in pieces:
            source, span, target, _ = piece
            if piece.is_whole and span == (0, len(source)):
                texts.append(target)
                continue
            found = outer = _words_of(target)
            if not piece.is_whole:
                found, is_clear = self._cutter.cut(source, span, target)
                is_sure &= is_clear
            # Where the passage has its sentence's outer marks, its translation has its own.
            opens = span.start == 0 and found.start == outer.start
            closes = span.end == len(source) and found.end == outer.end
            texts.append(target[0 if opens else found.start : None if closes else found.end])
        return join_sentences(texts, self._languages.target), is_sure

    def _cased(self, text: str, passage: str, original: str, runs_on: bool) -> str:
        language = self._languages.target
        first = next((word.of(text) for word in find_words(text[:40])), "")
        if passage[:1].isupper() and original[:1].islower():
            return capitalised(text)
        # "that Members shall" has its capital as a name, and "que les Membres" has an article.
        is_inner = passage[:1].islower() or (runs_on and is_stop_word(first, language))
        if is_inner and first[:1].isupper() and not first[1:2].isupper():
            is_common = not language.startswith("de") and is_common_word(first, language)
            if first != "I" and (is_stop_word(first, language) or is_common):
                return text[:1].lower() + text[1:]
        return text

    def _joined(self, ids: range, language: str) -> str:
        return join_sentences(self._archive.sentences(ids), language) if ids else ""


def _words_of(text: str) -> Span:
    words = find_coded(text)
    return with_marks(text, Span(words[0].start, words[-1].end)) if words else Span(0, len(text))


def _is_whole(pieces: Iterable[_Piece]) -> bool:
    return all(piece.is_whole for piece in pieces)


def _key(translation: str) -> str:
    """Translations that differ only in capitals and punctuation are one."""
    return f" {' '.join(_WORD.findall(normalize('NFKC', translation).casefold()))} "
