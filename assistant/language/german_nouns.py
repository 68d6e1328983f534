"""German noun phrases in each number and case, after each kind of article."""

from collections.abc import Iterator
from itertools import product, takewhile

from assistant.language.declension import GERMAN_ADJECTIVE, german_noun_forms, is_german_adjective
from assistant.language.dictionary import look_up
from assistant.language.readings import Paradigm, Reading
from assistant.language.word_tables import SHORTEST_HEAD, gender_by_ending, row

CASES = "nadg"
_CHANCE_HEAD = 4  # letters; a foreign word may end in a noun as short as that
_LINKS = ("", "s", "n", "en", "es", "e", "er")
_LINKED_BY_S = ("ung", "heit", "keit", "schaft", "ion", "tät", "ling", "tum")
# By case, in the masculine, feminine, neuter and plural.
_STRONG = ("er en em es", "e e er er", "es es em es", "e e en er")


def strong_ending(reading: Reading) -> str:
    """That of "dieser"."""
    endings = _STRONG[3 if reading.is_plural else "mfn".index(reading.gender)]
    return endings.split()[CASES.index(reading.case)]


def is_unmarked(reading: Reading) -> bool:
    """Whether "ein" has no ending there."""
    cell = reading.gender + reading.case
    return not reading.is_plural and cell in ("mn", "nn", "na")


def adjective_ending(reading: Reading) -> str:
    strong = strong_ending(reading)
    if not reading.article or (reading.article == "ein" and is_unmarked(reading)):
        return "en" if strong == "es" and reading.case == "g" else strong
    return "e" if not reading.is_plural and (is_unmarked(reading) or strong == "e") else "en"


def paradigm(phrase: str, gender: str = "") -> Paradigm:
    """Empty for a name, or a noun that is not on record and whose gender nothing tells."""
    words = phrase.split(" ")
    adjectives = list(takewhile(is_german_adjective, words[:-1]))
    noun, *rest = words[len(adjectives) :]
    if not noun[:1].isupper() or (rest and rest[0].istitle()):
        return {}
    stems = [match[1] for word in adjectives if (match := GERMAN_ADJECTIVE.fullmatch(word))]
    bases = (noun,) if row(noun, "de") else (german_noun_forms(noun)[0], noun)
    found = (list(_declined(base, gender)) for base in bases)
    declined = next((each for each in found if any(form == noun for form, _ in each)), [])
    if is_adjectival := not declined and _is_adjectival(noun):  # "Angestellter"
        cells = product(gender or "mf", (False, True), CASES)
        declined = [(noun.removesuffix("r")[:-1], Reading(*cell)) for cell in cells]
    forms: Paradigm = {}
    for (form, reading), article in product(declined, ("der", "ein", "")):
        full = reading._replace(article=article)
        form += adjective_ending(full) * is_adjectival
        text = " ".join([*(stem + adjective_ending(full) for stem in stems), form, *rest])
        forms[text] = (*forms.get(text, ()), full)
    return {phrase: forms[phrase], **forms} if phrase in forms else {}


def joining_forms(noun: str) -> list[str]:
    """Those that may open a compound: "Zoll", "Abgaben", "Prüfungs", "Grenz"."""
    return [*(noun + link for link in _LINKS), noun.removesuffix("e")]


def compound(first: str, last: str) -> str:
    """Two nouns as one word. A hyphen is right wherever the link between them is in doubt."""
    if not (first.istitle() and last.istitle() and f"{first}{last}".isalpha()):
        return f"{first}-{last}"
    if first.endswith(_LINKED_BY_S):
        return f"{first}s{last.lower()}"
    spellings = (form + last.lower() for form in joining_forms(first))
    return next((word for word in spellings if look_up(word, "de")), f"{first}-{last}")


def is_compound_part(letters: str) -> bool:
    """Whether what stands beside a term in one word is a word too, or several."""
    if len(letters) < SHORTEST_HEAD:
        return False
    stems = (letters.removesuffix(link) for link in _LINKS)
    if any(look_up(stem, "de") or look_up(f"{stem}e", "de") for stem in stems if len(stem) > 2):
        return True
    cuts = range(SHORTEST_HEAD, len(letters) - SHORTEST_HEAD)
    return any(look_up(letters[cut:], "de") for cut in cuts)


def _is_adjectival(noun: str) -> bool:
    stem = noun.removesuffix("r")
    return stem.endswith("e") and all(look_up(stem + end, "de") for end in ("", "n", "r"))


def _declined(base: str, gender: str) -> Iterator[tuple[str, Reading]]:
    genders, plurals, genitives = _entry(base)
    for each in gender or genders or ("n" if plurals else ""):
        is_weak = each == "m" and genitives[:1] in ([f"{base}n"], [f"{base}en"], [f"{base}ns"])
        oblique = genitives[0].removesuffix("s") if is_weak else base
        by_case = [[base], [oblique], [oblique], [base] if each == "f" else genitives]
        for case, singulars in zip(CASES, by_case, strict=True) if gender or genders else ():
            yield from ((form, Reading(each, False, case)) for form in singulars)
        for plural, case in product(plurals, CASES):
            takes_n = case == "d" and plural.endswith(("e", "er", "el"))
            yield plural + "n" * takes_n, Reading(each, True, case)


def _entry(noun: str) -> tuple[str, list[str], list[str]]:
    """Its genders, plurals and genitives. A compound has those of its last part."""
    if noun.isupper():
        return "", [], [noun]
    for cut in range(len(noun) - SHORTEST_HEAD + 1):
        is_long = len(noun) - cut > _CHANCE_HEAD
        is_sound = not cut or is_long or look_up(noun, "de") or is_compound_part(noun[:cut])
        if noun[cut] != "-" and (cells := row(noun[cut:], "de")) and is_sound:
            cased = str.capitalize if noun[cut].isupper() else str
            plurals, genitives = ([noun[:cut] + cased(f) for f in c.split()] for c in cells[1:])
            if cells[0] or plurals:
                return cells[0], plurals, genitives or [noun]
            return "", [], [noun, f"{noun}s"]
    gender = gender_by_ending(noun, "de")[:1]
    plurals = [noun + ("n" if noun[-1] == "e" else "en")] if gender == "f" else []
    return gender, plurals, [f"{noun}s", noun]
