"""Where two texts differ, word by word."""

from unicodedata import normalize

from rapidfuzz.distance import Indel, Prefix

from assistant.memory.tokens import find_tokens
from assistant.model.report import Run, Style
from assistant.model.text import Replacement, Span


def differences(old: str, new: str, language: str = "") -> list[tuple[Span, Span]]:
    """The stretches that differ, in order, each in `old` and in `new`. Either may be empty.

    Case and punctuation count; spaces do not. Words are found by script, whatever the language.
    """
    olds, news = find_tokens(old), find_tokens(new)
    found = []
    left = right = 0
    for block in Indel.editops(_words(old, olds), _words(new, news)).as_matching_blocks():
        if left < block.a or right < block.b:
            found.append((_stretch(olds, left, block.a), _stretch(news, right, block.b)))
        left, right = block.a + block.size, block.b + block.size
    return found


def redline(old: str, new: str, rest: Style = Style.PLAIN) -> list[Run]:
    """The new text with its own words marked as added, each after those that it replaces."""
    runs, done = list[Run](), 0
    for gone, come in differences(old, new):
        before, struck, put = new[done : come.start], gone.of(old), come.of(new)
        # Struck words that nothing replaces bring the spaces that they need.
        lead = not put and _is_space(old, gone.start - 1) and not _is_space(new, come.start - 1)
        trail = not put and _is_space(old, gone.end) and not _is_space(new, come.start)
        struck = " " * lead + struck + " " * trail
        runs += Run(before, rest), Run(struck, Style.DELETED), Run(put, Style.ADDED)
        done = come.end
    return [run for run in (*runs, Run(new[done:], rest)) if run.text]


def replacements(old: str, new: str) -> list[Replacement]:
    """What makes the one into the other, to the last space, so that `move_span` can follow it."""
    olds, news = find_tokens(old), find_tokens(new)
    words = [token.of(old) for token in olds], [token.of(new) for token in news]
    kept = [
        (olds[block.a + step], news[block.b + step])
        for block in Indel.editops(*words).as_matching_blocks()
        for step in range(block.size)
    ]
    found, left, right = [], 0, 0
    for here, there in (*kept, (Span(len(old), 0), Span(len(new), 0))):
        gone, come = old[left : here.start], new[right : there.start]
        if gone != come:
            lead = _shared_spaces(gone, come)
            trail = _shared_spaces(gone[lead:][::-1], come[lead:][::-1])
            span = Span(left + lead, here.start - trail)
            found.append(Replacement(span, come[lead : len(come) - trail]))
        left, right = here.end, there.end
    return found


def _shared_spaces(one: str, other: str) -> int:
    shared = one[: Prefix.similarity(one, other)]
    return len(shared) - len(shared.lstrip())


def _is_space(text: str, offset: int) -> bool:
    return text[max(offset, 0) : offset + 1].isspace()


def _words(text: str, tokens: list[Span]) -> list[str]:
    return [normalize("NFC", token.of(text)) for token in tokens]


def _stretch(tokens: list[Span], start: int, end: int) -> Span:
    """An empty one stands before the next token, or else after the last."""
    if start < end:
        return Span(tokens[start].start, tokens[end - 1].end)
    at = tokens[start].start if start < len(tokens) else tokens[-1].end if tokens else 0
    return Span(at, at)
