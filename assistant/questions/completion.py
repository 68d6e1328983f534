"""What a half-typed answer is likely to become."""

from assistant.language.phrase_search import fold
from assistant.model.question import Question


def completion(question: Question, typed: str, language: str) -> str:
    """The characters to add."""
    for candidate in question.candidates:
        if fold(candidate.text).startswith(fold(typed)):
            return candidate.text[len(typed) :]
    return ""
