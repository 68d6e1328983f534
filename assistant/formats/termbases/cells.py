"""The terms in one cell: "droit (m.); taxe (f.)"."""

import re
from collections.abc import Iterable, Iterator

from assistant.formats.markup import cleaned
from assistant.formats.termbases import vocabulary as words
from assistant.formats.termbases.conventions import may_lose_to
from assistant.formats.termbases.facts import Fact, one_line
from assistant.formats.termbases.vocabulary import key
from assistant.language.languages import base_language
from assistant.model.term_table import Role

# Commas and slashes are too often part of a term. Brackets and "&amp;" are not cut.
_SYNONYM = re.compile(r"(?:\([^()]{0,200}\)|&#?\w{1,8};|[^;|\n\r；؛])+")
_REMARK = re.compile(r"\s(?:[(\[]([^()\[\]]{1,30})[)\]]|(n\. ?[mf]\.))$")
_WITH_ACRONYM = re.compile(r"([^()]+) \((\w{2,10})\)")
_MARKS = re.compile(r"[;|；؛)\]]|\.$")
_BARE_GENDER = re.compile(r" \((n?[mf])\)")
_LONGEST_SYMBOL = 3
_WITHOUT_NEUTER = ("en", "fr", "es", "it", "pt")  # where "(n.)" can only mean a noun


def marks_genders(column: Iterable[str]) -> bool:
    """Whether "(m)" is a gender here, and not the symbol of the metre: "(f)" occurs too."""
    marks = _BARE_GENDER.findall("\n".join(column))
    return {mark[-1] for mark in marks} == {"m", "f"}


def is_plain(text: str) -> bool:
    """Whether it would be read as one term, unchanged, in any column."""
    is_whole = [*read_cell(text, "en", has_genders=True)] == [(text, [])]
    return is_whole and not is_untranslated(text) and not may_lose_to(text)


def is_untranslated(text: str) -> bool:
    """Whether it says "DNT" or the like, in the place of a translation."""
    return key(text) in words.UNTRANSLATED


def read_cell(text: str, language: str, *, has_genders: bool) -> Iterator[tuple[str, list[Fact]]]:
    if text.isprintable() and not _MARKS.search(text):
        yield text, []
        return
    for synonym in _SYNONYM.findall(text):
        term, facts = one_line(cleaned(synonym)), list[Fact]()
        while found := _REMARK.search(term):
            remarks = [
                _remark(part.strip(), language, has_genders)
                for part in (found[1] or found[2]).split(",")
            ]
            if not all(remarks):
                break
            facts += filter(None, remarks)
            term = term[: found.start()].rstrip()
        if (both := _WITH_ACRONYM.fullmatch(term)) and _abbreviates(both[2], both[1]):
            yield both[1], facts
            yield both[2], [*facts, (Role.IS_ABBREVIATION, "remark", "yes")]
        elif term:
            yield term, facts


def _abbreviates(short: str, full: str) -> bool:
    """Whether its letters are in the other in order, from the first. "Bank (UK)" is a remark."""
    wanted, letters = key(short), "".join(map(key, full.split()))
    rest = iter(letters)
    is_acronym = sum(map(str.isupper, short)) > 1 and " " in full
    return is_acronym and wanted[0] == letters[:1] and all(letter in rest for letter in wanted)


def _remark(text: str, language: str, has_genders: bool) -> Fact | None:
    word = key(text)
    is_symbol = len(word) <= _LONGEST_SYMBOL and "." not in text and word not in ("adj", "adv")
    if not text.islower() and len(word) <= _LONGEST_SYMBOL + 1:  # an acronym, or an initial
        return None
    if is_symbol and not (has_genders and word in words.GENDERS):
        return None
    if word == "n":
        if base_language(language) in _WITHOUT_NEUTER:
            return Role.PART_OF_SPEECH, "remark", text
        return (Role.GENDER, "remark", text) if has_genders else None
    for role, known in (
        (Role.PART_OF_SPEECH, ("nm", "nf")),
        (Role.GENDER, words.GENDERS),
        (Role.PART_OF_SPEECH, words.PARTS_OF_SPEECH),
        (Role.STATUS, words.STATUSES),
        (Role.IS_ABBREVIATION, words.ABBREVIATIONS),
        (Role.DO_NOT_TRANSLATE, words.UNTRANSLATED),
    ):
        if word in known:
            return role, "remark", text
    return None
