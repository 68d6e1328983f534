"""Whether a term that shares a key with a stretch of text is really there, and how exactly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.term_keys import key_of
from assistant.language.term_pieces import Gap, Kind, Piece, levelled, split_pieces
from assistant.model.term import Sense
from assistant.terms.recognition_capitals import capitals_agree, is_misread
from assistant.terms.recognition_edges import may_close, same_gap
from assistant.terms.recognition_inflection import Form, form_of, suits_term


class Fit(NamedTuple):
    """The lower, the more exact."""

    form: Form
    respelled: bool  # in its capitals, accents, spaces or hyphens


class Candidate:
    def __init__(self, sense: Sense, language: str) -> None:
        self.sense = sense
        self._language = language
        self._is_english = base_language(language) == "en"
        self._own = split_pieces(sense.term.text)
        self._alone = not any(piece.gap in (Gap.SPACE, Gap.HYPHEN) for piece in self._own[1:])

    def fit(self, text: Sequence[Piece], start: int, end: int) -> Fit | None:
        """To the pieces from `start` to before `end`."""
        if end - start == 1 and is_misread(self.sense.term, text, start, self._language):
            return None
        return self._fit_from(0, text, start, end)

    def _fit_from(self, mine: int, text: Sequence[Piece], at: int, end: int) -> Fit | None:
        own = self._own
        if mine == len(own) or at == end:
            return Fit(Form.SAME, False) if (mine, at) == (len(own), end) else None
        if mine and not same_gap(own[mine], text[at - 1], text[at]):
            return None
        for own_word, own_end, word, word_end in self._pairings(mine, text, at, end):
            form = self._form(own_word, word, text, word_end - 1)
            if form is not None and (rest := self._fit_from(own_end, text, word_end, end)):
                respelled = own_word != word or own_end - mine != word_end - at
                respelled |= mine > 0 and own[mine].gap is not text[at].gap
                return Fit(max(form, rest.form), respelled or rest.respelled)
        return None

    def _pairings(
        self, mine: int, text: Sequence[Piece], at: int, end: int
    ) -> Iterator[tuple[str, int, str, int]]:
        """A word of the term and one of the text, each with the piece after it."""
        own_word, word = self._own[mine].word, text[at].word
        yield own_word, mine + 1, word, at + 1
        for closed, after in self._closed(self._own, mine, len(self._own), word):
            yield closed, after, word, at + 1
        for closed, after in self._closed(text, at, end, own_word):
            yield own_word, mine + 1, closed, after

    def _closed(
        self, pieces: Sequence[Piece], at: int, end: int, whole: str
    ) -> Iterator[tuple[str, int]]:
        """Several pieces written as one, for as long as they begin the other side's word."""
        word, whole = pieces[at].word, key_of(whole)
        for after in range(at + 1, end):
            left, right = pieces[after - 1], pieces[after]
            if (
                not whole[:-1].startswith(key_of(word))
                or not may_close(left, right, self._language)
                or (right.gap is Gap.APOSTROPHE and self._alone)  # "panel's" is not "panels"
            ):
                return
            word += right.word
            yield word, after + 1

    def _form(self, own: str, word: str, text: Sequence[Piece], at: int) -> Form | None:
        if own == word:
            return Form.SAME
        if text[at].kind is not Kind.WORD:
            return Form.SAME if levelled(own) == levelled(word) else None
        form = form_of(own, word, self._alone, self._language)
        if form is None or not capitals_agree(own, word, self.sense.term, self._language):
            return None
        if form is Form.INFLECTED and self._is_english:
            return form if suits_term(own, word, text, at, self.sense) else None
        return form
