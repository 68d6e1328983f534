"""Repairing a match whose words differ: the engine's words go in where the old ones stood."""

from collections.abc import Sequence

from assistant.language.elision import junction_fix
from assistant.language.phrase_search import fold
from assistant.language.replacing import move_span
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.memory.differences import differences
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span

_MOST_WIDENINGS = 3


def patches(
    source: str, target: Draft, text: str, free: Draft, languages: LanguagePair
) -> list[Replacement] | None:
    """What turns `target`, aligned with `source`, into a translation of `text`, drafted as `free`.

    None where a difference cannot be followed into both translations.
    """
    found: list[Replacement] = []
    changes = differences(source, text, languages.source)
    for old, new in changes:
        words = [w.of(side) for side in (old.of(source), new.of(text)) for w in find_words(side)]
        if not words or fold(old.of(source)) == fold(new.of(text)):
            continue
        if any(_negates(fold(word), languages.source) for word in words):
            return None  # it changes words all over the clause, and must not half happen
        if MINOR and all(is_stop_word(word, languages.source) for word in words):
            continue
        patch = _patch(_Side(source, target, old), _Side(text, free, new), languages)
        if patch is None or any(patch.span.overlaps(other.span) for other in found):
            return None
        found.append(patch)
    return sorted(found)


MINOR = 0


def joints(text: str, made: Sequence[Replacement], language: str) -> list[Replacement]:
    """What the articles before the patches have to become, in the patched text."""
    fixes, edge = [], 0
    for patch in made:
        start = move_span(
            Span(patch.span.start, patch.span.start), [p for p in made if p < patch]
        ).start
        fix = junction_fix(text, Span(start, start + len(patch.text)), language)
        fixes += [fix] if fix and fix.span.start >= edge else []
        edge = start + len(patch.text)
    return fixes


class _Side:
    """A stretch of a source, as a range of its words, and the translation aligned with it."""

    def __init__(self, source: str, draft: Draft, span: Span) -> None:
        self.source, self.draft, self.words = source, draft, find_words(source)
        self.first = sum(word.end <= span.start for word in self.words)
        self.last = self.first + sum(word.overlaps(span) for word in self.words)

    def span(self, before: int, after: int) -> Span | None:
        """With that many more words on each side."""
        first, last = self.first - before, self.last + after
        if first < 0 or last > len(self.words) or first == last:
            return None
        return Span(self.words[first].start, self.words[last - 1].end)

    def rendering(self, before: int, after: int, languages: LanguagePair) -> Span | None:
        """The words that translate it and nothing else, without the articles around them."""
        span, text = self.span(before, after), self.draft.text
        found = span and self.draft.rendering(span)
        if not (span and found):
            return None
        content = [
            link
            for link in self.draft.links
            if not is_stop_word(link.source.of(self.source), languages.source)
            and not is_stop_word(link.target.of(text), languages.target)
        ]
        own = [link.target for link in content if link.source.overlaps(span)]
        others = (link for link in content if not link.source.overlaps(span))
        if not own or not all(map(found.contains, own)):
            return None
        found = Span(min(own).start, max(own).end)
        return None if any(link.target.overlaps(found) for link in others) else found


def _patch(old: _Side, new: _Side, languages: LanguagePair) -> Replacement | None:
    """Takes in the words around the difference until it has a rendering of its own on both sides."""
    for more in range(_MOST_WIDENINGS + 1):
        for before in range(more + 1):
            hole, filling = (s.rendering(before, more - before, languages) for s in (old, new))
            if hole and filling:
                return Replacement(hole, filling.of(new.draft.text))
    return None


def _negates(word: str, language: str) -> bool:
    return word in word_set("words.negations", language) or word.endswith("n't")
