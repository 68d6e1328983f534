"""Whether a noun phrase agrees with the words around it, and making them agree."""

import re

from assistant.language import french_agreement, german_agreement, romanian_nouns
from assistant.language.languages import base_language
from assistant.language.phrase_search import phrase_key
from assistant.language.readings import Paradigm
from assistant.model.text import Replacement, Span

_JOINED = re.compile(r"[\w-]*")
_LONGEST_WORD = 64


def fitting_forms(before: str, forms: Paradigm, language: str) -> list[str]:
    """Those that can follow the text."""
    known = {form: readings for form, readings in forms.items() if readings}
    match base_language(language):
        case "de":
            fit = german_agreement.fitting(before, known)
        case "fr":
            fit = [form for form in known if french_agreement.fits(before, form, known[form])]
        case "ro":
            fit = romanian_nouns.fitting(before, known)
        case _:
            return list(forms)
    return [form for form in forms if form in fit or form not in known]


def agreement_fixes(
    text: str, phrase: Span, forms: Paradigm, language: str, is_forced: bool
) -> list[Replacement]:
    """In order. The phrase has one of the forms, and may be given another for its case.

    Around one that an engine wrote unforced, only what cannot be right is changed.
    """
    key = phrase_key(phrase.of(text))
    form = next((form for form in forms if phrase_key(form) == key), None)
    if form is None or not forms[form] or _joined(text[phrase.end : phrase.end + 1]):
        return []
    joined = _joined(text[max(0, phrase.start - _LONGEST_WORD) : phrase.start][::-1])
    forms = {form: forms[form], **forms}
    match base_language(language):
        case "de":
            fixes = german_agreement.fixes(text, phrase, forms, joined, is_forced)
        case "fr" if not joined:
            fixes = french_agreement.fixes(text, phrase, forms[form])
        case "ro" if is_forced and not joined:
            fixes = romanian_nouns.fixes(text, phrase, forms)
        case _:
            return []
    return [fix for fix in fixes if fix.text != fix.span.of(text)]


def _joined(text: str) -> int:
    """How many of its first letters go on a word."""
    match = _JOINED.match(text)
    return match.end() if match else 0
