"""What each word of a sentence can be in a term: by the tagger, or else by its form and use."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from assistant.language.dictionary import look_up
from assistant.language.frequencies import chinese_words
from assistant.language.languages import base_language
from assistant.language.phrases import noun_phrases
from assistant.language.scripts import HAN, HIRAGANA, KATAKANA
from assistant.language.tagging import has_tagger, tag_words
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.text import Span

_SAMPLE = 5000  # sentences in which to see how words are used
_FUNCTION_SHARE = 0.03  # of the sentences; a short word in more of them is a function word
_SHORT = 4
_JAPANESE = re.compile(f"[{HAN}]+|[{KATAKANA}]+|[^\\W{HAN}{HIRAGANA}{KATAKANA}]+")
_HAN = re.compile(f"[{HAN}]")
_ADDRESS = re.compile(r"\w[@_]\w|://|[a-z]{2}\.[a-z]{2}")


class Role(Enum):
    NOUN = auto()  # or any content word, where nothing tells them apart
    ADJECTIVE = auto()
    MODIFIER = auto()
    VERB = auto()  # which can only be a term by itself
    LINK = auto()  # the "of" of "rule of law"
    JOINT = auto()  # the "and" of "economic and monetary union"
    OTHER = auto()


class Word(NamedTuple):
    span: Span
    role: Role


_TAGS = {"NOUN": Role.NOUN, "PROPN": Role.NOUN, "ADJ": Role.ADJECTIVE}
_OUTSIDE = {"VERB": Role.VERB}  # of noun phrases


class Roles:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language, self._base = language, base_language(language)
        self._links = word_set("terms.links", language)
        self._breaks = set(word_set("terms.breaks", language))
        self._degrees = word_set("words.degrees", language)
        self._nouns: set[str] = set()
        self._closed, self._guessed = cache(self._closed_role), cache(self._guessed_role)
        if not has_tagger(language):
            self._observe(texts[:: len(texts) // _SAMPLE + 1])

    def words(self, text: str) -> list[Word]:
        text = _without_addresses(text)
        if not has_tagger(self._language):
            return [Word(span, self._guessed(span.of(text))) for span in self._cut(text)]
        tagged = tag_words(text, self._language)
        # Only a participle or an adverb needs its noun phrase to show that it modifies.
        is_needed = any(word.modifies for word in tagged) or not self._degrees.isdisjoint(
            text.split()
        )
        phrases = noun_phrases(text, self._language, tagged) if is_needed else ()
        inside = set().union(*(range(*span) for span in phrases))
        return [
            Word(
                span,
                self._closed(span.of(text))
                or _TAGS.get(tag)
                or (Role.MODIFIER if span.start in inside else _OUTSIDE.get(tag, Role.OTHER)),
            )
            for span, tag, _ in tagged
        ]

    def _cut(self, text: str) -> list[Span]:
        if self._base == "ja":
            return [Span(*match.span()) for match in _JAPANESE.finditer(text)]
        if self._base == "zh":
            others = (word for word in find_words(text) if not _HAN.match(text, word.start))
            return sorted([*chinese_words(text), *others])
        return find_words(text)

    def _closed_role(self, written: str) -> Role | None:
        """Of a word whose role does not depend on its sentence."""
        word = written.lower().replace("’", "'")
        if written[1:].isupper() and word not in self._links:  # "WHO"
            return Role.OTHER if word[0].isdigit() or word in ("and", "the") else None
        if word in self._links:
            return Role.LINK
        if self._listed("joints", word):
            return Role.JOINT
        is_unit = len(word) < 3 and written.islower()
        is_quantifier = word in word_set("words.quantifiers", self._language)
        if is_unit or is_quantifier or word[0].isdigit() or word in self._breaks:
            return Role.OTHER
        return Role.OTHER if written != "A" and is_stop_word(word, self._language) else None

    def _guessed_role(self, written: str) -> Role:
        word = written.lower()
        if role := self._closed_role(written):
            return role
        if self._base == "de":
            if written[0].isupper() and (look_up(written, "de") or written)[0].isupper():
                return Role.NOUN
            is_declined = word.endswith(("e", "en", "er", "es", "em"))
            return Role.MODIFIER if is_declined and not self._is_verb(word) else Role.OTHER
        if word in self._nouns or written.isupper():
            return Role.NOUN
        if self._is_verb(word):
            return Role.MODIFIER if self._ends("participles", word) else Role.OTHER
        if self._ends("adverbs", word):
            return Role.OTHER
        if self._ends("adjectives", look_up(word, self._language) or word):
            return Role.ADJECTIVE
        return Role.MODIFIER if self._nouns else Role.NOUN

    def _is_verb(self, word: str) -> bool:
        return self._ends("infinitives", look_up(word, self._language) or "")

    def _ends(self, kind: str, word: str) -> bool:
        return word.endswith(word_list(f"terms.{kind}", self._language))

    def _listed(self, kind: str, word: str) -> bool:
        return word in word_set(f"terms.{kind}", self._language)

    def _observe(self, texts: Sequence[str]) -> None:
        """Nouns are what follows an article; with no list, function words are short and common."""
        rows = [[s.of(text).lower().replace("’", "'") for s in self._cut(text)] for text in texts]
        if self._links:
            self._nouns = {
                word
                for before, word in {pair for row in rows for pair in pairwise(row)}
                if (before in self._links or is_determiner(before, self._language))
                and not (self._is_verb(word) and look_up(word, self._language) == word)
                and not (before in ("en", "se") and self._is_verb(word))
            }
        is_unlisted = not self._breaks and not word_list("words.function_words", self._language)
        if is_unlisted and self._base != "ja":
            spread = Counter(word for row in rows for word in set(row) if len(word) <= _SHORT)
            self._breaks = {w for w, n in spread.items() if n > max(_FUNCTION_SHARE * len(rows), 2)}


def _without_addresses(text: str) -> str:
    if not re.search(r"[@_]|\.[a-z]|://", text):
        return text
    chunks = re.split(r"(\s+)", text)
    return "".join("#" * len(chunk) if _ADDRESS.search(chunk) else chunk for chunk in chunks)
