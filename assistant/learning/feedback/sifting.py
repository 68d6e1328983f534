"""Judging feedback, by a filter that has learned from the decisions that stand."""

from collections.abc import Callable, Sequence

from assistant.learning.feedback import entries, fluency, usefulness
from assistant.learning.feedback.lexicons import aligner_for
from assistant.learning.feedback.usefulness import Filter
from assistant.model.document import LanguagePair
from assistant.model.feedback import Feedback, Verdict
from assistant.store.feedback import FeedbackStore, Judged
from assistant.store.library import Library

Translate = Callable[[Sequence[str]], list[str]]

_LATEST = 1000  # items, which steady the filter while it learns
_AT_ONCE = 2000


def learned_filter(store: FeedbackStore) -> Filter:
    verdicts = store.verdicts()
    signs = store.signs_with(verdicts, _LATEST) if verdicts else {}
    said = [verdicts.get(id, Verdict.NONE) for id in signs]
    return usefulness.shipped().taught([*signs.values()], said)


def filter_again(store: FeedbackStore) -> int:
    """How many changed piles. What a person has met stays where it is."""
    sieve, met = learned_filter(store), store.verdicts()
    last = moved = 0
    while signs := store.signs(last, _AT_ONCE):
        chances = zip(signs, sieve.chances([*signs.values()]).tolist(), strict=True)
        moved += store.judge([(id, p, p >= sieve.threshold) for id, p in chances if id not in met])
        last = max(signs)
    return moved


class Sifter:
    def __init__(
        self, library: Library, languages: LanguagePair, sieve: Filter, reverse: Translate | None
    ) -> None:
        self._library, self._languages = library, languages
        self._sieve, self._reverse = sieve, reverse
        self._aligner = aligner_for(library, languages, [])

    def judged(self, items: Sequence[Feedback]) -> list[Judged]:
        """Each must correct something. All get phrases, so that a rescue has nothing to do."""
        backs: list[tuple[str, str] | None] = [None] * len(items)
        if self._reverse:
            texts = self._reverse([text for i in items for text in (i.translation, i.correction)])
            backs = [*zip(texts[::2], texts[1::2], strict=True)]
        signs = [
            usefulness.describe(item, self._aligner, fluency.shipped(item.languages.target), back)
            for item, back in zip(items, backs, strict=True)
        ]
        chances = self._sieve.chances(signs).tolist()
        passes = [chance >= self._sieve.threshold for chance in chances]
        shown = [(item.source, item.translation) for item in items]
        corrected = [(item.source, item.correction) for item in items]
        sound = [pair for pair, is_sound in zip(corrected, passes, strict=True) if is_sound]
        aligner = aligner_for(self._library, self._languages, [*dict.fromkeys(shown + sound)])
        tables = map(entries.phrases, items, aligner.align(shown), aligner.align(corrected))
        return [*map(Judged, items, signs, chances, passes, tables)]
