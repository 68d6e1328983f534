"""What the memory decides without a question: Ive et al.'s automatic resolution."""

from collections.abc import Sequence
from statistics import fmean

from assistant.memory.renderings import Rendering
from assistant.model.question import Answer
from assistant.questions.mentions import NAME, NOUN, key_of
from assistant.questions.phrasebook import Phrase

_LEAST_COUNT = 3
_LEAST_SHARE = 0.7  # of the memory's occurrences
_LEAST_LEAD = 0.5  # over the share that the engine's own words have there


def settlement(phrase: Phrase, remembered: Sequence[Rendering], language: str) -> Answer | None:
    """The memory's usual translation of a noun phrase, if it seldom has the engine's."""
    if phrase.sense or phrase.as_verb or not remembered:
        return None
    usual, telling = remembered[0], phrase.telling.values()
    is_noun = all(evidence.clues.last_role in (NOUN, NAME) for evidence in telling)
    shares = {key_of(rendering.text, language): rendering.share for rendering in remembered}
    drafted = fmean(shares.get(key_of(e.rendering, language), 0) for e in telling)
    is_settled = (
        is_noun
        and 2 * len(telling) >= len(phrase.evidence)
        and any(evidence.rendering for evidence in telling)
        and usual.count >= _LEAST_COUNT
        and usual.share >= max(_LEAST_SHARE, drafted + _LEAST_LEAD)
    )
    return Answer(phrase.spelling, usual.text) if is_settled else None
