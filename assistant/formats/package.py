"""Office files: zip archives of XML parts, which relationships tie together."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.model.errors import InputError

Element = etree._Element

MAX_ARCHIVE_BYTES = 2**30
MAX_PARTS = 20_000
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office 97-2003, and any encrypted file
_LEADS_OUTSIDE = re.compile(r"(^|[/\\])\.\.([/\\]|$)|^[A-Za-z]:")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Program(NamedTuple):
    name: str
    file_type: str  # as its Save As window calls it


WORD = Program("Word", "a Word Document (.docx)")
EXCEL = Program("Excel", "an Excel Workbook (.xlsx)")
POWERPOINT = Program("PowerPoint", "a PowerPoint Presentation (.pptx)")
LIBREOFFICE = Program("LibreOffice", "an ODF Text Document (.odt)")


class Relationship(NamedTuple):
    id: str
    kind: str  # the last word of its type, which transitional and strict files share
    part: str


class Package:
    def __init__(self, name: str, data: bytes, program: Program) -> None:
        self._name, self._data, self._program = name, data, program
        self._trees: dict[str, Element] = {}
        self._changed: dict[str, Element | bytes | None] = {}
        self._refuse_other_formats()
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS as error:
            raise self.damaged() from error
        entries = self._zip.infolist()
        self._entries = {_part_name(entry.filename): entry for entry in entries}
        # zipfile never unpacks more than the size that an entry declares.
        if len(entries) > MAX_PARTS or sum(e.file_size for e in entries) > MAX_ARCHIVE_BYTES:
            raise InputError(
                f"{name} is too large to open: over {MAX_ARCHIVE_BYTES // 2**20} MB once "
                f"unpacked, or over {MAX_PARTS} parts. Split it into smaller files."
            )
        if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
            raise self.damaged()
        if outside := next(filter(_LEADS_OUTSIDE.search, self._zip.namelist()), None):
            raise InputError(
                f"{name} holds a path that leads outside it ({outside}), so it is not safe to "
                "open. Ask for a new copy."
            )
        self._xml_allowance = MAX_UNPACKED_BYTES

    def verify(self) -> None:
        """Damage to a part that is only copied would otherwise show when the work is done."""
        for part in self._entries.keys() - self._trees.keys():
            self._read(self._entries[part])

    @property
    def parts(self) -> list[str]:
        return list(self._entries)

    def main_part(self, root_name: str | None = None) -> str:
        for relationship in self.relationships(""):
            if relationship.kind == "officeDocument":
                if root_name in (None, local_name(self.xml(relationship.part))):
                    return relationship.part
                break
        raise self.damaged()

    def related(self, parts: Iterable[str], kinds: Mapping[str, str]) -> dict[str, str]:
        """The parts that these refer to, by kind and then by number, each with its kind's value."""
        links = [link for part in parts for link in self.relationships(part) if link.kind in kinds]
        links.sort(key=lambda link: re.sub(r"\d+", lambda digits: digits[0].zfill(9), link.part))
        return {link.part: kinds[kind] for kind in kinds for link in links if link.kind == kind}

    def referred_to(self, part: str, entries: Iterable[Element]) -> Iterator[tuple[Element, str]]:
        """Each entry of a list of slides or sheets, with the part that it stands for."""
        parts = {link.id: link.part for link in self.relationships(part)}
        for entry in entries:
            id = next((value for name, value in entry.items() if name.endswith("}id")), "")
            if id in parts:
                yield entry, parts[id]
            elif id:
                raise self.damaged()

    def relationships(self, part: str) -> list[Relationship]:
        """The parts that this one refers to. The package itself is the part with no name."""
        if relationships_part(part) not in self._entries:
            return []
        found = []
        for link in self.xml(relationships_part(part)).iter("{*}Relationship"):
            path = posixpath.join("/", posixpath.dirname(part), link.get("Target", ""))
            target = _part_name(posixpath.normpath(path))
            if link.get("TargetMode") != "External" and target in self._entries:
                kind = link.get("Type", "").rpartition("/")[2]
                found.append(Relationship(link.get("Id", ""), kind, target))
        return found

    def xml(self, part: str) -> Element:
        if part not in self._trees:
            if part not in self._entries:
                raise self.damaged(part)
            self._xml_allowance -= self._entries[part].file_size
            if self._xml_allowance < 0:
                raise too_large(self._name)
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            try:
                root = etree.fromstring(self._read(self._entries[part]), parser)
            except etree.XMLSyntaxError as error:
                if "XML_PARSE_HUGE" in str(error):  # how the parser names its own limits
                    raise InputError(
                        f"{self._name} nests its content over 256 levels deep, or has over 10 MB "
                        f"of text in one piece. Simplify it in {self._program.name}."
                    ) from error
                raise self.damaged(f"{part}, line {error.lineno}") from error
            if root.getroottree().docinfo.doctype:  # forbidden here, and all that entities need
                raise self.damaged(part)
            self._trees[part] = root
        return self._trees[part]

    def raw(self, part: str) -> bytes:
        return self._read(self._entries[part]) if part in self._entries else b""

    def mark_changed(self, part: str) -> None:
        self._changed[part] = self.xml(part)

    def path(self, part: str) -> str:
        """As the archive spells it."""
        return self._entries[part].filename

    def replace(self, part: str, data: bytes) -> None:
        self._changed[part] = data

    def add(self, path: str, data: bytes) -> None:
        self._entries[_part_name(path)] = zipfile.ZipInfo(path)
        self.replace(_part_name(path), data)

    def remove(self, part: str) -> None:
        self._changed[part] = None

    def save(self) -> bytes:
        """The package with its changed parts written anew, and every other as it was."""
        if not self._changed:
            return self._data
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            # OpenDocument wants its type first.
            for part, entry in sorted(
                self._entries.items(), key=lambda item: item[0] != "mimetype"
            ):
                if part not in self._changed:
                    data = self._read(entry)
                elif isinstance(root := self._changed[part], bytes):
                    data = root
                elif root is not None:
                    data = etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
                else:
                    continue
                fresh = zipfile.ZipInfo(entry.filename, entry.date_time)
                archive.writestr(fresh, data, entry.compress_type)
        return output.getvalue()

    def damaged(self, place: str = "") -> InputError:
        return InputError(
            f"{self._name} is damaged{place and f' (at {place})'}, or is not "
            f"{self._program.file_type}. Open it in {self._program.name} and save it again, "
            "or ask for a new copy."
        )

    def _read(self, entry: zipfile.ZipInfo) -> bytes:
        try:
            with self._zip.open(entry) as stream:
                return stream.read(entry.file_size + 1)
        except _ZIP_FAULTS as error:
            raise self.damaged(entry.filename) from error

    def _refuse_other_formats(self) -> None:
        name, program = self._name, self._program
        if not self._data:
            raise InputError(f"{name} is empty. Ask for a new copy of it.")
        if self._data.startswith(COMPOUND_FILE) and "Encrypt".encode("utf-16-le") in self._data:
            raise InputError(
                f"{name} is protected by a password. Open it in {program.name}, remove the "
                "password (File, Info, Protect) and save it."
            )
        if self._data.startswith((COMPOUND_FILE, b"{\\rtf")):
            raise InputError(
                f"{name} is in an old {program.name} format, whatever its name says. "
                f"Open it in {program.name} and save it as {program.file_type}."
            )


def relationships_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def local_name(element: Element) -> str:
    """An element's name without its namespace. Comments have none."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren("{*}" + name), None)


def namespace(element: Element) -> str:
    """In braces, ready to stand before a name."""
    return str(element.tag).removesuffix(local_name(element))


def _part_name(path: str) -> str:
    return unquote(path).replace("\\", "/").lstrip("/").lower()
