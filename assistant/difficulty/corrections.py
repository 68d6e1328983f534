"""A phrase that was just corrected is difficult wherever a draft makes the same mistake."""

from collections.abc import Iterable, Sequence

from assistant.language.phrase_search import find_phrase
from assistant.language.words import find_words, is_stop_word
from assistant.model.learning import Rule
from assistant.model.question import Reason, Risk


def raised(
    risks: Sequence[Risk], source: str, draft: str, rules: Iterable[Rule], language: str
) -> tuple[Risk, ...]:
    """The level is Laplace's chance that what happened each time so far will happen again."""
    found = {risk.span: risk for risk in risks}
    for rule in rules:
        if any(find_phrase(rule.target, draft)) or not any(find_phrase(rule.drafted, draft)):
            continue
        level = round((rule.count + 1) / (rule.count + 2), 3)
        for phrase in find_phrase(rule.source, source):
            for word in filter(phrase.contains, find_words(source)):
                if not is_stop_word(word.of(source), language):
                    most = max(level, found[word].level) if word in found else level
                    found[word] = Risk(word, most, Reason.CORRECTED)
    return tuple(sorted(found.values()))
