"""The answers that a question offers: what its drafts say, then the engine's other ideas."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.language.lemmas import is_known
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Candidate, Provenance, Question
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.questions.phrases import key_of

MOST_CANDIDATES = 6
_STRAY = "0123456789().,;:"  # in a rendering, but not in its phrase, these belong to a neighbour


def rendering(draft: Draft, span: Span, language: str) -> str:
    """The draft's words for a source phrase, without the articles and prepositions around them.

    Nothing, where other words of the sentence stand among them.
    """
    found = draft.rendering(span)
    if not found:
        return ""
    own = {link.target for link in draft.links if link.source.overlaps(span)}
    words = (word.shifted(found.start) for word in find_words(found.of(draft.text)))
    if not all(word in own or is_stop_word(word.of(draft.text), language) for word in words):
        return ""
    return _bare(found.of(draft.text), language)


def engine_alternatives(
    phrases: Sequence[str], drafter: Drafter, languages: LanguagePair
) -> list[list[str]]:
    """The best drafts of each phrase alone. An article makes the engine read it as a noun."""
    lead = "the " if languages.source.startswith("en") else ""
    found = drafter.alternatives([lead + phrase for phrase in phrases], MOST_CANDIDATES)
    alternatives = []
    for phrase, drafts in zip(phrases, found, strict=True):
        texts = (_bare(draft.text, languages.target) for draft in drafts)
        alternatives.append([text for text in texts if _is_plausible(text, phrase, languages)])
    return alternatives


def drafted_candidates(
    phrase: str, renderings: Iterable[tuple[str, bool]], language: str
) -> tuple[Candidate, ...]:
    """Each rendering comes with whether its source has the very form of the phrase.

    Inflections of one translation are one candidate, shown in the form that suits the phrase.
    """
    spellings: dict[str, Counter[tuple[bool, str]]] = {}
    for text, is_same_form in renderings:
        if len(text) > 1 and not set(text).difference(phrase).intersection(_STRAY):
            cased = _cased_like(phrase, text, language)
            spellings.setdefault(key_of(text, language), Counter())[is_same_form, cased] += 1
    offered = []
    for counts in sorted(spellings.values(), key=lambda counts: -counts.total()):
        _, text = max(counts, key=lambda spelling: (spelling[0], counts[spelling]))
        offered.append(Candidate(text, Provenance.DRAFTS, counts.total()))
    return tuple(offered[: MOST_CANDIDATES - 2])


def with_alternatives(question: Question, alternatives: Iterable[str], language: str) -> Question:
    offered = {key_of(candidate.text, language): candidate for candidate in question.candidates}
    for text in alternatives:
        cased = _cased_like(question.source, text, language)
        offered.setdefault(key_of(text, language), Candidate(cased, Provenance.ENGINE))
    return replace(question, candidates=tuple(offered.values())[:MOST_CANDIDATES])


def _bare(text: str, language: str) -> str:
    content = [word for word in find_words(text) if not is_stop_word(word.of(text), language)]
    return text[content[0].start : content[-1].end] if content else ""


def _cased_like(phrase: str, text: str, language: str) -> str:
    """Without the capital that it has from opening a sentence."""
    if not phrase.islower() or language.startswith("de"):
        return text
    return text.lower() if text.isupper() or text[1:].islower() else text


def _is_plausible(text: str, phrase: str, languages: LanguagePair) -> bool:
    """The tail of a beam holds invented words and repetitions."""
    words = [word.of(text) for word in find_words(text)]
    content = [phrase_key(word) for word in words if not is_stop_word(word, languages.target)]
    is_real = all(is_known(word, languages.target) or word in phrase for word in words)
    is_clean = all(letter.isalnum() or letter in " -'’" or letter in phrase for letter in text)
    fits = 0 < len(content) == len(set(content)) <= len(phrase_key(phrase).split()) + 1
    return is_real and is_clean and fits
