"""A second reader of Word files, which shares no code with the product, to judge what it writes."""

import io
import re
import zipfile
from collections import Counter
from dataclasses import replace
from typing import NamedTuple
from xml.etree import ElementTree

from assistant.model.text import Text

ACCENTS = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")

FILE_NAME = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|wmf|emf)$|^https?:")

_TEXT_PART = re.compile(
    r"word/(document\d*|header\d*|footer\d*|footnotes|endnotes|(charts/chart|diagrams/\w+?)\d+)\.xml"
)
_WRAPPERS = {"hyperlink", "ins", "moveTo", "del", "moveFrom", "sdt", "smartTag", "fldSimple", "rt"}
_COSMETIC = {"lang", "altLang", "noProof", "hint", "dirty", "err", "smtClean", "date"}
_REMADE = {"r", "t", "rPr", "proofErr", "lastRenderedPageBreak", "ins", "moveTo", "dataBinding"}
_DESCRIPTIONS = {
    "docPr": ("title", "descr"),
    "cNvPr": ("title", "descr"),
    "tblCaption": ("val",),
    "tblDescription": ("val",),
}
_COMPUTED = {"PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "SEQ", "DATE"}


class Mark(NamedTuple):
    """A character or any other element, with its formatting and what encloses it."""

    content: str
    formatting: frozenset = frozenset()
    wrappers: tuple = ()
    translatable: bool = False


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def marks(data):
    """For each part that holds text, everything in it in order."""
    everything = parts(data)
    styles = ElementTree.fromstring(everything.get("word/styles.xml", b"<styles/>"))
    hiding = {
        dict(_attributes(style))["styleId"]
        for style in styles.iterfind("{*}style")
        if ("vanish", (), 0) in _formatting(style.find("{*}rPr"))
    }
    return {
        name: list(_walk(ElementTree.fromstring(xml), frozenset(), (), [], hiding))
        for name, xml in everything.items()
        if _TEXT_PART.fullmatch(name)
    }


def accented(expected):
    """What the marks must be once every vowel that a reader sees is accented."""
    return {
        name: [
            mark._replace(content=mark.content.translate(ACCENTS)) if mark.translatable else mark
            for mark in row
        ]
        for name, row in expected.items()
    }


def inventory(data):
    """Everything but the words: what must survive whatever is done to a translation."""
    return Counter(
        (name, mark.content)
        for name, row in marks(data).items()
        for mark in row
        if not mark.translatable
    )


def copied(segments):
    return [replace(segment, target=segment.source) for segment in segments]


def pseudo(segments):
    return [
        replace(segment, target=Text(segment.source.plain.translate(ACCENTS), segment.source.tags))
        for segment in segments
    ]


def _name(qualified):
    return qualified.rpartition("}")[2]


def _attributes(element, without=()):
    return tuple(sorted((_name(k), v) for k, v in element.items() if _name(k) not in without))


def _value(element):
    return None if element is None else dict(_attributes(element)).get("val")


def _formatting(properties):
    if properties is None:
        return frozenset()
    found = set(_attributes(properties, _COSMETIC | {"id"}))
    for element in properties:
        name = _name(element.tag)
        attributes = _attributes(element, _COSMETIC | {"id"})
        if name not in _COSMETIC and (attributes or name != "rFonts"):
            on = attributes in ((("val", "1"),), (("val", "true"),))
            found.add((name, () if on else attributes, _formatting(element) if len(element) else 0))
    return frozenset(found)


def _walk(element, formatting, wrappers, fields, hiding, hidden=False):
    name = _name(element.tag)
    attributes = dict(_attributes(element))
    if name == "rPr" and "math" not in element.tag:
        return
    if name == "p":
        hidden = _value(element.find("{*}pPr/{*}pStyle")) in hiding
    elif name == "r":
        formatting = _formatting(element.find("{*}rPr"))
        hidden ^= _value(element.find("{*}rPr/{*}rStyle")) in hiding
        if (direct := element.find("{*}rPr/{*}vanish")) is not None:
            hidden = _value(direct) not in ("0", "false")
    elif name in ("txbxContent", "rubyBase"):
        formatting = frozenset()
    elif name == "fldChar":
        fields[:] = {"begin": [*fields, ""], "end": fields[:-1]}.get(
            attributes["fldCharType"], fields
        )
    elif name == "instrText" and fields:
        fields[-1] += element.text or ""
    elif name == "fldSimple":
        fields = [*fields, attributes["instr"]]
    if name in _WRAPPERS:
        stamps = ("id", "date") if name in ("ins", "moveTo") else ()
        wrappers = (*wrappers, (name, _attributes(element, stamps)))

    is_deleted = {"del", "moveFrom"} & {wrapper for wrapper, _ in wrappers}
    for key in _DESCRIPTIONS.get(name, ("alt",)):
        description = attributes.pop(key, "")
        translatable = not (hidden or is_deleted or FILE_NAME.search(description))
        yield from (Mark(character, translatable=translatable) for character in description)

    text = attributes.pop("string", "") if name == "textpath" else (element.text or "")
    if name in ("t", "v", "textpath"):
        translatable = not (
            "math" in element.tag
            or is_deleted
            or hidden
            or any(field.split()[0] in _COMPUTED for field in fields if field.split())
        )
        yield from (Mark(character, formatting, wrappers, translatable) for character in text)
    elif name not in _REMADE:
        yield Mark(f"<{name} {attributes}>{text.strip()}", formatting, wrappers)
    for inner in element:
        if name == "pPr" and _name(inner.tag) == "rPr":
            yield Mark("paragraph mark", _formatting(inner))
        yield from _walk(inner, formatting, wrappers, fields, hiding, hidden)
