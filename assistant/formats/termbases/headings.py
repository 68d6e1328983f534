"""What one heading says: "Définition (FR)", "sourceLang", "French (Canada) status"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from assistant.formats.termbases import vocabulary as words
from assistant.formats.termbases.facts import language
from assistant.formats.termbases.vocabulary import key
from assistant.language.languages import find_language
from assistant.model.term_table import Column, Role

ANY_CODE = "lang="  # before a code that would not be taken for a language, such as "mt"

_FIELD = re.compile(r'(?s)(?:([^"]+) )?field "(.*)"')  # whatever its name, as exports have it
_BREAKS = re.compile(r"[\s_\-–:./(\[]+|(?<=[a-zé])(?=[A-Z])")
_NUMBER = re.compile(r"(?<=[^\d\s-])[\s_.#]*(?:\d{1,2}|\(\d{1,2}\))$")
_WITH_REGION = re.compile(r"([A-Z][a-z]{3,})_([A-Z]\w+)")  # memoQ's "English_United_States"
_LONGEST = 100


@lru_cache(4096)
def read_heading(heading: str, asked: tuple[str | None, ...] = ()) -> Column:
    """Its role is FIELD unless it is known, and its language is empty unless it names one."""
    name = heading.strip()
    if field := _FIELD.fullmatch(name):
        return Column(Role.FIELD, _language(field[1] or "", asked), field[2])
    if tag := _language(name, asked):
        return Column(Role.TERM, tag, name)
    if known := _known(name, asked):
        return known
    for part, _ in _halves(name):
        is_word = len(part) < 4 and not part.isupper() and part in name.split()  # "de facto"
        if not is_word and (tag := _language(part, asked)):
            return Column(Role.FIELD, tag, name)
    return Column(Role.FIELD, "", name)


def _known(name: str, asked: tuple[str | None, ...]) -> Column | None:
    text = _NUMBER.sub("", name)  # "Synonym 2"
    if tag := _language(text, asked):
        return Column(Role.TERM, tag, name)
    if label := _label(text):
        return label._replace(name=name)
    for part, rest in _halves(text):
        if (label := _label(rest)) and (tag := _language(part, asked)):
            return Column(label.role, tag, name)
    return None


def _label(text: str) -> Column | None:
    """A role, a side, or both. "Source" alone is left to the other headings to explain."""
    if role := words.ROLES.get(key(text)):
        return Column(role)
    if side := words.SIDES.get(key(text)):
        return Column(Role.TERM, side)
    for part, rest in _halves(text):
        if (side := words.SIDES.get(key(part))) and (role := words.ROLES.get(key(rest))):
            return Column(role, side)
    return None


def _halves(text: str) -> Iterator[tuple[str, str]]:
    """Each start or end of it with the rest, the longest first."""
    found = _BREAKS.finditer(text) if len(text) <= _LONGEST else ()
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in found]
    yield from sorted([*cuts, *(cut[::-1] for cut in cuts)], key=lambda cut: -len(cut[0]))


def _language(text: str, asked: tuple[str | None, ...]) -> str:
    if text.startswith(ANY_CODE) and " " not in text:
        return language(text.removeprefix(ANY_CODE))
    if text.count("(") + text.count("[") < text.count(")") + text.count("]"):
        text = text[:-1]
    text = re.sub(
        r"(?i)^(?:en|in) (?=\w{4})|(?:(?<=[ao]is)|(?<=mand)|(?<=gnol))es?$", "", text
    )  # "en français"
    if not text or len(text) > _LONGEST:
        return ""
    named = _WITH_REGION.fullmatch(text)
    if named and (tag := find_language(f"{named[1]} ({named[2].replace('_', ' ')})")):
        return tag
    # "mt" or "id" is a language only to someone who asks for Maltese or Indonesian.
    return text.lower() if text.lower() in asked else find_language(text) or ""
