"""Quotation marks, and the other marks that belong to a passage."""

from functools import cache

import regex

from assistant.model.text import Span

_QUOTE = regex.compile(r"""["“”„«»「」『』]|(?<![\p{L}\d])['‘’]|['‘’](?![\p{L}\d])""")
_SINGLE = "'‘’"
_PAIRS = ("()", "[]", "«»", "“”", "（）", "《》", '""', "''", "‘’")
_MARK = regex.compile(f"[{regex.escape(''.join(_PAIRS))}]")
_APOSTROPHE = regex.compile(r"(?<=\p{L})['’](?=\p{L})")
_SIGNS_BEFORE = regex.compile(r"(?r)(?:[\p{Sc}§¿¡<>≤≥±]\s?|(?<![\w)])[-−+]|\w+[-‐‑])*")
_SIGNS_AFTER = regex.compile(r"(?:\s?[%‰°]|\s?\p{Sc}(?!\s?\d)|[-‐‑]\w+|['’]\p{L}+)*")


def quoted_spans(text: str) -> list[Span]:
    """What stands between outer quotation marks. One may open or close in another segment."""
    spans, opener, start = list[Span](), "", 0
    for mark in _QUOTE.finditer(text):
        at, is_single = mark.start(), mark[0] in _SINGLE
        is_after_space = not text[:at][-1:].strip().strip("([:：—")
        opens = mark[0] in "«„「『" or (mark[0] not in "»」』”" and is_after_space)
        if not opener and (opens or mark[0] == "“"):
            opener, start = mark[0], at + 1
        elif opener and not opens and is_single == (opener in _SINGLE):
            spans.append(Span(start, at))
            opener = ""
        elif not opener and not spans and not (is_single and text[at - 1] in "sS"):  # "Members'"
            spans.append(Span(0, at))
    return [*spans, Span(start, len(text))] if opener else spans


def with_marks(text: str, span: Span) -> Span:
    """Words with their signs, the rest of a compound, and the brackets that they leave open."""
    before, after = _SIGNS_BEFORE.match(text, 0, span.start), _SIGNS_AFTER.match(text, span.end)
    start, end = before.start() if before else span.start, after.end() if after else span.end
    if not _MARK.search(text, start, end):
        return Span(start, end)
    for opener, closer in map(tuple, _PAIRS * 2):
        inside = _APOSTROPHE.sub("", text[start:end])
        surplus = inside.count(opener) - inside.count(closer)
        is_odd = opener == closer and inside.count(opener) % 2
        if (surplus > 0 or is_odd) and (closing := _gap_to(closer).match(text, end)):
            end = closing.end()
        elif (surplus < 0 or is_odd) and (rest := text[:start].rstrip()).endswith(opener):
            start = len(rest) - 1
    return Span(start, end)


@cache
def _gap_to(closer: str) -> regex.Pattern[str]:
    return regex.compile(rf"[\s.?!…]*{regex.escape(closer)}")
