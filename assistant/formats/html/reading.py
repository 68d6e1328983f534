"""Finds a page's passages: its runs of text between block elements, and its attributes."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from assistant.formats.blocks import Label
from assistant.formats.html import elements
from assistant.formats.html.scanning import Attribute, Node, Part
from assistant.formats.passages import (
    TEMPLATE,
    Kind,
    Passage,
    Token,
    code_label,
    find_pairs,
    has_words,
)
from assistant.model.text import Span

_SPECIAL = re.compile(
    rf"(?P<code>{TEMPLATE}|<[?%][^<]{{0,500}}?[?%]>)|(?P<entity>&[A-Za-z][\w.-]{{0,40}};)"
    r"|(?P<space>[ \t\r\n\f]++)"
)
_TAG = re.compile(r"<[^<>]*>")
_NEAREST = 30  # open elements among which one with an implied end is looked for


class _Element(NamedTuple):
    name: str = ""
    translates: bool = True  # as its `translate` attribute says, or an ancestor's
    is_code: bool = False
    context: str = ""

    @property
    def is_kept(self) -> bool:
        return self.is_code or not self.translates


class Reader:
    def __init__(self, text: str, nodes: Sequence[Node], is_xml: bool) -> None:
        self.passages: list[Passage] = []
        self.attributes: dict[Passage, Attribute] = {}
        self.translated_tags: list[Node] = []
        self.left_out: set[str] = set()  # elements that keep their words, and may hold prose
        self._text, self._is_xml = text, is_xml
        self._open, self._names = [_Element()], Counter[str]()
        self._run: list[Token] = []
        self._context = ""
        self._is_keeping = False  # the run's last token is an object that is still growing
        for node in nodes:
            if node.part is Part.START:
                self._start(node)
            elif node.part is Part.END:
                self._end(node)
            elif self._open[-1].is_kept:
                self._keep(node)
            elif node.part is Part.TEXT:
                self._add(*self._words(Span(node.start, node.end)))
            else:
                label = Label.CODE if node.part is Part.CODE else Label.UNSEEN
                self._add(Token(Kind.OBJECT, node.start, node.end, label))
        self._flush()
        self.passages.sort(key=lambda passage: passage.span.start)

    def _start(self, node: Node) -> None:
        name, values = node.name, node.values
        self._end_implied(name)
        parent = self._open[-1]
        said = values.get(
            "translate", "no" if "notranslate" in values.get("class", "").split() else "?"
        )
        element = _Element(
            name,
            {"no": False, "yes": True, "": True}.get(said.lower(), parent.translates),
            (parent.is_code or name in elements.UNTOUCHED) and said.lower() != "yes",
            elements.CONTEXTS.get(name, parent.context),
        )
        if name in ("script", "style"):
            element = element._replace(is_code=True)
        if element.translates and not parent.is_code:
            self._read_attributes(node, values)
        if not element.is_kept:
            self.translated_tags.append(node)

        is_foreign = name in ("math", "svg") or self._names["math"] or self._names["svg"]
        may_close = self._is_xml or is_foreign or name not in elements.RAW_TEXT
        is_empty = name in elements.VOID or (node.closes_itself and may_close)
        label = elements.LABELS.get(name)
        if parent.is_code and element.is_code:
            self._keep(node)
        elif elements.is_block(name) or (parent.is_kept and not element.is_kept):
            self._flush()
        elif parent.is_kept:
            self._keep(node)
        elif is_empty:
            is_seen = label and name in elements.VOID and values.get("type") != "hidden"
            self._add(Token(Kind.OBJECT, node.start, node.end, label if label and is_seen else ""))
        elif element.is_kept:
            is_object = label is not None and name in elements.UNTOUCHED
            self._add(
                Token(Kind.OBJECT, node.start, node.end, str(label if is_object else Label.CODE))
            )
            self._is_keeping = True
        else:  # an element that something may point to is needed like a link
            label = Label.LINK if "id" in values else label or name
            self._add(Token(Kind.OPEN, node.start, node.end, label, name))
        if not is_empty:
            self._open.append(element)
            self._names[name] += 1

    def _end(self, node: Node) -> None:
        is_open = self._names[node.name] > 0
        closed = self._close(node.name) if is_open else self._open[-1]
        parent = self._open[-1]
        if parent.is_code and closed.is_code:
            self._keep(node)
        elif elements.is_block(node.name) or (parent.is_kept and not closed.is_kept):
            self._flush()
        elif closed.is_kept and self._is_keeping:
            self._keep(node)
            self._is_keeping = parent.is_kept
        elif closed.is_kept:
            self._flush()
        else:
            self._add(Token(Kind.CLOSE, node.start, node.end, name=node.name))

    def _end_implied(self, name: str) -> None:
        ended, walls = elements.IMPLIED_ENDS.get(name, ((), ()))
        for element in reversed(self._open[-_NEAREST:] if ended else ()):
            if element.name in ended:
                self._close(element.name)
            if element.name in ended or element.name in walls:
                break
        if name in elements.ENDS_PARAGRAPH and self._names["p"] and not self._names["svg"]:
            self._close("p")

    def _close(self, name: str) -> _Element:
        while True:
            element = self._open.pop()
            self._names[element.name] -= 1
            if element.name == name:
                return element

    def _keep(self, node: Node) -> None:
        if self._is_keeping:
            self._run[-1] = self._run[-1]._replace(end=node.end)
        if node.part is Part.TEXT and self._open[-1].translates:
            names = self._names
            is_prose = not any(names[name] for name in (*elements.CODE, "script", "style"))
            if is_prose and any(map(str.isalpha, self._text[node.start : node.end])):
                self.left_out |= {name for name in ("pre", "svg") if names[name]}

    def _add(self, *tokens: Token) -> None:
        self._run += tokens
        self._is_keeping, self._context = False, self._open[-1].context

    def _flush(self) -> None:
        run, self._run, self._is_keeping = self._run, [], False
        for part in _parts(run, self._is_xml) if has_words(run) else ():
            if has_words(part):
                self.passages.append(Passage([*map(self._labelled, part)], self._context))

    def _labelled(self, token: Token) -> Token:
        if token.kind is not Kind.OBJECT or token.value != Label.CODE:
            return token
        raw = self._text[token.start : token.end][:2000]
        return token._replace(value=code_label(html.unescape(_TAG.sub("", raw)) or raw))

    def _read_attributes(self, node: Node, values: dict[str, str]) -> None:
        for attribute in node.attributes:
            context = elements.attribute_context(node.name, attribute.name, values)
            if context and has_words(tokens := self._words(attribute.span)):
                self.passages.append(Passage([*map(self._labelled, tokens)], context))
                self.attributes[self.passages[-1]] = attribute

    def _words(self, span: Span) -> list[Token]:
        tokens, done = [], span.start
        for found in _SPECIAL.finditer(self._text, *span):
            if found["space"]:
                if found[0] == " " and done < found.start() and found.end() < span.end:
                    continue
                token = Token(Kind.SPACE, *found.span(), found[0])
            elif found["code"] or (self._is_xml and html.unescape(found[0]) == found[0]):
                token = Token(Kind.OBJECT, *found.span(), Label.CODE)
            else:
                continue
            tokens += [self._plain(done, token.start), token]
            done = token.end
        tokens.append(self._plain(done, span.end))
        return [token for token in tokens if token.value]

    def _plain(self, start: int, end: int) -> Token:
        return Token(Kind.TEXT, start, end, html.unescape(self._text[start:end]))


def _parts(run: list[Token], is_xml: bool) -> Iterator[list[Token]]:
    """A row of links is a menu, not a sentence. In XML, half a pair must stay where it is."""
    pairs = find_pairs(run)
    if is_xml:
        whole = {*pairs, *pairs.values()}
        halves = [
            i for i, t in enumerate(run) if t.kind in (Kind.OPEN, Kind.CLOSE) and i not in whole
        ]
        if halves:
            for before, after in pairwise([-1, *halves, len(run)]):
                yield from _parts(run[before + 1 : after], False)
            return
    links, others, index = [], [], 0
    while index < len(run):
        if run[index].name == "a" and index in pairs:
            links.append(run[index : pairs[index] + 1])
            index = pairs[index]
        else:
            others.append(run[index])
        index += 1
    yield from links if len(links) > 1 and not has_words(others) else [run]
