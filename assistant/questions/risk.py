"""Which source words the engine is likely to get wrong, going by its draft without answers."""

from assistant.language.lemmas import is_known
from assistant.language.phrase_search import fold
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import ConstraintKind, Draft
from assistant.model.question import Reason, Risk
from assistant.model.text import Span

_WORTH_SHOWING = 0.4
_UNKNOWN = 0.6
_COPIED = 0.8
_PLAIN_WORDS = ("words.quantifiers", "numbers.cardinals")  # doubt about them is about word order


def word_risks(source: str, free: Draft, languages: LanguagePair) -> list[Risk]:
    """The difficult words only."""
    settled = [
        p.constraint.span for p in free.placements if p.constraint.kind is ConstraintKind.LITERAL
    ]
    risks = []
    for span in find_words(source):
        word = span.of(source).lower()
        is_plain = any(word in word_set(name, languages.source) for name in _PLAIN_WORDS)
        if is_plain or is_stop_word(word, languages.source) or any(map(span.overlaps, settled)):
            continue
        risk = Risk(span, doubt(free, span), Reason.UNSURE)
        if is_copied(source, span, free, languages):
            risk = Risk(span, max(risk.level, _COPIED), Reason.COPIED)
        elif is_unknown(source, span, free, languages):
            risk = Risk(span, max(risk.level, _UNKNOWN), Reason.UNKNOWN)
        if risk.level >= _WORTH_SHOWING:
            risks.append(risk)
    return risks


def doubt(free: Draft, span: Span) -> float:
    """From 0 to 1: how far the least certain word of its rendering is from certain."""
    return 1 - min(
        (link.confidence for link in free.links if link.source.overlaps(span)), default=1
    )


def is_unknown(source: str, span: Span, free: Draft, languages: LanguagePair) -> bool:
    """Whether the engine could only read a common word in fragments, and it shows."""
    if not span.of(source).islower() or not any(map(span.overlaps, free.unknown)):
        return False
    rendered = [link.target.of(free.text) for link in free.links if link.source.overlaps(span)]
    is_invented = not all(is_known(word, languages.target) for word in rendered)
    return is_invented or doubt(free, span) > _WORTH_SHOWING


def is_copied(source: str, span: Span, free: Draft, languages: LanguagePair) -> bool:
    """Whether a common word stands in the draft as it is, though the target language lacks it."""
    word = span.of(source)
    if not word.islower() or not word.replace("-", "").isalpha() or len(word) < 4:
        return False
    rendered = (
        fold(link.target.of(free.text)) for link in free.links if link.source.overlaps(span)
    )
    return fold(word) in rendered and not is_known(word, languages.target)
