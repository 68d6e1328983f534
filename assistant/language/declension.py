"""Number and case of German and Romanian noun phrases.

A noun's forms are those of the possible endings that the dictionary files under its lemma.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from assistant.language.dictionary import dictionary, look_up
from assistant.language.words import is_stop_word

_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "au": "äu", "A": "Ä", "O": "Ö", "U": "Ü"}
_GERMAN_NOUN_ENDINGS = ("", "e", "en", "n", "er", "ern", "s", "es", "nen", "se", "sen", "ses")
GERMAN_ADJECTIVE = re.compile(r"(.{2,}?)(e[mnrs]?)")
_SHORTEST_COMPOUND_HEAD = 4

_ROMANIAN_ENDINGS = (
    "", "ă", "e", "a", "ul", "l", "le", "ua", "ea", "i", "ii", "uri", "ei", "ului", "lui", "elui",
    "ele", "ile", "iile", "urile", "elor", "ilor", "iilor", "urilor",
)  # fmt: skip
# Sounds that change before an ending: "produs, produși", "țară, țări", "european, europene".
_ROMANIAN_SHIFTS = (
    ("t$", "ț"), ("d$", "z"), ("s$", "ș"), ("st$", "ști"), ("sc$", "șt"), ("a(?=[^aeiou]+$)", "ă"),
    ("ea(?=[^aeiou]+$)", "e"), ("oa(?=[^aeiou]+$)", "o"), ("o(?=[^aeiou]+$)", "oa"),
    ("e(?=[^aeiou]+$)", "ea"), ("at$", "ăț"), ("art$", "ărț"),
)  # fmt: skip


def german(words: list[str]) -> Iterator[list[str]]:
    """Adjectives, then their noun; whatever follows it stays as it is."""
    adjectives = list(takewhile(is_german_adjective, words[:-1]))
    noun, *rest = words[len(adjectives) :]
    if noun.islower():
        if not adjectives and not rest and (entry := look_up(noun, "de")):
            stem = entry if noun.startswith(entry) else noun
            forms = (stem + ending for ending in ("e", "en", "er", "es", "em"))
            if not entry.endswith("n"):  # an infinitive
                yield from ([form] for form in forms if look_up(form, "de") == entry)
        return
    if rest and rest[0].istitle():
        return  # a name
    parts = [match for word in adjectives if (match := GERMAN_ADJECTIVE.fullmatch(word))]
    base, *others = german_noun_forms(noun)
    # Only an adjective in the nominative shows the gender.
    given = parts[0][2] if parts and noun == base else ""
    singular = {"er": "er e en em", "es": "es e en em", "e": "e en er"}.get(given, "e en er es em")
    if adjectives and adjectives[0].istitle():  # "Europäische Union" takes a case but no number
        base, others = noun, [form for form in others if form.endswith("s")]
    for form in (base, *others):
        if form == base:
            endings = singular
        elif form.endswith("s") or (form.endswith("n") and form[:-1] in others):
            endings = "en"  # genitive singular, dative plural
        else:
            endings = "e en er"
        for ending in endings.split():
            yield [*(part[1] + ending for part in parts), form, *rest]


def is_german_adjective(word: str) -> bool:
    if not GERMAN_ADJECTIVE.fullmatch(word) or is_stop_word(word, "de"):
        return False
    return word.islower() or (look_up(word, "de") or word).islower()


def german_noun_forms(noun: str) -> list[str]:
    """Its lemma first. A compound that the dictionary lacks declines like its last part."""
    entries = dictionary("de")
    if noun.isupper():
        return [noun]
    for cut in (0, *range(3, len(noun) - _SHORTEST_COMPOUND_HEAD + 1)):
        entry = entries.get(noun[cut:].capitalize())
        if not entry or not entry.istitle():
            continue
        umlauted = re.sub(r"(au|[aouAOU])(?=[^aouäöü]*$)", lambda m: _UMLAUTS[m[0]], entry)
        forms = [stem + ending for ending in _GERMAN_NOUN_ENDINGS for stem in (entry, umlauted)]
        forms.append(re.sub("(?:um|us|a|o)$", "en", entry))
        forms = [entry, *(form for form in forms if entries.get(form) == entry)]
        is_glued = noun[cut].islower()
        return [noun[:cut] + (f.lower() if is_glued else f) for f in dict.fromkeys(forms)]
    return [noun]


def romanian(words: list[str]) -> Iterator[list[str]]:
    """A noun, which carries the article, then its adjectives."""
    noun = words[0]
    adjectives = list(takewhile(_is_romanian_adjective, words[1:]))
    rest = words[1 + len(adjectives) :]
    entry = look_up(noun.lower(), "ro")
    if not entry:
        return
    if look_up(noun + "ul", "ro"):  # it may be filed under a verb: "stat", "produs"
        entry = noun.lower() if noun[-1] not in "aeiă" else entry
    elif entry.endswith(("a", "i", "î")):
        entry = ""
    forms = _romanian_forms(entry) if entry else []
    if entry.endswith("tor"):  # "producătoare" is another noun
        forms = [form for form in forms if "toar" not in form or entry + "ii" not in forms]
    is_feminine = entry.endswith(("ă", "e", "a")) and entry + "lui" not in forms
    is_masculine = not is_feminine and not any(form.endswith(("elor", "urilor")) for form in forms)
    for form in forms:
        if is_feminine:
            # The genitive singular takes the same adjective as the plural.
            agreement = "ă e" if form == entry or form.endswith("a") else "e i"
        elif form == entry or form.endswith(("ul", "lui")) or form == entry + "le":
            agreement = ""
        elif form.endswith(("ă", "a", "ei")):
            continue  # the feminine of a word that is also an adjective
        else:
            agreement = "i" if is_masculine else "e i"
        cased = form.capitalize() if noun.istitle() else form
        yield [cased, *(_romanian_adjective(word, agreement) for word in adjectives), *rest]


def _is_romanian_adjective(word: str) -> bool:
    is_genitive = word.endswith(("lui", "lor", "ei", "ii"))
    return word.islower() and not is_genitive and not is_stop_word(word, "ro")


def _romanian_forms(entry: str) -> list[str]:
    stem = re.sub("(?:ie|[ăeu])$", "", entry)
    stems = [entry, stem, *(re.sub(old, new, stem) for old, new in _ROMANIAN_SHIFTS)]
    forms = (stem + ending for ending in _ROMANIAN_ENDINGS for stem in dict.fromkeys(stems))
    entries = dictionary("ro")
    return [form for form in dict.fromkeys(forms) if form == entry or entries.get(form) == entry]


def _romanian_adjective(word: str, endings: str) -> str:
    """Its form with the first of these endings that it has; with none, the masculine singular."""
    entry = look_up(word, "ro")
    if not entry:
        return word
    if entry.endswith(("a", "i")):  # a participle, filed under its verb
        masculine = re.sub("ți$", "t", word).rstrip("ăe")
        forms = [masculine, masculine + "ă", masculine + "e", masculine[:-1] + "ți"]
    else:
        masculine = entry
        # Of a noun that serves as an adjective, the feminine is filed apart: "membru, membră".
        feminine = entry.removesuffix("u") + "ă"
        entries = [entry, feminine] if look_up(feminine, "ro") == feminine else [entry]
        forms = [
            form
            for each in entries
            for form in _romanian_forms(each)
            if not form.endswith(("lui", "ile", "ele", "ei"))
        ]
    if masculine.endswith("e") and endings == "e i":  # "mare, mari"
        endings = "i"
    return next((f for e in endings.split() for f in forms if f.endswith(e)), masculine)
