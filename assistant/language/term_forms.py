"""The dictionary forms that a word in a text may stand for."""

from collections.abc import Iterator
from functools import cache, lru_cache

from assistant.language.dictionary import dictionary
from assistant.language.languages import base_language
from assistant.language.term_pieces import levelled
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word

_LONGEST_WORD = 64
_SHORTEST_STEM = 2


def term_list(name: str, language: str) -> frozenset[str]:
    """One of the lists that terms.toml explains."""
    return word_set(f"{base_language(language)}.{name}", "terms")


@lru_cache(maxsize=100_000)
def headword(word: str, language: str) -> str | None:
    """The lemma that the dictionary gives, in its own case."""
    if not (1 < len(word) <= _LONGEST_WORD and word[0].isalpha()):
        return None
    # Capitals are no clue outside German: "States" must go with "states".
    first = word if base_language(language) == "de" else word.lower()
    spellings = dict.fromkeys((first, word.lower(), word.capitalize()))
    return next(filter(None, map(dictionary(language).get, spellings)), None)


@lru_cache(maxsize=50_000)
def readings(word: str, language: str) -> tuple[str, ...]:
    """The word, then what it may be a form of, all levelled."""
    forms = [word]
    if (
        len(word) > 1
        and word[0].isalpha()
        and word.lower() not in term_list("other_words", language)
    ):
        for bare in _without_particles(word, language):
            forms += [bare, *_lemmas(bare, language)]
        forms += [article + form for article in term_list("article", language) for form in forms]
    return tuple(dict.fromkeys(map(levelled, forms)))


def by_endings(word: str, name: str, language: str) -> list[str]:
    """What a word in lower case becomes by each rule of a list."""
    return [
        word.removesuffix(ending) + other
        for ending, other in _rules(name, language)
        if word.endswith(ending) and len(word) - len(ending) + len(other) >= _SHORTEST_STEM
    ]


def is_english_plural(word: str, singular: str) -> bool:
    """Of two words in lower case, the first being a form of the second."""
    return word != singular and (
        singular in by_endings(word, "endings", "en")
        or word.endswith(("a", "ae", "i", "ces", "ves", "children", "feet", "teeth", "mice"))
    )


def _lemmas(word: str, language: str) -> list[str]:
    lemma, lower = headword(word, language), word.lower()
    if is_stop_word(word, language):
        return [lemma] if lemma else []
    is_adjective = lemma and lemma.endswith(tuple(term_list("adjectives", language)))
    guesses = [] if is_adjective else by_endings(lower, "case_endings", language)
    if not lemma or lemma.lower() != lower:
        guesses += by_endings(lower, "endings", language)
    if not lemma:
        guesses += by_endings(lower, "unknown_endings", language)
    elif base_language(language) == "en":
        guesses += _english_verbs(lower, lemma)
    elif word.istitle() and (other := headword(lower, language)):  # it may only open a sentence
        guesses.append(other)
    return [lemma or word, *(guess for guess in guesses if not is_stop_word(guess, language))]


def _english_verbs(word: str, lemma: str) -> list[str]:
    """The dictionary takes "building" for a noun alone, and "developed" for "develope"."""
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or len(stem) < 3:
        return []
    if lemma == word:
        return [stem, stem + "e", *([stem[:-1]] if stem[-1] == stem[-2] else [])]
    return [stem] if len(stem) > 5 else []  # but "rated" is not of "rat"


def _without_particles(word: str, language: str) -> Iterator[str]:
    yield word
    particles = _rules("particles", language)
    if particles and headword(word, language) != word:  # "وزير" does not begin with "and"
        for particle, _ in particles:
            if word.startswith(particle) and len(word) - len(particle) >= _SHORTEST_STEM:
                yield word.removeprefix(particle)


@cache
def _rules(name: str, language: str) -> list[tuple[str, str]]:
    return [rule.partition(">")[::2] for rule in sorted(term_list(name, language))]
