"""The forms of a verb. Rules propose them, and the dictionary confirms them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from assistant.language.dictionary import look_up
from assistant.language.languages import base_language
from assistant.language.phrase_search import find_phrase
from assistant.language.wordlists import word_list, word_map
from assistant.model.text import Span

_GERMAN_STEM = re.compile(r"(.*?)(?:ei|ie|au|[aeiouäöü])([^aeiouäöü]+)")
_GERMAN_VOWELS = ("a", "ä", "e", "i", "ie", "o", "u", "ü", "ö", "äu")
_GERMAN_CONSONANTS = {
    "hm": "mm", "ß": "ss", "ss": "ß", "ff": "f", "f": "ff", "d": "tt", "t": "tt", "tt": "t",
    "mm": "m", "ll": "l", "ng": "ch", "nk": "ch", "tz": "ß ss", "h": "g ng nd",
}  # fmt: skip
_REFLEXIVE = re.compile(r"\A(?:se |s['’]|sich |a (?:se )?)(?=\w)")


@lru_cache(maxsize=4096)
def conjugations(phrase: str, language: str) -> tuple[str, ...]:
    """The forms of a phrase that opens with a verb (in German, ends with one); else nothing.

    The infinitive comes first. A reflexive pronoun is left to the sentence.
    """
    language = base_language(language)
    before, word, after = _around_verb(phrase, language)
    for verb in dict.fromkeys((word, look_up(word, language) or word)):
        if verb.islower() and (forms := _forms(verb, language)):
            return tuple(before + form + after for form in dict.fromkeys((verb, *forms)))
    return ()


def verb_forms(phrase: str, language: str) -> tuple[str, ...]:
    """Of what is taken for a verb. One that the dictionary lacks is regular: "impacter"."""
    before, verb, after = _around_verb(phrase, base_language(language))
    if look_up(verb, language) or not verb.islower():
        return conjugations(phrase, language)
    return tuple(
        before + verb.removesuffix(old) + ending + after
        for old, endings in word_map("verbs.regular", language).items()
        if verb.endswith(old)
        for ending in (old, *endings)
    )


def action_nouns(phrase: str, language: str) -> list[str]:
    """The nouns that stand for a verb where the sentence wants one: "création", "Erstellung"."""
    nouns = (
        verb.removesuffix(old) + new
        for verb in conjugations(phrase, language)[:1]
        for old, news in word_map("verbs.nouns", language).items()
        if verb.endswith(old)
        for new in news
    )
    return [noun for noun in nouns if look_up(noun, language)]


def may_be_verb(phrase: str, language: str) -> bool:
    """True also in a language whose verbs the dictionary does not tell from its nouns."""
    is_told = base_language(language) in ("de", "fr")
    return not is_told or bool(conjugations(phrase, language))


def find_separated(phrase: str, text: str, language: str) -> Iterator[Span]:
    """Where a German verb stands apart from its particle, which closes the clause."""
    particle, forms = _separated(phrase, language)
    closing = re.compile(rf"[^.;:!?]* {particle}(?: (?:und|oder)\b| ?[^\w\s-]|\Z)")
    for form in forms:
        yield from (span for span in find_phrase(form, text) if closing.match(text, span.end))


def _separated(phrase: str, language: str) -> tuple[str, tuple[str, ...]]:
    """A German verb's particle, and the forms that stand apart from it: "führt … ein"."""
    particles = list(filter(phrase.startswith, word_list("verbs.particles", language)))
    forms = conjugations(phrase, language) if particles and " " not in phrase else ()
    for particle in particles if forms else ():
        rest = forms[0].removeprefix(particle)
        if f"{particle}zu{rest}" in forms:
            finite = (f.removeprefix(particle) for f in forms if not f.endswith("end"))
            joined = tuple(f"{mark}{rest[0]}" for mark in ("ge", "zu"))
            return particle, tuple(f for f in finite if not f.startswith(joined))
    return "", ()


def _around_verb(phrase: str, language: str) -> tuple[str, str, str]:
    phrase = _REFLEXIVE.sub("", phrase)
    if language == "de":
        before, space, verb = phrase.rpartition(" ")
        return before + space, verb, ""
    verb, space, after = phrase.partition(" ")
    return "", verb, space + after


def _forms(verb: str, language: str) -> list[str]:
    ending = next((e for e in word_list("verbs.infinitives", language) if verb.endswith(e)), None)
    if not ending or not look_up(verb, language):
        return []
    endings = [each.strip("-") for each in word_list("verbs.endings", language)]
    stems = dict.fromkeys(_stems(verb, verb.removesuffix(ending), language))
    entries = {s + e: look_up(s + e, language) for s in stems for e in endings if s + e != verb}
    own = [form for form, entry in entries.items() if entry == verb]
    # A noun such as "ordre" has its plural there too, but never a past tense.
    if not any(form.endswith(word_list("verbs.signs", language)) for form in own):
        return []
    # The dictionary has one lemma for a form, and files "mesure" and "élevée" elsewhere.
    shared = word_map("verbs.shared_endings", language).get(ending, ())
    used = [stem for stem in stems if any(stem + e in own for e in endings)]
    if language == "de":  # where a participle may be the only form of its stem
        used = [stem for stem in stems if re.sub("ge", "", stem, count=1) in used[:1]] + used[:1]
    likely = {stem + each for stem in used for each in shared}
    return [form for form, entry in entries.items() if entry == verb or (entry and form in likely)]


def _stems(verb: str, stem: str, language: str) -> Iterator[str]:
    yield stem
    for old, news in word_map("verbs.stems", language).items():
        if verb.endswith(old):
            yield from (verb.removesuffix(old) + new.strip("-") for new in news)
    if language == "es":  # "cierra", "aprueba", "pide"
        changes = (("e", "ie"), ("o", "ue"), ("e", "i"))
        yield from (re.sub(f"{old}(?=[^aeiou]+$)", new, stem) for old, new in changes)
    if language == "de":
        stems = [stem]
        if parts := _GERMAN_STEM.fullmatch(stem):
            ends = (parts[2], *_GERMAN_CONSONANTS.get(parts[2], "").split())
            stems += (parts[1] + vowel + end for vowel in _GERMAN_VOWELS for end in ends)
        yield from stems
        for lead in ("", *filter(verb.startswith, word_list("verbs.particles", language))):
            yield from (f"{lead}ge{each.removeprefix(lead)}" for each in stems)
            yield f"{lead}zu{stem.removeprefix(lead)}"
