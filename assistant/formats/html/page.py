"""A web page as a document. Only its text and its language marks are written again."""

import html
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from assistant.formats.encoding import TextFile
from assistant.formats.html import marking
from assistant.formats.html.reading import Reader
from assistant.formats.html.scanning import Part, scan
from assistant.formats.nesting import Nesting
from assistant.formats.passages import Edits, Kind, Token
from assistant.language.languages import parse_language
from assistant.model.document import Document, Notice, NoticeKind
from assistant.model.errors import InputError
from assistant.model.shape import Shape
from assistant.model.text import Replacement, Text

_LEFT_OUT = {"pre": "Preformatted text (<pre>)", "svg": "Text in drawings (<svg>)"}


class WebPage:
    def __init__(self, document: Document) -> None:
        name, source, target = document.name, document.source_language, document.target_language
        self._original = document.data
        self._file = TextFile(
            name, document.data, (source, target), marking.stated_encoding(document.data)
        )
        self._text = text = self._file.text
        self._is_xml = name.lower().endswith(".xhtml") or "w3.org/1999/xhtml" in text[:2000]
        self._nodes = list(scan(text, self._is_xml))
        if self._nodes and (last := self._nodes[-1]).part is Part.CUT_OFF:
            line = text.count("\n", 0, last.start) + 1
            problem = f"The tag <{last.name[:20]}> on line {line} of {name} is never closed"
            self.notices = [Notice(NoticeKind.LEFT_OUT, f"{problem}, so the rest is left out.")]
        else:
            self.notices = []
        self._reader = Reader(text, self._nodes, self._is_xml)
        self.blocks = [passage.block for passage in self._reader.passages]
        self.notices += [
            Notice(NoticeKind.LEFT_OUT, f"{what} in {name} is not translated.")
            for element, what in _LEFT_OUT.items()
            if element in self._reader.left_out
        ]
        with suppress(InputError):
            source = source or parse_language(marking.stated_language(self._nodes))
        self.languages = source, target

    def shapes(self) -> list[Shape]:
        nesting, nodes, shapes = Nesting(), deque(self._nodes), []
        for passage in self._reader.passages:
            while nodes and nodes[0].end <= passage.span.start:
                node = nodes.popleft()
                if node.part is Part.START:
                    values = node.values
                    nesting.start(node.name, values.get("start", ""), values.get("colspan", ""))
                elif node.part is Part.END:
                    nesting.end(node.name)
            shapes.append(nesting.paragraph())
        return shapes

    def write(self, targets: Mapping[int, Text]) -> bytes:
        if not targets:
            return self._original
        reader = self._reader
        changed = {reader.passages[i]: t for i, t in targets.items() if t != self.blocks[i].text}
        tags = reader.translated_tags
        edits = Edits(
            self._text, marking.marks(self._text, self._nodes, tags, *self.languages, self._is_xml)
        )
        values = []
        for passage in changed.keys() & reader.attributes.keys():
            attribute = reader.attributes[passage]
            spell = partial(self._spelled, edits, quote=attribute.quote or '"')
            span, value = passage.translated(changed.pop(passage), spell)
            values.append(Replacement(span, attribute.spelled(value)))
        edits.add(values)
        spell = partial(self._spelled, edits)
        edits.add([passage.translated(target, spell) for passage, target in changed.items()])
        return self._file.save_as_utf_8(edits.applied())

    def _spelled(self, edits: Edits, tokens: list[Token], quote: str = "") -> str:
        return "".join(
            self._escaped(token.value, quote) if token.kind is Kind.TEXT else edits.within(token)
            for token in tokens
        )

    def _escaped(self, text: str, quote: str) -> str:
        text = html.escape(text, quote=False).replace("{{", "{&#123;").replace("{%", "&#123;%")
        text = text.replace(quote, html.escape(quote)) if quote else text
        return text.replace("\u00a0", "&#160;" if self._is_xml else "&nbsp;")
