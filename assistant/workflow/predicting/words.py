"""One word of a translation: others that could stand there, and the source words it renders."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.language.lemmas import is_known
from assistant.language.phrase_search import find_phrase, phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.memory.lexicons import WordAligner
from assistant.model.draft import Draft, Link
from assistant.model.text import Span
from assistant.mt.engine import Request
from assistant.store.library import Library
from assistant.workflow.predicting.phrases import Phrase
from assistant.workflow.predicting.setting import Setting

MOST_ALTERNATIVES = 6
_SEARCHED = 12  # some will be twins, or no words


def asking_alternatives(setting: Setting, text: str, word: Span) -> Request:
    """The person has asked for another word, so an answer for this one is not forced."""
    request = setting.request(text[: word.start], words=1, drafts=_SEARCHED)
    return replace(request, constraints=())


def alternatives(
    setting: Setting, text: str, word: Span, drafts: Sequence[Draft], phrases: Sequence[Phrase]
) -> list[str]:
    """The terms and fragments for the same source words, then the engine's choices."""
    source, language = setting.source.plain, setting.languages.target
    rendered = [p.source for p in phrases if phrase_key(p.text) == phrase_key(word.of(text))]
    known = [p.text for p in phrases if p.source in rendered and not p.is_forced]
    found: dict[str, str] = {}
    for other in (*known, *(draft.text[word.start :].strip() for draft in drafts)):
        words = [span.of(other) for span in find_words(other)]
        is_sound = all(w in source or is_known(w, language) for w in words) or other in known
        if words and is_sound and not _starts_with(text[word.start :], other):
            found.setdefault(phrase_key(other), other)
    return list(found.values())[:MOST_ALTERNATIVES]


def replaced_by(setting: Setting, text: str, word: Span, other: str) -> Span:
    """An article gives way together with its noun, if the other has one too."""
    language = setting.languages.target
    if all(is_stop_word(span.of(other), language) for span in find_words(other)):
        return word
    onward = (w for w in find_words(text) if w.start >= word.start)
    content = next((w for w in onward if not is_stop_word(w.of(text), language)), word)
    return Span(word.start, max(word.end, content.end))


def aligned(setting: Setting, text: str) -> Draft:
    """By what the memories have taught, for want of an engine. Any thread may ask."""
    with Library.open() as library:
        return WordAligner(library, setting.languages).align([(setting.source.plain, text)])[0]


def lit(draft: Draft, offset: int, *, in_source: bool) -> list[Link]:
    """The links of the word at an offset, and those of the words that it is linked with."""
    here, there = (0, 1) if in_source else (1, 0)
    sides = [(link.source, link.target) for link in draft.links]
    touched = [pair for pair in sides if pair[here].start <= offset <= pair[here].end]
    inside = [pair for pair in touched if offset < pair[here].end] or touched
    others = {pair[there] for pair in inside}
    return [link for link, pair in zip(draft.links, sides, strict=True) if pair[there] in others]


def _starts_with(text: str, words: str) -> bool:
    return next(find_phrase(words, text), Span(1, 1)).start == 0
