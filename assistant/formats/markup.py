"""Pieces of XML, read and written one at a time so that a fault stays in its piece."""

import re
from collections.abc import Mapping

from lxml import etree

from assistant.formats.package import Element

XML = "{http://www.w3.org/XML/1998/namespace}"
UNDECODED = "\udcff"  # stands for bytes that are not text in their file's encoding

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,6})|([0-9]{1,7}));")
_SURROGATES = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_STAND_INS = {"\v": " ", "\f": " ", "\x1e": "\u2011"}  # Word's breaks and no-break hyphen
_SPECIAL = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_SPECIAL_IN_VALUE = re.compile(r'["\t\n]|' + _SPECIAL.pattern)
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    space: f"&#{ord(space)};" for space in "\t\n\r"
}


class BrokenRecord(Exception):
    """Its message says why the unit or entry is skipped."""


def parse(xml: str) -> Element:
    """Raises BrokenRecord. A piece inside an element can have no DTD, and so no entities."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(f"<piece>{xml}</piece>".encode(), parser)
    except (etree.XMLSyntaxError, UnicodeEncodeError) as error:
        cause = re.sub(r"(?s),? line \d+|, column \d+.*|\n", "", str(error))
        raise BrokenRecord(f"Its markup is broken ({cause}).") from error


def parse_cleaned(xml: str) -> tuple[Element, str]:
    """Parses it without the characters that XML forbids, and gives a note if there were any."""
    if UNDECODED in xml:
        raise BrokenRecord("It holds bytes that are not text in the file's encoding.")
    xml, note = without_forbidden(xml)
    return parse(xml), note


def without_forbidden(xml: str) -> tuple[str, str]:
    """Without the characters that XML forbids, however spelled, and a note if there were any."""
    xml = _REFERENCE.sub(_spelled_out, xml)
    # Some programs write an emoji as two references, one for each UTF-16 half.
    xml = _SURROGATES.sub(lambda m: m[0].encode("utf-16", "surrogatepass").decode("utf-16"), xml)
    return cleaned(xml), cleaning_note(xml)


def cleaning_note(text: str) -> str:
    found = ", ".join(f"U+{ord(c):04X}" for c in dict.fromkeys(_FORBIDDEN.findall(text)))
    return found and f"A control character was cleaned out: {found}."


def cleaned(text: str) -> str:
    return _FORBIDDEN.sub(lambda match: _STAND_INS.get(match[0], ""), text)


def escaped(text: str) -> str:
    return _SPECIAL.sub(_escape, text)


def attributes(values: Mapping[str, str]) -> str:
    """As they stand in a start tag. Names are lxml's, with any namespace in braces."""
    written = ""
    for number, (name, value) in enumerate(values.items()):
        name = name.replace(XML, "xml:")
        if name.startswith("{"):
            namespace, _, name = name[1:].rpartition("}")
            written += attributes({f"xmlns:n{number}": namespace})
            name = f"n{number}:{name}"
        written += f' {name}="{_SPECIAL_IN_VALUE.sub(_escape, value)}"'
    return written


def serialised(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or cleaned(match[0])


def _spelled_out(reference: re.Match[str]) -> str:
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return chr(code) if code <= 0xFFFF and _FORBIDDEN.match(chr(code)) else reference[0]
