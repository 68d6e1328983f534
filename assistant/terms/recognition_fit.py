"""Whether a term that shares a key with a stretch of text is really there, and how exactly."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.term_keys import key_of
from assistant.language.term_pieces import Gap, Piece, split_pieces
from assistant.model.term import Sense
from assistant.terms.recognition_capitals import capitals_agree, is_misread
from assistant.terms.recognition_edges import may_close, same_gap
from assistant.terms.recognition_inflection import Form, english_tag, english_tags, form_of


class Fit(NamedTuple):
    form: Form = Form.SAME
    respelled: bool = False  # in its capitals, accents, spaces or hyphens
    needs: tuple[tuple[int, tuple[str, ...]], ...] = ()  # pieces, and the tags that each may have


class Candidate:
    def __init__(self, sense: Sense, language: str) -> None:
        self.sense = sense
        self._language = language

    def fit(self, written: str) -> Fit | None:
        """To a stretch alone, so that the result holds wherever it recurs."""
        if written == self.sense.term.text:
            return Fit()
        return self._fit_from(0, split_pieces(written), 0)

    def holds(self, fit: Fit, text: Sequence[Piece], start: int, end: int) -> bool:
        """Whether the words around the stretch bear its fit out."""
        if end - start == 1 and is_misread(self.sense.term, text, start, self._language):
            return False
        return not fit.needs or all(english_tag(text, start + at) in tags for at, tags in fit.needs)

    @cached_property
    def _own(self) -> list[Piece]:
        return split_pieces(self.sense.term.text)

    @cached_property
    def _alone(self) -> bool:
        return not any(piece.gap in (Gap.SPACE, Gap.HYPHEN) for piece in self._own[1:])

    def _fit_from(self, mine: int, text: Sequence[Piece], at: int) -> Fit | None:
        own = self._own
        if mine == len(own) or at == len(text):
            return Fit() if (mine, at) == (len(own), len(text)) else None
        if mine and not same_gap(own[mine], text[at - 1], text[at]):
            return None
        for own_word, own_end, word, end in self._pairings(mine, text, at):
            first = self._fit_word(own_word, word, end - 1)
            if first and (rest := self._fit_from(own_end, text, end)):
                regapped = own_end - mine != end - at or own[mine].gap is not text[at].gap
                respelled = regapped or first.respelled or rest.respelled
                return Fit(max(first.form, rest.form), respelled, first.needs + rest.needs)
        return None

    def _pairings(
        self, mine: int, text: Sequence[Piece], at: int
    ) -> Iterator[tuple[str, int, str, int]]:
        """A word of the term and one of the text, each with the piece after it."""
        own_word, word = self._own[mine].word, text[at].word
        yield own_word, mine + 1, word, at + 1
        for closed, after in self._closed(self._own, mine, word):
            yield closed, after, word, at + 1
        for closed, after in self._closed(text, at, own_word):
            yield own_word, mine + 1, closed, after

    def _closed(self, pieces: Sequence[Piece], at: int, whole: str) -> Iterator[tuple[str, int]]:
        """Several pieces written as one, for as long as they begin the other side's word."""
        word = pieces[at].word
        for after in range(at + 1, len(pieces)):
            left, right = pieces[after - 1], pieces[after]
            if (
                not key_of(whole[:-1]).startswith(key_of(word))
                or not may_close(left, right, self._language)
                or (right.gap is Gap.APOSTROPHE and self._alone)  # "panel's" is not "panels"
            ):
                return
            word += right.word
            yield word, after + 1

    def _fit_word(self, own: str, word: str, at: int) -> Fit | None:
        if own == word:
            return Fit()
        form = form_of(own, word, self._alone, self._language)
        if form is None or not capitals_agree(own, word, self.sense.term, self._language):
            return None
        is_english = form is Form.INFLECTED and base_language(self._language) == "en"
        tags = english_tags(own, word, self.sense) if is_english else None
        if tags is None:
            return Fit(form, True)
        return Fit(form, True, ((at, tags),)) if tags else None
