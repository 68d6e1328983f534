"""Quotation marks and no-break spaces as a person types, before the sentence is complete."""

import re

from assistant.language.numerals import unit_pattern
from assistant.language.scripts import HAN
from assistant.model.text import Replacement, Span
from assistant.model.typography import Typography

_NO_BREAK = "\u00a0\u202f"
_OPENERS = "([{—–/：，¿¡"
_SINGLE_QUOTES = {("“", "”"): ("‘", "’"), ("„", "“"): ("‚", "‘")}
_TAIL = 200  # characters looked back on, for all but an open quotation
# An address, a placeholder or markup that is still being typed.
_IN_CODE = re.compile(r"(?:(?:://|www\.|mailto:|\\)\S*|\{[^{}\s]*|<[a-zA-Z][^<>]*|&#?\w+)\Z")
# An attribute, an argument or a formula: width="5", print("a"), x['a'], =IF(A1;"a").
_IN_STRING = re.compile(r"""(?:(?:\S=|[A-Za-z_][(\[])(?:"[^"]*|'[^']*)?|=[A-Z.]+\([^)]*)\Z""")
_MINUTES = re.compile(r"°\s?[\d.,]+\Z")
_GOES_ON = re.compile(r"[:;!?][\w/\\=+#&~]|[:;][:()-]|%\w")  # III:4, a!=b, a::b, ;-) and %s
_SCHEME = re.compile(r"\b(?:https?|ftps?|file|mailto|doi|urn|[A-Z])\Z")
_UNIT = re.compile(r"(?<=\d) (?!%|per)[^\s.,;:!?()/]+\Z")
_THOUSANDS = re.compile(rf"(?<![\w.,])\d{{1,3}}(?:[{_NO_BREAK}]\d\d\d)*( )\d\d\d\Z")
_UNSPACED = re.compile(rf"[{HAN}\u3040-\u30ff]")


def typeset_as_typed(text: str, typed: Span, typography: Typography) -> list[Replacement]:
    """What the typed characters, and the few before them, become. Each span is one character."""
    cells = list(text[: typed.end])
    for at in range(*typed):
        is_inner = is_inside_word(text[at : min(at + 2, typed.end)])
        if not (text[at].isalnum() or is_inner or _is_in_code(text, at)):
            for offset, wanted in _wishes(text, cells, at, typography).items():
                cells[offset] = wanted
    return [Replacement(Span(at, at + 1), new) for at, new in enumerate(cells) if new != text[at]]


def is_inside_word(keys: str) -> bool:
    """Whether the second of two keys shows that the first was no punctuation."""
    return bool(_GOES_ON.fullmatch(keys))


def _is_in_code(text: str, at: int) -> bool:
    tail = text[max(0, at - _TAIL) : at]
    if text.count("`", 0, at) % 2 or (text[at] == "'" and _MINUTES.search(tail)):
        return True
    if text[at] in "\"'" and _IN_STRING.search(tail):
        return True
    if (code := _IN_CODE.search(tail)) and text[at] != " ":
        # A quotation may end with an address, and "R&D" is no entity until a semicolon ends it.
        return text[at] == ";" if code[0][0] == "&" else text[at] != '"' or code[0][0] in "<{"
    return text[at] == ":" and bool(_SCHEME.search(tail))


def _wishes(text: str, cells: list[str], at: int, style: Typography) -> dict[int, str]:
    mark, before = text[at], "".join(cells[:at])
    last = before[-1:]
    wishes = _binding_number(text, at, style)
    opening, closing = style.quotes

    def after_space(space: str, mark: str) -> dict[int, str]:
        """A no-break space that the user has put there stays."""
        if last == " " and cells[at - 1] == " ":
            return {at - 1: space, at: mark} if space else {at: mark}
        return {at: mark if not last or last.isspace() else space + mark}

    if mark == '"':
        if (opens := _opens(before, style)) is not None:
            wishes |= (
                {at: opening + style.quote_space}
                if opens
                else after_space(style.quote_space, closing)
            )
    elif mark == "«" == opening:
        wishes[at] = mark + style.quote_space
    elif mark == "»" == closing:
        wishes |= after_space(style.quote_space, mark)
    elif mark == "'":
        wishes[at] = _single_quote(before, style)
    elif mark == " ":
        if style.quote_space and before.endswith(opening + style.quote_space):
            wishes[at] = ""
        elif re.search(r"\w:\Z", before[-2:]) and cells[at - 1] == ":":
            wishes[at - 1] = style.colon_space + ":"  # it was not "10:30" or "http:" after all
    elif mark == "%":
        if before.rstrip(" ")[-1:].isdigit():
            wishes |= after_space(style.percent_space, mark)
    elif mark in ":;!?" and last not in ":;!?([" and not (mark == ":" and last.isdigit()):
        wishes |= after_space(style.colon_space if mark == ":" else style.mark_space, mark)
    return wishes


def _binding_number(text: str, at: int, style: Typography) -> dict[int, str]:
    """A mark or a space has ended "10 000" or "25 kg"."""
    start = max(0, at - _TAIL)
    unit = _UNIT.search(text, start, at)
    if unit and style.unit_space and text[at] not in "'’-" and unit_pattern().fullmatch(unit[0]):
        return {unit.start(): style.unit_space}
    if style.group_separator.isspace() and (number := _THOUSANDS.search(text, start, at)):
        return {number.start(1): style.group_separator}
    return {}


def _opens(before: str, style: Typography) -> bool | None:
    """None for the sign of inches and seconds."""
    opening, closing = style.quotes
    if opening == closing:
        is_open = before.count(opening) % 2 == 1
    else:
        is_open = before.count(opening) > before.count(closing)
    last = before[-1:]
    is_free = not last or last.isspace() or last in _OPENERS
    if is_open:
        # Where a space precedes the closing mark, people type it.
        return is_free and not style.quote_space and not _UNSPACED.search(before[-2:])
    if last.isdigit():
        return None
    return is_free or bool(re.search(r"\w['’]\Z|‘\Z", before[-2:]) or _UNSPACED.match(last))


def _single_quote(before: str, style: Typography) -> str:
    last = before[-1:]
    opening, closing = _SINGLE_QUOTES.get(style.quotes, ("'", "'"))
    if style.apostrophe == "'":
        return "'"
    if not last or last.isspace() or last in _OPENERS + style.quotes[0]:
        return opening
    if opening != "'" and before.count(opening) > before.count(closing):
        return closing
    return style.apostrophe
