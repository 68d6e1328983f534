"""How a sentence uses the words of a term or an answer: part of speech, number, and names."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Self

from assistant.language.dictionary import dictionary
from assistant.language.languages import base_language
from assistant.language.lemmas import is_common_word, lemma
from assistant.language.neighbours import Word, words_after, words_before
from assistant.language.tagging import TaggedWord, certainty, tag_words
from assistant.language.word_classes import WordClass
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.text import Span

_CLASSES = {
    "NOUN": WordClass.NOUN, "PROPN": WordClass.NOUN, "ADJ": WordClass.ADJECTIVE,
    "VERB": WordClass.VERB, "AUX": WordClass.VERB, "X": None,
}  # fmt: skip
_CERTAIN = 0.97
_ADJECTIVE = re.compile(r"(?:al|ic|ive|ous|[ae]nt|ary|ble|ful|ed)$")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:•\n\t]|\A\W*\w{1,3}\))\W*\Z")


class Usage:
    def __init__(self, text: str, span: Span, language: str) -> None:
        self.written = span.of(text)
        self._text, self._span, self._language = text, span, language

    def studied(self) -> Self:
        """With all worked out that needs the tagger, so that asking later costs nothing."""
        _ = self.is_plain, self.is_modifier, self.is_counted_once, self.is_in_longer_name
        _ = self.word_class, self.follows_subject
        return self

    @cached_property
    def word_class(self) -> WordClass | None:
        """The tagger's guess, where there is a tagger."""
        return _CLASSES.get(self._head.tag, WordClass.OTHER) if self._head else None

    @cached_property
    def is_plain(self) -> bool:
        """Whether the words around bear the guess out. Alone it is too often wrong."""
        if len(self._inside) != 1 or self._inside[0].span != self._span or "-" in self.written:
            return False
        before = next((w for w in self._before if self._tag(w) != "ADV"), None)
        previous, following = before.text if before else "", self._after[:1]
        in_phrase = bool(before and previous != "to" and self._tag(before) in ("DET", "ADJ", "ADP"))
        match self.word_class:
            case WordClass.VERB:
                has_object = any(is_determiner(w.text, self._language) for w in following)
                return (
                    previous in self._listed("before_verbs")
                    or previous in self._listed("before_participles")
                    or (has_object and following[0].text != "that")
                    or (previous in ("and", "or") and self._follows_verb)
                    or (not in_phrase and certainty(self._text, self._span) > _CERTAIN)
                )
            case WordClass.NOUN:
                return in_phrase or certainty(self._text, self._span) > _CERTAIN
            case WordClass.ADJECTIVE:
                is_attribute = previous in self._listed("before_participles")
                return is_attribute or (self.is_modifier and bool(_ADJECTIVE.search(self.written)))
        return False

    @property
    def _follows_verb(self) -> bool:
        """Whether one stands before its conjunction: "can edit or request"."""
        is_cued = any(word.text in self._listed("before_verbs") for word in self._before[2:3])
        return is_cued or "VERB" in map(self._tag, self._before[1:2])

    @property
    def is_in_set_compound(self) -> bool:
        """As in "ten-year-old" and "low-skilled", which other languages word in their own way."""
        whole = self._inside[0].span if len(self._inside) == 1 else self._span
        if whole == self._span or not self.written.islower():
            return False
        before = Span(whole.start, self._span.start).of(self._text).lower().split("-")[-2:-1]
        after = Span(self._span.end, whole.end).of(self._text).split("-")[1:2]
        numbers = word_list("numbers.cardinals", self._language)
        is_counted = any(part.isdigit() or part in numbers for part in before)
        is_adjective = bool(after) and lemma(f"{self.written}est", self._language) == self.written
        return is_counted or is_adjective or not self._listed("measures").isdisjoint(after)

    @cached_property
    def follows_subject(self) -> bool:
        return any(self._tag(word) in ("PRON", "PROPN") for word in self._before[:1])

    @cached_property
    def is_modifier(self) -> bool:
        """Whether a noun follows, which it describes."""
        is_joined = self._text[self._span.end :].startswith("-")
        return is_joined or any(self._tag(word) == "NOUN" for word in self._after[:1])

    @cached_property
    def is_counted_once(self) -> bool:
        """As in "a duty" and "the new duty", but not "the evidence"."""
        words = (w.text for w in self._before if self._tag(w) not in ("ADJ", "ADV", "NOUN"))
        first, head = next(words, ""), self.written.lower().split()[-1]
        is_countable = head not in self._listed("uncounted") and not head.endswith("ing")
        is_definite = is_countable and is_determiner(first, self._language)
        return is_definite or first in self._listed("singular_determiners")

    @cached_property
    def capitals_tell(self) -> bool:
        """Whether capitals mean a name here. In a heading, or in German, they do not."""
        words = (word.of(self._text) for word in find_words(self._text))
        is_prose = any(w.islower() and not is_stop_word(w, self._language) for w in words)
        return is_prose and base_language(self._language) not in ("de", "lb")

    @property
    def opens_sentence(self) -> bool:
        return _opens_sentence(self._text, self._span)

    @cached_property
    def is_in_longer_name(self) -> bool:
        """As "Health" is in "the World Health Organization", or in "the Ministry of Health"."""
        is_capitalised = self.written[0].isupper() and self.written.split()[-1][0].isupper()
        if not is_capitalised or self.written.isupper() or not self.capitals_tell:
            return False
        # "Bank of China" has China in it, and "President Macron" a president.
        is_common = is_common_word(self.written.split()[-1], self._language)
        is_common &= not is_name(self.written, self._language)
        if self.written.split()[-1].lower() in self._listed("titles"):
            return False
        is_continued = self._goes_on(self._after, is_common) and not self._is_name_next
        return self._goes_on(self._before, is_common) or is_continued

    @property
    def _is_name_next(self) -> bool:
        """Whether it only has its capital for opening the sentence: "Trader Joe said"."""
        following = self._after[0].span.of(self._text)
        return self.opens_sentence and not is_common_word(following, self._language)

    def _goes_on(self, words: Sequence[Word], over_links: bool) -> bool:
        if over_links and words and words[0].text in self._listed("name_links"):
            words = words[1:]
        if not words or is_stop_word(words[0].text, self._language):
            return False
        span, word = words[0]
        if not span.of(self._text).istitle() or word in self._listed("titles"):
            return False
        # The word that opens a sentence has its capital anyway: "Open Settings".
        return not _opens_sentence(self._text, span) or self._tag(words[0]) in ("PROPN", "NOUN")

    @cached_property
    def _inside(self) -> list[TaggedWord]:
        return [
            word for word in _tagged(self._text, self._language) if word.span.overlaps(self._span)
        ]

    @cached_property
    def _head(self) -> TaggedWord | None:
        """The last word before any preposition, or the verb of "take into account"."""
        words = self._inside
        ends = (i for i, word in enumerate(words) if i and word.tag in ("ADP", "DET", "PART"))
        head = words[: next(ends, len(words))][-1:]
        if head and head[0].span.end > self._span.end:
            return head[0]._replace(tag="X")  # the tag is that of a longer, hyphenated word
        return head[0] if head else None

    @cached_property
    def _before(self) -> list[Word]:
        return words_before(self._text, self._span.start)

    @cached_property
    def _after(self) -> list[Word]:
        return words_after(self._text, self._span.end)

    def _tag(self, word: Word) -> str:
        return next((w.tag for w in _tagged(self._text, self._language) if w.span == word.span), "")

    def _listed(self, name: str) -> frozenset[str]:
        return word_set(f"words.{name}", self._language)


def is_name(word: str, language: str) -> bool:
    """Whether the dictionary has it with its capital, outside German: "Turkey", but not "Duty"."""
    is_listed = word.istitle() and dictionary(language).get(word) == word
    return is_listed and base_language(language) not in ("de", "lb")


def _opens_sentence(text: str, span: Span) -> bool:
    return bool(_SENTENCE_START.search(text, max(0, span.start - 12), span.start))


@lru_cache(maxsize=64)
def _tagged(text: str, language: str) -> list[TaggedWord]:
    return tag_words(text, language)
