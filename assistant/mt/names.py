"""Names and acronyms that a draft has lost. A model half knows them, and writes a likelier one."""

from collections.abc import Iterator, Sequence

from assistant.language.lemmas import is_common_word
from assistant.language.phrase_search import find_phrase
from assistant.language.words import find_words
from assistant.model.draft import Constraint, ConstraintKind, Draft
from assistant.model.text import Span

SURE = 0.5  # with this confidence it is a translation, as "OMC" is of "WTO"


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
        if not is_common_word(name, language):
            yield Constraint(span, (name,), ConstraintKind.LITERAL)
