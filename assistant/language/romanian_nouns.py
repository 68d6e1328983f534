"""Romanian noun phrases, whose endings hold the article, and what may stand before each form."""

import re
from collections.abc import Iterator

from assistant.language.dictionary import look_up
from assistant.language.neighbours import words_before
from assistant.language.readings import Paradigm, Reading, cell
from assistant.language.wordlists import word_map, word_rows, word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Replacement, Span

_PLURAL = re.compile(r"(?:[^eu]i|le|lor|e)$")


def paradigm(forms: list[str], gender: str) -> Paradigm:
    forms = forms if forms[1:] else _regular(forms[0], gender)
    heads = [form.split()[0].lower() for form in forms]
    entry = look_up(heads[0], "ro") or heads[0]
    entry = entry if entry in heads else heads[0]
    if len(forms) == 1:
        return {forms[0]: ()}
    is_feminine = gender == "f" if gender else not any(head.endswith("lui") for head in heads)
    return {
        form: tuple(_readings(head, entry, heads, is_feminine))
        for form, head in zip(forms, heads, strict=True)
    }


def fitting(before: str, forms: Paradigm) -> list[str]:
    """A sentence opens with a definite noun, and one that follows another is in the genitive."""
    previous = "".join(word.text for word in words_before(before, len(before))[:1])
    rows = _determiners(previous)

    def fits(reading: Reading) -> bool:
        if rows:
            if cell(reading) == 1 and (reading.case == "g") != previous.endswith(("ei", "ii")):
                return False
            return not reading.article and any(row[cell(reading)] == previous for row in rows)
        if not before.strip():
            return bool(reading.article) and reading.case != "g"
        if previous in word_set("agreement.accusative", "ro"):
            return reading.case != "g"
        return not _is_definite(previous) or (reading.case == "g" and bool(reading.article))

    return [form for form, readings in forms.items() if any(map(fits, readings))]


def fixes(text: str, phrase: Span, forms: Paradigm) -> Iterator[Replacement]:
    """`forms` are those that the phrase may take instead; the one that it has comes first."""
    (form, readings), before = next(iter(forms.items())), text[: phrase.start]
    numbers = {reading.is_plural for reading in readings}
    alike = {f: found for f, found in forms.items() if any(r.is_plural in numbers for r in found)}
    fit = fitting(before, alike)
    if form in fit or not text.endswith((".", "!", "?")):  # a label needs no article
        return
    if fit:
        yield Replacement(phrase, phrase.of(text)[0] + fit[0][1:])
    else:
        for word in words_before(text, phrase.start)[:1]:
            for row in _determiners(word.text)[:1]:
                yield word.recased(text, row[cell(readings[0])])


def _regular(noun: str, gender: str) -> list[str]:
    """The forms of a word that the dictionary has none for."""
    if not (noun.isalpha() and noun.islower()) or is_stop_word(noun, "ro"):
        return [noun]
    for old, endings in word_map("agreement.regular", "ro").items():
        if noun.endswith(old):
            return [noun, *(noun.removesuffix(old) + ending for ending in endings)]
    plurals = ("i", "ii", "ilor") if gender == "m" else ("uri", "urile", "urilor")
    return [noun + e for e in ("", "ul", "ului", *plurals) if not e or noun[-1] not in "aeiou"]


def _readings(head: str, entry: str, heads: list[str], is_feminine: bool) -> Iterator[Reading]:
    gender = "f" if is_feminine else "m"
    is_bare = f"{head}le" in heads or f"{head}lor" in heads
    if head == entry:
        yield Reading(gender, False, "n")
    elif head.endswith(("lui", "ei")) or (is_feminine and head.endswith("ii") and not is_bare):
        yield Reading(gender, False, "g", "der")
    elif not _PLURAL.search(head) or (not is_feminine and head == f"{entry}le"):
        yield Reading(gender, False, "n", "der")
    else:
        # A neuter is feminine in the plural.
        plural = "f" if is_feminine or any(h.endswith("le") for h in heads) else "m"
        yield Reading(plural, True, "g" if head.endswith("lor") else "n", "" if is_bare else "der")
        if is_feminine and is_bare:
            yield Reading(gender, False, "g")  # "unei taxe"


def _determiners(word: str) -> list[tuple[str, ...]]:
    return [row for row in word_rows("agreement.determiners", "ro") if word in row]


def _is_definite(word: str) -> bool:
    """Whether it is a noun with its article."""
    genitive = word[:-1] + "ei" if word.endswith("a") else word + "ui" * word.endswith("ul")
    return genitive != word and not is_stop_word(word, "ro") and bool(look_up(genitive, "ro"))
