"""Writes TBX 2008, which more programs read than the later edition."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import BinaryIO
from urllib.parse import quote

from assistant.formats import markup
from assistant.formats.termbases.facts import meaning, role_of
from assistant.formats.termbases.tbx import CHARACTER, FIELD
from assistant.model.term import Entry, Term, TermStatus

_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="en">
<martifHeader><fileDesc>
<titleStmt><title>{}</title></titleStmt><sourceDesc><p>Exported from Foreword</p></sourceDesc>
</fileDesc></martifHeader>
<text><body>
"""
_END = "</body></text>\n</martif>\n"
_STATUSES = {
    TermStatus.PREFERRED: "preferredTerm-admn-sts",
    TermStatus.ADMITTED: "admittedTerm-admn-sts",
    TermStatus.FORBIDDEN: "deprecatedTerm-admn-sts",
}
# Also the spaces that would be taken for the layout of the file.
_UNWRITABLE = re.compile(r"([\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|(?<=\n)[ \t])")
_UNWRITABLE_IN_TERM = re.compile(r"([\x00-\x1f\ufffe\uffff])")


def write_tbx(output: BinaryIO, entries: Iterable[Entry], title: str) -> None:
    body = map("".join, map(_entry, entries))
    output.writelines(map(str.encode, chain([_START.format(markup.escaped(title))], body, [_END])))


def _entry(entry: Entry) -> Iterator[str]:
    yield "<termEntry>\n"
    yield _element("descrip", "subjectField", entry.domain)
    yield _element("admin", "x-doNotTranslate", "yes" * entry.do_not_translate)
    yield from _fields("admin", entry.fields)
    yield from _descriptions(entry)
    for language, terms in groupby(entry.terms, lambda term: term.language):
        yield f"<langSet{markup.attributes({'xml:lang': language})}>\n"
        for term in terms:
            yield from _term(term)
        yield "</langSet>\n"
    yield "</termEntry>\n"


def _term(term: Term) -> Iterator[str]:
    yield f"<tig>\n<term>{_escaped(term.text, _UNWRITABLE_IN_TERM)}</term>\n"
    yield _element("termNote", "administrativeStatus", _STATUSES[term.status])
    yield _element("termNote", "termType", "abbreviation" * term.is_abbreviation)
    part = "properNoun" if term.part_of_speech == "proper noun" else term.part_of_speech
    yield _element("termNote", "partOfSpeech", part)
    yield _element("termNote", "grammaticalGender", term.gender)
    yield _element("termNote", "x-caseSensitive", "yes" * term.case_sensitive)
    yield from _fields("termNote", term.fields)
    yield _element("descrip", "context", term.context)
    yield from _descriptions(term)
    yield "</tig>\n"


def _descriptions(of: Entry | Term) -> Iterator[str]:
    yield _element("descrip", "definition", of.definition)
    yield _element("admin", "source", of.source)
    yield of.note and f"<note>{_escaped(of.note)}</note>\n"


def _fields(tag: str, fields: Iterable[tuple[str, str]]) -> Iterator[str]:
    for name, value in fields:
        is_plain = name and name.isprintable() and not name.startswith(FIELD)
        if not is_plain or meaning(role_of(name), value) is not None:
            name = FIELD + quote(name)
        yield _element(tag, name, value)


def _element(tag: str, kind: str, value: str) -> str:
    return value and f"<{tag}{markup.attributes({'type': kind})}>{_escaped(value)}</{tag}>\n"


def _escaped(text: str, unwritable: re.Pattern[str] = _UNWRITABLE) -> str:
    return "".join(
        f"<?{CHARACTER} {ord(part):04X}?>" if at % 2 else markup.escaped(part)
        for at, part in enumerate(unwritable.split(text))
    )
