"""Second readers of presentations, workbooks and OpenDocument texts, to judge what is written.

They share no code with the product. Cells are read by openpyxl.
"""

import io
import posixpath
import re
import warnings
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from formats.word_reader import FILE_NAME, Mark, parts

_DRAWINGS = re.compile(r"(ppt|xl)/(slide\w*|notesSlides|charts|diagrams|drawings)/\w+\.xml")
_LANGUAGE = re.compile(r"lang|altLang|dirty|err$|smtClean|noProof|country|script|(paragraph-)?rsid")


def marks(name, data):
    """For each part or sheet that holds text, everything in it in order."""
    if name.endswith(".odt"):
        return _open_document(parts(data))
    return _drawings(parts(data)) | (_sheets(data) if name.endswith(".xlsx") else {})


def _name(qualified):
    return qualified.rpartition("}")[2]


def _settings(element):
    return frozenset(
        (_name(each.tag), _name(key), value)
        for each in element.iter()
        for key, value in each.items()
        if not _LANGUAGE.match(_name(key))
    )


def _characters(text, formatting=frozenset(), wrappers=(), translatable=True):
    return [Mark(character, formatting, wrappers, translatable) for character in text or ""]


def _drawings(everything):
    shown = _shown_parts(everything)
    return {
        name: list(
            _shapes(
                ElementTree.fromstring(xml), name in shown, "Layout" in name or "Master" in name
            )
        )
        for name, xml in everything.items()
        if _DRAWINGS.fullmatch(name)
    }


def _shown_parts(everything):
    """Those that can be reached from a slide or a visible sheet. A master lists every layout."""

    def links(part):
        folder, name = posixpath.split(part)
        listed = ElementTree.fromstring(everything.get(f"{folder}/_rels/{name}.rels", b"<none/>"))
        return {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip(
                "/"
            )
            for link in listed
        }

    waiting = [name for name in everything if name.startswith("ppt/slides/s")]
    for sheet in ElementTree.fromstring(everything.get("xl/workbook.xml", b"<none/>")).iterfind(
        "*/{*}sheet"
    ):
        if sheet.get("state", "visible") == "visible":
            waiting.append(links("xl/workbook.xml")[_attribute(sheet, "id")])
    shown = set()
    while waiting:
        if (part := waiting.pop()) not in shown:
            shown.add(part)
            waiting += [] if "Master" in part else links(part).values()
    return shown


def _shapes(element, is_shown, is_template):
    name, attributes = _name(element.tag), dict(element.attrib)
    if name == "r":
        properties = element.find("{*}rPr")
        formatting = frozenset() if properties is None else _settings(properties)
        yield from _characters(element.findtext("{*}t"), formatting, (), is_shown)
        return
    role = element.find("*/{*}nvPr/{*}ph")
    if is_template and role is not None and role.get("type") not in ("ftr", "hdr", "dt"):
        is_shown = False
    for key in ("title", "descr") if name == "cNvPr" else ():
        text = attributes.pop(key, "")
        yield from _characters(text, translatable=is_shown and not FILE_NAME.search(text))
    if name in ("strCache", "multiLvlStrCache"):
        yield from _characters("|".join(element.itertext()))
        return
    yield Mark(f"<{name} {attributes}>{(element.text or '').strip()}")
    for inner in element:
        yield from _shapes(inner, is_shown, is_template)


