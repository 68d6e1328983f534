"""Forbidden terms: finding them in a text, in any inflection."""

from collections.abc import Sequence

from assistant.language.lemmas import inflections
from assistant.language.phrase_search import find_phrase
from assistant.model.text import Span


def find_forbidden(
    forbidden: Sequence[str], text: str, language: str, allowed: Sequence[Span] = ()
) -> list[Span]:
    """Where the text has one, in order, but for those that lie within an allowed span."""
    forms = (form for term in forbidden for form in inflections(term, language))
    found = {span for form in forms for span in find_phrase(form, text)}
    return sorted(span for span in found if not any(a.contains(span) for a in allowed))
