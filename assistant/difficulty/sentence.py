"""A source and its draft, taken apart once for all the features."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property, lru_cache

from assistant.difficulty.labels import covered, linked
from assistant.language.phrase_search import fold
from assistant.language.tagging import tag_words
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Span

_tagged = lru_cache(maxsize=10_000)(tag_words)  # a source is read again when its draft arrives


class View(StrEnum):
    """How much there is to go by. Each has a classifier of its own."""

    SOURCE = "source"  # no draft
    TEXT = "text"  # a draft that came without links, and has the word aligner's
    LINKS = "links"
    CONFIDENCES = "confidences"

    @classmethod
    def of(cls, draft: Draft | None) -> "View":
        if draft is None or not draft.text.strip():
            return cls.SOURCE
        if not draft.links:
            return cls.TEXT
        return cls.CONFIDENCES if any(link.confidence < 1 for link in draft.links) else cls.LINKS


class Sentence:
    def __init__(
        self,
        text: str,
        languages: LanguagePair,
        draft: Draft | None = None,
        view: View | None = None,
        opinion: Draft | None = None,
    ) -> None:
        """`opinion` is the embedded engine's own draft, where `draft` is another engine's."""
        self.text, self.languages, self.opinion = text, languages, opinion
        self.view = view or View.of(draft)
        self.draft = draft if draft and self.view is not View.SOURCE else Draft("")
        self.tagged = _tagged(text, languages.source)
        self.spans = [word.span for word in self.tagged]
        self.words = _folded(text, self.spans)
        self.draft_spans = find_words(self.draft.text)
        self.draft_words = _folded(self.draft.text, self.draft_spans)
        self.targets = linked(self.spans, self.draft_spans, self.draft)

    @cached_property
    def is_stop(self) -> list[bool]:
        return [is_stop_word(word, self.languages.source) for word in self.words]

    @cached_property
    def renderings(self) -> list[str]:
        return [" ".join(self.draft_words[at] for at in indexes) for indexes in self.targets]

    @cached_property
    def heads(self) -> list[int | None]:
        """For each source word, the longest of its draft words."""
        sizes = list(map(len, self.draft_words))
        return [max(indexes, key=sizes.__getitem__, default=None) for indexes in self.targets]

    @cached_property
    def head_words(self) -> list[str]:
        return ["" if head is None else self.draft_words[head] for head in self.heads]

    @cached_property
    def confidences(self) -> list[float]:
        """For each word of the draft."""
        found = [1.0] * len(self.draft_words)
        for link in self.draft.links:
            for index in covered(self.draft_spans, link.target):
                found[index] = link.confidence
        return found

    def word(self, index: int) -> str:
        """Empty beyond the edges."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def draft_word(self, index: int) -> str:
        return self.draft_words[index] if 0 <= index < len(self.draft_words) else ""

    def tag(self, index: int) -> str:
        return self.tagged[index].tag if 0 <= index < len(self.tagged) else ""

    def among(self, spans: Sequence[Span]) -> set[int]:
        """The indexes of the source words in any of the spans."""
        return {index for span in spans for index in covered(self.spans, span)}


def _folded(text: str, spans: Sequence[Span]) -> list[str]:
    folded = fold(text)
    return [folded[start:end] for start, end in spans]
