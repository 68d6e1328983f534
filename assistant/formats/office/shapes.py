"""The text of the shapes on a slide or a sheet: in groups and tables too, in reading order."""

from collections.abc import Callable, Iterator

from assistant.formats.office.drawings import DrawingParagraph, alt_texts
from assistant.formats.office.looks import is_true
from assistant.formats.office.passages import Passage, alternatives
from assistant.formats.package import Element, local_name

_PLACEHOLDERS = {
    "title": "heading",
    "ctrTitle": "heading",
    "subTitle": "heading",
    "hdr": "header",
    "ftr": "footer",
    "dt": "footer",
}


class Shapes:
    def __init__(
        self,
        part: str,
        root: Element,
        context: str,
        alignment: Callable[[Element], str | None] = lambda paragraph: "l",
        *,
        is_template: bool = False,
    ) -> None:
        """A template's placeholders hold prompts, which no slide shows."""
        self._part, self._alignment, self._is_template = part, alignment, is_template
        self.has_hidden_text = False
        self.passages = list(self._walk(root, context))

    def _walk(self, parent: Element, context: str) -> Iterator[Passage]:
        for element in parent:
            name = local_name(element)
            if name == "p":
                holder = DrawingParagraph(element, self._alignment)
                yield Passage.of(context, self._part, holder, element)
            elif name == "cNvPr":
                yield from alt_texts(self._part, element)
            elif name == "AlternateContent":
                yield from alternatives(self._walk(branch, context) for branch in element)
            elif name in ("sp", "grpSp", "pic", "graphicFrame", "cxnSp"):
                yield from self._shape(element, context)
            elif len(element) and name not in ("spPr", "timing"):
                yield from self._walk(element, "table" if name == "tbl" else context)

    def _shape(self, shape: Element, context: str) -> Iterator[Passage]:
        identity, role = shape.find("*/{*}cNvPr"), placeholder(shape)
        if identity is not None and is_true(identity.get("hidden")):
            self.has_hidden_text |= any(text.text for text in shape.iter("{*}t"))
            return
        own = None if role is None else _PLACEHOLDERS.get(role.get("type", ""))
        if role is None or not self._is_template or own in ("header", "footer"):
            yield from self._walk(shape, own or context)


def placeholder(shape: Element) -> Element | None:
    return shape.find("*/{*}nvPr/{*}ph")
