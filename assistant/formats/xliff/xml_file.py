"""An XML file that is read as a tree and changed as text, so that all else keeps its bytes.

Other tools are strict about their own files: Trados, for one, reads line ends as they stand.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from operator import itemgetter

from lxml import etree

from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.formats.markup import XML, attributes, without_forbidden
from assistant.formats.package import Element
from assistant.model.errors import InputError

Attributes = Mapping[str, str | None]  # by lxml's names; None removes one

_DEEPEST = 256
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_UTF_16 = {b"\xff\xfe": "le", b"<\0": "le", b"\xfe\xff": "be", b"\0<": "be"}
_DOCTYPE = re.compile(r"(?s)(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE")
_MARKUP = re.compile(
    r"""(?s)<(?:(/[^>]*+>)|([^!?](?:[^>"']++|"[^"]*+"|'[^']*+')*+>)"""
    r"""|!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>|!(?:[^<>"']++|"[^"]*+"|'[^']*+')*+)"""
)
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NAME = re.compile(r"[^\s/>]+")


class XmlFile:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data
        if len(data) > MAX_UNPACKED_BYTES:
            raise too_large(name)
        self._text, self._encoding = _decode(name, data)
        self._patches: list[tuple[int, int, str]] = []
        self._attributes: dict[Element, dict[str, str | None]] = {}
        self._contents: dict[Element, str] = {}
        self.cleaning_note = ""
        has_doctype = _DOCTYPE.match(self._text)
        if has_doctype and "<!ENTITY" in self._text:
            raise self.broken("it declares entities, which are never expanded")
        try:
            self.root = _parse(data if self._encoding == "utf-8" else self._text.encode())
        except etree.XMLSyntaxError:
            self.root, self.cleaning_note = self._parse_leniently(self._text)
        if has_doctype and (entity := next(self.root.iter(etree.Entity), None)) is not None:
            raise self.broken(f"{entity.text} is not defined", entity.getparent())
        if self.root.xpath(f"boolean({'/*' * (_DEEPEST + 1)})"):
            raise self.broken(f"its elements are nested over {_DEEPEST} deep")

    def broken(self, cause: str, element: Element | None = None) -> InputError:
        place = "" if element is None else f", line {element.sourceline}"
        return InputError(f"{self.name}{place} cannot be read: {cause}. Ask for a new copy of it.")

    def whole(self, element: Element) -> str:
        start, _, _, end = self._places[element]
        return self._text[start:end]

    def content(self, element: Element) -> str:
        _, start, end, _ = self._places[element]
        return self._text[start:end]

    def start_tag(self, element: Element, changes: Attributes | None = None) -> str:
        """As it stands before some content, also where the element has none."""
        start, end, _, _ = self._places[element]
        tag = self._text[start : end - 1].removesuffix("/").rstrip()
        for name, value in (changes or {}).items():
            written = _attribute(element, name, value or "")
            spelled = written.partition("=")[0].strip()
            old = next((m for m in _ATTRIBUTE.finditer(tag) if m[1] == spelled), None)
            start, end = old.span() if old else (len(tag), len(tag))
            tag = tag[:start] + ("" if value is None else written) + tag[end:]
        return f"{tag}>"

    def end_tag(self, element: Element) -> str:
        return f"</{self._name_of(element)}>"

    def new_element(self, name: str, like: Element, values: Attributes, content: str) -> str:
        """In the namespace of `like`, and with its declarations, for use beside it."""
        name = self._name_of(like).removesuffix(etree.QName(like).localname) + name
        found = _ATTRIBUTE.finditer(self.start_tag(like))
        written = [m[0] for m in found if m[1].partition(":")[0] == "xmlns"]
        written += [_attribute(like, key, value) for key, value in values.items() if value]
        return f"<{name}{''.join(written)}>{content}</{name}>"

    def set_attributes(self, element: Element, values: Attributes) -> None:
        if changes := {name: value for name, value in values.items() if element.get(name) != value}:
            self._attributes.setdefault(element, {}).update(changes)

    def set_content(self, element: Element, xml: str) -> None:
        """Nothing inside the element may be changed as well."""
        self._contents[element] = xml

    def remove(self, element: Element) -> None:
        start, _, _, end = self._places[element]
        self._patches.append((start, end, ""))

    def insert_before(self, element: Element, xml: str) -> None:
        start = self._places[element][0]
        self._patches.append((start, start, xml))

    def insert_after(self, element: Element, xml: str, *, indented: bool = False) -> None:
        start, _, _, end = self._places[element]
        before = self._text[self._text.rfind(">", 0, start) + 1 : start] if indented else ""
        self._patches.append((end, end, before * before.isspace() + xml))

    def save(self) -> bytes:
        patches = self._patches + [
            self._patch(element) for element in self._attributes.keys() | self._contents.keys()
        ]
        if not patches:
            return self._data
        parts, done = [], 0
        for start, end, xml in sorted(patches, key=itemgetter(0, 1)):
            parts += self._text[done:start], xml
            done = end
        text = "".join(parts) + self._text[done:]
        try:
            self._parse_leniently(text) if self.cleaning_note else _parse(_from_start(text))
        except (etree.XMLSyntaxError, InputError) as error:
            raise InputError(
                f"{self.name} would not be well-formed with its translations, so nothing was "
                "written. Deliver the project as XLIFF or as a table instead."
            ) from error
        return text.encode(self._encoding, "xmlcharrefreplace")

    def _patch(self, element: Element) -> tuple[int, int, str]:
        start, inside, _, end = self._places[element]
        tag = self.start_tag(element, self._attributes.get(element))
        if element in self._contents:
            return start, end, tag + self._contents[element] + self.end_tag(element)
        return start, inside, f"{tag[:-1]}/>" if inside == end else tag

    def _name_of(self, element: Element) -> str:
        name = _NAME.match(self._text, self._places[element][0] + 1)
        return name[0] if name else ""

    @cached_property
    def _places(self) -> dict[Element, tuple[int, int, int, int]]:
        """Where each element starts, its content starts, its content ends and it ends."""
        places, elements = {}, self.root.iter()
        unclosed: list[tuple[Element, tuple[int, int]]] = []
        for match in _MARKUP.finditer(self._text):
            if match[1]:
                element, span = unclosed.pop()
                places[element] = (*span, *match.span())
            elif match[2] and match[2].endswith("/>"):
                places[next(elements)] = (*match.span(), match.end(), match.end())
            elif match[2]:
                unclosed.append((next(elements), match.span()))
        return places

    def _parse_leniently(self, text: str) -> tuple[Element, str]:
        """Trados and others write Word's control characters, and read them again."""
        text, note = without_forbidden(text)
        try:
            return _parse(_from_start(text)), note
        except etree.XMLSyntaxError as error:
            cause = re.sub(r"(?s), line \d+, column.*|\n", "", error.msg)
            raise InputError(
                f"{self.name}, line {error.lineno}, column {error.position[1]}: this is not "
                f"well-formed XML ({cause}). Ask for a new copy of the file."
            ) from error


def _parse(utf_8: bytes) -> Element:
    # Trados embeds the whole original as one text, which takes a "huge" tree.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    return etree.fromstring(utf_8, parser)


def _from_start(text: str) -> bytes:
    return text.lstrip("\ufeff \t\r\n").encode()


def _decode(name: str, data: bytes) -> tuple[str, str]:
    """A byte order mark stays in the text, and so is written again."""
    declared = _DECLARED.match(data)
    encoding = declared[1].decode().lower() if declared else "utf-8"
    if order := _UTF_16.get(data[:2]):
        encoding = f"utf-16-{order}"
    elif encoding.startswith("utf"):  # an editor changes the bytes and not the declaration
        encoding = "utf-8"
    try:
        return data.decode(encoding), encoding
    except (LookupError, UnicodeError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: this is not text in {encoding.upper()}, as the file says it "
            "is. Save it as UTF-8, or ask for a new copy of it."
        ) from error


def _attribute(element: Element, name: str, value: str) -> str:
    """With the prefix that its namespace has at that element."""
    if name.startswith("{") and not name.startswith(XML):
        uri, _, local = name[1:].partition("}")
        prefix = next((key for key, known in element.nsmap.items() if key and known == uri), None)
        name = f"{prefix}:{local}" if prefix else name
    return attributes({name: value})
