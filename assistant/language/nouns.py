"""The forms of a noun phrase in any language, each with its gender, number and case."""

import re
from functools import lru_cache
from itertools import pairwise

from assistant.language import french_nouns, german_nouns
from assistant.language.dictionary import look_up
from assistant.language.languages import base_language
from assistant.language.lemmas import inflections
from assistant.language.plurals import FRENCH, SPANISH
from assistant.language.readings import Paradigm, Reading
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word

_ROMANIAN_PLURAL = re.compile(r"(?:[^eu]i|le|lor|e)$")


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
        return _romanian(forms, gender)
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


def _romanian(forms: list[str], gender: str) -> Paradigm:
    """The article is an ending, so that a noun has a form with it and one without."""
    heads = [form.split()[0].lower() for form in forms]
    entry = look_up(heads[0], "ro") or heads[0]
    entry = entry if entry in heads else heads[0]
    if len(forms) > 1 and not gender:
        gender = "m" if any(head.endswith("lui") for head in heads) else "f"
    found: Paradigm = {}
    for form, head in zip(forms, heads, strict=True):
        is_singular = head == entry or (gender != "f" and head == f"{entry}le")
        if len(forms) == 1:
            numbers = [False, True]
        elif is_singular or not _ROMANIAN_PLURAL.search(head):
            numbers = [False]
        else:  # a feminine's genitive singular looks like its plural
            numbers = [True, False] if gender == "f" and head[-2:] not in ("le", "or") else [True]
        found[form] = tuple(
            Reading(each, plural)
            for plural in numbers
            for each in ("mf" if plural else gender.replace("n", "m") or "mf")
        )
    return found
