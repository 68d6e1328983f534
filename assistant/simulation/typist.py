"""The keys that an answer takes on the question card."""

from collections.abc import Callable

from assistant.language.phrase_search import fold, phrase_key
from assistant.model.draft import Draft
from assistant.model.question import Question
from assistant.model.text import Span
from assistant.questions.completion import first_word

SEEN = 1  # Enter or Tab: every question costs it
PICK = 1  # a digit, or the key that keeps the source form


def given(question: Question, wanted: str, complete: Callable[[str], str]) -> tuple[str, int]:
    """The answer as the card takes it, and all its keys. An empty one is a skip."""
    if not wanted:
        return "", SEEN
    for offered in (*(candidate.text for candidate in question.candidates), question.source):
        if phrase_key(offered) == phrase_key(wanted):
            return offered, SEEN + PICK
    return wanted, SEEN + typing(wanted, complete)


def in_sentence(draft: Draft, span: Span, wanted: str) -> int:
    """With the draft's own words for its only candidate."""
    drafted = draft.rendering(span)
    is_offered = drafted and phrase_key(drafted.of(draft.text)) == phrase_key(wanted)
    return SEEN + (PICK if wanted and is_offered else len(wanted))


def typing(wanted: str, complete: Callable[[str], str]) -> int:
    """A key for each character, one to take a completion or its first word, one to delete it."""
    keys = done = 0
    while True:
        keys, done = keys + 1, done + 1
        rest, left = fold(complete(wanted[:done])), fold(wanted[done:])
        if rest == left:
            return keys
        taken = next((part for part in (rest, first_word(rest)) if left.startswith(part)), "")
        if len(taken) > 1:
            keys, done = keys + 1, done + len(taken)
        if done == len(wanted):
            return keys + 1
