"""A <tu> as a unit, and back.

`native` is JSON that holds only what writing the unit would not give again: `attributes`,
`extras` (notes and the like, as markup) and a variant's inline `codes`.
"""

import json
from typing import Any

from assistant.formats.markup import XML, BrokenRecord, attributes, escaped, serialised
from assistant.formats.memories import properties
from assistant.formats.memories.inline import SegReader, write_seg
from assistant.formats.memories.properties import AFTER, BEFORE, DOCUMENT, Fields
from assistant.formats.package import Element
from assistant.language.languages import same_language
from assistant.model.memory import Neighbours, Unit, Variant
from assistant.model.text import Text

MAX_VARIANTS = 256

_LANGUAGE = f"{XML}lang"
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def read_unit(tu: Element, source_language: str = "") -> Unit:
    """Raises BrokenRecord. Neighbours that are stated for the whole unit are its source's."""
    variants: list[Variant] = []
    stamps: list[dict[str, str]] = []
    fields: list[tuple[str, str]] = []
    extras, segs = "", SegReader()
    for child in tu:
        if child.tag == "tuv":
            variants.append(_read_variant(child, segs, stamps))
        elif child.tag == "prop" and child.keys() == ["type"] and not len(child):
            fields.append((child.get("type", ""), child.text or ""))
        else:
            extras += serialised(child)
    if not variants:
        raise BrokenRecord("It has no text in any language.")
    if len(variants) > MAX_VARIANTS:
        raise BrokenRecord(f"It has text in more than {MAX_VARIANTS} languages.")
    values = dict(tu.items())
    if not (values or stamps or fields or extras):
        return Unit(tuple(variants))

    document = properties.document_in(fields)
    if document and [name for name, _ in fields if properties.names_document(name)] == [DOCUMENT]:
        fields.remove((DOCUMENT, document))
    if fields and (neighbours := properties.neighbours_in(fields)):
        at = _index_of(properties.language(values.get("srclang", source_language)), variants)
        variants[at] = variants[at]._replace(neighbours=variants[at].neighbours or neighbours)
    author, date = properties.last_change([values, *stamps])
    if not stamps and values == properties.change_attributes(author, date):
        values = {}
    native = _native(attributes=values, extras=extras)
    return Unit(tuple(variants), document, author, date, tuple(fields), native)


def write_unit(unit: Unit) -> str:
    native, natives = _kept(unit.native), [_kept(variant.native) for variant in unit.variants]
    values = native.get("attributes", {})
    stated = properties.last_change(part.get("attributes", {}) for part in (native, *natives))
    if stated != (unit.author, unit.date):
        values.pop("changeid", None)
        values |= properties.change_attributes(unit.author, unit.date)
    fields = unit.fields
    if unit.document and unit.document != properties.document_in(fields):
        fields = ((DOCUMENT, unit.document), *fields)
    written = f"<tu{attributes(values)}>{native.get('extras', '')}{_props(fields)}\n"
    for variant, kept in zip(unit.variants, natives, strict=True):
        extras, neighbours = kept.get("extras", ""), variant.neighbours
        if neighbours and not kept.get("context"):
            is_stated = neighbours == properties.neighbours_in(fields)
            extras += "" if is_stated else _context(neighbours)
        start = attributes({_LANGUAGE: variant.language, **kept.get("attributes", {})})
        written += f"  <tuv{start}>{extras}{write_seg(variant.text, kept.get('codes', ()))}</tuv>\n"
    return written + "</tu>\n"


def _read_variant(tuv: Element, segs: SegReader, stamps: list[dict[str, str]]) -> Variant:
    values = dict(tuv.items())
    code = values.pop(_LANGUAGE, "") or values.pop("lang", "")  # the latter in TMX 1.1 and 1.2
    if not (language := properties.language(code)):
        raise BrokenRecord("One of its texts does not state its language.")
    if not values and len(tuv) == 1 and (seg := tuv[0]).tag == "seg" and not len(seg):
        return Variant(language, Text(seg.text or ""))

    if len(found := tuv.findall("seg")) != 1:
        raise BrokenRecord(f"Its text in {code} has {len(found)} <seg> elements instead of one.")
    if values:
        stamps.append(values)
    text, codes = segs.read(found[0]) if len(found[0]) else (Text(found[0].text or ""), [])
    others = [child for child in tuv if child.tag != "seg"]
    extras = "".join(map(serialised, others))
    neighbours = properties.neighbours_in([(o.get("type", ""), o.text or "") for o in others])
    if neighbours and extras == _context(neighbours):
        extras = ""
    has_context = bool(neighbours and extras)
    native = _native(attributes=values, extras=extras, codes=codes, context=has_context)
    return Variant(language, text, neighbours, native)


def _index_of(language: str, variants: list[Variant]) -> int:
    tags = [variant.language for variant in variants]
    alike = (at for at, tag in enumerate(tags) if same_language(tag, language))
    return tags.index(language) if language in tags else next(alike, 0)


def _native(**parts: Any) -> str:
    filled = {name: part for name, part in parts.items() if part}
    return _encode(filled) if filled else ""


def _kept(native: str) -> Any:
    return json.loads(native) if native else {}


def _context(neighbours: Neighbours) -> str:
    before, after = (write_seg(Text(neighbour)) for neighbour in neighbours)
    return _props([(BEFORE, before), (AFTER, after)])


def _props(fields: Fields) -> str:
    return "".join(
        f"<prop{attributes({'type': name})}>{escaped(value)}</prop>" for name, value in fields
    )
