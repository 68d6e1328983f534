"""Whether a noun phrase agrees with the words around it, and making them agree."""

from collections.abc import Sequence

from assistant.language import french_agreement, german_agreement
from assistant.language.languages import base_language
from assistant.language.neighbours import Word, words_before
from assistant.language.phrase_search import phrase_key
from assistant.language.readings import Paradigm, Reading, cell
from assistant.language.wordlists import word_rows
from assistant.model.text import Replacement, Span


def fitting_forms(before: str, forms: Paradigm, language: str) -> list[str]:
    """Those that can follow the text."""
    known = {form: readings for form, readings in forms.items() if readings}
    match base_language(language):
        case "de":
            fit = german_agreement.fitting(before, known)
        case "fr":
            fit = [form for form in known if french_agreement.fits(before, form, known[form])]
        case _:
            fit = [
                f for f in known if not _determiner_fixes(before, len(before), known[f], language)
            ]
    return [form for form in forms if form in fit or form not in known]


def agreement_fixes(text: str, phrase: Span, forms: Paradigm, language: str) -> list[Replacement]:
    """In order. The phrase has one of the forms, and in German may be given another."""
    key = phrase_key(phrase.of(text))
    form = next((form for form in forms if phrase_key(form) == key), None)
    is_in_word = any(c.isalnum() or c == "-" for c in text[phrase.end : phrase.end + 1])
    is_in_word |= any(c.isalnum() or c == "-" for c in text[: phrase.start][-1:])
    if form is None or not forms[form] or is_in_word:
        return []
    match base_language(language):
        case "de":
            fixes = german_agreement.fixes(text, phrase, {form: forms[form], **forms})
        case "fr":
            fixes = french_agreement.fixes(text, phrase, forms[form])
        case _:
            return _determiner_fixes(text, phrase.start, forms[form], language)
    return [fix for fix in fixes if fix.text != fix.span.of(text)]


def _determiner_fixes(
    text: str, end: int, readings: Sequence[Reading], language: str
) -> list[Replacement]:
    word = next(iter(words_before(text, end)), Word(Span(0, 0), ""))
    for forms in word_rows("agreement.determiners", language):
        if word.text in forms and all(forms[cell(r)] != word.text for r in readings):
            return [word.recased(text, forms[cell(readings[0])])]
    return []
