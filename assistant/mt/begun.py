"""Typed text that stops inside a known phrase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.language.languages import uses_spaces
from assistant.language.phrase_search import fold
from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Constraint
from assistant.mt.forms import forms_after, searched_forms

_TELLING = 3  # letters of a content word


class Begun(NamedTuple):
    constraint: Constraint
    start: int  # in the typed text
    form: str


def find_begun(constraints: Sequence[Constraint], typed: str, language: str) -> Iterator[Begun]:
    """The forms that the text ends with the start of, or with all of. Those that agree, if any."""
    for constraint in constraints:
        starts = {f: start_of(f, typed, language) for f in searched_forms(constraint, language)}
        found = [Begun(constraint, start, f) for f, start in starts.items() if start is not None]
        fitting = [
            b for b in found if b.form in forms_after(typed[: b.start], constraint, language)
        ]
        yield from fitting or found


def start_of(phrase: str, typed: str, language: str) -> int | None:
    """The earliest word from which the text is the start of the phrase, in any case."""
    wanted, text, is_spaced = fold(phrase), fold(typed), uses_spaces(language)
    for start in range(max(len(text) - len(wanted), 0), len(text)):
        is_inside = is_spaced and text[start - 1 : start].isalnum()
        if not is_inside and text[start] == wanted[0] and wanted.startswith(text[start:]):
            return start
    return None


def is_telling(start: str, language: str) -> bool:
    """Whether enough of a phrase has been typed for it to be meant."""
    words = (word.of(start) for word in find_words(start))
    letters = sum(len(word) for word in words if not is_stop_word(word, language))
    return letters >= _TELLING
