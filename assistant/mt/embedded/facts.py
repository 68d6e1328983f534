"""Numbers, names and negations: what no example may give a draft, or take from it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache

from assistant.language.lemmas import is_common_word
from assistant.language.phrase_search import fold
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.learning import Example
from assistant.mt.embedded.vocabulary import Vocabulary

NEGATION = "¬"  # stands for any of a text's negations

_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")
_QUESTION = re.compile("[?？؟]")
_CONTRACTED = re.compile(r"n't\b")
_STAMMER = re.compile(r"\b(\w{4,}) (?:\w{1,3}[ '’]){0,2}\1\b")


def is_negated(text: str, language: str) -> bool:
    folded, negations = fold(text), word_set("words.negations", language)
    return not negations.isdisjoint(_WORD.findall(folded)) or bool(_CONTRACTED.search(folded))


@cache
def figures(language: str) -> frozenset[str]:
    """Months, and numbers in words. Not "one", which is the article in many languages."""
    kinds = "cardinals", "ordinals", "tens", "scales", "months"
    lists = [word_list(f"numbers.{kind}", language) for kind in kinds]
    lists[0] = lists[0][:1] + lists[0][2:]
    return frozenset(_WORD.findall(" ".join(word for each in lists for word in each).lower()))


def held_tokens(
    text: str, examples: Sequence[Example], vocabulary: Vocabulary, languages: LanguagePair
) -> set[int]:
    """No example talks the model out of these: the sentence's names, and any negation it needs."""
    held = {t for name in _names(text, examples, languages.source) for t in vocabulary.encode(name)}
    is_denied = is_negated(text, languages.source)
    return held | _negations(vocabulary, languages.target) if is_denied else held


def lapses(
    source: str, draft: str, languages: LanguagePair, barred: Collection[str] = ()
) -> set[str]:
    """The numbers that one has more often, a lost negation or question, and barred words.

    A model may write such a word unaided, once it has been lent the words that lead up to it.
    """
    ours, theirs = (
        Counter(_DIGITS.findall(unicodedata.normalize("NFKC", text))) for text in (source, draft)
    )
    found = {number for number in ours | theirs if ours[number] != theirs[number]}
    if is_negated(source, languages.source) and not is_negated(draft, languages.target):
        found.add(NEGATION)
    if _QUESTION.search(source) and not _QUESTION.search(draft):
        found.add("?")
    return found.union(word for word in _WORD.findall(draft) if word in barred)


def stammers(draft: str, language: str) -> set[str]:
    """Content words that come twice, as when one is lent twice: "taux de taux consolidé"."""
    return {word for word in _STAMMER.findall(draft.lower()) if not is_stop_word(word, language)}


def _names(text: str, examples: Sequence[Example], language: str) -> Iterator[str]:
    """But for those that an example translates, as "OMS" does "WHO"."""
    for word in _WORD.findall(text):
        is_translated = (word in each.source and word not in each.target for each in examples)
        if word[0].isupper() and not (is_common_word(word, language) or any(is_translated)):
            yield word


@lru_cache(maxsize=4)
def _negations(vocabulary: Vocabulary, language: str) -> set[int]:
    spellings = map(vocabulary.encode, word_set("words.negations", language))
    return {tokens[0] for tokens in spellings if len(tokens) == 1}
