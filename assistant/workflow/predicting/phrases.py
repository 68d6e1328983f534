"""What completes without an engine: answers, terms, numbers, names and the memory's fragments."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assistant.language.lemmas import is_common_word
from assistant.language.phrase_search import find_phrase
from assistant.language.words import find_words
from assistant.model.concordance import Fragment
from assistant.model.draft import Draft
from assistant.model.term import TermStatus
from assistant.model.text import Span
from assistant.mt.begun import is_telling, start_of
from assistant.mt.engine import Request
from assistant.mt.forbidding import find_forbidden
from assistant.mt.forms import searched_forms
from assistant.mt.obeying import unmet
from assistant.mt.preparing import prepared
from assistant.mt.typesetting import typeset
from assistant.workflow.predicting.setting import Setting


class Phrase(NamedTuple):
    text: str
    source: Span
    is_forced: bool = False  # an engine knows of it, and can choose its form


def own_phrases(setting: Setting) -> list[Phrase]:
    """Those that need no search, the most binding first."""
    source, (constraints, forbidden) = setting.source.plain, setting.rules
    languages, typography = setting.languages, setting.typography
    whole = prepared(Request(source, constraints), languages, typography)
    found = [
        Phrase(form if c.is_verbatim else _typeset(form, setting), c.span, is_forced=True)
        for c in whole.constraints
        for form in searched_forms(c, languages.target)
    ]
    found += (
        Phrase(_typeset(term.text, setting), hit.span)
        for hit in setting.terms
        for sense in hit.senses
        for term in sense.targets
        if term.status is not TermStatus.FORBIDDEN
        if not find_forbidden(forbidden, term.text, languages.target)
    )
    names = (w for w in find_words(source) if not any(map(w.overlaps, whole.spans())))
    found += (
        Phrase(name, word, is_forced=True)
        for word in names
        if not (name := word.of(source)).islower() and not is_common_word(name, languages.source)
    )
    return found


def from_memory(fragments: Iterable[Fragment], setting: Setting) -> Iterator[Phrase]:
    """Without those that go against an answer or a term."""
    (constraints, forbidden), language = setting.rules, setting.languages.target
    for words, translation in fragments:
        span = next(find_phrase(words, setting.source.plain), None)
        if not (span and translation) or find_forbidden(forbidden, translation, language):
            continue
        touched = [constraint for constraint in constraints if constraint.span.overlaps(span)]
        if not unmet(touched, Draft(translation), language):
            yield Phrase(_typeset(translation, setting), span)


def completion(phrases: Sequence[Phrase], typed: str, language: str, *, is_sure: bool) -> str:
    """The rest of the phrase that most has been typed of; one not yet used comes first."""
    begun = []
    for rank, (text, *_) in enumerate(phrases):
        start = start_of(text, typed, language)
        if start is None or (is_sure and not is_telling(typed[start:], language)):
            continue
        is_used = any(find_phrase(text, typed[:start]))
        begun.append((start, is_used, rank, text[len(typed) - start :]))
    return min(begun)[-1] if begun else ""


def _typeset(text: str, setting: Setting) -> str:
    return typeset(Draft(text), setting.languages.target, setting.typography).text
