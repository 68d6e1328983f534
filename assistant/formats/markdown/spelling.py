"""Writes a translation as Markdown that reads as it was meant, with few backslashes."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from assistant.formats.blocks import Label
from assistant.formats.markdown.parser import parser
from assistant.formats.passages import Kind, Token

_EMPHASIS = ("em", "strong", "s")
# The parser that checks the result does not know these for markup, or sees them only in a table.
_ALWAYS = re.compile(
    r"~(?=.*~)|(?<!\w)\$(?=[^\s\d])|\{(?=[{%#.:])|\[(?=[\^!]|[ xX]\])|:(?=[a-z_+-]{2,}:)"
)
_THOROUGH = re.compile(_ALWAYS.pattern + r"|[\\`*\[\]<]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|!\Z")
_STARTS_BLOCK = re.compile(
    r"(?:\d{1,9}(?=[.)](?:\s|\Z))|(?=[-+*](?:\s|\Z)|#{1,6}(?:\s|\Z)|>|<"
    r"|[-=:*_| ]+\Z|[`~:!?]{3}|:\s|\[.*\]:))"
)
_PLAIN = re.compile(r"[^\\`*_\[\]<&]*")


def spell(
    tokens: Sequence[Token], raw: Callable[[Token], str], references: dict[str, Any], context: str
) -> str:
    """The plainest spelling that renders as the safest does."""
    tokens = _hugging(tokens)
    plainest = _spelled(tokens, raw, context, escapes=False, as_html=False)
    if _PLAIN.fullmatch(plainest) and all(token.name not in _EMPHASIS for token in tokens):
        return plainest

    def rendered(as_html: bool, escapes: bool = True) -> str:
        # Lines and containers are left out of it: `raw` has their marks.
        flat = _spelled(_on_one_line(tokens), raw, context, escapes=escapes, as_html=as_html)
        return str(parser().renderInline(flat, references))

    wanted = rendered(as_html=True)
    is_delicate = "\\" in plainest or context == "alternative text"  # it may escape what follows
    if not is_delicate and rendered(as_html=False, escapes=False) == wanted:
        return plainest
    return _spelled(tokens, raw, context, escapes=True, as_html=rendered(as_html=False) != wanted)


def spell_title(tokens: Sequence[Token], quote: str) -> str:
    text = " ".join("".join(token.value for token in tokens).split("\n"))
    return re.sub(rf"[\\|{quote}]|&(?=#?\w+;)", r"\\\g<0>", text)


def _spelled(
    tokens: Sequence[Token],
    raw: Callable[[Token], str],
    context: str,
    *,
    escapes: bool,
    as_html: bool,
) -> str:
    parts: list[str] = []
    starts_line = True
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if token.kind is Kind.TEXT:
            part = token.value.lstrip(" \t") if starts_line else token.value
            part = (_THOROUGH if escapes else _ALWAYS).sub(r"\\\g<0>", part)
            if starts_line and context != "table" and (found := _STARTS_BLOCK.match(part)):
                part = f"{found[0]}\\{part[found.end() :]}"
            elif parts and parts[-1].endswith("]") and part.startswith(("(", ":")):
                part = "\\" + part
            part = _fitted(part, context, is_last=not following)
        elif as_html and token.name in _EMPHASIS:
            part = f"<{'/' * (token.kind is Kind.CLOSE)}{token.name}>"
        else:
            part = raw(token)
            is_break = token.kind is Kind.SPACE or token.value == Label.LINE_BREAK
            if (
                is_break
                and _ends_line(part)
                and (starts_line or not _may_start_line(following, raw))
            ):
                part = " " * (not starts_line) if token.kind is Kind.SPACE else "<br>"
            elif token.kind is Kind.SPACE and _ends_line(part) and parts:
                parts[-1] = parts[-1].rstrip(" ")  # two would break the line
        if part:
            parts.append(part)
            starts_line = _ends_line(part) and (
                token.kind is Kind.SPACE or token.value == Label.LINE_BREAK
            )
    return "".join(parts)


def _fitted(text: str, context: str, *, is_last: bool) -> str:
    """An image may stand in a cell, and an underlined heading with a bar would head a table."""
    if context == "heading":
        text = re.sub(r"(?<![^ \t])#++[ \t]*\Z", r"\\\g<0>", text) if is_last else text
        return re.sub(r"((?:\\\\)+)|\\?\|", lambda found: found[1] or "&#124;", text)
    if context in ("table", "alternative text"):
        text = re.sub(r"\\\\\Z", "&#92;", text) if is_last else text
        return text.replace("|", "\\|")
    return text


def _ends_line(part: str) -> bool:
    return "\n" in part or "\r" in part


def _may_start_line(token: Token | None, raw: Callable[[Token], str]) -> bool:
    if token is None or token.kind is Kind.TEXT:
        return bool(token and token.value.strip())
    return token.kind is not Kind.CLOSE and not raw(token).startswith(("<", "```"))


def _on_one_line(tokens: Sequence[Token]) -> list[Token]:
    space = Token(Kind.TEXT, 0, 0, " ")
    return _joined(
        [
            space
            if t.kind is Kind.SPACE or (t.value == Label.LINE_BREAK and t.kind is Kind.OBJECT)
            else t
            for t in tokens
        ]
    )


def _hugging(tokens: Sequence[Token]) -> list[Token]:
    """Emphasis cannot start or end with a space, so those go outside it."""
    row: list[Token] = []
    for token in tokens:
        if token.kind is Kind.TEXT:
            parts = re.split(r"(\A\s+|(?<!\s)\s++\Z)", token.value.replace("\n", " "))
            row += [token._replace(value=part) for part in parts if part]
        else:
            row.append(token)
    for side, order in ((Kind.OPEN, 1), (Kind.CLOSE, -1)):
        moved: list[Token] = []
        for token in row[::order]:
            at = len(moved)
            if token.kind is Kind.SPACE or (token.kind is Kind.TEXT and token.value.isspace()):
                while at and moved[at - 1].kind is side and moved[at - 1].name in _EMPHASIS:
                    at -= 1
            moved.insert(at, token)
        row = moved[::order]
    kept: list[Token] = []
    for token in row:
        if token.kind is Kind.CLOSE and token.name in _EMPHASIS and kept[-1].kind is Kind.OPEN:
            kept.pop()
        else:
            kept.append(token)
    return _joined(kept)


def _joined(tokens: Sequence[Token]) -> list[Token]:
    """So that markup is seen even where it was in two sentences."""
    joined: list[Token] = []
    for is_text, together in groupby(tokens, lambda token: token.kind is Kind.TEXT):
        group = list(together)
        joined += [Token(Kind.TEXT, 0, 0, "".join(t.value for t in group))] if is_text else group
    return joined
