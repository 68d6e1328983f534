"""Text that is not in Word paragraphs: charts, SmartArt, shapes and watermarks."""

from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.package import Element, local_name, namespace
from assistant.formats.word.content import Content, Node, Object, Words
from assistant.formats.word.looks import Look
from assistant.formats.word.scripts import proofing_tag
from assistant.formats.word.styles import child
from assistant.model.text import Text

_DRAWING_OBJECTS = {"br": Label.LINE_BREAK, "fld": Label.FIELD}
_CHART_LABELS = ("{*}tx", "{*}strCache", "{*}multiLvlStrCache", "{*}strLit", "{*}strDim")


class DrawingParagraph:
    """A DrawingML paragraph, which is flat: runs, breaks and fields."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._items = [item for item in element if local_name(item) not in ("pPr", "endParaRPr")]
        nodes: list[Node] = []
        for item in self._items:
            if local_name(item) != "r":
                nodes.append(Object([item], _DRAWING_OBJECTS.get(local_name(item), Label.UNSEEN)))
            elif text := item.findtext("{*}t"):
                nodes.append(Words([item], text, Look.of(child(item, "rPr"))))
        self._content = Content(nodes)
        self.text = self._content.text

    def write(self, target: Text, language: str | None) -> None:
        paragraph, a = self._element, namespace(self._element)
        for item in self._items:
            paragraph.remove(item)
        for piece in self._content.pieces(target):
            if piece.object:
                paragraph.extend(self._content.objects[piece.object].elements)
                continue
            run = etree.SubElement(paragraph, a + "r")
            properties = self._content.look(piece).properties
            run.append(run.makeelement(a + "rPr") if properties is None else deepcopy(properties))
            if language:
                run[0].set("lang", proofing_tag(language))
            etree.SubElement(run, a + "t").text = writable(piece.text)
        paragraph.extend(list(paragraph.iterchildren(a + "endParaRPr")))  # it must come last


class Caption:
    """Unformatted text, in an element or in one of its attributes."""

    def __init__(self, element: Element, attribute: str | None = None) -> None:
        self._element, self._attribute = element, attribute
        self.text = Text((element.get(attribute) if attribute else element.text) or "")

    def write(self, target: Text, language: str | None) -> None:
        if self._attribute:
            self._element.set(self._attribute, writable(target.plain))
        else:
            self._element.text = writable(target.plain)


def drawing_texts(part: Element) -> Iterator[DrawingParagraph | Caption]:
    """The paragraphs of a chart or diagram, and a chart's series and category names."""
    for element in part.iter("{*}p", "{*}v", "{*}pt"):
        if local_name(element) == "p":
            yield DrawingParagraph(element)
        elif not len(element) and next(element.iterancestors(*_CHART_LABELS), None) is not None:
            yield Caption(element)
