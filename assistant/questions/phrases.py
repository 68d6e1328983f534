"""The phrases of a document that could be asked about, grouped over their inflections."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.language.lemmas import is_known, lemma
from assistant.language.phrase_search import phrase_key
from assistant.language.phrases import noun_phrases
from assistant.language.tagging import TaggedWord, tag_words
from assistant.model.text import Span

_MOST_WORDS = 5
_NOUNS = ("NOUN", "PROPN")


class Mention(NamedTuple):
    key: str  # the same for singular and plural
    span: Span
    is_whole: bool  # not a piece of a longer compound or name
    is_name: bool


def mentions(text: str, language: str) -> Iterator[Mention]:
    """Each noun phrase, the shorter ones inside it, and pairs such as "rules of origin"."""
    tagged = tag_words(text, language)
    previous: list[TaggedWord] = []
    for phrase in noun_phrases(text, language):
        words = [word for word in tagged if phrase.contains(word.span)]
        for end in range(1, len(words) + 1):
            if end < len(words) and words[end - 1].tag not in _NOUNS:
                continue
            for start in range(max(0, end - _MOST_WORDS), end):
                # "New safeguard measures" is "nouvelles mesures de sauvegarde", so an adjective
                # leaves a term whole; but "bound rate" tells nothing of "rate".
                is_whole = end == len(words) and (
                    start == 0 or (end - start > 1 and words[start - 1].tag == "ADJ")
                )
                yield _mention(text, words[start:end], is_whole, language)
        if (
            previous
            and 0 < len(words) <= 2
            and text[previous[-1].span.end : phrase.start] == " of "
        ):
            yield _mention(text, [previous[-1], *words], len(previous) == 1, language)
        previous = words


def key_of(phrase: str, language: str) -> str:
    """The same for singular and plural, also of the rare words that no dictionary has."""
    words = phrase_key(phrase).split()
    return " ".join(
        lemma(word, language) if is_known(word, language) else word.removesuffix("s") or word
        for word in words
    )


def _mention(text: str, words: list[TaggedWord], is_whole: bool, language: str) -> Mention:
    span = Span(words[0].span.start, words[-1].span.end)
    return Mention(key_of(span.of(text), language), span, is_whole, words[-1].tag == "PROPN")
