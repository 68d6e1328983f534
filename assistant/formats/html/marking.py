"""The marks of a translated page: its language, its direction and its encoding."""

import re
from collections.abc import Iterator, Sequence

from assistant.formats.html.scanning import Attribute, Node, Part, scan
from assistant.language.languages import base_language, is_right_to_left
from assistant.model.text import Replacement, Span

_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_DECLARATION_BYTES = 4096
_LANGUAGE = ("lang", "xml:lang")


def stated_language(nodes: Sequence[Node]) -> str:
    root = _first(nodes, "html")
    return next((a.value for a in root.attributes if a.name in _LANGUAGE), "") if root else ""


def stated_encoding(data: bytes) -> str:
    start = data[:_DECLARATION_BYTES].decode("latin-1")
    return next((span.of(start) for span in _declarations(start, list(scan(start)))), "")


def marks(
    text: str,
    nodes: Sequence[Node],
    translated: Sequence[Node],
    source: str | None,
    target: str | None,
    is_xml: bool,
) -> Iterator[Replacement]:
    """`translated` are the start tags outside code. A fragment takes its marks from its page."""
    root, head, body = (_first(nodes, name) for name in ("html", "head", "body"))
    has_doctype = any(text[n.start : n.start + 14].lower() == "<!doctype html" for n in nodes[:9])
    first = next((node for node in nodes if node.part is Part.START), None)
    missing = ""
    if target:
        yield from _changed(translated, root, source, target)
        values = root.values if root else {}
        missing += "" if "lang" in values else f' lang="{target}"'
        missing += ' dir="rtl"' if is_right_to_left(target) and "dir" not in values else ""

    declarations = list(_declarations(text, nodes))
    yield from (Replacement(s, "utf-8") for s in declarations if s.of(text).lower() != "utf-8")
    is_declared = declarations or (is_xml and text.startswith("<?xml"))
    meta = "" if is_declared else f'<meta charset="utf-8"{" /" * is_xml}>'
    if root:
        yield _inserted(root.start + len("<html"), missing)
    if head or root:
        yield _inserted(
            head.end if head else root.end if root else 0, meta if head or not is_xml else ""
        )
    if not root and first and (head or body or has_doctype):
        yield _inserted(first.start, f"<html{missing}>" * bool(missing) + ("" if head else meta))


def _changed(
    tags: Sequence[Node], root: Node | None, source: str | None, target: str
) -> Iterator[Replacement]:
    """A quotation that is marked as another language keeps its marks."""
    direction = "rtl" if is_right_to_left(target) else "ltr"
    turns = bool(source) and is_right_to_left(source or "") != is_right_to_left(target)
    for tag in [*tags, *([root] if root and root not in tags[:1] else [])]:
        values = tag.values
        stated = values.get("lang") or values.get("xml:lang")
        if tag is not root and stated and base_language(stated) != base_language(source or ""):
            continue
        names_language = values.get("http-equiv", "").lower() == "content-language"
        for attribute in tag.attributes:
            name, value = attribute.name, attribute.value.lower()
            if name in _LANGUAGE or (name == "content" and names_language):
                yield _set(attribute, target)
            elif name == "content" and values.get("property") == "og:locale":
                yield _set(attribute, target.replace("-", "_"))
            elif name == "dir" and value != "auto" and tag.name != "bdo" and (turns or tag is root):
                yield _set(attribute, direction)


def _declarations(text: str, nodes: Sequence[Node]) -> Iterator[Span]:
    for node in nodes:
        if node.name == "meta":
            says = (
                "charset" in node.values
                or node.values.get("http-equiv", "").lower() == "content-type"
            )
        else:
            says = node.part is Part.OTHER and text.startswith("<?xml ", node.start)
        if says and (found := _CHARSET.search(text, node.start, node.end)):
            yield Span(*found.span(1))


def _first(nodes: Sequence[Node], name: str) -> Node | None:
    return next((node for node in nodes if node.part is Part.START and node.name == name), None)


def _set(attribute: Attribute, value: str) -> Replacement:
    return Replacement(attribute.span, attribute.spelled(value))


def _inserted(offset: int, text: str) -> Replacement:
    return Replacement(Span(offset, offset), text)
