"""Finds the text of one part: its paragraphs, in tables and text boxes too, in reading order."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from assistant.formats.package import Element, local_name, namespace
from assistant.formats.word.content import Content
from assistant.formats.word.drawings import Caption, DrawingParagraph
from assistant.formats.word.paragraph import Paragraph
from assistant.formats.word.reading import ParagraphReader
from assistant.formats.word.styles import Styles
from assistant.model.text import Text

_CONTEXTS = {"tbl": "table", "txbxContent": "text box", "rt": "phonetic guide"}


class Holder(Protocol):
    @property
    def text(self) -> Text: ...

    def write(self, target: Text, language: str | None) -> None: ...


class Passage(NamedTuple):
    """Text that is offered once, and each place that holds it, with the name of its part."""

    context: str
    holders: list[tuple[str, Holder]]

    @property
    def text(self) -> Text:
        return self.holders[0][1].text


class Story:
    def __init__(self, part: str, root: Element, context: str, styles: Styles) -> None:
        self._part, self._w, self._styles = part, namespace(root), styles
        self.has_hidden_text = False
        self.passages = list(self._walk(root, context))

    def _walk(self, element: Element, context: str) -> Iterator[Passage]:
        name = local_name(element)
        context = _CONTEXTS.get(name, context)
        if element.tag == self._w + "p" or self._holds_runs(element, name):
            yield from self._paragraph(element, context)
        elif name == "p":
            yield self._passage("diagram", DrawingParagraph(element))
        elif name == "textpath" and element.get("string"):
            kind = "watermark" if context == "header" else "text box"
            yield self._passage(kind, Caption(element, "string"))
        elif name == "AlternateContent":
            yield from self._alternatives(element, context)
        else:
            for inner in element:
                if not local_name(inner).endswith("Pr"):
                    yield from self._walk(inner, context)

    def _holds_runs(self, element: Element, name: str) -> bool:
        return name in ("rt", "Choice", "Fallback") and element.find(self._w + "r") is not None

    def _paragraph(self, element: Element, context: str) -> Iterator[Passage]:
        reader = ParagraphReader(element, self._w, self._styles)
        self.has_hidden_text |= reader.has_hidden_text
        own_context = context or ("heading" if reader.style.heading else "")
        yield self._passage(own_context, Paragraph(element, self._w, Content(reader.nodes)))
        for nested in reader.nested:
            yield from self._walk(nested, context)

    def _alternatives(self, element: Element, context: str) -> Iterator[Passage]:
        """Word saves a text box twice, the second time for older programs."""
        offered: list[Passage] = []
        for branch in element:
            unmatched: dict[Text, deque[Passage]] = defaultdict(deque)
            for passage in offered:
                unmatched[passage.text].append(passage)
            for passage in self._walk(branch, context):
                if unmatched[passage.text]:
                    unmatched[passage.text].popleft().holders.extend(passage.holders)
                else:
                    offered.append(passage)
        yield from offered

    def _passage(self, context: str, holder: Holder) -> Passage:
        return Passage(context, [(self._part, holder)])
