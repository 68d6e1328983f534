"""The penalties for how one text differs from another. A score is 100 less their points."""

from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from assistant.memory.tokens import Wording, wording
from assistant.model.memory import Penalty, PenaltyName
from assistant.model.text import Text

EXACT = 100
IN_CONTEXT = 101


def penalties(old: Text, new: Text) -> list[Penalty]:
    """None only if they are the same text, tags included."""
    points = _text_points(wording(old.plain), wording(new.plain))
    points[PenaltyName.TAGS] = _tag_points(old, new)
    return [Penalty(name, count) for name, count in points.items() if count]


def _text_points(old: Wording, new: Wording) -> dict[PenaltyName, int]:
    if old.text == new.text:
        return {}
    edits = Levenshtein.distance(old.folded, new.folded)
    points = {
        PenaltyName.WORDS: -(-EXACT * edits // max(len(old.folded), len(new.folded), 1)),
        PenaltyName.NUMBERS: int(old.numbers != new.numbers),
        PenaltyName.CASE: int(Levenshtein.distance(old.cased, new.cased) > edits),
    }
    # If nothing else differs, spaces do, or where the marks stand.
    points[PenaltyName.PUNCTUATION] = int(old.marks != new.marks or not any(points.values()))
    return points


def _tag_points(old: Text, new: Text) -> int:
    """Labels are left out: each format has its own for the same formatting."""
    if [tag.kind for tag in old.tags] != [tag.kind for tag in new.tags]:
        return 1
    is_same_text = wording(old.plain).text == wording(new.plain).text
    return int(is_same_text and _tag_places(old) != _tag_places(new))


def _tag_places(text: Text) -> list[int]:
    return [len(normalize("NFC", text.plain[: tag.offset])) for tag in text.tags]
