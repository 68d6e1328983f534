"""From the marked examples of a phrase to its translations, best first, as they should be cited."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from assistant.alignment.tokens import split_words
from assistant.language.citation import cited, is_plural, uncapitalised
from assistant.language.dictionary import look_up
from assistant.language.phrase_search import phrase_key
from assistant.memory.concordance_stretches import word_key
from assistant.memory.concordance_translations import group_forms
from assistant.model.document import LanguagePair
from assistant.model.extraction import Example, Rendering

_SHORTENED = 0.45  # what a vote counts for if it is for an acronym, or a part of a fuller form
_USUAL_NUMBER = 0.75


def tally(phrase: str, examples: Sequence[Example], languages: LanguagePair) -> list[Rendering]:
    source, target = languages
    forms: Counter[str] = Counter()
    for example in examples:
        if form := " ".join((example.target.marked or "").split()):
            forms[uncapitalised(form, target) if phrase[:1].islower() else form] += 1
    groups = [(group, _words(next(iter(group)), target)) for group in group_forms(forms, target)]
    size, texts = len(_words(phrase, source)), [phrase_key(e.target.text) for e in examples]

    def merit(group: Counter[str], words: set[str]) -> tuple[float, int]:
        """A tie goes to what more of the sentences have, marked or not."""
        is_part = len(words) < size and any(words < other for _, other in groups)
        is_acronym = all(map(str.isupper, group)) and not phrase.isupper()
        keys = list(map(phrase_key, group))
        held = sum(any(key in text for key in keys) for text in texts)
        return group.total() * _SHORTENED ** (is_part or is_acronym), held * len(keys[0])

    plural = is_plural(phrase, source)
    inflects = any(is_plural(e.source.marked or phrase, source) != plural for e in examples)
    if plural is None:  # no rule tells its number, but the dictionary may
        inflects = (look_up(phrase, source) or phrase) == phrase
    found: list[Rendering] = []
    usual: list[set[str]] = []
    for group, words in sorted(groups, key=lambda each: merit(*each), reverse=True):
        count = group.total()
        if count > 1:
            usual.append(words)
        elif any(words < o or words > o or 2 * len(words) <= len(o) for o in usual):
            continue  # a usual one with a word too few or too many, or a scrap
        text = _cited(group, target, bool(plural), inflects)
        found.append(Rendering(text, count, count / len(examples)))
    return found


def _cited(group: Counter[str], language: str, plural: bool, inflects: bool) -> str:
    """Unless the phrase changes number, a translation keeps its own: "care" is "soins"."""
    others = sum(n for form, n in group.items() if is_plural(form, language) is (not plural))
    keeps_own = not inflects and others >= _USUAL_NUMBER * group.total()
    spellings = [form for form, _ in group.most_common()]
    return cited([*filterfalse(str.isupper, spellings)] or spellings, language, plural != keeps_own)


def _words(phrase: str, language: str) -> set[str]:
    return {word_key(word.of(phrase), language) for word in split_words(phrase)} - {""}
