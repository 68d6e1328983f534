"""Cuts the inside of a paragraph, heading or cell into tokens."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token as Parsed

from assistant.formats.blocks import Label
from assistant.formats.html.elements import LABELS, VOID
from assistant.formats.markdown.parser import parser
from assistant.formats.passages import TEMPLATE, Kind, Token, code_label
from assistant.model.text import Span

NOTE_HEAD = "head of a footnote"  # a token's name

# What CommonMark would read as words, and the usual renderers do not.
_EXTRA = re.compile(
    rf"""\\. | (?P<ticks>`++)[^`]{{1,2000}}(?P=ticks)(?!`)
    | (?P<note_head>^[ ]*\[\^[^\s\]]{{1,99}}\]:) | (?P<footnote>\[\^[^\s\]]{{1,99}}\])
    | (?P<unseen>\A\[[ xX]\](?=\s) | \A\[![A-Za-z]+\] | \{{:?[ ]?[#.][^{{}}\n]{{1,99}}\}}
        | ^[ ]*(?::::+|!!!|\?\?\?)[ ]*[\w-]* | \A\[(?:TOC|\[_?TOC_?\])\])
    | (?P<equation>\$\$[^$]{{1,5000}}\$\$ | (?<![\w$])\$(?=[^\s\d])[^$`\n]{{1,300}}(?<=\S)\$(?!\w))
    | (?P<code>{TEMPLATE} | (?<!\w):[a-z][a-z_+-]{{1,40}}:(?!\w)
        | (?<![\w<\[/])(?<!\]\()(?:https?://|www\.)[^\s<>`"\[\]()]*[\w/=#](?<!_)
        | (?<![\w.+<\[:/-])[^\W_][\w.+-]{{0,63}}@(?:[\w-]{{1,63}}\.){{1,9}}[a-z]+
        | <(?P<tag>code|kbd|samp|script|style|tt|var|\w+(?=[^<>]{{0,300}}\stranslate=["']?no\b))
          (?:\s[^<>]{{0,500}})?>(?s:.{{0,2000}}?)</(?P=tag)>)""",
    re.VERBOSE | re.MULTILINE,
)
_MASK = "\u2e2a"  # punctuation, like the edges of what it hides, so emphasis beside it reads alike
_EXTRA_LABELS = {"footnote": Label.FOOTNOTE, "equation": Label.EQUATION}
_EMPHASIS = {"em": "italic", "strong": "bold", "s": "strikethrough"}
_LINE_END = re.compile(r"[ \t]*\\?\n[ \t]*")
_HTML_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_TITLE = re.compile(r"""\s(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')\s*\)\Z""")
_WORDS_OR_SPACE = re.compile(rf"(?P<space>[ \t]+)|{_MASK}|[^ \t{_MASK}]+(?: [^ \t{_MASK}]+)*")


class Inlines:
    """`source` has its containers' marks blanked out, and stands at `offset` in the file."""

    def __init__(self, source: str, offset: int, references: dict[str, Any]) -> None:
        self.alternatives: list[Span] = []  # images' descriptions
        self.titles: list[Span] = []
        self._source, self._offset = source, offset
        self._extras: dict[int, Token] = {}
        self._masked = _EXTRA.sub(self._mask, source)
        self._at = 0
        parsed = parser().inline.parse(self._masked, parser(), references, [])
        self.tokens = [
            t._replace(start=t.start + offset, end=t.end + offset) for t in self._cut(parsed)
        ]

    def _mask(self, found: re.Match[str]) -> str:
        kind = found.lastgroup
        if kind in (None, "ticks"):
            return found[0]
        label = code_label(re.sub("</?\\w[^<>]*>", "", found[0])) if kind == "code" else ""
        name = NOTE_HEAD if kind == "note_head" else ""
        start = found.end() - len(found[0].lstrip(" "))
        self._extras[start] = Token(
            Kind.OBJECT, start, found.end(), _EXTRA_LABELS.get(kind or "", label), name
        )
        return (_MASK * (found.end() - start)).rjust(len(found[0]))

    def _cut(self, parsed: list[Parsed]) -> Iterator[Token]:
        remaining = iter(parsed)
        for token in remaining:
            kind, start = token.type, self._at
            if kind == "text":
                yield from self._text(start + len(token.content))
            elif kind == "text_special":  # an escape or an entity
                yield self._take(Kind.TEXT, start + len(token.markup), token.content)
            elif kind in ("softbreak", "hardbreak"):
                end = self._masked.index("\n", start) + 1
                found = _LINE_END.match(self._masked, end - 1)
                end = found.end() if found else end
                if kind == "softbreak":
                    yield self._take(Kind.SPACE, end, "\n")
                else:
                    yield self._take(Kind.OBJECT, end, Label.LINE_BREAK)
            elif token.tag in _EMPHASIS:
                side = Kind.OPEN if token.nesting > 0 else Kind.CLOSE
                yield self._take(side, start + len(token.markup), _EMPHASIS[token.tag], token.tag)
            elif kind == "code_inline":
                end = token.meta["end"]
                yield self._take(Kind.OBJECT, end, code_label(self._source[start:end].strip("`")))
            elif token.markup == "autolink":
                end = next(t.meta["end"] for t in remaining if t.type == "link_close")
                yield self._take(Kind.OBJECT, end, code_label(self._source[start + 1 : end - 1]))
            elif kind == "link_open":
                yield self._take(Kind.OPEN, start + 1, Label.LINK, "[")
            elif kind == "link_close":
                self._note_title(start, token.meta["end"])
                yield self._take(Kind.CLOSE, token.meta["end"], name="[")
            elif kind == "image":
                described = Span(start + 2, start + 2 + len(token.content))
                self.alternatives.append(described.shifted(self._offset))
                self._note_title(described.end, token.meta["end"])
                yield self._take(Kind.OBJECT, token.meta["end"], Label.IMAGE)
            else:
                yield self._html(token.content)

    def _text(self, end: int) -> Iterator[Token]:
        while found := _WORDS_OR_SPACE.match(self._masked, self._at, end):
            if extra := self._extras.get(self._at):
                self._at = extra.end
                yield extra
            else:
                yield self._take(Kind.SPACE if found["space"] else Kind.TEXT, found.end(), found[0])

    def _html(self, raw: str) -> Token:
        end, tag = self._at + len(raw), _HTML_TAG.match(raw)
        if not tag:
            return self._take(Kind.OBJECT, end, Label.UNSEEN)
        name = tag[2].lower()
        if name in VOID or raw.endswith("/>"):
            return self._take(Kind.OBJECT, end, LABELS.get(name, Label.OBJECT))
        return self._take(
            Kind.CLOSE if tag[1] else Kind.OPEN, end, LABELS.get(name, name), f"<{name}"
        )

    def _note_title(self, start: int, end: int) -> None:
        if found := _TITLE.search(self._source, start, end):
            self.titles.append(Span(*found.span(found.lastindex or 1)).shifted(self._offset))

    def _take(self, kind: Kind, end: int, value: str = "", name: str = "") -> Token:
        start, self._at = self._at, end
        return Token(kind, start, end, value, name)
