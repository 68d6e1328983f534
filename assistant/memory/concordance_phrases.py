"""A phrase as it was typed: the spellings to look up, and where it stands in a text.

As in the library's index, case, accents and punctuation count for nothing.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, product

import regex

from assistant.language.dictionary import dictionary_code, look_up
from assistant.language.lemmas import inflections
from assistant.language.words import is_stop_word
from assistant.model.text import Span
from assistant.store.library import searchable

_MOST_SPELLINGS = 200
_MOST_INFLECTED_WORDS = 8
_TERM = regex.compile(r"[\p{L}\p{N}\p{Co}][\p{L}\p{N}\p{Co}\p{M}]*|\p{M}+")
_ACCENTS = regex.compile("[\u0300-\u036f]")


class Phrase:
    def __init__(self, typed: str) -> None:
        self.words: list[str] = _TERM.findall(searchable(typed))
        self._ending = "*" if typed.rstrip().endswith("*") else ""
        self._accept([self.words] if self.words else [])

    def inflect(self, language: str, occurs: Callable[[str], bool]) -> None:
        """Takes in the other forms of its words, as far as they occur."""
        if not 0 < len(self.words) <= _MOST_INFLECTED_WORDS:
            return
        choices = [
            [word, *filter(occurs, _other_forms(word, language))]
            if not is_stop_word(word, language) or len(self.words) == 1
            else [word]
            for word in self.words
        ]
        # Rules know the plurals of words that the dictionary lacks.
        by_rule = [_TERM.findall(form) for form in inflections(" ".join(self.words), language)]
        self._accept([*by_rule, *map(list, islice(product(*choices), _MOST_SPELLINGS))])

    def locate(self, text: str) -> Span | None:
        """Its first occurrence."""
        terms = _terms(text)
        for start, term in enumerate(terms):
            for sought in self._sought:
                if term.startswith(sought[0]) and self._is(terms[start:][: len(sought)], sought):
                    spans = list(islice(_spans(text), start, start + len(sought)))
                    return Span(spans[0][0], spans[-1][1]) if spans else None
        return None

    def _accept(self, spellings: list[list[str]]) -> None:
        self.spellings = list(dict.fromkeys(" ".join(words) + self._ending for words in spellings))
        self._sought = [terms for spelling in self.spellings if (terms := _terms(spelling))]

    def _is(self, terms: list[str], sought: list[str]) -> bool:
        if self._ending:
            terms[-1] = terms[-1][: len(sought[-1])]
        return terms == sought


def _terms(text: str) -> list[str]:
    return list(map(_folded, _TERM.findall(searchable(text))))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Of its terms."""
    for run in _TERM.finditer(text):
        start, end = run.span()
        terms = [] if run[0].isascii() else _TERM.findall(searchable(run[0]))
        for term in terms[:-1]:
            yield start, start + len(term)
            start += len(term)
        yield start, end


@lru_cache(maxsize=50_000)
def _folded(term: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", term.casefold()))
    return unicodedata.normalize("NFC", bare)


def _other_forms(word: str, language: str) -> list[str]:
    code = dictionary_code(language)
    if not code:
        return []
    lemmas = {word, look_up(word.lower(), language) or word, look_up(word, language) or word}
    names = "|".join(regex.escape(lemma.lower()) for lemma in lemmas)
    found = regex.findall(f"\n(?:{names})\t([^\n]*)".encode(), _paradigms(code))
    forms = {*lemmas, *(form for forms in found for form in forms.decode().split("\t"))}
    return sorted({form.lower() for form in forms if _TERM.fullmatch(form)} - {word.lower()})


@lru_cache(maxsize=3)
def _paradigms(code: str) -> bytes:
    """A line for each lemma with its forms: a tenth of the memory that a dictionary would take."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    lines: dict[str, str] = {}
    for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items():
        lines[lemma] = f"{lines.get(lemma) or lemma.lower()}\t{form}"
    return "\n".join(["", *lines.values()]).encode()
