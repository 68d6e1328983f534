"""What a translator should know of a Word file: what else it holds, and what is not translated."""

import re
from collections.abc import Iterator, Sequence

from assistant.formats.office import notices
from assistant.formats.package import Element, Package, namespace
from assistant.model.document import Notice

_REVISIONS = (
    "ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange", "sectPrChange", "tblPrChange",
    "trPrChange", "tcPrChange", "numberingChange", "cellIns", "cellDel", "cellMerge",
)  # fmt: skip
_EMBEDDED = notices.EMBEDDED | {
    "aFChunk": "text inserted from another file (saving the document in Word merges it in)",
}
_WORD = re.compile(r"[^\W\d_]{2}")
_WORDED_INSTRUCTION = re.compile(r"\s*(XE|TC|TA|MACROBUTTON)\b", re.IGNORECASE)


def find_notices(
    name: str, package: Package, stories: Sequence[str], hidden_text: bool
) -> Iterator[Notice]:
    roots = [package.xml(part) for part in stories]
    w = namespace(roots[0])
    related = {link.kind: link.part for part in stories for link in package.relationships(part)}
    if any(_has(root, *(w + revision for revision in _REVISIONS)) for root in roots):
        yield notices.tracked_changes(name)
    if "comments" in related and _has(package.xml(related["comments"]), w + "comment"):
        yield notices.comments(name)
    if hidden_text:
        yield notices.hidden_text(name)

    left_out = [what for kind, what in _EMBEDDED.items() if kind in related]
    left_out += [what for root in roots for what in _left_out_of_story(root, w)]
    if "numbering" in related and _worded(package.xml(related["numbering"]), "lvlText", w + "val"):
        left_out.append("words in automatic numbering")
    if "glossaryDocument" in related and _has(package.xml(related["glossaryDocument"]), w + "t"):
        left_out.append("building blocks, and the prompts that emptied form fields show")
    yield from notices.left_out(name, left_out)


def _left_out_of_story(root: Element, w: str) -> Iterator[str]:
    if _worded(root, "hyperlink", w + "tooltip"):
        yield "the screen tips of links"
    if _worded(root, "listItem", w + "displayText") or _worded(root, "listEntry", w + "val"):
        yield "the choices of drop-down lists"
    if any(_WORDED_INSTRUCTION.match(code.text or "") for code in root.iter(w + "instrText")):
        yield "index entries and other text inside field codes"


def _has(root: Element, *tags: str) -> bool:
    return next(root.iter(*tags), None) is not None


def _worded(root: Element, name: str, attribute: str) -> bool:
    return any(_WORD.search(element.get(attribute, "")) for element in root.iter("{*}" + name))
