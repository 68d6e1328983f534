"""How far typed text has come in a segment of several sentences."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from assistant.language.sentences import split_sentences
from assistant.model.text import Span

_GROWTH = 1.15  # of a translation, in characters
_LEEWAY = 1.7  # a translation is no more than so many times longer or shorter than expected
_LONG = 1.4
_SLACK = 12  # characters, for short sentences


def shared_out(
    source: str, cuts: Sequence[Span], typed: str, language: str
) -> list[tuple[Span, str]]:
    """Each part of the source, with its share of the text; the last share is still open.

    Parts that the person has joined come as one, and those not yet reached are left out.
    """
    shares: list[tuple[Span, str]] = []
    start = cuts[0].start
    for cut, following in pairwise(cuts):
        expected = _GROWTH * (cut.end - start)
        longest = expected * _LEEWAY + _SLACK
        # Beyond halfway to the next part's end, a break is more likely that one.
        latest = min(
            longest, max(expected * _LONG, _GROWTH * ((cut.end + following.end) / 2 - start))
        )
        ends = _ends(source[cut.end - 1 : following.start], typed, language)
        if ends := [end for end in ends if expected / _LEEWAY - _SLACK <= end <= latest]:
            end = min(ends, key=lambda end: abs(end - expected))
            shares.append((Span(start, cut.end), typed[:end]))
            typed, start = typed[end:], following.start
        elif len(typed) <= latest:
            return [*shares, (Span(start, cut.end), typed)]
    return [*shares, (Span(start, cuts[-1].end), typed)]


def _ends(joint: str, typed: str, language: str) -> list[int]:
    """Where the text has a break like the source's: its last character, and the gap after it."""
    if joint[1:].strip(" \u00a0")[:1].isspace():
        return [gap.start() for gap in regex.finditer(r"(?<=\S) *[^\S \u00a0\u202f]", typed)]
    if joint[0] in ",;:":
        return [mark.end() for mark in regex.finditer(rf"{joint[0]}(?=\s)", typed)]
    # A capital stands for the sentence that a space after a full stop may be about to open.
    sentences = split_sentences(typed + "A" * typed[-1:].isspace(), language)
    return [sentence.end for sentence in sentences[:-1]]
