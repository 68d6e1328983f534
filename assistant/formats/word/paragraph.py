"""One Word paragraph: its text, and its content built again around a translation."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import groupby

from lxml import etree

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.office.content import Content, Group
from assistant.formats.office.looks import Look
from assistant.formats.office.scripts import directed, new_direction
from assistant.formats.package import XML_SPACE, Element, child, local_name
from assistant.formats.pieces import Piece
from assistant.formats.word import scripts
from assistant.formats.word.reading import CHARACTERS, inner_element
from assistant.model.text import Text

_ELEMENTS = {"\t": "tab", "\n": "br"} | {text: name for name, text in CHARACTERS.items()}
_SPECIAL = re.compile(f"([{''.join(_ELEMENTS)}])")
# The schema allows these around runs, but not around a link or a simple field.
_INNERMOST: dict[str, int] = {Label.INSERTION: 1, Label.RUBY: 2}
_KEPT_IN_WRAPPERS = ("pPr", "smartTagPr", "customXmlPr", "fldData")


class Paragraph:
    def __init__(self, element: Element, w: str, content: Content) -> None:
        self._element, self._w, self._content = element, w, content
        self.text = content.text

    def write(self, target: Text, language: str | None) -> None:
        if target.plain != self.text.plain:
            _unbind_controls(self._element)
        direction = new_direction(self.text.plain, target.plain, language)
        if direction is not None and local_name(self._element) == "p":
            scripts.set_paragraph_direction(self._element, direction)
        _Builder(self._element, self._w, self._content, language, direction).build(target)


class _Builder:
    """Objects and wrappers are moved, not copied: a text box's own paragraphs stay writable."""

    def __init__(
        self,
        paragraph: Element,
        w: str,
        content: Content,
        language: str | None,
        direction: bool | None,
    ) -> None:
        self._paragraph, self._w, self._content = paragraph, w, content
        self._language, self._direction = language, direction
        # A character that the author's program wrote as itself stays that way.
        written = "".join(text.text or "" for text in paragraph.iter(w + "t"))
        self._literal = set(_SPECIAL.findall(written))
        self._used: set[Group] = set()

    def build(self, target: Text) -> None:
        pieces = [(self._groups(piece), piece) for piece in self._content.pieces(target)]
        self._replace_content(self._paragraph, pieces, 0)

    def _groups(self, piece: Piece) -> list[Group]:
        return sorted(self._content.groups(piece), key=lambda group: _INNERMOST.get(group.label, 0))

    def _replace_content(
        self, parent: Element, pieces: Sequence[tuple[list[Group], Piece]], depth: int
    ) -> None:
        old = [element for element in parent if local_name(element) not in _KEPT_IN_WRAPPERS]
        # What is still here once the new content has taken what it needs is left over.
        leftovers = etree.SubElement(parent, "leftovers")
        leftovers.extend(old)
        self._fill(parent, pieces, depth)
        parent.remove(leftovers)

    def _fill(
        self, parent: Element, pieces: Sequence[tuple[list[Group], Piece]], depth: int
    ) -> None:
        for groups, same in groupby(pieces, lambda item: item[0][depth : depth + 1]):
            if groups:
                self._add_group(parent, groups[0], list(same), depth + 1)
                continue
            for _, piece in same:
                if piece.object:
                    self._restore(parent, self._content.objects[piece.object].elements)
                else:
                    self._add_text(parent, piece.text, self._content.look(piece))

    def _add_group(
        self, parent: Element, group: Group, pieces: Sequence[tuple[list[Group], Piece]], depth: int
    ) -> None:
        """A group comes again when a translation has put other words between its parts."""
        again = group in self._used
        self._used.add(group)
        wrapper = group.elements[0]
        if group.before and not again:
            self._restore(parent, group.before)
            self._fill(parent, pieces, depth)
            self._restore(parent, group.after)
        elif not again:
            self._restore(parent, [wrapper])
            self._replace_content(inner_element(wrapper), pieces, depth)
        elif local_name(wrapper) in ("hyperlink", "ins", "moveTo", "dir", "bdo"):
            self._fill(etree.SubElement(parent, wrapper.tag, wrapper.attrib), pieces, depth)
        else:  # there can be only one of a field or a control
            self._fill(parent, pieces, depth)

    def _restore(self, parent: Element, elements: Iterable[Element]) -> None:
        """What stood in a run gets a run like that one."""
        for holder, same in groupby(elements, lambda element: element.getparent()):
            home = parent
            if holder is not None and holder.tag == self._w + "r":
                home = etree.SubElement(parent, holder.tag, holder.attrib)
                home.extend(map(deepcopy, holder.iterchildren(self._w + "rPr")))
            home.extend(list(same))

    def _add_text(self, parent: Element, text: str, look: Look) -> None:
        for stretch, right_to_left in directed(writable(text), self._direction):
            run = deepcopy(_empty_run(self._w, look.properties, self._language, right_to_left))
            parent.append(run)
            for part in filter(None, _SPECIAL.split(stretch)):
                if part in _ELEMENTS and part not in self._literal:
                    etree.SubElement(run, self._w + _ELEMENTS[part])
                else:
                    etree.SubElement(run, self._w + "t", {XML_SPACE: "preserve"}).text = part


@lru_cache(maxsize=4096)
def _empty_run(
    w: str, source: Element | None, language: str | None, right_to_left: bool | None
) -> Element:
    """With the properties of that source's run, as a translation needs them."""
    run = etree.Element(w + "r", nsmap={"w": w.strip("{}")})
    properties = run.makeelement(w + "rPr") if source is None else deepcopy(source)
    if language:
        scripts.set_run_language(properties, language)
    if right_to_left is not None:
        scripts.set_run_direction(properties, right_to_left)
    run.extend([properties] if len(properties) else [])
    return run


def _unbind_controls(paragraph: Element) -> None:
    """On opening, Word fills a bound control from its data, which is in the source language."""
    for control in (*paragraph.iterancestors("{*}sdt"), *paragraph.iter("{*}sdt")):
        properties = child(control, "sdtPr")
        if properties is not None:
            etree.strip_elements(properties, "{*}dataBinding")
