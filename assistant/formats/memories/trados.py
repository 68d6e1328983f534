"""Trados memories (.sdltm): SQLite files, which are opened read-only and read as TMX would be."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from assistant.formats import markup
from assistant.formats.listener import Listener
from assistant.formats.markup import BrokenRecord, attributes, escaped
from assistant.formats.memories import properties
from assistant.formats.memories.tmx_unit import read_unit
from assistant.formats.package import Element
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit

_PROGRESS_EVERY = 500
_ATTRIBUTES = {
    "creationdate": "u.creation_date",
    "creationid": "u.creation_user",
    "changedate": "u.change_date",
    "changeid": "u.change_user",
    "lastusagedate": "u.last_used_date",
    "usagecount": "u.usage_counter",
}
_UNITS = f"""
    SELECT u.id, u.source_segment, m.source_language, u.target_segment, m.target_language,
        {", ".join(_ATTRIBUTES.values())}
    FROM translation_units u JOIN translation_memories m ON m.id = u.translation_memory_id
    ORDER BY u.id
"""
_FIELDS = """
    SELECT translation_unit_id, name, value FROM (
        SELECT translation_unit_id, attribute_id, value FROM string_attributes
        UNION ALL SELECT translation_unit_id, attribute_id, value FROM numeric_attributes
        UNION ALL SELECT translation_unit_id, attribute_id, value FROM date_attributes
        UNION ALL SELECT translation_unit_id, attribute_id, value
            FROM picklist_attributes JOIN picklist_values ON id = picklist_value_id
    ) JOIN attributes ON id = attribute_id ORDER BY translation_unit_id, attribute_id
"""


def read_trados(path: Path, listener: Listener) -> Iterator[Unit]:
    path.open("rb").close()  # SQLite would not say why it cannot
    # Not `as_uri`: that makes a host of a Windows share, and SQLite refuses a host.
    address = f"file:{quote(bytes(path.resolve()))}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            yield from _units(database, listener)
    except (sqlite3.Error, UnicodeDecodeError, TypeError) as error:  # damage causes any of them
        raise InputError(
            f"{path.name} is damaged, or is not a Trados memory. Export it from Trados as TMX."
        ) from error


def _units(database: sqlite3.Connection, listener: Listener) -> Iterator[Unit]:
    (total,) = database.execute("SELECT count(*) FROM translation_units").fetchone()
    fields = database.execute(_FIELDS)
    field = next(fields, None)
    for number, (unit_id, *row) in enumerate(database.execute(_UNITS), 1):
        props, place = "", f"unit {number}"
        while field and field[0] <= unit_id:
            if field[0] == unit_id:
                kind = attributes({"type": str(field[1])})
                props += f"<prop{kind}>{escaped(str(field[2]))}</prop>"
            field = next(fields, None)
        try:
            variants = ""
            for stored, language in (row[0:2], row[2:4]):
                segment, note = markup.parse_cleaned(str(stored))
                variants += _variant(segment, str(language))
                if note:
                    listener.report(Problem(place, note, False))
            yield read_unit(markup.parse(f"<tu{_stamps(row[4:])}>{props}{variants}</tu>")[0])
        except BrokenRecord as fault:
            listener.report(Problem(place, str(fault), True))
        if number % _PROGRESS_EVERY == 0:
            listener.progress(number, total)


def _stamps(row: list[object]) -> str:
    values = {name: str(value) for name, value in zip(_ATTRIBUTES, row, strict=True) if value}
    for name in values:
        if name.endswith("date"):
            values[name] = properties.tmx_date(properties.iso_date(values[name]))
    return attributes(values)


def _variant(segment: Element, language: str) -> str:
    if (parts := segment.find("Segment/Elements")) is None:
        raise BrokenRecord("Its text is not stored as Trados stores it.")
    seg = "".join(
        _code(part) if part.tag == "Tag" else escaped(part.findtext("Value", "")) for part in parts
    )
    return f"<tuv{attributes({'xml:lang': language})}><seg>{seg}</seg></tuv>"


def _code(tag: Element) -> str:
    pairing = attributes({"i": tag.findtext("Anchor", "")})
    values = {"x": tag.findtext("AlignmentAnchor", ""), "type": tag.findtext("TagID", "")}
    if values["x"] == "0":  # it has no counterpart in the other language
        values["x"] = ""
    named = attributes({name: value for name, value in values.items() if value})
    match tag.findtext("Type"):
        case "Start":
            return f"<bpt{pairing}{named}/>"
        case "End":
            return f"<ept{pairing}/>"
    return f"<ph{named}>{escaped(tag.findtext('TextEquivalent', ''))}</ph>"
