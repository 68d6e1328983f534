"""The forms of a noun phrase in any language, each with its gender, number and case."""

import re
from functools import lru_cache
from itertools import pairwise

from assistant.language import french_nouns, german_nouns, romanian_nouns
from assistant.language.languages import base_language
from assistant.language.lemmas import inflections
from assistant.language.plurals import FRENCH, SPANISH
from assistant.language.readings import Paradigm, Reading
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word


@lru_cache(maxsize=4096)
def paradigm(phrase: str, language: str, gender: str = "") -> Paradigm:
    """The phrase comes first. `gender` is "m", "f" or "n", where a termbase gives it."""
    language = base_language(language)
    forms = inflections(phrase, language)
    first = re.split("(?<=['’])| ", phrase)[0]
    if not phrase.strip() or (first != phrase and is_stop_word(first, language)):
        return dict.fromkeys(forms, ())
    if language == "de":
        return german_nouns.paradigm(phrase, gender) or dict.fromkeys(forms, ())
    if language == "ro":
        return romanian_nouns.paradigm(forms, gender)
    if language in ("fr", "es"):
        return _romance(forms, language, gender)
    return dict.fromkeys(forms, ())


def in_number(forms: Paradigm, plural: bool) -> Paradigm:
    """Those that can have the number; all of them, if none can."""
    found = {
        f: tuple(r for r in readings if r.is_plural == plural) for f, readings in forms.items()
    }
    return {form: readings for form, readings in found.items() if readings} or forms


def number_of(phrase: str, language: str) -> bool | None:
    """Whether it is plural, where its form shows it. "Kunden" is, though it has other uses."""
    readings = paradigm(phrase, language)[phrase]
    numbers = {r.is_plural for r in readings if r.case in ("", "n")}
    return numbers.pop() if len(numbers) == 1 else None


def head_word(phrase: str, language: str) -> str:
    """The noun of a phrase in a language that puts all but a few adjectives after it."""
    words = phrase.split()
    for word, following in pairwise(words):
        forms = french_nouns.adjective_forms(word.lower()) if language == "fr" else ()
        leads = forms and forms[0] in word_set("words.before_nouns", language)
        if not leads or not french_nouns.listed_genders(following):
            return word
    return words[-1]


def _romance(forms: list[str], language: str, gender: str) -> Paradigm:
    grammar = FRENCH if language == "fr" else SPANISH

    def singular(word: str) -> str:
        return grammar.in_number(word, plural=False, is_head=True)

    head = head_word(forms[0], language)
    if forms == [head] and is_stop_word(head, language):  # "avoir", "été"
        forms = [head, f"{head}s"] if french_nouns.listed_genders(head) else forms
    elif head == forms[0]:  # "droite" is no form of the noun "droit"
        forms = [form for form in forms if singular(form) == singular(head)]
    genders = gender.replace("n", "m") or (french_nouns.genders(head) if language == "fr" else "mf")
    found: Paradigm = {}
    for form in forms:
        agreeing = form.split()[: grammar.agreeing_length(form.split())]
        if form == f"{head}s" or any(singular(word) != word for word in agreeing):
            numbers = [True]
        elif head.isupper() or all(word.endswith(("s", "x", "z")) for word in agreeing):
            numbers = [False, True]
        else:
            numbers = [False] if len(forms) > 1 or head.islower() else [False, True]
        found[form] = tuple(Reading(each, plural) for each in genders for plural in numbers)
    return found
