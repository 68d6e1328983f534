"""Sorting a document's words into bands by the best match of their segment."""

from collections.abc import Callable, Mapping, Sequence
from unicodedata import normalize

from assistant.memory.matching import Matcher
from assistant.memory.scoring import EXACT, IN_CONTEXT
from assistant.model.analysis import Analysis, Band
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.store.library import searchable

_LEAST_SCORES = {
    Band.CONTEXT: IN_CONTEXT,
    Band.EXACT: EXACT,
    Band.FROM_95: 95,
    Band.FROM_85: 85,
    Band.FROM_75: 75,
    Band.FROM_50: 50,
    Band.NEW: 0,
}


def count_words(text: str) -> int:
    """As they are paid for: what stands between spaces or, in scripts without, each character."""
    return len([r for r in searchable(text).split() if r[0].isalnum() or any(map(str.isalnum, r))])


def band_of(text: str, score: int, seen: set[str]) -> Band:
    """By its best match's score. The text is added to `seen`."""
    is_repeated = (plain := normalize("NFC", text)) in seen
    seen.add(plain)
    if is_repeated and score < EXACT:
        return Band.REPETITION
    return next(band for band, lowest in _LEAST_SCORES.items() if score >= lowest)


def analyse(
    name: str,
    segments: Sequence[tuple[Text, Neighbours]],
    matcher: Matcher,
    seen: set[str],
    progress: Callable[[int, int], None],
    elsewhere: Mapping[int, int] | None = None,
) -> Analysis:
    """A text that is in `seen` and has no exact match is a repetition. The others are added.

    `elsewhere` has, by segment number, the scores of matches that the matcher does not know.
    """
    analysis = Analysis(name)
    for done, (text, neighbours) in enumerate(segments):
        progress(done, len(segments))
        plain = normalize("NFC", text.plain)
        least = EXACT if plain in seen else _LEAST_SCORES[Band.FROM_50]
        found = matcher.matches(text, neighbours, least=least, limit=1)
        other = elsewhere.get(done + 1, 0) if elsewhere else 0
        band = band_of(plain, max(found[0].score if found else 0, other), seen)
        analysis.segments[band] += 1
        analysis.words[band] += count_words(plain)
    return analysis
