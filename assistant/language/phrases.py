"""Noun phrases: what a question can be about."""

from collections.abc import Callable, Iterator

from assistant.language.tagging import TaggedWord, has_tagger, tag_words
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Span

_NOUNS = ("NOUN", "PROPN")


def noun_phrases(text: str, language: str, words: list[TaggedWord] | None = None) -> list[Span]:
    """Nouns with the modifiers before them, less determiners, numerals and quantifiers.

    In a language without a tagger, the runs of words between stop words and punctuation.
    """
    quantifiers = word_set("words.quantifiers", language)
    is_tagged = has_tagger(language)
    words = words or tag_words(text, language)
    graded = set(_graded_participles(text, words, language))

    def belongs(word: TaggedWord) -> bool:
        written = word.span.of(text)
        if word in graded:
            return True
        if is_tagged and not (word.tag in _NOUNS or word.tag == "ADJ" or word.modifies):
            return False
        if word.tag == "PROPN" and len(written) > 1 and written.isupper():  # WHO, US
            return True
        return (
            not is_stop_word(written, language)
            and written.lower() not in quantifiers
            and any(map(str.isalpha, written))
        )

    phrases = []
    for run in _runs(text, words, belongs):
        # "measures necessary" is about "measures".
        if heads := [word for word in run if word.tag in _NOUNS or not is_tagged]:
            phrases.append(Span(run[0].span.start, heads[-1].span.end))
    return phrases


def _graded_participles(text: str, words: list[TaggedWord], language: str) -> Iterator[TaggedWord]:
    """The first two words of "least developed country" or "the most favoured nation"."""
    for degree, participle, following in zip(words, words[1:], words[2:], strict=False):
        written = degree.span.of(text).lower()
        # Unless the tagger finds it an adverb, "most" counts: "most developed countries agree".
        if written in word_set("words.degrees", language) and (
            written != "most" or degree.modifies
        ):
            is_participle = participle.span.of(text).lower().endswith("ed")
            if is_participle and following.tag in (*_NOUNS, "ADJ"):
                yield from (degree, participle)


def _runs(
    text: str, words: list[TaggedWord], belongs: Callable[[TaggedWord], bool]
) -> Iterator[list[TaggedWord]]:
    """Stretches of such words with nothing but spaces between them."""
    run: list[TaggedWord] = []
    for word in filter(belongs, words):
        if run and text[run[-1].span.end : word.span.start].strip(" \u00a0\n"):
            yield run
            run = []
        run.append(word)
    if run:
        yield run
