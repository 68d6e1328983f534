"""The forms in which a draft may meet a constraint."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import Postfix

from assistant.language.agreement import fitting_forms
from assistant.language.elision import contractions
from assistant.language.french_modifiers import fitting_adjectives, fitting_verbs
from assistant.language.german_nouns import is_compound_part, joining_forms
from assistant.language.languages import base_language
from assistant.language.nouns import in_number, number_of, paradigm
from assistant.language.phrase_search import find_phrase, fold
from assistant.language.readings import Paradigm
from assistant.language.verbs import action_nouns, find_separated, verb_forms
from assistant.language.word_classes import adjective_forms
from assistant.language.words import find_words
from assistant.model.draft import Constraint, Role
from assistant.model.text import Span

NOUNS = (Role.NOUN, Role.SINGULAR, Role.PLURAL, Role.MODIFIER)


@lru_cache(maxsize=4096)
def accepted_forms(constraint: Constraint, language: str) -> Paradigm:
    """The likeliest first. Only nouns have readings."""
    forms: Paradigm = {}
    for index in range(len(constraint.targets)):
        for form, readings in target_forms(constraint, index, language).items():
            forms[form] = (*forms.get(form, ()), *readings)
    merged = (contracted for form in forms for contracted in contractions(form, language))
    return forms | dict.fromkeys(merged, ())


def forms_like(written: str, constraint: Constraint, language: str) -> Paradigm:
    """Those of the target that these words are a form of."""
    each = (target_forms(constraint, index, language) for index in range(len(constraint.targets)))
    return next((forms for forms in each if fold(written) in map(fold, forms)), {})


def target_forms(constraint: Constraint, index: int, language: str) -> Paradigm:
    """Those of one of its targets."""
    target, role = constraint.targets[index], constraint.role
    if role in NOUNS or (constraint.inflects and role is Role.UNKNOWN):
        forms = paradigm(target, language, "".join(constraint.genders[index : index + 1]))
        if not constraint.inflects:
            return {target: forms[target]}
        if role in (Role.SINGULAR, Role.PLURAL):
            return in_number(forms, role is Role.PLURAL)
        return forms
    inflected: tuple[str, ...] = ()
    if constraint.inflects and role is Role.VERB:
        inflected = verb_forms(target, language)
    elif constraint.inflects and role is Role.ADJECTIVE:
        inflected = adjective_forms(target, language)
    return dict.fromkeys((target, *inflected), ())


@lru_cache(maxsize=4096)
def searched_forms(constraint: Constraint, language: str) -> Paradigm:
    """Those to force. An engine that has to be forced is no judge of a noun's number."""
    forms = accepted_forms(constraint, language)
    if constraint.role is Role.VERB and base_language(language) == "de":
        # Nor of a verb's person: "sterbend" and "stirbst" are only the shortest ways out.
        rare = {f for f in forms if f.endswith("end") or (f[-2:] == "st" and f"{f[:-2]}t" in forms)}
        return {form: () for form in forms if form not in rare or form in constraint.targets}
    if constraint.role not in (Role.NOUN, Role.MODIFIER):
        return forms
    numbers = {bool(number_of(target, language)) for target in constraint.targets}
    unread = {form: () for form, readings in forms.items() if not readings}
    return in_number(forms, numbers.pop()) | unread if len(numbers) == 1 else forms


def forms_after(before: str, constraint: Constraint, language: str) -> list[str]:
    """Those of the searched forms that can follow the text."""
    forms = searched_forms(constraint, language)
    if base_language(language) == "fr" and constraint.role is Role.VERB:
        infinitives = [f for target in constraint.targets for f in verb_forms(target, "fr")[:1]]
        return fitting_verbs(before, list(forms), infinitives)
    if base_language(language) == "fr" and constraint.role is Role.ADJECTIVE:
        return fitting_adjectives(before, list(forms))
    return fitting_forms(before, forms, language) if any(forms.values()) else list(forms)


def likeliest_form(constraint: Constraint, language: str, instead_of: str = "") -> str:
    """In the source's number. A word that it stands in for shows the ending: "payées", "dues"."""
    forms = target_forms(constraint, 0, language)
    if constraint.role not in (Role.VERB, Role.ADJECTIVE):
        return next(iter(forms))
    return max(forms, key=lambda form: Postfix.similarity(form, instead_of))


def compounds(constraint: Constraint, language: str) -> bool:
    """Whether it may be met by a part of a word."""
    return constraint.inflects and constraint.role in NOUNS and base_language(language) == "de"


def find_forms(constraint: Constraint, text: str, language: str) -> Iterator[Span]:
    """Wherever the text has one, in any case and typography."""
    forms = accepted_forms(constraint, language)
    for form in forms:
        yield from find_phrase(form, text)
    if constraint.inflects and constraint.role is Role.VERB:
        for target in constraint.targets:
            yield from find_separated(target, text, language)
            for noun in action_nouns(target, language):
                yield from find_phrase(noun, text)
                yield from _in_compounds([noun], [], text) if language.startswith("de") else ()
    if compounds(constraint, language):
        yield from _in_compounds(list(forms), constraint.targets, text)


def _in_compounds(forms: list[str], targets: Sequence[str], text: str) -> Iterator[Span]:
    """Last in a compound it inflects; elsewhere it has no number: "Einfuhrzölle", "Zollsätze"."""
    heads = [fold(form) for form in forms if form.isalpha()]
    nouns = (form for target in targets for form in paradigm(target, "de"))
    joining = {fold(form) for noun in nouns if noun.isalpha() for form in joining_forms(noun)}
    for span in find_words(text.replace("-", " ")):
        word = fold(span.of(text))
        if not span.of(text)[0].isupper():
            continue
        for head in heads:
            if word.endswith(head) and is_compound_part(word.removesuffix(head)):
                yield Span(span.end - len(head), span.end)
        for form in sorted(joining):
            before, found, after = word.partition(form)
            if found and is_compound_part(after) and (not before or is_compound_part(before)):
                yield Span(len(before), len(before + form)).shifted(span.start)
