"""Repairing a match whose words differ: the engine's words go in where the old ones stood.

Only nouns, names and adjectives are exchanged. Another verb, preposition or negation changes words
all over a translation, and so may a number that no rule could find there: "14 days", "two weeks".
"""

from collections import Counter

from assistant.language.phrase_search import fold
from assistant.language.tagging import tag_words
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.memory.differences import differences
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span

_EXCHANGEABLE = ("NOUN", "PROPN", "ADJ")
_WIDENINGS = ((0, 0), (0, 1), (1, 0))  # words taken in before and after a difference
_FREE_MARKS = set(" .-–—'’\"“”\u00a0")  # a translation need not follow a change in these


def patches(
    source: str, target: Draft, text: str, draft: Draft, languages: LanguagePair
) -> list[Replacement] | None:
    """What turns `target`, aligned with `source`, into a translation of `text`, given its draft.

    None where a difference cannot be followed into both translations.
    """
    found: list[Replacement] = []
    for old, new in differences(source, text, languages.source):
        gone, come = old.of(source), new.of(text)
        is_recased = fold(gone) == fold(come) and gone.isupper() == come.isupper()
        if is_recased or set(gone + come) <= _FREE_MARKS:
            continue
        sides = _Side(source, target, old, languages), _Side(text, draft, new, languages)
        patch = _patch(*sides) if all(side.is_exchangeable for side in sides) else None
        if patch is None or any(patch.span.overlaps(other.span) for other in found):
            return None
        found.append(patch)
    return sorted(found) or None


class _Side:
    """A stretch of a source, as a range of its words, and the translation aligned with it."""

    def __init__(self, source: str, draft: Draft, span: Span, languages: LanguagePair) -> None:
        self.draft = draft
        self._source, self._languages = source, languages
        self._words = tag_words(source, languages.source)
        self._first = sum(word.span.end <= span.start for word in self._words)
        self._last = self._first + sum(word.span.overlaps(span) for word in self._words)
        inside = self._words[self._first : self._last]
        negations = word_set("words.negations", languages.source)
        self.is_exchangeable = all(
            c.isalpha() or c in _FREE_MARKS for c in span.of(source)
        ) and all(
            word.tag in _EXCHANGEABLE and fold(word.span.of(source)) not in negations
            for word in inside
        )

    def rendering(self, before: int, after: int) -> Span | None:
        """The words that translate it and nothing else, with so many more words on each side."""
        first, last = self._first - before, self._last + after
        words = self._words[first:last]
        if first < 0 or last > len(self._words) or not words:
            return None
        if not all(word.tag in _EXCHANGEABLE for word in words):
            return None
        span, text = Span(words[0].span.start, words[-1].span.end), self.draft.text
        links = [link for link in self.draft.links if self._is_content(link.target)]
        own = [link for link in links if link.source.overlaps(span)]
        if not all(any(link.source.overlaps(word.span) for link in own) for word in words):
            return None
        targets = {link.target for link in own}
        found = Span(min(targets).start, max(targets).end)
        inside = [w for w in find_words(text) if w.overlaps(found) and self._is_content(w)]
        is_shared = any(
            link.target.overlaps(found)
            and not is_stop_word(link.source.of(self._source), self._languages.source)
            for link in links
            if link not in own
        )
        is_whole = all(any(map(word.overlaps, targets)) for word in inside)
        return found if is_whole and not is_shared else None

    def lacking(self, span: Span, kept: Counter[str]) -> Span | None:
        """It, without the words at its edges that are among those `kept` often enough already."""
        text = self.draft.text
        lacked = self.words_outside(Span(0, 0)) - kept
        inside = (w for w in find_words(text) if w.overlaps(span) and self._is_content(w))
        new = [word for word in inside if fold(word.of(text)) in lacked]
        return Span(max(span.start, new[0].start), min(span.end, new[-1].end)) if new else None

    def words_outside(self, span: Span) -> Counter[str]:
        text = self.draft.text
        return Counter(fold(word.of(text)) for word in find_words(text) if not word.overlaps(span))

    def _is_content(self, word: Span) -> bool:
        return not is_stop_word(word.of(self.draft.text), self._languages.target)


def _patch(old: _Side, new: _Side) -> Replacement | None:
    """A word that comes or goes is exchanged together with the word beside it."""
    for widening in _WIDENINGS:
        hole, filling = old.rendering(*widening), new.rendering(*widening)
        if hole and filling and (filling := new.lacking(filling, old.words_outside(hole))):
            return Replacement(hole, filling.of(new.draft.text))
    return None
