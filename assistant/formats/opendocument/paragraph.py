"""One paragraph, whose text and elements are mixed: reading it, and building it again."""

import re
from collections.abc import Sequence
from itertools import groupby

from lxml import etree

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.office.content import Content, Group, Node, Object, Words, grouped
from assistant.formats.office.looks import Look
from assistant.formats.office.scripts import new_direction
from assistant.formats.opendocument.styles import OFFICE, TEXT, Styles, span_styles
from assistant.formats.package import Element, child, local_name
from assistant.formats.pieces import Piece
from assistant.model.text import Text

_GROUPS = {"a": Label.LINK, "meta": Label.CONTENT_CONTROL, "ruby": Label.RUBY}
_OBJECTS = {"tab": Label.TAB, "line-break": Label.LINE_BREAK}
_HIDDEN = ("hidden-text", "hidden-paragraph")
_MOST_SPACES = 1_000  # a longer row of them is kept as it is
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_SPECIAL = re.compile(r"( +|\t|\n)")
_STYLE_NAME = TEXT + "style-name"


class Paragraph:
    def __init__(self, element: Element, styles: Styles) -> None:
        self._element, self._styles = element, styles
        self._spans: dict[Element, tuple[str, ...]] = {}  # the styles around each object
        self._after_space = True  # white space collapses, and is dropped at the start
        self.nested: list[Element] = []  # these may hold text of their own
        self.has_hidden_text = False
        self._content = Content(self._read(element, ()))
        self.text = self._content.text

    def _read(self, parent: Element, spans: tuple[str, ...]) -> list[Node]:
        nodes = self._words(parent.text, spans)
        for element in parent:
            nodes += self._read_element(element, spans)
            nodes += self._words(element.tail, spans)
        return nodes

    def _words(self, text: str | None, spans: tuple[str, ...]) -> list[Node]:
        text = _WHITE_SPACE.sub(" ", text or "")
        if not (text := text.removeprefix(" ") if self._after_space else text):
            return []
        self._after_space = text.endswith(" ")
        return [Words([], text, self._styles.look(spans))]

    def _read_element(self, element: Element, spans: tuple[str, ...]) -> list[Node]:
        name = local_name(element) if str(element.tag).startswith(TEXT) else ""
        style = element.get(_STYLE_NAME, "")
        if name == "span" and not self._styles.hides("text", style):
            return self._read(element, (*spans, style) if style else spans)
        self._spans[element] = spans
        count = element.get(TEXT + "c", "1")
        if name == "s" and count.isdecimal() and 0 < int(count[:9]) <= _MOST_SPACES:
            self._after_space = False
            return [Words([], " " * int(count), self._styles.look(spans))]
        if name in _GROUPS:
            return [grouped([element], _GROUPS[name], self._read(_inner(element), spans))]
        label = self._label(element, name)
        self._after_space &= label == Label.UNSEEN
        return [Object([element], label)]

    def _label(self, element: Element, name: str) -> Label:
        if name in _OBJECTS:
            return _OBJECTS[name]
        if name == "span" or name in _HIDDEN:
            self.has_hidden_text |= name != "span" or bool("".join(element.itertext()).strip())
            return Label.UNSEEN
        if name == "note":
            self.nested.append(element)
            return (
                Label.ENDNOTE if element.get(TEXT + "note-class") == "endnote" else Label.FOOTNOTE
            )
        if name:  # a field shows its last result, and a bookmark or a change shows nothing
            return Label.FIELD if element.text or name.startswith("page-") else Label.UNSEEN
        if not local_name(element) or str(element.tag).startswith(OFFICE):  # a comment
            return Label.UNSEEN
        self.nested.append(element)
        if element.find(".//{*}text-box") is not None:
            return Label.TEXT_BOX
        return Label.IMAGE if child(element, "object") is None else Label.OBJECT

    def write(self, target: Text, language: str | None) -> None:
        """Objects are moved, not copied: a note's own paragraphs stay writable."""
        paragraph, self._language = self._element, language
        direction = new_direction(self.text.plain, target.plain, language)
        style = paragraph.get(_STYLE_NAME, "")
        if style := self._styles.derived("paragraph", style, language, direction):
            paragraph.set(_STYLE_NAME, style)
        self._used: set[Group] = set()
        self._after_space = True
        _empty(paragraph)
        pieces = self._content.pieces(target)
        self._fill(paragraph, [(self._content.groups(piece), piece) for piece in pieces], 0)

    def _fill(
        self, parent: Element, pieces: Sequence[tuple[list[Group], Piece]], depth: int
    ) -> None:
        for groups, same in groupby(pieces, lambda item: item[0][depth : depth + 1]):
            if groups:
                self._fill(self._open(parent, groups[0]), list(same), depth + 1)
                continue
            for _, piece in same:
                if not piece.object:
                    look = self._content.look(piece)
                    self._add_text(self._spanned(parent, look), writable(piece.text))
                    continue
                (element,) = self._content.objects[piece.object].elements
                element.tail = None
                home = parent
                if piece.object.label != Label.UNSEEN:
                    home = self._spanned(parent, self._styles.look(self._spans[element]))
                    self._after_space = False
                home.append(element)

    def _open(self, parent: Element, group: Group) -> Element:
        """A group comes again when a translation has put other words between its parts."""
        (wrapper,) = group.elements
        if group in self._used:
            is_link = group.label == Label.LINK  # there can be only one of the others
            return etree.SubElement(parent, wrapper.tag, wrapper.attrib) if is_link else parent
        self._used.add(group)
        wrapper.tail = None
        parent.append(wrapper)
        _empty(_inner(wrapper))
        return _inner(wrapper)

    def _spanned(self, parent: Element, look: Look) -> Element:
        """The innermost span states the language, since any of them may state another."""
        names = list(span_styles(look))
        if names:
            names[-1] = self._styles.derived("text", names[-1], self._language, None)
        for name in names:
            parent = etree.SubElement(parent, TEXT + "span", {_STYLE_NAME: name})
        return parent

    def _add_text(self, parent: Element, text: str) -> None:
        waiting = ""
        for token in filter(None, _SPECIAL.split(text)):
            if token[0] == " " and not self._after_space:
                waiting, token = waiting + " ", token[1:]
                self._after_space = True
            if token and token[0] in " \t\n":
                _append(parent, waiting)
                waiting = ""
                name = {" ": "s", "\t": "tab", "\n": "line-break"}[token[0]]
                counted = {TEXT + "c": str(len(token))} if len(token) > 1 else {}
                etree.SubElement(parent, TEXT + name, counted)
            elif token:
                waiting += token
            self._after_space &= not token
        _append(parent, waiting)


def _inner(wrapper: Element) -> Element:
    base = child(wrapper, "ruby-base")
    return wrapper if base is None else base


def _empty(element: Element) -> None:
    element.text = None
    del element[:]


def _append(parent: Element, text: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text
