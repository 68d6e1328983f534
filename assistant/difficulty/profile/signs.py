"""What shows each factor in a text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

import regex
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from assistant.language.dictionary import dictionary_code
from assistant.language.frequencies import RARE, frequencies, zipf
from assistant.language.languages import base_language, uses_spaces
from assistant.language.lemmas import is_known
from assistant.language.tagging import has_tagger, tag_words
from assistant.language.wordlists import word_set
from assistant.language.words import find_words
from assistant.model.difficulty_profile import Factor
from assistant.model.text import Span

Finder = Callable[[str], Iterator[Span]]

_LONG_SENTENCE = 40  # words
_LONGEST_FRAGMENT = 8  # in more words, a missing verb is usually the tagger's mistake
_CHARACTERS_PER_WORD = 1.6  # in scripts without spaces
_COMMON = 4.0  # the Zipf value from which a word is one that people mistype
_ADDRESS = regex.compile(r"(?<!\S)\S{0,200}?(?:://|www\.|\w@\w)\S*")
_INFORMAL = regex.compile(
    r"""(?x) (?:\b\w{1,30}\ ?)? (?: [!?！？؟]++ | \.{3,}+ | … )
    | (?<!\S) [:;]-?[()DP] (?!\w) | \p{Emoji_Presentation} | (?<!\S) [@\#] \p{L}\w+
    | \b\p{L}{1,7} (?: n['’]t | ['’](?:ll|re|ve|m) ) \b"""
)
_MISPUNCTUATED = regex.compile(
    r"""(?x) [!?]{2,} | ,{2,} | (?<!\.) (?: \.\. | \.{4,}+ ) (?!\.)
    | \b\p{L}{2,30} (?: ,\p{L}{2,} | \ [,.](?!\S) )
    | \b\p{Ll}{3,30} [.!?] \p{Lu}\p{Ll}+
    | ^\p{Ll}{2,30}\b (?=\ .*[.!?]$)
    | (?<=.{100}) \b\p{L}{1,30}$"""
)
_UNGRAMMATICAL_ENGLISH = regex.compile(
    r"""(?x) (?<![(\w.'’-]) i (?=\ (?:am|was|have|had|do|did|will|would|can|think|know)\b|['’]m)
    | \b(?i: (?!had|that)(\p{L}{2,12})\ \1 | (?:he|she|it)\ don['’]t | (?:we|they|you)\ (?:was|has)
      | (?:could|should|would|must)\ of(?!\ course) | ain['’]t | gonna | wanna | gotta
      | (?:do|does|did|is|was|could|would|have)nt | thats | youre | theyre | your\ welcome
      | its\ (?:a|an|the|not) | more\ (?:better|easier) | (?:more|less|better|rather)\ then )\b
    | \ba\ (?!one|once|eu|and\b|or\b|is\b|in\b|of\b|as\b|on\b|are\b|if\b)[aeio]\p{Ll}{2,}"""
)
_BROKEN_OFF = regex.compile(r"(?<![\w-])(?:\p{L}{1,20}-(?= (\p{L}+))|(?i:u+h+|erm|euh|ähm?)\b)")
_POINTERS = ("it", "they", "this", "that", "these", "those")
_NOUN_STACK = 3


def finders(sources: Sequence[str], language: str) -> dict[Factor, Finder]:
    """For the factors that can be looked for in the language."""
    found: dict[Factor, Finder] = {
        Factor.UNSTRUCTURED: partial(_matches, _INFORMAL),
        Factor.PUNCTUATION: partial(_matches, _MISPUNCTUATED),
        Factor.SYNTAX: partial(_unwieldy, language),
        Factor.PARTIAL_WORDS: partial(_broken_off, language),
    }
    if dictionary_code(language) and uses_spaces(language) and _common_words(language):
        uses = Counter(word.of(text) for text in sources for word in find_words(text))
        strange = {word for word in uses if _is_strange(word, language)}
        # One that comes again is meant.
        slips = {word for word in strange if uses[word] == 1 and _is_slip(word, language)}
        found[Factor.VOCABULARY] = partial(_among, strange - slips)
        found[Factor.MISSPELLINGS] = partial(_among, slips)
    if has_tagger(language):
        found[Factor.GRAMMAR] = partial(_matches, _UNGRAMMATICAL_ENGLISH)
        found[Factor.AMBIGUITY] = partial(_underspecified, language)
    return found


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("URL", text)


def length(text: str, language: str) -> float:
    """In words, whatever the script."""
    return len(find_words(text)) / (1 if uses_spaces(language) else _CHARACTERS_PER_WORD)


_tagged = lru_cache(maxsize=1)(tag_words)


def _matches(pattern: regex.Pattern[str], text: str) -> Iterator[Span]:
    return (Span(*match.span()) for match in pattern.finditer(text))


def _among(words: set[str], text: str) -> Iterator[Span]:
    return (word for word in find_words(text) if word.of(text) in words)


def _is_strange(word: str, language: str) -> bool:
    """A capital may mean a name, which no dictionary need have."""
    is_plain = len(word) > 3 and word.isalpha() and word == word.lower()
    return is_plain and zipf(word, language) <= RARE and not is_known(word, language)


def _is_slip(word: str, language: str) -> bool:
    return bool(extractOne(word, _common_words(language), scorer=OSA.distance, score_cutoff=1))


@cache
def _common_words(language: str) -> list[str]:
    return [
        word for word, value in frequencies(base_language(language)).items() if value >= _COMMON
    ]


def _unwieldy(language: str, text: str) -> Iterator[Span]:
    """A long sentence, or one with no verb. A heading has no full stop, and needs none."""
    size, is_fragment = length(text, language), False
    if has_tagger(language) and 2 < size <= _LONGEST_FRAGMENT and text.endswith((".", "!", "?")):
        is_fragment = not any(word.tag in ("VERB", "AUX") for word in _tagged(text, language))
    if is_fragment or size > _LONG_SENTENCE:
        yield Span(0, len(text))


def _broken_off(language: str, text: str) -> Iterator[Span]:
    """Not as in "pre- and post-war"."""
    joiners = word_set("numbers.joiners", language) | word_set("words.coordinators", language)
    return (Span(*m.span()) for m in _BROKEN_OFF.finditer(text) if m[1] not in joiners)


def _underspecified(language: str, text: str) -> Iterator[Span]:
    """An opening pronoun stands for words elsewhere, and a stack of nouns hides their relations."""
    words = _tagged(text, language)
    if words[1:] and words[0].tag == "PRON" and words[0].span.of(text).lower() in _POINTERS:
        yield Span(words[0].span.start, words[1].span.end)
    for is_noun, run in groupby(words, lambda word: word.tag == "NOUN"):
        if is_noun and len(nouns := list(run)) >= _NOUN_STACK:
            stack = Span(nouns[0].span.start, nouns[-1].span.end)
            if len(stack.of(text).split()) == len(nouns) and "," not in stack.of(text):
                yield stack
