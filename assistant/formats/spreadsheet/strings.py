"""The kinds of text in a workbook: strings with their runs, messages, and printed headers."""

import re
from copy import deepcopy
from itertools import groupby

from lxml import etree

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.office.content import Content, Node, Object, Words
from assistant.formats.office.looks import Look
from assistant.formats.package import Element, child, local_name, namespace
from assistant.formats.pieces import Piece
from assistant.formats.spreadsheet.cells import add_text, escaped, unescaped
from assistant.model.errors import InputError
from assistant.model.text import Text

CELL_LENGTH = 32_767
SHORT_LENGTH = 255  # of a header, a message and a table column's name

_CONTROL = re.compile(r"(\r?\n|[\x00-\x1f])")
_BREAKS = {"\n": Label.LINE_BREAK, "\r": Label.LINE_BREAK, "\t": Label.TAB}
# Font, size, colour, a field, or a switch such as bold. "&&" is an ampersand.
_HEADER_CODE = re.compile(r'(&"[^"]*"|&\d+|&K[\w+-]{6}|&P[+-]\d+|&.)', re.DOTALL)
_HEADER_FIELDS = tuple(f"&{letter}" for letter in "PNDTFAZ")


class RichString:
    """A shared or inline string, or a comment."""

    def __init__(self, element: Element, author: str = "") -> None:
        self._element = element
        self._has_runs = child(element, "r") is not None
        self._signature = None
        nodes: list[Node] = []
        for item in element:
            if local_name(item) == "t":
                nodes += _nodes(unescaped(item.text or ""), Look())
            elif local_name(item) == "r":
                text = unescaped(item.findtext("{*}t", ""))
                if author and not nodes and text.strip() == f"{author}:":
                    self._signature = item
                else:
                    nodes += _nodes(text, Look.of(child(item, "rPr")))
        self._content = Content(nodes)
        self.text = self._content.text

    def write(self, target: Text, language: str | None) -> None:
        element, content = self._element, self._content
        pieces = content.pieces(target)
        within_limit("".join(_characters(piece, content) for piece in pieces), CELL_LENGTH, "cell")
        # Phonetic readings count characters of the source, so they go with it.
        for item in list(element.iterchildren("{*}t", "{*}r", "{*}rPh")):
            if item is not self._signature:
                element.remove(item)
        for look, same in groupby(pieces, content.look):
            parent = element
            if self._has_runs:
                parent = etree.SubElement(element, namespace(element) + "r")
                parent.extend([] if look.properties is None else [deepcopy(look.properties)])
            add_text(parent, "".join(_characters(piece, content) for piece in same))
        element.extend(list(element.iterchildren("{*}phoneticPr")))  # it must come last


class Message:
    """What a cell says when it is selected, or of a wrong value, or under the pointer."""

    def __init__(self, element: Element, attribute: str) -> None:
        self._element, self._attribute = element, attribute
        self._content = Content(_nodes(unescaped(element.get(attribute, "")), Look()))
        self.text = self._content.text

    def write(self, target: Text, language: str | None) -> None:
        text = "".join(_characters(each, self._content) for each in self._content.pieces(target))
        if self._attribute.endswith("Title"):
            within_limit(text, 32, "message's title")
        within_limit(text, SHORT_LENGTH, "message")
        self._element.set(self._attribute, escaped(text, "\n"))


class HeaderSection:
    """The left, centre or right of a printed header or footer. All three are one string."""

    def __init__(self, element: Element, sections: list[str], index: int) -> None:
        self._element, self._sections, self._index = element, sections, index
        nodes: list[Node] = []
        for number, token in enumerate(_HEADER_CODE.split(sections[index])):
            if token == "&&" or not number % 2:
                nodes += _nodes(token.replace("&&", "&"), Look())
            else:
                label = Label.FIELD if token.startswith(_HEADER_FIELDS) else Label.UNSEEN
                nodes.append(Object([], label, token))
        self._content = Content(nodes)
        self.text = self._content.text

    @classmethod
    def all_of(cls, element: Element) -> list["HeaderSection"]:
        sections = [""]
        for token in _HEADER_CODE.split(unescaped(element.text or "")):
            if token in ("&L", "&C", "&R"):
                sections += [token, ""]  # apart, so that no translation can move it
            else:
                sections[-1] += token
        return [cls(element, sections, index) for index in range(0, len(sections), 2)]

    def write(self, target: Text, language: str | None) -> None:
        written = last = ""
        for piece in self._content.pieces(target):
            text = _characters(piece, self._content)
            if text[:1].isdigit() and re.fullmatch(r"&\d+", last):
                written += " "  # or the number would become part of a font size
            last = text if piece.object else text.replace("&", "&&")
            written += last
        self._sections[self._index] = written
        whole = "".join(self._sections)
        within_limit(whole, SHORT_LENGTH, "header or footer")
        self._element.text = escaped(whole)


def within_limit(text: str, most: int, what: str) -> None:
    """Excel calls a file damaged if any of its text is too long."""
    length = len(text.encode("utf-16-le")) // 2
    if length > most:
        raise InputError(
            f'The translation that begins "{text[:40]}" has {length:,} characters, and Excel '
            f"allows {most:,} in a {what}, so nothing was written. Shorten it."
        )


def _nodes(text: str, look: Look) -> list[Node]:
    return [
        Object([], _BREAKS.get(token[0], Label.UNSEEN), token)
        if odd % 2
        else Words([], token, look)
        for odd, token in enumerate(_CONTROL.split(text))
        if token
    ]


def _characters(piece: Piece, content: Content) -> str:
    return content.objects[piece.object].characters if piece.object else writable(piece.text)
