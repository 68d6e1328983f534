"""Names and acronyms that a draft has lost. A model half knows them, and writes a likelier one."""

from collections.abc import Iterator, Sequence

import regex

from assistant.language.languages import base_language
from assistant.language.lemmas import is_common_word
from assistant.language.phrase_search import find_phrase
from assistant.language.words import find_words
from assistant.model.draft import Constraint, ConstraintKind, Draft
from assistant.model.text import Span

SURE = 0.5  # with this confidence it is a translation, as "OMC" is of "WTO"

_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.VERSION1)


def lost_names(
    source: str, draft: Draft, language: str, taken: Sequence[Span]
) -> Iterator[Constraint]:
    """Constraints that would bring them back. Words in `taken` are not looked at."""
    for span in find_words(source):
        name = span.of(source)
        if len(name) < 3 or not name[0].isupper() or not name.isalpha() or name in draft.text:
            continue
        links = [link for link in draft.links if link.source == span]
        is_rendered = any(link.confidence >= SURE for link in links)
        if is_rendered or any(map(span.overlaps, taken)) or any(find_phrase(name, draft.text)):
            continue
        if not is_common_word(name, language) and _is_copied(span, source, draft, language):
            yield Constraint(span, (name,), ConstraintKind.LITERAL)


def _is_copied(span: Span, source: str, draft: Draft, language: str) -> bool:
    """Into another script a name is transcribed. Elsewhere than in English, a capital may only
    open the sentence, or mark a German noun."""
    name = span.of(source)
    if name.isupper() and name.isascii():
        return True
    if _OTHER_SCRIPT.search(name) or set(_OTHER_SCRIPT.findall(draft.text)).difference(source):
        return False
    base = base_language(language)
    return base == "en" or (base != "de" and any(map(str.isalpha, source[: span.start])))
