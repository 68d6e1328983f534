"""A user's Word document, laid out as it is, with some words marked and a report after its end."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import groupby

from lxml import etree

from assistant.formats.office.content import Group, Node, Words
from assistant.formats.package import XML_SPACE, Element, child, local_name, namespace
from assistant.formats.reports import word
from assistant.formats.reports import word_markup as markup
from assistant.formats.reports.looks import LOOKS
from assistant.formats.word.document import WordDocument
from assistant.formats.word.reading import ParagraphReader
from assistant.formats.word.scripts import set_run_property
from assistant.model.report import Report, Run
from assistant.model.text import Span

Marks = Sequence[tuple[Span, Run]]

_PREFIX = "Foreword "  # of the report's styles, which must not be the document's own
_FIRST_BOOKMARK = 2 * 10**9  # above the ids that Word hands out


class Overlaid(WordDocument):
    def write_with(self, marks: Mapping[int, Marks], report: Report) -> bytes:
        """Marks go by block, and may link to the report's anchors."""
        package, root = self._package, self._package.xml(self._main)
        self._w = namespace(root)
        self._writer = word.Writer(self._text_width(root), _PREFIX, _FIRST_BOOKMARK)
        for index, own in marks.items():
            passage = self._passages[index]
            if passage.paragraph is not None:
                self._mark(passage.paragraph, passage.text.plain, own)
                package.mark_changed(passage.holders[0][0])
        if (body := child(root, "body")) is None:
            raise package.damaged()
        body.extend(self._parsed(markup.PAGE_BREAK + self._writer.report(report)))
        body.extend(body.findall(self._w + "sectPr"))
        package.mark_changed(self._main)
        for part in package.related([self._main], {"styles": ""}):
            package.xml(part).extend(self._parsed(word.styles(_PREFIX)))
            package.mark_changed(part)
        return package.save()

    def _text_width(self, root: Element) -> int:
        def length(element: str, name: str) -> int:
            found = root.find(f"{{*}}body/{{*}}sectPr/{{*}}{element}")
            value = "" if found is None else found.get(self._w + name, "")
            return int(value) if value.isdecimal() else 0

        width = length("pgSz", "w") - length("pgMar", "left") - length("pgMar", "right")
        return width if width > 0 else markup.text_width(is_wide=False)

    def _mark(self, paragraph: Element, plain: str, marks: Marks) -> None:
        looks: list[Run | None] = [None] * len(plain)
        for (start, end), look in marks:
            looks[start:end] = [look] * (end - start)
        at = 0
        for words in _words(ParagraphReader(paragraph, self._w, self._styles).nodes):
            at = max(plain.find(words.text, at), at)  # a tab or a break stands as a space
            own, at = looks[at : at + len(words.text)], at + len(words.text)
            if any(own):
                self._split(_alone_in_run(words.elements[0]), words.text, own)

    def _split(self, run: Element, text: str, looks: Sequence[Run | None]) -> None:
        parent, start = run.getparent(), 0
        assert parent is not None
        for look, same in groupby(looks):
            run.addprevious(part := deepcopy(run))
            end = start + len(list(same))
            if local_name(part[-1]) == "t":
                part[-1].text = text[start:end]
                part[-1].set(XML_SPACE, "preserve")
            if look:
                self._dress(part, look, may_link=local_name(parent) == "p")
            start = end
        parent.remove(run)

    def _dress(self, run: Element, look: Run, *, may_link: bool) -> None:
        if (properties := child(run, "rPr")) is None:
            run.insert(0, properties := run.makeelement(self._w + "rPr"))
        for setting in self._parsed(word.settings(LOOKS[look.style])):
            set_run_property(properties, setting)
        if look.link and may_link:  # links do not nest
            run.addprevious(link := self._parsed(self._writer.link_within(look, ""))[0])
            link.append(run)

    def _parsed(self, xml: str) -> list[Element]:
        return list(etree.fromstring(f'<w:all xmlns:w="{self._w.strip("{}")}">{xml}</w:all>'))


def _words(nodes: Sequence[Node]) -> Iterator[Words]:
    for node in nodes:
        if isinstance(node, Words):
            yield node
        elif isinstance(node, Group):
            yield from _words(node.children)


def _alone_in_run(element: Element) -> Element:
    """What else its run holds is moved, not copied: a text box's paragraphs stay markable."""
    run = element.getparent()
    assert run is not None
    before = [e for e in element.itersiblings(preceding=True) if local_name(e) != "rPr"][::-1]
    for others, add in ((before, run.addprevious), (list(element.itersiblings()), run.addnext)):
        if others:
            add(twin := run.makeelement(run.tag, run.attrib))
            twin.extend([*map(deepcopy, run.iterchildren("{*}rPr")), *others])
    return run
