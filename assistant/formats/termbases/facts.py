"""Puts what a file says of a concept and its terms into an entry, whatever the format."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from assistant.formats.memories import properties
from assistant.formats.termbases import vocabulary as words
from assistant.formats.termbases.vocabulary import key
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.term_table import Role

Fact = tuple[Role, str, str]  # what it is about, its name in the file, and its value
Values = dict[str, Any]  # by the names of the fields of Term and Entry

_TEXTS = {Role.DEFINITION, Role.CONTEXT, Role.SOURCE, Role.NOTE, Role.DOMAIN}
_FLAGS = {
    Role.IS_ABBREVIATION: "is_abbreviation",
    Role.ABBREVIATION: "is_abbreviation",
    Role.CASE_SENSITIVE: "case_sensitive",
    Role.DO_NOT_TRANSLATE: "do_not_translate",
}
_ENTRY_ONLY = ("domain", "do_not_translate")
_OF_ENTRY = frozenset(Entry._fields)
_JOINED = {"definition": "\n", "context": "\n", "source": "\n", "note": "\n", "domain": "; "}
_LINE_BREAK = re.compile(r" ?[\t\n\r]\s*")
# Facebook's codes for "any region", which would otherwise be Argentina's Arabic and Laos's Spanish.
_PSEUDO_LOCALES = {"ar_AR": "ar", "es_LA": "es-419"}


class Said(NamedTuple):
    """A term as its file has it."""

    language: str
    text: str
    facts: Sequence[Fact] = ()


@lru_cache(1024)
def language(code: str) -> str:
    return properties.language(_PSEUDO_LOCALES.get(code) or code.removesuffix("_XX"))


def one_line(text: str) -> str:
    return (text if text.isprintable() else _LINE_BREAK.sub(" ", text)).strip()


@lru_cache(1024)
def role_of(name: str) -> Role:
    return words.ROLES.get(key(name.removeprefix("x-")), Role.FIELD)


def meaning(role: Role, value: str) -> Values | None:
    """None if the model has no field for it."""
    if role is Role.FIELD:
        return None
    if role in _TEXTS:
        return {role.value: value}
    word = key(value)
    answer = words.ANSWERS.get(word)
    if role in (Role.STATUS, Role.DO_NOT_TRANSLATE) and word in words.UNTRANSLATED:
        return {"do_not_translate": True}
    if role is Role.IS_ABBREVIATION and word in words.ABBREVIATIONS:
        return {"is_abbreviation": True}
    if role is Role.STATUS and word in words.STATUSES:
        return {"status": words.STATUSES[word]}
    if role is Role.PART_OF_SPEECH:
        if word.startswith("n") and words.GENDERS.get(word, "neuter") != "neuter":  # "n.m."
            return {"part_of_speech": "noun", "gender": words.GENDERS[word]}
        return {"part_of_speech": words.PARTS_OF_SPEECH.get(word, value)}
    if role is Role.GENDER:
        return {"gender": words.GENDERS.get(word, value)}
    if answer is None:
        return None
    if role in (Role.IS_FORBIDDEN, Role.FORBIDDEN_TERM):
        return {"status": TermStatus.FORBIDDEN} if answer else {}
    if role is Role.TRANSLATABLE:
        return {"do_not_translate": not answer}
    return {_FLAGS[role]: answer} if role in _FLAGS else None


class Assembler:
    """It tells once of each value that may have been meant to restrict a term, and is not known."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self._note = note
        self._told: set[tuple[Role, str]] = set()

    def entry(self, facts: Iterable[Fact], terms: Iterable[Said]) -> Entry:
        whole = self._gather(facts)
        shared = {name: whole.pop(name) for name in whole.keys() - _OF_ENTRY}
        described, ranked = [], set()
        for said in terms:
            own = shared | self._gather(said.facts)
            for name in _ENTRY_ONLY:
                if name in own:
                    _put(whole, name, own.pop(name))
            if own.get("status") is TermStatus.PREFERRED:
                ranked.add(said.language)
            described.append((said, own))
        for said, own in described:
            if said.language in ranked:
                own.setdefault("status", TermStatus.ADMITTED)
        made = [Term(said.language, said.text, **own) for said, own in described]
        return in_order(Entry(tuple(made), **whole))

    def _gather(self, facts: Iterable[Fact]) -> Values:
        values: Values = {}
        fields = []
        for role, name, value in facts:
            meant = meaning(role, value)
            if meant is None:
                self._doubt(role, name, value)
            if meant is None or not all(_put(values, *each) for each in meant.items()):
                fields.append((name, value))
        if fields:
            values["fields"] = tuple(fields)
        return values

    def _doubt(self, role: Role, name: str, value: str) -> None:
        is_binding = role in (Role.STATUS, Role.IS_FORBIDDEN, Role.DO_NOT_TRANSLATE)
        if is_binding and (role, word := key(value)) not in self._told:
            self._told.add((role, word))
            if not words.OTHER_STATUSES.fullmatch(word):
                self._note(
                    f"“{value[:80]}” is not a known value of “{name}”. Here and further on, it is "
                    "kept as a custom field and has no effect."
                )


def in_order(entry: Entry) -> Entry:
    """Languages and custom fields by name, so that an entry is the same through any format."""
    terms = [
        term._replace(fields=_by_name(term.fields)) if len(term.fields) > 1 else term
        for term in sorted(entry.terms, key=attrgetter("language"))
    ]
    return entry._replace(terms=tuple(terms), fields=_by_name(entry.fields))


def _by_name(fields: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(fields, key=itemgetter(0)))


def _put(values: Values, name: str, value: Any) -> bool:
    """False if another value has taken the place. Of two statuses, forbidden holds."""
    old: Any = values.setdefault(name, value)
    if old == value:
        return True
    if name in _JOINED:
        if value not in old.split(_JOINED[name]):
            values[name] = old + _JOINED[name] + value
    elif isinstance(value, bool):
        values[name] = True
    elif value is TermStatus.FORBIDDEN:
        values[name] = value
    else:
        return False
    return True
