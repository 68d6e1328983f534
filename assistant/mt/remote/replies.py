"""Making drafts of what a service returns, and other things that the kinds have in common."""

from collections.abc import Iterable

from assistant.formats.markup import cleaned
from assistant.language.words import find_words
from assistant.model.draft import Draft, Link
from assistant.model.text import Span


def drafts_of(source: str, texts: Iterable[str]) -> list[Draft]:
    """The different ones that are not empty; failing any, the source."""
    tidy = (cleaned(text).strip() for text in texts)
    kept = (text if "\n" in source else " ".join(text.splitlines()) for text in tidy if text)
    lead, tail = source[: -len(source.lstrip()) or None], source[len(source.rstrip()) :]
    return [Draft(lead + text + tail) for text in dict.fromkeys(kept)] or [untranslated(source)]


def untranslated(source: str) -> Draft:
    """The source stands in, and is flagged as left out."""
    words = tuple(find_words(source))
    links = tuple(Link(word, word, 1.0) for word in words)
    return Draft(source, links, omitted=(Span(0, len(source)),))


def is_traditional(language: str) -> bool:
    """Whether a tag for Chinese means its traditional characters."""
    subtags = set(language.split("-"))
    return "Hans" not in subtags and not subtags.isdisjoint({"Hant", "TW", "HK", "MO"})
