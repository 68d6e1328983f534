"""What the memory decides without a question: Ive et al.'s automatic resolution."""

from collections.abc import Sequence

from assistant.memory.renderings import Rendering
from assistant.model.question import Answer
from assistant.questions.mentions import key_of
from assistant.questions.phrasebook import Phrase

LEAST_COUNT = 4
LEAST_SHARE = 0.7


def settlement(phrase: Phrase, remembered: Sequence[Rendering], language: str) -> Answer | None:
    """The memory's usual translation, if it hardly has another and the engine departs from it."""
    if phrase.sense or not remembered:
        return None
    usual = remembered[0]
    if usual.count < LEAST_COUNT or usual.share < LEAST_SHARE:
        return None
    wanted = key_of(usual.text, language)
    drafted = (key_of(evidence.rendering, language) for evidence in phrase.telling.values())
    return Answer(phrase.spelling, usual.text) if any(key != wanted for key in drafted) else None
