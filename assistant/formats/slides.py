"""A PowerPoint presentation: each slide with its charts and notes, then what its layouts show."""

from collections.abc import Iterator, Mapping
from functools import partial

from assistant.formats.office import notices
from assistant.formats.office.drawings import drawing_parts, drawing_passages
from assistant.formats.office.looks import is_true
from assistant.formats.office.passages import OfficeFile, Passage, once_each
from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.office.shapes import Shapes, placeholder
from assistant.formats.package import POWERPOINT, Element, child, local_name
from assistant.formats.spreadsheet.chart_data import relabel
from assistant.model.document import Document, Notice, NoticeKind
from assistant.model.text import Text

_RUNNING = ("header", "footer")  # typed once, and copied to each slide
_MASTER_KINDS = {"ctrTitle": "title", "subTitle": "body", "obj": "body"}


class Presentation(OfficeFile):
    def __init__(self, document: Document) -> None:
        super().__init__(document, POWERPOINT)
        package = self._package
        main = package.main_part("presentation")
        listed = package.xml(main).iterfind("{*}sldIdLst/{*}sldId")
        slides = [part for _, part in package.referred_to(main, listed)]
        self._hidden_slides = [
            str(number)
            for number, slide in enumerate(slides, 1)
            if not is_true(package.xml(slide).get("show", "1"))
        ]
        self._has_hidden_text = False
        self._read: set[str] = set()
        self._charts: set[str] = set()
        shown = [slide for slide in slides if is_true(package.xml(slide).get("show", "1"))]
        layouts = package.related(shown, {"slideLayout": "layout"})
        layouts |= package.related(layouts, {"slideMaster": "layout"})

        passages = [passage for slide in shown for passage in self._slide(slide)]
        running = [passage for passage in passages if passage.context in _RUNNING]
        behind = [passage for part in layouts for passage in self._page(part, "layout")]
        self._offer(
            [p for p in passages if p.context not in _RUNNING] + once_each(running + behind)
        )
        self.notices = list(self._notices(document.name, slides))
        package.verify()

    def _slide(self, slide: str) -> Iterator[Passage]:
        yield from self._page(slide, "")
        for notes in self._package.related([slide], {"notesSlide": ""}):
            yield from self._page(notes, "notes")

    def _page(self, part: str, context: str) -> list[Passage]:
        """A part that is referred to twice is read once, for it can be written only once."""
        if part in self._read:
            return []
        alignment = partial(self._inherited_alignment, part)
        root = self._package.xml(part)
        shapes = Shapes(part, root, context, alignment, is_template=context == "layout")
        self._has_hidden_text |= shapes.has_hidden_text
        drawings = drawing_parts(self._package, [part])
        drawings = {other: kind for other, kind in drawings.items() if other not in self._read}
        self._read |= {part, *drawings}
        self._charts |= drawings.keys()
        return shapes.passages + drawing_passages(self._package, drawings)

    def _inherited_alignment(self, part: str, paragraph: Element) -> str:
        properties = child(paragraph, "pPr")
        level = properties.get("lvl", "") if properties is not None else ""
        name = f"lvl{int(level) + 1 if level.isdecimal() else 1}pPr"
        levels = (child(style, name) for style in self._list_styles(part, paragraph))
        sides = (level.get("algn") for level in levels if level is not None)
        return next(filter(None, sides), "l")

    def _list_styles(self, part: str, paragraph: Element) -> Iterator[Element | None]:
        """The nearest first: its shape's, then those of its placeholder in layout and master."""
        shape = next(paragraph.iterancestors("{*}sp"), None)
        if shape is None:
            return
        yield shape.find("{*}txBody/{*}lstStyle")
        if (role := placeholder(shape)) is None:
            return
        layouts = self._package.related([part], {"slideLayout": ""})
        masters = self._package.related([part, *layouts], {"slideMaster": ""})
        for template in (*layouts, *masters):
            root = self._package.xml(template)
            for model in root.iter("{*}sp"):
                if (other := placeholder(model)) is None:
                    continue
                if template in layouts and other.get("idx", "0") == role.get("idx", "0"):
                    role = other
                elif template in layouts or _kind(other) != _kind(role):
                    continue
                yield model.find("{*}txBody/{*}lstStyle")
                break
            if _kind(role) in ("title", "body"):
                yield child(child(root, "txStyles"), _kind(role) + "Style")

    def _finish(self, changed: list[str], targets: Mapping[int, Text]) -> None:
        relabel(self._package, self._charts.intersection(changed), self._chart_labels(targets))
        # A table's columns run the way that its words do.
        if (direction := self._new_direction(targets)) is None:
            return
        for root in map(self._package.xml, changed):
            for table in root.iter("{*}tbl"):
                words = "".join(text.text or "" for text in table.iter("{*}t"))
                if reads_leftwards(words) == direction:
                    for properties in table.iterchildren("{*}tblPr"):
                        properties.set("rtl", str(int(direction)))

    def _notices(self, name: str, slides: list[str]) -> Iterator[Notice]:
        package = self._package
        if self._hidden_slides:
            yield Notice(
                NoticeKind.HIDDEN_TEXT,
                f"{name} has hidden slides ({notices.some_of(self._hidden_slides)}). "
                "They stay hidden and untranslated.",
            )
        if self._has_hidden_text:
            yield notices.hidden_text(name)
        comments = package.related(slides, {"comments": ""})
        if any(local_name(each) == "cm" for part in comments for each in package.xml(part)):
            yield notices.comments(name)
        embedded = package.related(sorted(self._read - self._charts), notices.EMBEDDED)
        yield from notices.left_out(name, embedded.values())


def _kind(role: Element) -> str:
    """The master's placeholder that this one takes after."""
    kind = role.get("type", "obj")
    return _MASTER_KINDS.get(kind, kind)
