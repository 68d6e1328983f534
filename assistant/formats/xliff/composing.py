"""A translation as the content of a target, with the file's own codes for its tags."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import pairwise

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.markup import escaped
from assistant.formats.mending import mend
from assistant.formats.package import Element, local_name
from assistant.formats.xliff.codes import CLOSE, OPEN, Code, Key, Row
from assistant.formats.xliff.texts import Texts
from assistant.formats.xliff.xml_file import XmlFile
from assistant.model.text import Tag, TagKind, Text


def codes_in(row: Row) -> list[Code]:
    return [item for item in row if not isinstance(item, str)]


def compose(texts: Texts, target: Text, moved: Container[Key]) -> tuple[Row, bool]:
    """The target's row, and whether its tags needed repair.

    Moved codes are those that the file's targets hold in another segment than their source.
    They stay there, so that the unit has each once.
    """
    ours, theirs = texts.source_side, texts.target_side
    own = codes_in(theirs.row) if theirs.has_text else []
    codes = _by_tag(texts, codes_in(ours.row), own)
    ids = {tag.id for tag in texts.source.tags}
    given = {tag.id for tag in target.tags}
    model = [tag for tag in texts.source.tags if codes[tag.id, tag.kind].key not in moved]
    model += [
        replace(tag, offset=len(texts.source.plain))
        for tag in (texts.target.tags if texts.target else ())
        if tag.id not in ids and (tag.id in given or codes[tag.id, tag.kind].key in moved)
    ]
    original = [codes[tag.id, tag.kind] for tag in model]
    fixed = [code for tag, code in zip(model, original, strict=True) if _is_fixed(tag, code)]
    needed = {code.key for code in original if fixed or code.key in moved or _is_needed(code)}
    model = [
        replace(t, label=Label.MARKUP) if codes[t.id, t.kind].key in needed else t for t in model
    ]

    mended, is_repaired = mend(Text(texts.source.plain, tuple(model)), target)
    placed = [(tag.offset, codes[tag.id, tag.kind]) for tag in _nested(mended.tags)]
    if not _keeps_order(original, fixed, [code for _, code in placed]):
        placed, is_repaired = list(zip((at for at, _ in placed), original, strict=True)), True

    row: Row = []
    done = 0
    for offset, code in placed:
        row += target.plain[done:offset], code
        done = offset
    edges = theirs if theirs.has_text else ours
    return [*edges.lead, *row, target.plain[done:], *edges.trail], is_repaired


def written(
    file: XmlFile, row: Row, annotations: Sequence[Element], whole: Callable[[Element], str]
) -> str:
    """The row as XML, with the annotations of the target that it replaces.

    Each stays on its words if they are still there, and else covers the segment.
    """
    before = after = ""
    row = list(row)
    for element in annotations:
        words = "".join(map(str, element.itertext()))
        texts = [(index, item) for index, item in enumerate(row) if isinstance(item, str)]
        found = [(index, text) for index, text in texts if words and words in text]
        start, end = Code(("", 0), OPEN, element, True), Code(("", 0), CLOSE, element, True)
        if len(found) == 1 and found[0][1].count(words) == 1:
            index, text = found[0]
            left, _, right = text.partition(words)
            row[index : index + 1] = left, start, words, end, right
        elif words or len(element):
            before, after = before + file.start_tag(element), file.end_tag(element) + after
        elif local_name(element) == "em":
            row.append(Code(("", 0), CLOSE, element))
        else:
            before += file.whole(element)
    return before + "".join(_markup(file, item, whole) for item in row) + after


def _markup(file: XmlFile, item: str | Code, whole: Callable[[Element], str]) -> str:
    if isinstance(item, str):
        return escaped(writable(item))
    if isinstance(item.element, str):
        return escaped(item.element)
    if not item.wraps:
        return whole(item.element)
    return file.start_tag(item.element) if item.kind is OPEN else file.end_tag(item.element)


def _by_tag(
    texts: Texts, source: Sequence[Code], target: Sequence[Code]
) -> dict[tuple[int, TagKind], Code]:
    """The target's own spelling of a code wins, as it may hold translated text of its own."""
    in_target = {(code.key, code.kind) for code in target}
    lacking = {code.key for code in source if (code.key, code.kind) not in in_target}
    chosen = [*target, *(code for code in source if code.key in lacking)]
    return {texts.tags[code.key, code.kind][:2]: code for code in chosen}


def _is_needed(code: Code) -> bool:
    return not isinstance(code.element, str) and code.element.get("canDelete") == "no"


def _is_fixed(tag: Tag, code: Code) -> bool:
    """Whether its order matters: it is an end that shows as an object, or may not be moved."""
    return tag.kind is not code.kind or _reordering(code) != "yes"


def _reordering(code: Code) -> str:
    if isinstance(code.element, str) or (code.wraps and code.kind is CLOSE):
        return "yes"
    return code.element.get("canReorder", "yes")


def _keeps_order(original: Sequence[Code], fixed: Sequence[Code], placed: Sequence[Code]) -> bool:
    if not fixed:
        return True
    neighbours, members = set(pairwise(placed)), set(fixed)
    bound = (pair for pair in pairwise(original) if _reordering(pair[1]) == "no")
    return [code for code in placed if code in members] == fixed and neighbours.issuperset(bound)


def _nested(tags: Sequence[Tag]) -> list[Tag]:
    """A pair that crosses the end of another is closed with it."""
    result = []
    unclosed: dict[int, Tag] = {}
    for tag in tags:
        if tag.kind is OPEN:
            unclosed[tag.id] = tag
        if tag.kind is not CLOSE:
            result.append(tag)
        while tag.kind is CLOSE and tag.id in unclosed:
            result.append(replace(unclosed.popitem()[1], kind=CLOSE, offset=tag.offset))
    return result
