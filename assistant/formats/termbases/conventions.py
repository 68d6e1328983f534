"""What tables of terms say in a code of their own."""

import re
from collections.abc import Iterator, Sequence

from assistant.formats.termbases.facts import Fact, Said
from assistant.language.languages import base_language
from assistant.language.word_classes import WordClass, word_classes
from assistant.model.term_table import Role

_MEMOQ_COLUMN = "Term_Info"
_MEMOQ_FLAGS: dict[str, Fact] = {
    "NonTerm": (Role.STATUS, _MEMOQ_COLUMN, "forbidden"),
    "CaseSense": (Role.CASE_SENSITIVE, _MEMOQ_COLUMN, "yes"),
    "CaseSensitive": (Role.CASE_SENSITIVE, _MEMOQ_COLUMN, "yes"),
}
_INFINITIVE = re.compile(r"to (?!be )(.+)|(.+?)(?: \(to\)|, to)")
_VERB: Fact = (Role.PART_OF_SPEECH, "remark", "verb")


def unpacked_flags(facts: Sequence[Fact]) -> Iterator[Fact]:
    """memoQ has a term's flags in one cell: "CasePermissive;HalfPrefix;NonTerm"."""
    for role, name, value in facts:
        if name == _MEMOQ_COLUMN and role is Role.FIELD:
            flags = [flag.strip() for flag in value.split(";")]
            yield from (_MEMOQ_FLAGS[flag] for flag in flags if flag in _MEMOQ_FLAGS)
            value = ";".join(flag for flag in flags if flag not in _MEMOQ_FLAGS)
        if value:
            yield role, name, value


def without_to(term: Said, terms: Sequence[Said]) -> Said:
    """The verb "waive" for "to waive", if a translation is a verb. "to date" has none."""
    if (found := _INFINITIVE.fullmatch(term.text)) and base_language(term.language) == "en":
        others = (other for other in terms if base_language(other.language) != "en")
        if any(WordClass.VERB in word_classes(other.text, other.language) for other in others):
            return Said(term.language, found[1] or found[2], [*term.facts, _VERB])
    return term


def may_lose_to(text: str) -> bool:
    return bool(_INFINITIVE.fullmatch(text))
