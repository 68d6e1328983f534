"""Cutting a segment into what a sentence-level model can take whole, and joining the drafts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from assistant.language.sentences import split_sentences
from assistant.language.words import is_stop_word
from assistant.model.draft import Constraint, Draft, Link, Placement
from assistant.model.text import Span

LONGEST = 420  # characters; on longer sentences the models begin to skip clauses

_LINE = regex.compile(r"[^\s](?:[^\n\r\t\v\f\u2028\u2029]*[^\s])?")
_LABEL = regex.compile(r"(?:[A-Z]|[IVX]{2,5})[.)]\s+(?=\w)")
_LAST_LINK = regex.compile(r"(?<=\S)[;,]\s+(\p{Ll}{1,3}(?:/or)?)\Z")
_GAP = regex.compile(r"\s+")
_SHORTEST_CLAUSE = 12
_WIDE_STOPS = set("。！？")


def cut(text: str, language: str, whole: Sequence[Span]) -> list[Span]:
    """Lines, their sentences, and the clauses of very long ones. No cut falls within `whole`."""
    sentences: list[Span] = []
    for line in _LINE.finditer(text):
        for found in split_sentences(line[0], language):
            span = found.shifted(line.start())
            if sentences and any(w.start < span.start and sentences[-1].end < w.end for w in whole):
                span = Span(sentences.pop().start, span.end)
            sentences.append(span)
    pieces = (piece for span in sentences for piece in _without_trimmings(text, span, whole))
    return [part for span in pieces for part in _short_enough(text, span, language, whole)]


def _without_trimmings(text: str, span: Span, whole: Sequence[Span]) -> list[Span]:
    """Models drop a heading's letter, and the "or" that ends an item of a list."""
    start, end = span
    label = _LABEL.match(text, start, end)
    if label and not any(w.start < label.end() and start < w.end for w in whole):
        start = label.end()
    link = _LAST_LINK.search(text, start, end)
    if link and not any(w.start < link.end(1) and link.start() < w.end - 1 for w in whole):
        return [Span(start, link.start() + 1), Span(*link.span(1))]
    return [Span(start, end)]


def halve(text: str, span: Span, language: str, whole: Sequence[Span]) -> list[Span]:
    """Two parts, at the clearest break near the middle; one if there is nowhere to cut."""
    length = span.end - span.start

    def merit(gap: Span) -> float:
        mark = text[gap.start - 1]
        following = text[gap.end : gap.end + 12].split(maxsplit=1)[0]
        opens_clause = is_stop_word(following, language)
        clarity = 3 if mark in ".;:?!–—" else 2 if mark in ",)" else 0
        return clarity + 0.7 * opens_clause - 5 * abs((gap.start - span.start) / length - 0.5)

    inner = (span.start + _SHORTEST_CLAUSE, span.end - _SHORTEST_CLAUSE)
    spaces = (Span(*match.span()) for match in _GAP.finditer(text, inner[0], max(inner)))
    nearby = [w for w in whole if w.overlaps(span)]
    gaps = [gap for gap in spaces if not any(map(gap.overlaps, nearby))]
    if not gaps:
        return [span]
    best = max(gaps, key=merit)
    return [Span(span.start, best.start), Span(best.end, span.end)]


def within(constraints: Sequence[Constraint], part: Span) -> tuple[Constraint, ...]:
    """Those in the part, counted from its start."""
    inside = (c for c in constraints if part.contains(c.span))
    return tuple(replace(c, span=c.span.shifted(-part.start)) for c in inside)


def join(text: str, parts: Sequence[tuple[Span, Draft]]) -> Draft:
    """One draft of the text from those of its parts, with what stood between them."""
    joined, done = "", 0
    links: list[Link] = []
    placements: list[Placement] = []
    omitted: list[Span] = []
    unknown: list[Span] = []
    for part, draft in parts:
        joined += _gap(text[done : part.start], text[done - 1 : done], joined[-1:])
        source, target = part.start, len(joined)
        links += (Link(s.shifted(source), t.shifted(target), sure) for s, t, sure in draft.links)
        placements += (
            Placement(replace(met, span=met.span.shifted(source)), span.shifted(target))
            for met, span in draft.placements
        )
        omitted += (span.shifted(source) for span in draft.omitted)
        unknown += (span.shifted(source) for span in draft.unknown)
        joined, done = joined + draft.text, part.end
    whole = joined + text[done:]
    return Draft(whole, tuple(links), tuple(placements), tuple(omitted), tuple(unknown))


def _gap(between: str, source_end: str, draft_end: str) -> str:
    """A Chinese or Japanese stop has its space within it, and another needs one after it."""
    if draft_end in _WIDE_STOPS:
        return between.strip(" ")
    return between or " " * (source_end in _WIDE_STOPS and bool(draft_end.strip()))


def _short_enough(text: str, span: Span, language: str, whole: Sequence[Span]) -> Iterator[Span]:
    halves = halve(text, span, language, whole) if span.end - span.start > LONGEST else [span]
    if len(halves) == 1:
        yield span
    else:
        for half in halves:
            yield from _short_enough(text, half, language, whole)
