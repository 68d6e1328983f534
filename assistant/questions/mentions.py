"""The phrases of a sentence that could be asked about."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.language.lemmas import is_known, lemma
from assistant.language.phrase_search import phrase_key
from assistant.language.tagging import tag_words
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Span

NOUN, NAME, ADJECTIVE, MODIFIER, OTHER = range(1, 6)  # a function word or number has the role 0

_ROLES = {"NOUN": NOUN, "X": NOUN, "PROPN": NAME, "ADJ": ADJECTIVE}
_MOST_WORDS = 5
_MOST_CONTENT_WORDS = 4


class Word(NamedTuple):
    span: Span
    role: int
    joins: bool  # only spaces stand between it and the word before


class Mention(NamedTuple):
    key: str  # the same for singular and plural
    span: Span
    words: range
    is_whole: bool  # not a piece of a longer compound or name


def read_words(source: str, language: str) -> list[Word]:
    words: list[Word] = []
    for span, tag, modifies in tag_words(source, language):
        text = span.of(source)
        is_acronym = tag == "PROPN" and len(text) > 1 and text.isupper()
        is_content = any(map(str.isalpha, text)) and (is_acronym or not _is_plain(text, language))
        role = _ROLES.get(tag, MODIFIER if modifies else OTHER) * is_content
        joins = bool(words) and not source[words[-1].span.end : span.start].strip()
        words.append(Word(span, role, joins))
    return words


def mentions(source: str, words: Sequence[Word], language: str) -> Iterator[Mention]:
    """Noun phrases and their pieces, also "rules of origin", and adjectives on their own.

    Not pieces of a name, nor verbs or adverbs: their translation depends on what is around.
    """
    links = word_set("words.noun_links", language)
    for start, first in enumerate(words):
        content = 0
        for end in range(start, min(start + _MOST_WORDS, len(words))) if first.role else ():
            last = words[end]
            is_link = words[end - 1].role in (NOUN, NAME) and last.span.of(source) in links
            content += bool(last.role)
            if last.role == OTHER or content > _MOST_CONTENT_WORDS or not (last.role or is_link):
                break
            if end > start and not last.joins:
                break
            if last.role in (NOUN, NAME) or (last.role == ADJECTIVE and end == start):
                run = range(start, end + 1)
                before, after = neighbours(words, run)
                if not (before == first.role == NAME or last.role == after == NAME):
                    yield mention(source, words, run, language)


def mention(source: str, words: Sequence[Word], run: range, language: str) -> Mention:
    span = Span(words[run[0]].span.start, words[run[-1]].span.end)
    before, after = neighbours(words, run)
    # "New safeguard measures" is "nouvelles mesures de sauvegarde": an adjective leaves it whole.
    is_whole = before not in (NOUN, NAME) and (
        words[run[-1]].role not in (NOUN, NAME) or after not in (NOUN, NAME)
    )
    *others, last = phrase_key(span.of(source)).split()
    head = key_of(last, language) if words[run[-1]].role in (NOUN, NAME) else last
    return Mention(" ".join([*others, head]), span, run, is_whole)


def neighbours(words: Sequence[Word], run: range) -> tuple[int, int]:
    """The roles of the words that stand against it."""
    before = words[run.start - 1].role if words[run.start].joins else 0
    return before, words[run.stop].role if run.stop < len(words) and words[run.stop].joins else 0


@lru_cache(maxsize=100_000)
def key_of(phrase: str, language: str) -> str:
    """The same for singular and plural, also of the rare words that no dictionary has."""
    words = phrase_key(phrase).split()
    return " ".join(
        lemma(word, language) if is_known(word, language) else word.removesuffix("s") or word
        for word in words
    )


@lru_cache(maxsize=50_000)
def _is_plain(word: str, language: str) -> bool:
    lists = ("words.quantifiers", "numbers.cardinals")
    return is_stop_word(word, language) or any(word.lower() in word_set(n, language) for n in lists)
