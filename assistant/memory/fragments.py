"""The stretches of a segment that the memories already hold, with their usual translations."""

import threading
from collections.abc import Iterator

from assistant.language.languages import uses_spaces
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.memory.concordance import Search
from assistant.model.concordance import Filters, Fragment, Query
from assistant.model.document import LanguagePair
from assistant.model.text import Span
from assistant.store.concordance import Bitext, History
from assistant.store.library import Library

_MOST_FRAGMENTS = 8
_MOST_WORDS = 80  # of the segment; each costs up to two searches
_SAMPLE = 12  # hits behind a usual translation

# The window's pane and its prediction ask at the same moment. One searches, and both are told.
_searching = threading.Lock()
_latest: dict[object, list[Span]] = {}


def find_fragments(
    library: Library, text: str, languages: LanguagePair, filters: Filters
) -> list[Fragment]:
    """Longest first. Each begins and ends with a content word, and none is part of another."""
    asked = library.folder, History(library).now(), text, languages, filters
    with _searching:
        if asked not in _latest:
            _latest.clear()
            known = _known(Bitext(library, languages, filters), text, languages.source)
            _latest[asked] = sorted(known, key=lambda span: span.start - span.end)
        spans = _latest[asked]
    phrases = {phrase_key(span.of(text)): span.of(text) for span in spans}
    fragments = []
    for phrase in list(phrases.values())[:_MOST_FRAGMENTS]:
        found = Search(library, Query(phrase, languages, filters=filters), _SAMPLE).more(_SAMPLE)
        fragments.append(Fragment(phrase, next((t.text for t in found.translations), None)))
    return fragments


def _known(bitext: Bitext, text: str, language: str) -> Iterator[Span]:
    """What is known from one word on is known from the next, so the end never moves back."""
    words = [
        word
        for word in find_words(text)
        if not is_stop_word(word.of(text), language) and not word.of(text)[0].isdigit()
    ][:_MOST_WORDS]
    fewest = 2 if uses_spaces(language) else 3
    end = 0
    for start, first in enumerate(words):
        reached = None
        end = max(end, start + fewest - 1)
        while end < len(words) and bitext.holds(text[first.start : words[end].end]):
            reached = words[end]
            end += 1
        if reached:
            yield Span(first.start, reached.end)
