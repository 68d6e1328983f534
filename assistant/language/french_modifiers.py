"""The forms of a French verb or adjective that the words before it allow."""

from collections.abc import Sequence

from assistant.language.french_nouns import adjective_forms, is_plural, listed_genders
from assistant.language.neighbours import Word, words_before
from assistant.language.readings import Reading, cell
from assistant.language.wordlists import word_rows, word_set
from assistant.language.words import is_determiner, is_stop_word

_LINKS = ("de", "d'", "du", "des", "la", "l'", "à", "au", "aux", "en")
_PRONOUNS = ("se", "s'", "y", "lui")
_NEAR = 6  # words


def fitting_verbs(before: str, forms: Sequence[str], infinitives: Sequence[str]) -> list[str]:
    previous = next((w.text for w in _but_adverbs(before) if w.text not in _PRONOUNS), "")
    if previous in word_set("verbs.before_infinitives", "fr"):
        return [form for form in forms if form in infinitives] or list(forms)
    if previous in word_set("verbs.before_participles", "fr"):
        return [form for form in forms if _is_participle(form.split()[0])] or list(forms)
    return list(forms)


def fitting_adjectives(before: str, forms: Sequence[str]) -> list[str]:
    """Right after a noun, it agrees with that one, or with one that it complements."""
    words, cells = _but_adverbs(before)[:_NEAR], set()
    if not words or is_stop_word(words[0].text, "fr"):
        return _fitting_attributes(before, forms) or list(forms)
    for _, word in words:
        if word in ("et", "ou"):
            return list(forms)
        if is_stop_word(word, "fr"):
            if word not in _LINKS:
                break
        elif own := adjective_forms(word) or listed_genders(word):
            numbers = {is_plural(word), word.endswith(("s", "x"))}
            cells |= {cell(Reading(g, plural)) for g in listed_genders(word) for plural in numbers}
            cells |= {index for index, form in enumerate(own) if form == word}
        else:
            return list(forms)
    return [form for form in forms if cells & _cells(form.split()[0])] or list(forms)


def _fitting_attributes(before: str, forms: Sequence[str]) -> list[str]:
    """Those that suit the subject, in a clause as plain as "La hausse du droit est …"."""
    words = _but_adverbs(before)
    linking = [verb for pair in word_rows("agreement.linking_verbs", "fr") for verb in pair]
    if len(words) < 3 or words[0].text not in linking or before[: words[-1].span.start].strip():
        return []
    *between, noun, determiner = (word.text for word in words[1:])
    is_plain = all(w in _LINKS or not is_stop_word(w, "fr") for w in between)
    if not is_plain or not is_determiner(determiner, "fr") or adjective_forms(noun):
        return []
    cells = {cell(Reading(gender, is_plural(noun))) for gender in listed_genders(noun)}
    return [form for form in forms if cells & _cells(form.split()[0])]


def _cells(adjective: str) -> set[int]:
    return {index for index, form in enumerate(adjective_forms(adjective)) if form == adjective}


def _is_participle(word: str) -> bool:
    masculine = (*adjective_forms(word), word.rstrip("es"))[0]
    return masculine.endswith(("é", "i", "u", "is", "it", "int", "ert", "ort"))


def _but_adverbs(before: str) -> list[Word]:
    adverbs = word_set("words.adverbs", "fr")
    return [word for word in words_before(before, len(before)) if word.text not in adverbs]
