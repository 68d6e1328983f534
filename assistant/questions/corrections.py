"""What an answer says about other phrases: "voies" became "trajectoires" there, so perhaps here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.language.lemmas import inflections
from assistant.language.phrase_search import find_phrase
from assistant.language.words import find_words, is_stop_word
from assistant.memory.differences import differences
from assistant.model.document import LanguagePair
from assistant.questions.mentions import key_of


class Correction(NamedTuple):
    sources: frozenset[str]  # the keys of the answered phrase's words
    forms: tuple[tuple[str, str], ...]  # the engine's words and the answer's, in each number

    def applied(self, rendering: str) -> str | None:
        for old, new in self.forms:
            for span in find_phrase(old, rendering):
                return rendering[: span.start] + new + rendering[span.end :]
        return None


def corrections(
    source: str, drafted: str, answer: str, languages: LanguagePair
) -> Iterator[Correction]:
    for old_span, new_span in differences(drafted, answer, languages.target):
        old, new = (bare(t, languages.target) for t in (old_span.of(drafted), new_span.of(answer)))
        if old and new and key_of(old, languages.target) != key_of(new, languages.target):
            forms = zip(*(inflections(t, languages.target)[:2] for t in (old, new)), strict=False)
            yield Correction(content_keys(source, languages.source), tuple(forms))


def corrected(
    source: str, rendering: str, known: Iterable[Correction], language: str
) -> Iterator[str]:
    keys = content_keys(source, language)
    return filter(None, (c.applied(rendering) for c in known if c.sources & keys))


def content_keys(phrase: str, language: str) -> frozenset[str]:
    return frozenset(w for w in key_of(phrase, language).split() if not is_stop_word(w, language))


def bare(text: str, language: str) -> str:
    """Without the articles and prepositions around it."""
    content = [word for word in find_words(text) if not is_stop_word(word.of(text), language)]
    return text[content[0].start : content[-1].end] if content else ""
