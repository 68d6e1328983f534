"""Repairing by links that the word aligner has guessed, and saying where that may go wrong."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from assistant.language.words import is_stop_word
from assistant.model.draft import Constraint, Draft
from assistant.mt.obeying import unmet

_SURE = 0.7
_ALIKE = 50  # percent


def with_doubts(draft: Draft, constraints: Sequence[Constraint], language: str) -> Draft:
    """Ready for repair, and flagged where it is not clear which words a target is to replace.

    Its links then all count as certain: how sure the aligner was says nothing of the engine.
    """
    links, doubted = draft.links, list(draft.omitted)
    for constraint in unmet(constraints, draft, language):
        span = constraint.span
        rendered = found.of(draft.text) if (found := draft.rendering(span)) else ""
        if constraint.is_verbatim and not _resembles(rendered, constraint.targets[0]):
            # It was dropped, and the aligner has given it another word's place.
            links = tuple(link for link in links if not link.source.overlaps(span))
        own = (link for link in links if found and found.contains(link.target))
        own = (link for link in own if link.source.overlaps(span))
        sureness = (
            k.confidence for k in own if not is_stop_word(k.target.of(draft.text), language)
        )
        if min(sureness, default=0) < _SURE and not any(map(span.overlaps, doubted)):
            doubted.append(span)
    certain = tuple(link._replace(confidence=1.0) for link in links)
    return replace(draft, links=certain, omitted=tuple(sorted(doubted)))


def _resembles(written: str, target: str) -> bool:
    are_numbers = all(any(map(str.isdigit, text)) for text in (written, target))
    return are_numbers or fuzz.ratio(written, target) >= _ALIKE
