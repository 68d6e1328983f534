"""Reads the table as the reviser left it, and as if all tracked changes were accepted."""

import re
from collections.abc import Iterator

from assistant.formats.package import WORD, Element, Package, local_name, namespace
from assistant.formats.review_table.markers import settled
from assistant.model.revision import Returned, ReturnedRow, Stamp
from assistant.model.segment import Note

_LABEL = re.compile(r"#\s?([0-9]{1,9})(?: · .*)?\Z")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}
_UNREAD = {"del", "moveFrom", "pPr", "rPr", "drawing", "pict", "AlternateContent", "object", "rt"}


def read_table(name: str, data: bytes) -> Returned:
    package = Package(name, data, WORD)
    main = package.main_part("document")
    root = package.xml(main)
    w = namespace(root)
    comments = comments_of(package, main)
    rows = []
    for place, row in enumerate(root.iter(w + "tr"), 1):
        cells = [cell for cell in row.iter(w + "tc") if next(cell.iterancestors(w + "tr")) is row]
        paragraphs = [list(_paragraphs(cell)) for cell in cells]
        if not cells or any(Stamp.found_in(text) for texts in paragraphs for text in texts):
            continue
        ids = (mark.get(w + "id") for mark in row.iter(w + "commentReference"))
        if row.find(f"{w}trPr/{w}del") is None:
            said = [comments.pop(id) for id in ids if id in comments]
            authors = (change.get(w + "author", "") for change in row.iter(w + "ins", w + "del"))
            rows.append(_row(place, paragraphs, said, ", ".join(dict.fromkeys(authors))))
    stamps = Stamp.found_in("".join(text.text or "" for text in root.iter(w + "t")))
    return Returned(
        stamps,
        [row for row in rows if row.number or row.source or row.target or row.comments],
        tuple(comment for comment in comments.values() if comment.text),
    )


def comments_of(package: Package, main: str) -> dict[str | None, Note]:
    """By id."""
    w = namespace(package.xml(main))
    return {
        comment.get(w + "id"): Note(_text(comment, "\n"), comment.get(w + "author", ""))
        for part in package.related([main], {"comments": ""})
        for comment in package.xml(part).iter(w + "comment")
    }


def _row(place: int, cells: list[list[str]], comments: list[Note], author: str) -> ReturnedRow:
    """A column that the reviser added, on either side, holds comments."""
    column, number = 0, None
    labels = (
        (index, line, label)
        for index, texts in enumerate(cells[:-1] or cells)
        for line in reversed(range(len(texts)))
        # It stands last, or alone if the reviser wrote under it.
        if (label := (_LABEL.search if line == len(texts) - 1 else _LABEL.match)(texts[line]))
    )
    if found := next(labels, None):
        column, line, label = found
        number, cells[column][line] = int(label[1]), cells[column][line][: label.start()]
    texts = [settled(" ".join(filter(None, paragraphs))) for paragraphs in cells]
    source, target, *further = *texts[column:], ""
    comments += (Note(text, author) for text in (*texts[:column], *further))
    said = tuple(comment for comment in comments if comment.text)
    return ReturnedRow(place, number, source, target, said, author)


def _text(holder: Element, separator: str) -> str:
    return settled(separator.join(_paragraphs(holder)))


def _paragraphs(holder: Element) -> Iterator[str]:
    """Two become one where the mark between them is deleted."""
    w, text = namespace(holder), ""
    for paragraph in holder.iter(w + "p"):
        if next(paragraph.iterancestors(w + "p"), None) is None:  # or it is in a text box
            text += "".join(words for _, words in contents(paragraph))
            if paragraph.find(f"{w}pPr/{w}rPr/{w}del") is None:
                yield text.strip(" ")
                text = ""
    if text:
        yield text


def contents(element: Element) -> Iterator[tuple[Element, str]]:
    """All that is in it, each with the text that it adds."""
    for child in element:
        name, text = local_name(child), ""
        if name == "t":
            text = child.text or ""
        elif name in _CHARACTERS and child.get(namespace(child) + "type") not in ("page", "column"):
            text = _CHARACTERS[name]
        yield child, text
        if name not in _UNREAD:
            yield from contents(child)
