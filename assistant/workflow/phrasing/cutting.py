"""Phrases from word links, and how they follow a text that changes."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from assistant.language.words import find_words
from assistant.model.draft import Draft
from assistant.model.phrasing import Phrase, Phrasing
from assistant.model.text import Span

_LONGEST_REPLACED = 4  # words; more were written anew, and nothing says what they render


def pieces(text: str) -> list[Span]:
    """Its words, and each mark by itself."""
    words = find_words(text)
    inside = {at for word in words for at in range(*word)}
    marks = (at for at, mark in enumerate(text) if at not in inside and not mark.isspace())
    return sorted([*words, *(Span(at, at + 1) for at in marks)])


def phrased(source: str, draft: Draft) -> Phrasing:
    """Words that stand together and have the same links make one phrase."""
    ours, theirs = pieces(source), pieces(draft.text)
    pairs = {
        (one, other)
        for link in draft.links
        for one in _touched(ours, link.source)
        for other in _touched(theirs, link.target)
    }
    rendered = [frozenset(t for s, t in pairs if s == n) for n in range(len(ours))]
    sources = list(_runs(source, ours, rendered))
    linked = [
        frozenset(index for index, (_, targets) in enumerate(sources) if n in targets)
        for n in range(len(theirs))
    ]
    targets = tuple(Phrase(*run) for run in _runs(draft.text, theirs, linked))
    return Phrasing(tuple(span for span, _ in sources), draft.text, targets)


def followed(phrasing: Phrasing, text: str) -> Phrasing:
    """A word that was kept or moved keeps its links. A few new ones take those they replaced."""
    if text == phrasing.text:
        return phrasing
    before, after = pieces(phrasing.text), pieces(text)
    old, new = [s.of(phrasing.text).lower() for s in before], [s.of(text).lower() for s in after]
    owners = [next(p for p in phrasing.targets if p.span.overlaps(span)) for span in before]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    changes = [(range(a, b), range(c, d)) for tag, a, b, c, d in blocks if tag != "equal"]
    kept = {c + n: a + n for tag, a, b, c, _ in blocks if tag == "equal" for n in range(b - a)}
    left = {old[n]: n for gone, _ in changes for n in gone}
    kept |= {n: left.pop(new[n]) for _, come in changes for n in come if new[n] in left}
    heirs, taken = {n: owners[was] for n, was in kept.items()}, set(kept.values())
    for gone, come in changes:
        replaced = [owners[n] for n in gone if n not in taken and _is_word(old[n])]
        words = [n for n in come if n not in kept and _is_word(new[n])]
        if replaced and max(len(replaced), len(words)) <= _LONGEST_REPLACED:
            sources = frozenset().union(*(phrase.sources for phrase in replaced))
            heirs |= dict.fromkeys(words, replaced[0]._replace(sources=sources))
        elif (around := heirs.get(come.start - 1)) and around == heirs.get(come.stop):
            heirs |= dict.fromkeys(words, around)
    targets = []
    for heir, run in groupby(range(len(after)), lambda n: heirs.get(n, Phrase(Span(-n, -1)))):
        span = _over([after[n] for n in run])
        is_done = heir.is_done and span.of(text) == heir.span.of(phrasing.text)
        targets.append(Phrase(span, heir.sources, is_done))
    return phrasing._replace(text=text, targets=tuple(targets))


def word_links(phrasing: Phrasing) -> set[tuple[Span, Span]]:
    """The same for two phrasings that differ only in how the translation is cut."""
    words = find_words(phrasing.text)
    return {(k.source, words[n]) for k in phrasing.links for n in _touched(words, k.target)}


def _runs(
    text: str, spans: Sequence[Span], links: Sequence[frozenset[int]]
) -> Iterator[tuple[Span, frozenset[int]]]:
    def kind(n: int) -> frozenset[int] | int:
        return links[n] if links[n] and _is_word(spans[n].of(text)) else n

    for _, group in groupby(range(len(spans)), kind):
        run = list(group)
        yield _over([spans[n] for n in run]), links[run[0]]


def _touched(spans: Sequence[Span], span: Span) -> list[int]:
    return [n for n, each in enumerate(spans) if each.overlaps(span)]


def _over(spans: Sequence[Span]) -> Span:
    return Span(spans[0].start, spans[-1].end)


def _is_word(piece: str) -> bool:
    return any(map(str.isalnum, piece))
