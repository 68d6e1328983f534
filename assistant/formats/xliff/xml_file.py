"""An XML file that is read as a tree and changed as text, so that all else keeps its bytes.

Other tools are strict about their own files: Trados, for one, reads line ends as they stand.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from operator import itemgetter

from lxml import etree

from assistant.formats.markup import XML, attributes
from assistant.formats.package import Element
from assistant.formats.xliff.parsing import ParsedXml
from assistant.model.errors import InputError

Attributes = Mapping[str, str | None]  # by lxml's names; None removes one

_MARKUP = re.compile(
    r"""(?s)<(?:(/[^>]*+>)|([^!?](?:[^>"']++|"[^"]*+"|'[^']*+')*+>)"""
    r"""|!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>|!(?:[^<>"']++|"[^"]*+"|'[^']*+')*+)"""
)
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NAME = re.compile(r"[^\s/>]+")


class XmlFile(ParsedXml):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name, data)
        self._patches: list[tuple[int, int, str]] = []
        self._attributes: dict[Element, dict[str, str | None]] = {}
        self._contents: dict[Element, str] = {}

    def whole(self, element: Element) -> str:
        start, _, _, end = self._places[element]
        return self.text[start:end]

    def content(self, element: Element) -> str:
        _, start, end, _ = self._places[element]
        return self.text[start:end]

    def start_tag(self, element: Element, changes: Attributes | None = None) -> str:
        """As it stands before some content, also where the element has none."""
        start, end, _, _ = self._places[element]
        tag = self.text[start : end - 1].removesuffix("/").rstrip()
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
        before = self.text[self.text.rfind(">", 0, start) + 1 : start] if indented else ""
        self._patches.append((end, end, before * before.isspace() + xml))

    def save(self) -> bytes:
        patches = self._patches + [
            self._patch(element) for element in self._attributes.keys() | self._contents.keys()
        ]
        if not patches:
            return self.data
        parts: list[str] = []
        done = 0
        for start, end, xml in sorted(patches, key=itemgetter(0, 1)):
            parts += self.text[done:start], xml
            done = end
        text = "".join(parts) + self.text[done:]
        if not self.is_readable(text):
            raise InputError(
                f"{self.name} would not be well-formed with its translations, so nothing was "
                "written. Deliver the project as XLIFF or as a table instead."
            )
        return text.encode(self.encoding, "xmlcharrefreplace")

    def _patch(self, element: Element) -> tuple[int, int, str]:
        start, inside, _, end = self._places[element]
        tag = self.start_tag(element, self._attributes.get(element))
        if element in self._contents:
            return start, end, tag + self._contents[element] + self.end_tag(element)
        return start, inside, f"{tag[:-1]}/>" if inside == end else tag

    def _name_of(self, element: Element) -> str:
        name = _NAME.match(self.text, self._places[element][0] + 1)
        return name[0] if name else ""

    @cached_property
    def _places(self) -> dict[Element, tuple[int, int, int, int]]:
        """Where each element starts, its content starts, its content ends and it ends."""
        places, elements = {}, self.root.iter()
        unclosed: list[tuple[Element, tuple[int, int]]] = []
        for match in _MARKUP.finditer(self.text):
            if match[1]:
                element, span = unclosed.pop()
                places[element] = (*span, *match.span())
            elif match[2] and match[2].endswith("/>"):
                places[next(elements)] = (*match.span(), match.end(), match.end())
            elif match[2]:
                unclosed.append((next(elements), match.span()))
        return places


def _attribute(element: Element, name: str, value: str) -> str:
    """With the prefix that its namespace has at that element."""
    if name.startswith("{") and not name.startswith(XML):
        uri, _, local = name[1:].partition("}")
        prefix = next((key for key, known in element.nsmap.items() if key and known == uri), None)
        name = f"{prefix}:{local}" if prefix else name
    return attributes({name: value})
