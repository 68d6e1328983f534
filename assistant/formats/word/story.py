"""Finds the text of one part: its paragraphs, in tables and text boxes too, in reading order."""

from collections.abc import Iterator

from assistant.formats.office.content import Content
from assistant.formats.office.drawings import Caption, DrawingParagraph, alt_texts
from assistant.formats.office.passages import Holder, Passage, alternatives
from assistant.formats.package import Element, local_name, namespace
from assistant.formats.word.paragraph import Paragraph
from assistant.formats.word.reading import ParagraphReader
from assistant.formats.word.styles import Styles

_CONTEXTS = {"tbl": "table", "txbxContent": "text box", "rt": "phonetic guide"}


class Story:
    def __init__(self, part: str, root: Element, context: str, styles: Styles) -> None:
        self._part, self._w, self._styles = part, namespace(root), styles
        self._root = root
        self._drawings: list[Element] = []
        self.has_hidden_text = False
        self.passages = list(self._walk(root, context))

    def alt_texts(self) -> Iterator[Passage]:
        """Of the drawings and tables that a reader sees."""
        for drawing in self._drawings:
            for element in drawing.iter("{*}docPr", "{*}cNvPr"):
                yield from alt_texts(self._part, element)
            for element in drawing.iterfind(".//*[@alt]"):
                yield from alt_texts(self._part, element, "alt")
        for element in self._root.iter(self._w + "tblCaption", self._w + "tblDescription"):
            yield from alt_texts(self._part, element, self._w + "val")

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
            yield from alternatives(self._walk(branch, context) for branch in element)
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
        holder = Paragraph(element, self._w, Content(reader.nodes))
        yield Passage.of(own_context, self._part, holder, element)
        self._drawings += reader.nested
        for nested in reader.nested:
            yield from self._walk(nested, context)

    def _passage(self, context: str, holder: Holder) -> Passage:
        return Passage.of(context, self._part, holder)
