"""Where each phrase of a text occurs, with its variants together."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from assistant.language.citation import has_number_rules, in_number
from assistant.language.languages import base_language
from assistant.language.lemmas import is_common_word, lemma
from assistant.language.phrase_search import phrase_key
from assistant.language.wordlists import word_list
from assistant.model.text import Span
from assistant.terms.extraction.acronyms import definitions, is_acronym
from assistant.terms.extraction.roles import Role, Roles, Word
from assistant.terms.extraction.spotting import GLUE, spot

_PROGRESS_EVERY = 500
_LONGEST = 100  # characters
_LONGEST_ACRONYM = 4  # a longer word in capitals is from a heading, if the dictionary has it
_VERB = "to "  # opens the key of a verb
_AGREED = 0.6  # the share of an acronym's definitions that one full form needs
_ENGLISH_SPELLINGS = re.compile(r"(?<=[iy])z(?=[aei])|(?<=..o)u(?=r)|[ao](?=e[a-z]{2})")


class Place(NamedTuple):
    row: int
    span: Span
    is_head: bool  # or else it modifies the next noun


@dataclass(slots=True, eq=False)
class Phrase:
    words: tuple[str, ...]  # as first seen, without its glue
    glue: Role | None = None  # the last
    sides: tuple[str, ...] = ()  # the keys of what stands before and after that
    places: list[Place] = field(default_factory=list)
    adjectives: int = 0  # how often it was one
    is_verb: bool = False
    free: int = 0  # how many of the first places are in no longer term, once it is ranked
    acronym: "Phrase | None" = None

    @property
    def part_of_speech(self) -> str:
        return "verb" if self.is_verb else "adjective" if self.is_adjective else ""

    @property
    def is_adjective(self) -> bool:
        return 2 * self.adjectives > len(self.places)


def count_phrases(
    texts: Sequence[str], language: str, progress: Callable[[int, int], None]
) -> dict[str, Phrase]:
    """By a key that is the same in any inflection, case and hyphenation."""
    roles, endings = Roles(texts, language), word_list("terms.adjectives", language)
    phrases: dict[str, Phrase] = {}
    defined: dict[str, Counter[str]] = defaultdict(Counter)
    for row, text in enumerate(texts):
        if row % _PROGRESS_EVERY == 0:
            progress(row, len(texts))
        found = {_span(w): (w, is_head) for w, is_head in spot(text, roles.words(text), language)}
        for acronym, spans in definitions(text, language):
            full = [Word(span, Role.NOUN) for span in spans]
            found.setdefault(_span(full), (full, True))
            defined[_word_key(acronym, language)][_key(text, full, language)] += 1
        for span, (words, is_head) in found.items():
            if span.end - span.start <= _LONGEST:
                key = _key(text, words, language)
                phrase = phrases.get(key) or phrases.setdefault(key, _new(text, words, language))
                phrase.places.append(Place(row, span, is_head))
                phrase.adjectives += len(words) == 1 and (
                    words[0].role is Role.ADJECTIVE
                    or (not is_head and text.endswith(endings, *span))
                )
    _join_acronyms(phrases, defined)
    _join_reordered(phrases)
    # A word that is also a noun is listed once, as that.
    nouns = {key for key, phrase in phrases.items() if len(phrase.places) > 1}
    return {k: p for k, p in phrases.items() if not (p.is_verb and k[len(_VERB) :] in nouns)}


def _span(words: Sequence[Word]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def _key(text: str, words: Sequence[Word], language: str) -> str:
    if len(words) == 1:
        word = words[0].span.of(text)
        is_verb = words[0].role is Role.VERB
        return _VERB + lemma(word, language) if is_verb else _word_key(word, language)
    return "".join([_word_key(text[start:end], language) for (start, end), _ in words])


def _new(text: str, words: Sequence[Word], language: str) -> Phrase:
    content = tuple(word.span.of(text) for word in words if word.role not in GLUE)
    if len(content) == len(words):
        return Phrase(content, is_verb=words[0].role is Role.VERB)
    last = max(at for at, word in enumerate(words) if word.role in GLUE)
    sides = words[: last - (words[last - 1].role in GLUE)], words[last + 1 :]
    return Phrase(content, words[last].role, tuple(_key(text, side, language) for side in sides))


@lru_cache(maxsize=200_000)
def _word_key(word: str, language: str) -> str:
    """By number where rules know it, since a lemma would join "screening" and "screen"."""
    bare = word.removesuffix("s")
    is_capitals = bare.isalpha() and is_acronym(bare)
    if is_capitals and not (len(word) > _LONGEST_ACRONYM and is_common_word(word, language)):
        return bare
    parts = [word.lower()] if word.isascii() and word.isalpha() else phrase_key(word).split()
    if not has_number_rules(language):
        return "".join(lemma(part, language) for part in parts)
    key = "".join(in_number(part, language, False) for part in parts)
    if base_language(language) == "en":  # "randomized", "tumour", "paediatric"
        return _ENGLISH_SPELLINGS.sub(lambda match: "s" if match[0] == "z" else "", key)
    return key


def _join_acronyms(phrases: dict[str, Phrase], defined: dict[str, Counter[str]]) -> None:
    """The commonest first, so that a full form with two acronyms gets its usual one."""
    for acronym, forms in sorted(defined.items(), key=lambda item: -item[1].total()):
        [(key, count)] = forms.most_common(1)
        full = phrases.get(key)
        if full and not full.acronym and key != acronym and count >= _AGREED * forms.total():
            full.acronym = phrases.pop(acronym, None)


def _join_reordered(phrases: dict[str, Phrase]) -> None:
    """The "Treaty of Lisbon" is the "Lisbon Treaty"."""
    for key, phrase in list(phrases.items()):
        is_of = phrase.glue is Role.LINK and key == "of".join(phrase.sides)
        if is_of and (compound := phrases.get("".join(phrase.sides[::-1]))) and not compound.glue:
            compound.places += phrase.places
            compound.acronym = compound.acronym or phrase.acronym
            del phrases[key]
