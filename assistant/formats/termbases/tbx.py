"""Reads TBX in all its dialects, and MultiTerm XML: the same three levels under other names."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from assistant.formats.listener import Listener
from assistant.formats.markup import XML, BrokenRecord
from assistant.formats.package import Element
from assistant.formats.records import RecordReader
from assistant.formats.termbases.facts import Assembler, Fact, Said, language, one_line, role_of
from assistant.model.errors import InputError
from assistant.model.term import Entry
from assistant.model.term_table import Role

# What Foreword's own exports add. Other programs pass over a processing instruction.
CHARACTER = "foreword-character"  # an instruction for one that XML cannot hold, by its number
FIELD = "x-field-"  # before the quoted name of a custom field that would be misread

_CHARACTER = re.compile(rf"<\?{CHARACTER} (?!D[89A-F])([0-9A-F]{{4}})\?>")
_MARK = re.compile("\0([0-9A-F]{4})")  # where such a character goes, once spaces are settled
_INDENTATION = re.compile(r" ?\n[ \t]+")
_LANGUAGES = frozenset(("langSet", "langSec", "langGroup", "languageGrp"))
_TERMS = frozenset(("tig", "ntig", "termSec", "termGroup", "termGrp"))
_NATIVE_CODES = frozenset(("bpt", "ept", "ph"))
_ANY_PREFIX = r"(?:\w++:)?"


class TbxReader(RecordReader[Entry]):
    root = _ANY_PREFIX + "(?:martif|tbx|TBX|mtf)"
    record = _ANY_PREFIX + "(?:termEntry|conceptEntry|conceptGrp|entry)"
    part = _ANY_PREFIX + f"(?:{'|'.join(_LANGUAGES)})"
    nouns = "entry", "entries"

    def __init__(self, path: Path, listener: Listener) -> None:
        super().__init__(path, listener)
        self._assembler = Assembler(self._report)

    def _read(self, element: Element) -> Entry:
        facts, terms = _identifier(element), list[Said]()
        for child in element:
            if _local(str(child.tag)) in _LANGUAGES:
                terms += _language_section(child)
            else:
                _add_facts(facts, child)
        if not terms:
            raise BrokenRecord("It has no term.")
        return self._assembler.entry(facts, terms)

    def _refusal(self, opening: str) -> InputError:
        name = self._path.name
        if "<Output" in opening and "<Tree" in opening:
            return only_a_definition(name)
        if "<tmx" in opening:
            return InputError(f"{name} is a TMX file. Import it into a memory.")
        return InputError(
            f"{name} is neither TBX nor MultiTerm XML. Export the termbase again as one of those."
        )

    def _wrapped(self, xml: str) -> str:
        return super()._wrapped(_CHARACTER.sub(rf'<{CHARACTER} number="\1"/>', xml))


def only_a_definition(name: str) -> InputError:
    return InputError(
        f"{name} is a MultiTerm termbase definition: it lists fields, and holds no terms. "
        "In MultiTerm, export the termbase itself as XML, and import that."
    )


def _language_section(section: Element) -> Iterator[Said]:
    """What it says itself goes to each of its terms, or to the first if it is a custom field."""
    code, shared, groups = section.get(XML + "lang") or section.get("lang"), list[Fact](), []
    for child in section:
        tag = _local(str(child.tag))
        if tag in _TERMS:
            groups.append(child)
        elif tag == "language":
            code = child.get("lang") or child.get("type")
        else:
            _add_facts(shared, child)
    for group in groups:
        texts, facts = list[str](), _identifier(group)
        _read_group(group, texts, facts)
        for text in filter(None, texts):
            if not (code and code.strip()):
                raise BrokenRecord(f"The term “{text[:80]}” has no language code.")
            yield Said(language(code), text, facts + shared)
            shared = [fact for fact in shared if fact[0] is not Role.FIELD]


def _read_group(group: Element, texts: list[str], facts: list[Fact]) -> None:
    for child in group:
        tag = _local(str(child.tag))
        if tag == "term":
            texts.append(_text(child, is_term=True))
            facts += _identifier(child)
        elif tag == "termGrp":
            _read_group(child, texts, facts)
        else:
            _add_facts(facts, child)


def _add_facts(facts: list[Fact], element: Element, about: str = "") -> None:
    """Whatever follows the first in a group is about that one, such as a definition's source."""
    tag = _local(str(element.tag))
    if tag == "transacGrp":
        facts += _transaction(element)
    elif tag.endswith("Grp") and len(element):
        first, *others = element
        _add_facts(facts, first, about)
        for other in others:
            _add_facts(facts, other, about if other.tag == first.tag else _name(first))
    else:
        value, target = _text(element), element.get("target")
        if target and tag not in ("termNote", "descrip", "admin") and target != value:
            value = f"{value} ({target})" if value else target
        name = f"{_name(element)} of {about}" if about else _name(element)
        if value:
            is_quoted = name.startswith(FIELD)
            facts.append((role_of(name), unquote(name[len(FIELD) :]) if is_quoted else name, value))


def _transaction(group: Element) -> list[Fact]:
    """As "modification: Ann, 2010-04-17". MultiTerm has the kind as a type, and TBX as text."""
    kind, details = "transaction", []
    for child in group:
        name, text = _name(child), _text(child)
        if name == "transactionType":
            kind = text or kind
        else:
            kind = name if _local(str(child.tag)) == "transac" else kind
            details.append(text)
    return [(Role.FIELD, kind, value)] if (value := ", ".join(filter(None, details))) else []


def _identifier(element: Element) -> list[Fact]:
    return [(Role.FIELD, "id", value)] if (value := element.get("id", "").strip()) else []


def _name(element: Element) -> str:
    return element.get("type") or _local(str(element.tag))


def _text(element: Element, *, is_term: bool = False) -> str:
    """Without inline markup, or the line breaks that only lay the file out."""
    text = _marked_text(element) if len(element) else element.text or ""
    if text.isprintable():
        return text.strip()
    text = one_line(text) if is_term else _INDENTATION.sub(" ", text).strip()
    return _MARK.sub(lambda number: chr(int(number[1], 16)), text)


def _marked_text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        tag = _local(str(child.tag))
        if tag == CHARACTER:
            parts.append(f"\0{child.get('number')}")
        elif tag not in _NATIVE_CODES:
            parts.append(_marked_text(child) + (": " if tag == "noteKey" else ""))
        parts.append(child.tail or "")
    return "".join(parts)


@lru_cache(1024)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
