"""Parsing a whole XML file safely, with the place of any fault."""

import re
from functools import cached_property

from lxml import etree

from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.formats.markup import without_forbidden
from assistant.formats.package import Element
from assistant.model.errors import InputError

_DEEPEST = 256
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_UTF_16 = {b"\xff\xfe": "le", b"<\0": "le", b"\xfe\xff": "be", b"\0<": "be"}
_DOCTYPE = re.compile(rb"(?s)(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE")


class ParsedXml:
    def __init__(self, name: str, data: bytes) -> None:
        if len(data) > MAX_UNPACKED_BYTES:
            raise too_large(name)
        self.name, self.data, self.encoding = name, data, _encoding(data)
        self.cleaning_note = ""
        utf_8 = data if self.encoding == "utf-8" else self.text.encode(errors="replace")
        has_doctype = _DOCTYPE.match(utf_8)
        if has_doctype and b"<!ENTITY" in utf_8:
            raise self.broken("it declares entities, which are never expanded")
        try:
            self.root = _parse(utf_8)
        except etree.XMLSyntaxError:
            self.root, self.cleaning_note = self._parse_leniently(self.text)
        if has_doctype and (entity := next(self.root.iter(etree.Entity), None)) is not None:
            raise self.broken(f"{entity.text} is not defined", entity.getparent())

    @cached_property
    def text(self) -> str:
        """A byte order mark stays in it, and so is written again."""
        try:
            return self.data.decode(self.encoding)
        except (LookupError, UnicodeError) as error:
            line = self.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"{self.name}, line {line}: this is not text in {self.encoding.upper()}, as the "
                "file says it is. Save it as UTF-8, or ask for a new copy of it."
            ) from error

    def broken(self, cause: str, element: Element | None = None) -> InputError:
        place = "" if element is None else f", line {element.sourceline}"
        return InputError(f"{self.name}{place} cannot be read: {cause}. Ask for a new copy of it.")

    def is_readable(self, text: str) -> bool:
        try:
            self._parse_leniently(text)
        except InputError:
            return False
        return True

    def _parse_leniently(self, text: str) -> tuple[Element, str]:
        """Trados writes Word's control characters, and embeds the whole original as one text."""
        text, note = without_forbidden(text)
        try:
            root = _parse(text.lstrip("\ufeff \t\r\n").encode(), is_huge=True)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r"(?s), line \d+, column.*|\n", "", error.msg)
            raise InputError(
                f"{self.name}, line {error.lineno}, column {error.position[1]}: this is not "
                f"well-formed XML ({cause}). Ask for a new copy of the file."
            ) from error
        if root.xpath(f"boolean({'/*' * (_DEEPEST + 1)})"):
            raise self.broken(f"its elements are nested over {_DEEPEST} deep")
        return root, note


def _parse(utf_8: bytes, *, is_huge: bool = False) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=is_huge,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    return etree.fromstring(utf_8, parser)


def _encoding(data: bytes) -> str:
    if order := _UTF_16.get(data[:2]):
        return f"utf-16-{order}"
    declared = _DECLARED.match(data)
    encoding = declared[1].decode().lower() if declared else "utf-8"
    # An editor changes the bytes, and not the declaration.
    return "utf-8" if encoding.startswith("utf") else encoding
