"""A page's tags and their places, read as forgivingly as a browser reads them."""

import html
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from assistant.formats.html.elements import RAW_TEXT
from assistant.model.text import Span

_SERVER_CODE = r"<\?(?:php|=).*?(?:\?>|\Z)|<%.*?(?:%>|\Z)"
_MARKUP = re.compile(
    rf"""(?P<code>{_SERVER_CODE})
    | <!--(?:-?>|.*?(?:--!?>|\Z)) | <!\[CDATA\[.*?(?:\]\]>|\Z)
    | <!DOCTYPE[^\[>]*+\[.*?(?:\]\s*>|\Z) | <[!?][^>]*+>?
    | <(?P<slash>/?)(?P<name>[a-z][^\s/>]*+)
      (?P<rest>(?:{_SERVER_CODE}|=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+)(?P<end>>?)
    | </[^>]*+>?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.ASCII,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""", re.ASCII)


class Part(Enum):
    TEXT = auto()
    START = auto()
    END = auto()
    CODE = auto()  # for a server
    OTHER = auto()  # a comment or a declaration
    CUT_OFF = auto()  # a tag that the file ends in


class Attribute(NamedTuple):
    name: str
    value: str
    span: Span  # of its value, within any quotation marks
    quote: str

    def spelled(self, escaped: str) -> str:
        """What to put in its span."""
        return escaped if self.quote else f'"{escaped}"'


class Node(NamedTuple):
    part: Part
    start: int
    end: int
    name: str = ""
    attributes: tuple[Attribute, ...] = ()
    closes_itself: bool = False

    @property
    def values(self) -> dict[str, str]:
        return {attribute.name: attribute.value for attribute in reversed(self.attributes)}


def scan(text: str, is_xml: bool = False) -> Iterator[Node]:
    done = 0
    while found := _MARKUP.search(text, done):
        if found.start() > done:
            yield Node(Part.TEXT, done, found.start())
        node, done = _node(text, found), found.end()
        yield node
        if (
            node.part is Part.START
            and node.name in RAW_TEXT
            and not (is_xml and node.closes_itself)
        ):
            closing = re.compile(rf"</{node.name}[\s/>]", re.IGNORECASE).search(text, done)
            if closing or node.name != "title":
                start, done = done, closing.start() if closing else len(text)
                yield Node(Part.TEXT, start, done)
    if done < len(text):
        yield Node(Part.TEXT, done, len(text))


def _node(text: str, found: re.Match[str]) -> Node:
    if not found["name"]:
        return Node(Part.CODE if found["code"] else Part.OTHER, *found.span())
    name = found["name"].lower()
    if not found["end"]:
        return Node(Part.CUT_OFF, *found.span(), name)
    if found["slash"]:
        return Node(Part.END, *found.span(), name)
    attributes = []
    for pair in _ATTRIBUTE.finditer(text, *found.span("rest")):
        if (group := pair.lastindex or 1) > 1:
            value, quote = html.unescape(pair[group]), ('"', "'", "")[group - 2]
            attributes.append(Attribute(pair[1].lower(), value, Span(*pair.span(group)), quote))
    in_value = attributes and attributes[-1].span.end == found.end("rest")  # <a href=/b/>
    closes_itself = found["rest"].endswith("/") and not in_value
    return Node(Part.START, *found.span(), name, tuple(attributes), closes_itself)
