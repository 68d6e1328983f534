"""Who changed what in any Word document, and what they said about it."""

from typing import NamedTuple

from assistant.formats.package import WORD, Element, Package, local_name, namespace
from assistant.formats.review_table.reading import comments_of, contents
from assistant.model.segment import Note

_STORIES = dict.fromkeys(("footnotes", "endnotes", "header", "footer"), "")


class Remarked(NamedTuple):
    """A paragraph, without its tabs and breaks."""

    text: str
    remarks: list[tuple[int, Note]]  # by offset; a tracked change has an author and no text


def read_remarks(name: str, data: bytes) -> list[Remarked]:
    package = Package(name, data, WORD)
    main = package.main_part("document")
    comments, w = comments_of(package, main), namespace(package.xml(main))
    parts = [main, *package.related([main], _STORIES)]
    return [_remarked(p, w, comments) for part in parts for p in package.xml(part).iter(w + "p")]


def _remarked(paragraph: Element, w: str, comments: dict[str | None, Note]) -> Remarked:
    text, remarks = "", []
    for element, words in contents(paragraph):
        name = local_name(element)
        if name in ("ins", "del", "moveTo", "moveFrom"):
            remarks.append((len(text), Note("", element.get(w + "author", ""))))
        elif (
            name in ("commentRangeStart", "commentReference") and element.get(w + "id") in comments
        ):
            # A reference stands after its words.
            offset = len(text) - (name == "commentReference")
            remarks.append((offset, comments.pop(element.get(w + "id"))))
        text += words.strip("\n\t")
    return Remarked(text, remarks)
