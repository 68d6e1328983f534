"""DrawingML, which every Office program uses: slides' text, shapes, charts and SmartArt."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy

from lxml import etree

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.office import scripts
from assistant.formats.office.content import Content, Node, Object, Words
from assistant.formats.office.looks import Look
from assistant.formats.office.passages import Passage, once_each
from assistant.formats.package import Element, Package, child, local_name, namespace
from assistant.formats.pieces import Piece
from assistant.model.text import Text

ALT_TEXT = "alt text"

# By kind of relationship, in the order in which they are offered, with their segments' context.
_PARTS = {
    "chart": "chart",
    "chartEx": "chart",
    "chartUserShapes": "chart",
    "diagramData": "diagram",
    "diagramDrawing": "diagram",
}
_OBJECTS = {"br": Label.LINE_BREAK, "fld": Label.FIELD, "m": Label.EQUATION}
_CHART_LABELS = ("{*}tx", "{*}strCache", "{*}multiLvlStrCache", "{*}strLit", "{*}strDim")
_MIRRORED = {"l": "r", "r": "l"}
# Programs fill a picture's description with the name or address of its file.
_FILE_NAME = re.compile(r"(?is).*\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp)|(https?|cid|file):\S+")


class DrawingParagraph:
    """A paragraph, which is flat: runs, breaks and fields."""

    def __init__(
        self, element: Element, inherited_alignment: Callable[[Element], str | None] | None = None
    ) -> None:
        self._element, self._inherited_alignment = element, inherited_alignment
        self._items = [item for item in element if local_name(item) not in ("pPr", "endParaRPr")]
        nodes: list[Node] = []
        for item in self._items:
            if local_name(item) != "r":
                nodes.append(Object([item], _OBJECTS.get(local_name(item), Label.UNSEEN)))
            elif text := item.findtext("{*}t"):
                nodes.append(Words([item], text, Look.of(child(item, "rPr"))))
        looks = (node.look for node in nodes if isinstance(node, Words) and node.text.strip())
        self._links = [look for look in dict.fromkeys(looks) if look.is_link]
        self._content = Content(nodes)
        self.text = self._content.text

    def write(self, target: Text, language: str | None) -> None:
        paragraph, a = self._element, namespace(self._element)
        direction = scripts.new_direction(self.text.plain, target.plain, language)
        if direction is not None:
            self._turn(direction)
        for item in self._items:
            paragraph.remove(item)
        for piece, look in self._runs(target):
            if piece.object:
                paragraph.extend(self._content.objects[piece.object].elements)
                continue
            properties = look.properties
            for line in filter(None, re.split("(\n)", writable(piece.text))):
                run = etree.SubElement(paragraph, a + ("br" if line == "\n" else "r"))
                run.append(
                    run.makeelement(a + "rPr") if properties is None else deepcopy(properties)
                )
                run[0].attrib.pop("err", "")  # the source's spelling mistake
                if language:
                    run[0].set("lang", scripts.proofing_tag(language))
                if line != "\n":
                    etree.SubElement(run, a + "t").text = line
        paragraph.extend(list(paragraph.iterchildren(a + "endParaRPr")))  # it must come last

    def _runs(self, target: Text) -> list[tuple[Piece, Look]]:
        """A link is a run's formatting here, so one that others cover needs a word of its own."""
        runs = [(piece, self._content.look(piece)) for piece in self._content.pieces(target)]
        for link in self._links:
            if all(look != link or not piece.text for piece, look in runs):
                index = max(range(len(runs)), key=lambda index: len(runs[index][0].text))
                piece, look = runs[index]
                cut = piece.text.strip().find(" ") + 1 or 1
                runs[index : index + 1] = (
                    (Piece(piece.text[:cut]), link),
                    (Piece(piece.text[cut:]), look),
                )
        return runs

    def _turn(self, right_to_left: bool) -> None:
        """Alignment here names a side of the page, whichever way the text runs."""
        properties = child(self._element, "pPr")
        if properties is None:
            properties = self._element.makeelement(namespace(self._element) + "pPr")
            self._element.insert(0, properties)
        side = properties.get("algn")
        if not side and self._inherited_alignment:
            side = self._inherited_alignment(self._element)
        if side == ("l" if right_to_left else "r"):
            properties.set("algn", _MIRRORED[side])
        properties.set("rtl", str(int(right_to_left)))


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


def drawing_parts(package: Package, parts: Iterable[str]) -> dict[str, str]:
    """The charts and diagrams that these parts show, each with its segments' context."""
    drawings = package.related(parts, _PARTS)
    return drawings | package.related(drawings, _PARTS)


def drawing_passages(package: Package, drawings: dict[str, str]) -> list[Passage]:
    """A chart repeats its categories for each series, and SmartArt keeps a drawn copy."""
    return once_each(
        Passage.of(context, part, holder)
        for part, context in drawings.items()
        for holder in _drawing_texts(package.xml(part))
    )


def alt_texts(part: str, element: Element, *attributes: str) -> Iterator[Passage]:
    for attribute in attributes or ("title", "descr"):
        if describes(element.get(attribute, "")):
            yield Passage.of(ALT_TEXT, part, Caption(element, attribute))


def describes(alt_text: str) -> bool:
    return bool(alt_text) and not _FILE_NAME.fullmatch(alt_text.strip())


def _drawing_texts(part: Element) -> Iterator[DrawingParagraph | Caption]:
    """The paragraphs of a chart or diagram, and a chart's series and category names."""
    for element in part.iter("{*}p", "{*}v", "{*}pt"):
        if local_name(element) == "p":
            yield DrawingParagraph(element)
        elif not len(element) and next(element.iterancestors(*_CHART_LABELS), None) is not None:
            yield Caption(element)
