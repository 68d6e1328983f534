"""The words that a search must not write, told by their letters: tokens spell a word many ways."""

import re
from collections.abc import Iterable, Iterator

from assistant.language.phrase_search import fold, phrase_key

_WORD_START = re.compile(r"(?<!\w)\w")


class Bans:
    def __init__(self, forms: Iterable[str]) -> None:
        self._forms = {phrase_key(form).replace("œ", "oe") for form in forms}
        self._starts = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}

    def is_begun(self, text: str) -> bool:
        """Whether the text ends in the start of one, or in all of it."""
        return not self._starts.isdisjoint(_tails(text))

    def is_written(self, text: str) -> bool:
        return not self._forms.isdisjoint(_tails(text))


def _tails(text: str) -> Iterator[str]:
    folded = fold(text)
    return (folded[word.start() :] for word in _WORD_START.finditer(folded))
