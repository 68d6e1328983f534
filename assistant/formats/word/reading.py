"""Reads one paragraph's XML into words, objects and groups, and changes nothing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from assistant.formats.blocks import Label
from assistant.formats.office.content import Group, Node, Object, Words, grouped, words_of
from assistant.formats.office.looks import Look
from assistant.formats.package import Element, child, local_name
from assistant.formats.word.styles import Styles

CHARACTERS = {"noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}

_DROPPED = frozenset({"", "pPr", "rPr", "proofErr", "lastRenderedPageBreak"})
_WRAPPER_PROPERTIES = frozenset({"smartTagPr", "customXmlPr", "fldData"})
_GROUPS = {
    "hyperlink": Label.LINK,
    "sdt": Label.CONTENT_CONTROL,
    "customXml": Label.CONTENT_CONTROL,
    "ins": Label.INSERTION,
    "moveTo": Label.INSERTION,
    "dir": Label.DIRECTION,
    "bdo": Label.DIRECTION,
    "smartTag": "smart tag",
}
_OBJECTS = {
    "footnoteReference": Label.FOOTNOTE,
    "endnoteReference": Label.ENDNOTE,
    "oMath": Label.EQUATION,
    "oMathPara": Label.EQUATION,
    "sym": Label.SYMBOL,
    "tab": Label.TAB,
    "ptab": Label.TAB,
    "br": Label.LINE_BREAK,
    "cr": Label.LINE_BREAK,
    "pgNum": Label.FIELD,
}
_DRAWINGS = frozenset({"drawing", "pict", "object", "AlternateContent"})
# Word computes these results again, so that a translation of them would not last.
_COMPUTED_FIELD = re.compile(
    r"\s*(=|(PAGE|NUMPAGES|SECTION|SECTIONPAGES|PAGEREF|NOTEREF|SEQ|STYLEREF|DATE|TIME|CREATEDATE"
    r"|SAVEDATE|PRINTDATE|EDITTIME|FILENAME|FILESIZE|NUMWORDS|NUMCHARS|REVNUM|MERGEFIELD)\b)",
    re.IGNORECASE,
)
_UNSEEN_FIELD = re.compile(r"\s*(XE|TC|TA|RD|SET)\b", re.IGNORECASE)
_LINK_FIELD = re.compile(r"\s*HYPERLINK\b", re.IGNORECASE)


@dataclass(slots=True)
class _OpenField:
    siblings: list[Node]
    start: int
    instruction: str = ""
    in_result: bool = False
    result_start: int | None = None  # if its separator is among the same siblings

    @property
    def hides_text(self) -> bool:
        return not self.in_result or bool(_COMPUTED_FIELD.match(self.instruction))


class ParagraphReader:
    def __init__(self, paragraph: Element, w: str, styles: Styles) -> None:
        self._w = w
        self._styles = styles
        self._fields: list[_OpenField] = []
        self.style = styles.of_paragraph(child(paragraph, "pPr"))
        self.nested: list[Element] = []  # these may hold text of their own
        self.has_hidden_text = False
        self.nodes = self._read([paragraph])

    def _read(self, parents: Iterable[Element]) -> list[Node]:
        nodes: list[Node] = []
        elements = (
            element
            for parent in parents
            for element in parent
            if (name := local_name(element)) not in _DROPPED and name not in _WRAPPER_PROPERTIES
        )
        for _, same in groupby(elements, self._revision):
            element, *more = same
            name = local_name(element)
            if name == "r":
                self._read_run(element, nodes)
            elif name in _GROUPS:
                children = self._read(inner_element(each) for each in (element, *more))
                nodes.append(grouped([element, *more], _GROUPS[name], children))
            elif name == "fldSimple":
                instruction = element.get(self._w + "instr", "")
                nodes.append(_field(Group([element], "", self._read([element])), instruction))
            else:
                nodes.append(self._object(element))
        return nodes

    def _revision(self, element: Element) -> object:
        """Word starts a new insertion with every pause, even inside a word. They count as one."""
        if local_name(element) in ("ins", "moveTo"):
            return element.tag, element.get(self._w + "author")
        return element

    def _read_run(self, run: Element, nodes: list[Node]) -> None:
        elements = [(local_name(element), element) for element in run]
        look = Look.of(dict(elements).get("rPr"))
        hidden = self._styles.hides(look.properties, self.style)
        for name, element in elements:
            text = (element.text or "") if name == "t" else CHARACTERS.get(name, "")
            if name in _DROPPED or (name == "t" and not text):
                continue
            if name == "fldChar":
                self._read_field_character(element, nodes)
            elif name == "instrText":
                if self._fields and not self._fields[-1].in_result:
                    self._fields[-1].instruction += element.text or ""
                nodes.append(Object([element], Label.UNSEEN))
            elif hidden or (self._fields and any(field.hides_text for field in self._fields)):
                self.has_hidden_text |= hidden and bool(text.strip() or name in _DRAWINGS)
                nodes.append(Object([element], Label.UNSEEN))
            elif text:
                nodes.append(Words([element], text, look))
            elif name == "ruby":
                self.nested += element.iterchildren("{*}rt")
                nodes.append(grouped([element], Label.RUBY, self._read([inner_element(element)])))
            elif element.get(self._w + "customMarkFollows") in ("1", "true", "on"):
                # The rest of the run is the note's own mark, such as an asterisk.
                nodes.append(
                    Object([element, *element.itersiblings()], self._object(element).label)
                )
                return
            else:
                nodes.append(self._object(element))

    def _read_field_character(self, element: Element, nodes: list[Node]) -> None:
        """A field becomes one node if it begins and ends among the same siblings.

        Otherwise, as in a table of contents, its characters stay unseen and in their order.
        """
        nodes.append(Object([element], Label.UNSEEN))
        kind = element.get(self._w + "fldCharType")
        if kind == "begin":
            self._fields.append(_OpenField(nodes, len(nodes) - 1))
        elif kind == "separate" and self._fields:
            field = self._fields[-1]
            field.in_result = True
            field.result_start = len(nodes) if field.siblings is nodes else None
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            if field.siblings is nodes and (field.result_start or not field.in_result):
                result = field.result_start or len(nodes) - 1
                whole, before = (
                    _elements(nodes[field.start :]),
                    _elements(nodes[field.start : result]),
                )
                group = Group(whole, "", nodes[result:-1], before, [element])
                nodes[field.start :] = [_field(group, field.instruction)]

    def _object(self, element: Element) -> Object:
        name = local_name(element)
        label = _OBJECTS.get(name, Label.UNSEEN)
        if name == "br" and element.get(self._w + "type") in ("page", "column"):
            label = Label.PAGE_BREAK
        elif name in _DRAWINGS:
            self.nested.append(element)
            label = Label.OBJECT if name == "object" else Label.IMAGE
            if element.find(".//{*}txbxContent") is not None:
                label = Label.TEXT_BOX
            elif element.find(".//{*}symEx") is not None:  # an emoji
                label = Label.SYMBOL
        return Object([element], label)


def inner_element(wrapper: Element) -> Element:
    """The element whose children are a group's content."""
    inner = child(wrapper, "rubyBase" if local_name(wrapper) == "ruby" else "sdtContent")
    return wrapper if inner is None else inner


def _elements(nodes: Sequence[Node]) -> list[Element]:
    return [element for node in nodes for element in node.elements]


def _field(field: Group, instruction: str) -> Node:
    words = words_of(field.children)
    is_link = bool(_LINK_FIELD.match(instruction))
    worded = words if is_link else any(map(str.isalpha, words))
    if worded and not _COMPUTED_FIELD.match(instruction):
        label = Label.LINK if is_link else Label.FIELD
        return Group(field.elements, label, field.children, field.before, field.after)
    return Object(field.elements, Label.UNSEEN if _UNSEEN_FIELD.match(instruction) else Label.FIELD)
