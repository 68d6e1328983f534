"""Each locale's quotes, spaces and separators, and bringing a draft into them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from assistant.language.languages import base_language
from assistant.language.verbatim import find_addresses
from assistant.model.text import Replacement, Span
from assistant.model.typography import Typography

NO_BREAK = "\u00a0"
NARROW_NO_BREAK = "\u202f"

# Babel does not carry CLDR's quotation marks. Languages not named here use “ ”.
_QUOTES = {
    "«»": "ar be ca de-CH de-LI el es fa fr hy it nb nn no pt-PT ru sq uk",
    "„“": "bg cs de et is lt sk sl sr",
    "„”": "hr hu pl ro",
    "””": "fi sv",
    "“”": "es-419 es-MX es-US",
    "「」": "ja zh-Hant zh-HK zh-TW",
}

_SPACES = " \u00a0\u202f\u2009"
_DOUBLE_QUOTES = '"“”„«»'
_OPENERS = "([{"
_CLOSERS = ")]}"
_MARK = re.compile(r"""["“”„«»'’:;!?%,.()\[\]]""")


@cache
def default_typography(language: str) -> Typography:
    typography = replace(_number_formats(language), quotes=_quotes(language))
    if base_language(language) != "fr":
        return typography
    # Many fonts lack the narrow space that CLDR groups digits with.
    french = replace(
        typography,
        quote_space=NO_BREAK,
        colon_space=NO_BREAK,
        mark_space=NO_BREAK,
        percent_space=NO_BREAK,
        group_separator=NO_BREAK,
    )
    if "CA" in language.split("-"):
        return replace(french, mark_space="")
    if "CH" in language.split("-"):
        narrow = NARROW_NO_BREAK
        return replace(french, quote_space=narrow, colon_space=narrow, mark_space=narrow)
    return french


def _quotes(language: str) -> tuple[str, str]:
    for tag in ("-".join(language.split("-")[:2]), base_language(language)):
        for marks, tags in _QUOTES.items():
            if tag in tags.split():
                return marks[0], marks[1]
    return Typography().quotes


def _number_formats(language: str) -> Typography:
    from babel import Locale, UnknownLocaleError

    for tag in (language, base_language(language)):
        try:
            locale = Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
        symbols = locale.number_symbols["latn"]
        is_spaced = re.search(r"\s%", locale.percent_formats[None].pattern)
        return Typography(
            percent_space=NO_BREAK if is_spaced else "",
            group_separator=symbols["group"].replace("'", "’"),
            decimal_separator=symbols["decimal"],
        )
    return Typography()


def typography_fixes(
    text: str, typography: Typography, keep: Sequence[Span] = ()
) -> list[Replacement]:
    """The least replacements, in order, that bring a draft into a typography."""
    kept = bytearray(len(text) + 1)  # characters that stay
    sealed = bytearray(len(text) + 1)  # offsets where nothing may be inserted
    for start, end in (*keep, *find_addresses(text)):
        kept[start:end] = b"\1" * (end - start)
        sealed[start + 1 : end] = b"\1" * (end - start - 1)

    # Two marks may have a wish for the same gap. A space wins: « ? » keeps both of its own.
    wishes: dict[Span, str] = {}
    for span, wanted in _wishes(text, typography, kept):
        wishes[span] = wishes.get(span) or wanted
    return [
        Replacement(span, wanted)
        for span, wanted in sorted(wishes.items())
        if span.of(text) != wanted
        and not (any(kept[span.start : span.end]) if span.end > span.start else sealed[span.start])
    ]


def _wishes(text: str, typography: Typography, kept: bytearray) -> Iterator[tuple[Span, str]]:
    """What each mark, and the gaps beside it, should be."""
    opened: list[str] = []  # the marks of the quotations that are open
    for match in _MARK.finditer(text):
        mark, here = match[0], Span(*match.span())
        left, right = _gaps(text, here)
        before, after = text[left.start - 1 : left.start], text[right.end : right.end + 1]
        touching = "" if right.end > right.start else after
        if mark in _DOUBLE_QUOTES:
            if _is_inch_mark(text, here, opened):
                continue
            opens = _opens(text, here, opened, typography)
            opened[-1:] = [*opened[-1:], mark] if opens else []
            if kept[here.start]:
                continue
            yield here, typography.quotes[not opens]
            if _is_text(after if opens else before):
                yield (right if opens else left), typography.quote_space
        elif kept[here.start]:
            continue
        elif mark in "'’":
            elides = touching.isalpha() or (
                touching in tuple(_DOUBLE_QUOTES)
                and _opens(text, here.shifted(1), opened, typography)
            )
            if left.start == left.end and before.isalpha() and elides:
                yield here, typography.apostrophe
        elif mark in _OPENERS:
            if _is_text(after) and after not in _CLOSERS:  # "[ ]" is a box to tick
                yield right, ""
        elif _is_text(before) and before not in _OPENERS:
            space = _space_before(mark, before, touching, typography)
            if space is not None:
                yield left, space


def _space_before(mark: str, before: str, touching: str, typography: Typography) -> str | None:
    """None where the mark is not punctuation here, as in "10:30", ".5", "?!" and ":)"."""
    if mark in _CLOSERS:
        return None if before in ":;" else ""
    if mark == "%":
        return typography.percent_space if before.isdigit() and not touching.isalnum() else None
    if touching.isalnum() or before in ":;!?":
        return None
    if mark in ",.":
        return None if touching == "." or before == "." else ""
    if touching and touching in ":/\\=-()" and (mark in ":;" or touching == "="):
        return None
    return typography.colon_space if mark == ":" else typography.mark_space


def _gaps(text: str, mark: Span) -> tuple[Span, Span]:
    """The spaces, if any, on either side."""
    start, end = mark
    while start and text[start - 1] in _SPACES:
        start -= 1
    while end < len(text) and text[end] in _SPACES:
        end += 1
    return Span(start, mark.start), Span(mark.end, end)


def _is_text(character: str) -> bool:
    """Not the edge of the segment, of a line or of a tab stop."""
    return bool(character.strip())


def _is_inch_mark(text: str, mark: Span, opened: list[str]) -> bool:
    return mark.of(text) == '"' and not opened and text[mark.start - 1 : mark.start].isdigit()


def _opens(text: str, mark: Span, opened: list[str], typography: Typography) -> bool:
    """Whether a quotation mark opens. Its partner may stand in another segment."""
    left, right = _gaps(text, mark)
    quote = mark.of(text)
    if quote in typography.quotes and typography.quotes[0] != typography.quotes[1]:
        # It opens in English and closes in German.
        is_ambiguous = quote == "“" and "„" in (*typography.quotes, *opened[-1:])
        if not is_ambiguous:
            return quote == typography.quotes[0]
    if quote == "„":
        return True
    before, after = text[left.start - 1 : left.start], text[right.end : right.end + 1]
    if not before or not after:
        return not before
    free_left = left.end > left.start or before.isspace() or before in _OPENERS + "'’—–/"
    free_right = right.end > right.start or after.isspace() or after in _CLOSERS + ",.;:!?"
    if quote in "«»":
        # German may turn them inwards: »Halt«.
        is_inward = free_left != free_right and free_left == (quote == "»") == (not opened)
        return (quote == "«") != is_inward
    if free_left != free_right:
        return free_left
    if quote == typography.quotes[1] != typography.quotes[0]:
        return False
    return not opened and after not in _CLOSERS + ",.;:!?"