def _sheets(data):
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    cells = {
        sheet: [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
        for sheet in book
    }
    shown = {str(cell.value) for sheet in book for cell in cells[sheet] if _is_shown(sheet, cell)}
    return {sheet.title: list(_sheet(sheet, cells[sheet], shown)) for sheet in book}


def _is_shown(sheet, cell):
    columns = [each for each in sheet.column_dimensions.values() if each.hidden]
    return not (
        sheet.sheet_state != "visible"
        or sheet.row_dimensions[cell.row].hidden
        or any(each.min <= cell.column <= each.max for each in columns)
    )


def _sheet(sheet, cells, shown):
    is_visible = sheet.sheet_state == "visible"
    for cell in cells:
        yield Mark(f"{cell.coordinate} {cell.data_type} {cell.style_id}")
        if cell.data_type == "s":
            for run in cell.value if isinstance(cell.value, CellRichText) else [cell.value]:
                font = frozenset([repr(getattr(run, "font", None))])
                yield from _characters(str(run), font, (), str(cell.value) in shown)
        else:
            pieces = re.split(r"(?<=\[)(\w+)(?=\])", str(cell.value))  # around a table's columns
            for index, piece in enumerate(pieces):
                yield from _characters(piece, translatable=index % 2 == 1 and piece in shown)
    for row in sheet.iter_rows():
        for comment in filter(None, (cell.comment for cell in row)):
            text = comment.text.removeprefix(f"{comment.author}:")
            yield from _characters(comment.text.removesuffix(text), translatable=False)
            yield from _characters(text, translatable=is_visible)
    for line in (sheet.oddHeader, sheet.oddFooter):
        for section in (line.left, line.center, line.right):
            for index, piece in enumerate(re.split("(&.)", section.text or "")):
                yield from _characters(piece, translatable=is_visible and index % 2 == 0)
    for table in sheet.tables.values():
        header = next(iter(sheet[table.ref]))
        for column, cell in zip(table.tableColumns, header, strict=True):
            assert table.headerRowCount == 0 or column.name == str(cell.value)


def _open_document(everything):
    found = {}
    for name in ("content.xml", "styles.xml"):
        root = ElementTree.fromstring(everything[name])
        automatic = {
            _attribute(s, "name"): s for s in root.iterfind("{*}automatic-styles/{*}style")
        }
        story = root.find("{*}body" if name == "content.xml" else "{*}master-styles")
        found[name] = _collapsed(_text(story, automatic, frozenset(), (), False, True))
    return found


def _collapsed(found):
    """White space counts once, and not at all at a paragraph's start."""
    row, is_ignored = [], True
    for mark in found:
        is_space = mark.content in (" ", "\t", "\n")
        if not (is_space and is_ignored):
            row.append(mark._replace(content=" ") if is_space or mark.content == "<s>" else mark)
        is_ignored = is_space or mark.content.startswith(("<p ", "<h "))
    return row


def _attribute(element, name):
    return next((value for key, value in element.items() if _name(key) == name), None)


def _text(element, automatic, formatting, wrappers, in_paragraph, translatable):
    name, attributes = _name(element.tag), dict(element.attrib)
    if name in ("span", "p", "h"):
        style = _attribute(element, "style-name")
        attributes = {key: value for key, value in attributes.items() if _name(key) != "style-name"}
        own = {("style", "parent-style-name", style)} if style else set()
        if style in automatic:
            own = {
                each for each in _settings(automatic[style]) if each[1] not in ("name", "family")
            }
        formatting = formatting | own if name == "span" else frozenset(own)
        in_paragraph = True
    elif name == "a":
        wrappers = (*wrappers, _attribute(element, "href"))
    elif name in ("annotation", "tracked-changes"):
        translatable = False

    is_words = name in ("span", "p", "h", "a", "index-title-template") or "svg" in element.tag
    if name == "s":
        yield from _characters(["<s>"] * int(_attribute(element, "c") or 1), formatting, wrappers)
    elif name != "span":
        is_marker = in_paragraph and not (is_words or len(element) or element.text)
        yield Mark(f"<{name} {attributes}>", frozenset() if is_marker else formatting, wrappers)
    text = element.text if is_words else (element.text or "").strip()
    yield from _characters(text, formatting, wrappers, translatable and is_words)
    for inner in element:
        yield from _text(inner, automatic, formatting, wrappers, in_paragraph, translatable)
        if is_words:
            yield from _characters(inner.tail, formatting, wrappers, translatable)
