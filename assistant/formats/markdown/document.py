"""A Markdown file as a document. Only the text of its paragraphs, headings and cells is written."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby, pairwise
from typing import Any

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token as Parsed

from assistant.formats.encoding import TextFile
from assistant.formats.markdown.inlines import NOTE_HEAD, Inlines
from assistant.formats.markdown.parser import parser
from assistant.formats.markdown.spelling import spell, spell_title
from assistant.formats.nesting import Nesting
from assistant.formats.passages import Edits, Kind, Passage, Token, find_pairs, has_words
from assistant.model.document import Document, Notice, NoticeKind
from assistant.model.shape import Shape
from assistant.model.text import Replacement, Span, Text

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_FRONT_MATTER = re.compile(
    r"(?:---[ \t]*[\r\n]+(?=#|[^\r\n]*:).*?[\r\n](?:---|\.\.\.)"
    r"|\+\+\+[ \t]*[\r\n].*?[\r\n]\+\+\+)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
_WORDS_IN_HTML = re.compile(r"(?:\A|>)[^<>]*?[^\W\d_]")
_NO_PROSE = re.compile(r"<!--|<(?:script|style|pre)\b|<\?", re.IGNORECASE)
_CONTEXTS = {"heading_open": "heading", "th_open": "table", "td_open": "table"}
_ALTERNATIVE, _TITLE = "alternative text", "tooltip"


class Markdown:
    def __init__(self, document: Document) -> None:
        self.languages = document.source_language, document.target_language
        self._file = TextFile(document.name, document.data, self.languages)
        self._text = text = self._file.text.replace("\0", "\ufffd")  # as the parser reads it
        front = _FRONT_MATTER.match(text)
        self._lines = [
            Span(*line.span(1)) for line in _LINE.finditer(text, front.end() if front else 0)
        ]
        self._references: dict[str, Any] = {}
        self._passages: list[Passage] = []
        self._shortcuts: list[Replacement] = []  # for links that are named by their own words
        parsed: list[Parsed] = []
        body = "\n".join(line.of(text) for line in self._lines)
        parser().block.parse(body, parser(), self._references, parsed)
        self._shapes: list[Shape] = []
        for source, offset, context, shape in self._inline_sources(parsed):
            self._read(source, offset, context)
            self._shapes += [shape] * (len(self._passages) > len(self._shapes))
            self._shapes += [shape._replace(marker="")] * (len(self._passages) - len(self._shapes))
        self.blocks = [passage.block for passage in self._passages]

        raw_html = (token.content for token in parsed if token.type == "html_block")
        has_html = any(
            _WORDS_IN_HTML.search(h) and not _NO_PROSE.match(h.lstrip()) for h in raw_html
        )
        has_anchors = "](#" in text and any(block.context == "heading" for block in self.blocks)
        told = {
            f"The front matter of {document.name} is not translated.": front,
            f"The blocks of HTML in {document.name} are not translated.": has_html,
            f"Links to headings in {document.name} keep their targets, though a translated "
            "heading may get another.": has_anchors,
        }
        self.notices = [Notice(NoticeKind.LEFT_OUT, say) for say, holds in told.items() if holds]

    def shapes(self) -> list[Shape]:
        return self._shapes

    def write(self, targets: Mapping[int, Text]) -> bytes:
        changed = {self._passages[i]: t for i, t in targets.items() if t != self.blocks[i].text}
        edits = Edits(self._file.text, self._shortcuts if changed else ())
        # From the inside out: a title stands in a link, which stands in a paragraph.
        inner = {
            p: changed.pop(p) for p in list(changed) if p.block.context in (_ALTERNATIVE, _TITLE)
        }
        for passages in (inner, changed):
            edits.add([p.translated(t, self._speller(p, edits)) for p, t in passages.items()])
        return self._file.save_as_utf_8(edits.applied())

    def _speller(self, passage: Passage, edits: Edits) -> Callable[[list[Token]], str]:
        if passage.block.context == _TITLE:
            return partial(spell_title, quote=self._text[passage.span.start - 1])
        return partial(
            spell, raw=edits.within, references=self._references, context=passage.block.context
        )

    def _inline_sources(self, parsed: list[Parsed]) -> Iterator[tuple[str, int, str, Shape]]:
        """The parser gives lines. Each is found again in the file, behind its containers' marks."""
        text, done, nesting = self._text, 0, Nesting()
        for opening, token in pairwise(parsed):
            if opening.nesting > 0:
                nesting.start(opening.tag, str(opening.attrs.get("start", "")))
            elif opening.nesting < 0:
                nesting.end(opening.tag)
            if token.type != "inline" or not token.content or not token.map:
                continue
            context, lines = _CONTEXTS.get(opening.type, ""), self._lines[slice(*token.map)]
            if context == "table":
                cell = token.content.replace("|", "\\|")
                if (start := text.find(cell, max(done, lines[0].start), lines[0].end)) >= 0:
                    done = start + len(cell)
                    yield cell, start, context, nesting.paragraph()
                continue
            contents = [content.lstrip(" \t") for content in token.content.split("\n")]
            starts = [text.rfind(c, *line) for c, line in zip(contents, lines, strict=False)]
            if min(starts) >= 0:
                above = zip(contents, starts, starts[1:], strict=False)
                padded = ((content + "\n").ljust(end - start) for content, start, end in above)
                yield "".join(padded) + contents[-1], starts[0], context, nesting.paragraph()

    def _read(self, source: str, offset: int, context: str) -> None:
        inlines = Inlines(source, offset, self._references)
        tokens = inlines.tokens
        for opening, closing in find_pairs(tokens).items():
            if tokens[opening].name == "[":
                self._name_target(source, offset, Span(tokens[opening].end, tokens[closing].start))
        for is_head, part in groupby(tokens, lambda token: token.name == NOTE_HEAD):
            if is_head:
                context = "footnote"
            elif has_words(together := list(part)):
                self._passages.append(Passage(together, context))
        if context == _ALTERNATIVE:  # an image within a description is only kept
            return
        for span in inlines.alternatives:
            self._name_target(source, offset, span)
            self._read(span.shifted(-offset).of(source), span.start, _ALTERNATIVE)
        for span in inlines.titles:
            words = " ".join(unescapeAll(span.shifted(-offset).of(source)).split())
            if has_words(title := [Token(Kind.TEXT, *span, words)]):
                self._passages.append(Passage(title, _TITLE))

    def _name_target(self, source: str, offset: int, words: Span) -> None:
        """[words] and [words][] find their target by their words, which will be others."""
        after = source[words.end + 1 - offset : words.end + 3 - offset]
        if after == "[]" or not after.startswith(("(", "[")):
            label = " ".join(words.shifted(-offset).of(source).split())
            closing = Span(words.end, words.end + (3 if after == "[]" else 1))
            self._shortcuts.append(Replacement(closing, f"][{label}]"))
