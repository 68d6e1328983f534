"""An OpenDocument text: its body with notes and frames, then its headers and footers."""

from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from assistant.formats.office import notices
from assistant.formats.office.drawings import ALT_TEXT, Caption, describes
from assistant.formats.office.passages import OfficeFile, Passage, once_each
from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.opendocument.paragraph import Paragraph
from assistant.formats.opendocument.styles import TABLE, TEXT, Styles
from assistant.formats.package import LIBREOFFICE, Element, child, local_name
from assistant.model.document import Document, Notice
from assistant.model.errors import InputError
from assistant.model.text import Text

_CONTENT, _STYLES, _MANIFEST = "content.xml", "styles.xml", "META-INF/manifest.xml"
_CONTEXTS = {"table": "table", "text-box": "text box", "custom-shape": "text box"} | {
    f"{kind}{page}": kind for kind in ("header", "footer") for page in ("", "-left", "-first")
}
_PASSED_OVER = ("tracked-changes", "annotation", "forms", "object")
_LEFT_OUT = {
    "object": "embedded objects, such as charts",
    "object-ole": "embedded objects, such as charts",
    "alphabetical-index-mark": "index entries",
    "alphabetical-index-mark-start": "index entries",
    "drop-down": "the choices of drop-down lists",
    "text-input": "text inside fields",
    "placeholder": "text inside fields",
    "conditional-text": "text inside fields",
    "control": "the labels of form controls",
    "ruby-text": "phonetic guides",
}


class TextDocument(OfficeFile):
    def __init__(self, document: Document) -> None:
        super().__init__(document, LIBREOFFICE)
        package = self._package
        if b"encryption-data" in package.raw(_MANIFEST.lower()):
            raise InputError(
                f"{document.name} is protected by a password. Open it in LibreOffice, and save it "
                'with "Save with password" turned off.'
            )
        body = package.xml(_CONTENT).find("{*}body/{*}text")
        if body is None:
            raise package.damaged(_CONTENT)
        stories, named = {_CONTENT: body}, None
        if _STYLES in package.parts:
            named = child(package.xml(_STYLES), "styles")
            if (pages := child(package.xml(_STYLES), "master-styles")) is not None:
                stories[_STYLES] = pages
        self._styles = {part: Styles(package.xml(part), named) for part in stories}
        self._has_hidden_text = False
        passages = list(self._walk(_CONTENT, body, ""))
        if _STYLES in stories:
            passages += once_each(self._walk(_STYLES, stories[_STYLES], ""))
        self._offer(passages)
        self.notices = list(self._notices(document.name, list(stories.values())))
        package.verify()

    def _walk(self, part: str, element: Element, context: str) -> Iterator[Passage]:
        name = local_name(element)
        if name in _PASSED_OVER:
            return
        if name == "section" and element.get(TEXT + "display") == "none":
            self._has_hidden_text = True
        elif element.tag in (TEXT + "p", TEXT + "h"):
            yield from self._paragraph(part, element, context)
        elif name in ("title", "desc"):
            if describes(element.text or ""):
                yield Passage.of(ALT_TEXT, part, Caption(element))
        elif name == "index-title-template":  # the title that an index gets when it is updated
            yield Passage.of("heading", part, Caption(element))
        else:
            if name == "note":
                context = element.get(TEXT + "note-class", "footnote")
            for inner in element:
                yield from self._walk(part, inner, _CONTEXTS.get(name, context))

    def _paragraph(self, part: str, element: Element, context: str) -> Iterator[Passage]:
        styles, style = self._styles[part], element.get(TEXT + "style-name", "")
        if styles.hides("paragraph", style):
            self._has_hidden_text |= bool("".join(element.itertext()).strip())
            return
        paragraph = Paragraph(element, styles)
        self._has_hidden_text |= paragraph.has_hidden_text
        is_heading = element.tag == TEXT + "h" or styles.is_heading(style)
        yield Passage.of(context or ("heading" if is_heading else ""), part, paragraph, element)
        for nested in paragraph.nested:
            yield from self._walk(part, nested, context)

    def _finish(self, changed: list[str], targets: Mapping[int, Text]) -> None:
        if _MANIFEST.lower() not in self._package.parts:  # LibreOffice opens no file without one
            paths = map(self._package.path, self._package.parts)
            self._package.add(_MANIFEST, _manifest(paths))
        # A table's columns run the way that its words do.
        if (direction := self._new_direction(targets)) is None:
            return
        for part in changed:
            for table in self._package.xml(part).iter(TABLE + "table"):
                if reads_leftwards("".join(table.itertext())) == direction:
                    style = table.get(TABLE + "style-name", "")
                    style = self._styles[part].derived("table", style, None, direction)
                    table.set(TABLE + "style-name", style)

    def _notices(self, name: str, stories: list[Element]) -> Iterator[Notice]:
        wanted = ["{*}" + each for each in ("changed-region", "annotation", *_LEFT_OUT)]
        found = {local_name(element) for story in stories for element in story.iter(*wanted)}
        if "changed-region" in found:
            yield notices.tracked_changes(name)
        if "annotation" in found:
            yield notices.comments(name)
        if self._has_hidden_text:
            yield notices.hidden_text(name)
        yield from notices.left_out(
            name, (what for each, what in _LEFT_OUT.items() if each in found)
        )


def _manifest(paths: Iterable[str]) -> bytes:
    uri = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
    m = f"{{{uri}}}"
    root = etree.Element(m + "manifest", {m + "version": "1.2"}, {"manifest": uri})
    files = [path for path in paths if path != "mimetype" and not path.endswith("/")]
    types = {"/": "application/vnd.oasis.opendocument.text"}
    types |= {path: "text/xml" if path.endswith(".xml") else "" for path in files}
    for path, kind in types.items():
        etree.SubElement(root, m + "file-entry", {m + "full-path": path, m + "media-type": kind})
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)
