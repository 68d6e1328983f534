"""What a segment's draft says of each phrase in it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.difficulty.labels import linked
from assistant.language.frequencies import zipf
from assistant.language.lemmas import is_known
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import ConstraintKind, Draft
from assistant.model.question import Reason, Risk
from assistant.model.text import Span
from assistant.questions.mentions import (
    MODIFIER,
    Mention,
    key_of,
    mention,
    mentions,
    neighbours,
    read_words,
)

_STRANGE = (Reason.COPIED, Reason.UNKNOWN)


class Clues(NamedTuple):
    """What tells how many edits an answer would save at one occurrence."""

    words: int
    letters: int
    total_risk: float
    least_risk: float
    most_risk: float
    doubt: float
    copied: float  # the share of its words that the draft keeps as they are
    invented: int  # draft words that the target's dictionary lacks
    fragmented: int  # words that the engine reads in pieces
    frequency: float  # of its rarest word
    first_role: int
    last_role: int
    role_before: int
    role_after: int
    has_determiner: bool  # without one, it is often part of a set phrase: "in force"
    capitals: int
    has_signs: bool
    rendered_words: int  # 0 if they are scattered
    links: int  # function words inside its rendering


class Evidence(NamedTuple):
    rendering: str  # without the articles and prepositions around it; empty if it is scattered
    is_whole: bool
    reason: Reason  # of its riskiest word
    clues: Clues


class Reading:
    """One segment. `risks` has one for every word."""

    def __init__(
        self, source: str, draft: Draft, risks: Sequence[Risk], languages: LanguagePair
    ) -> None:
        self._source, self._draft, self._risks, self._languages = source, draft, risks, languages
        self._words = read_words(source, languages.source)
        self._spans = find_words(draft.text)
        self._rendered = [_content_key(s.of(draft.text), languages.target) for s in self._spans]
        self._targets = linked([word.span for word in self._words], self._spans, draft)
        self._doubts: dict[Span, float] = {}
        for link in draft.links:
            self._doubts[link.source] = max(self._doubts.get(link.source, 0), 1 - link.confidence)

    def verbs(self) -> Iterator[str]:
        """The keys of its words that are no nouns here, though they may be elsewhere."""
        spans = (word.span for word in self._words if word.role >= MODIFIER)
        return (key_of(span.of(self._source), self._languages.source) for span in spans)

    def evidence(self) -> Iterator[tuple[Mention, Evidence]]:
        source, words, language = self._source, self._words, self._languages.source
        placed = (placement.constraint for placement in self._draft.placements)
        literals = [c.span for c in placed if c.kind is ConstraintKind.LITERAL]
        # A verb is worth asking about only if its draft is surely wrong.
        strange = (
            mention(source, words, range(index, index + 1), language)
            for index, word in enumerate(words)
            if word.role >= MODIFIER and self._risks[index].reason in _STRANGE
        )
        for found in (*mentions(source, words, language), *strange):
            if not any(map(found.span.overlaps, literals)):
                yield found, self._of(found)

    def _of(self, found: Mention) -> Evidence:
        (source, target), run = self._languages, found.words
        text, content = found.span.of(self._source), [i for i in run if self._words[i].role]
        own = {at for index in run for at in self._targets[index] if self._rendered[at]}
        stretch = range(min(own), max(own) + 1) if own else range(0)
        rendering = ""
        if own and all(at in own or not self._rendered[at] for at in stretch):
            rendering = self._draft.text[self._spans[stretch[0]][0] : self._spans[stretch[-1]][1]]
        spans, written = [self._words[i].span for i in content], {self._rendered[at] for at in own}
        levels = [self._risks[index].level for index in content]
        clues = Clues(
            len(run),
            len(text),
            sum(levels),
            min(levels),
            max(levels),
            max(self._doubts.get(span, 0) for span in spans),
            sum(_content_key(s.of(self._source), target) in written for s in spans) / len(spans),
            sum(_is_invented(word, target) for word in written),
            sum(span in self._draft.unknown for span in spans),
            min(zipf(span.of(self._source), source) for span in spans),
            self._words[run[0]].role,
            self._words[run[-1]].role,
            *neighbours(self._words, run),
            bool(run.start)
            and is_determiner(self._words[run.start - 1].span.of(self._source), source),
            min(sum(map(str.isupper, text[not run.start :])), 3),
            not text.replace(" ", "").isalpha(),
            len(stretch) * bool(rendering),
            len(stretch) - len(own),
        )
        reason = self._risks[content[levels.index(max(levels))]].reason
        return Evidence(rendering, found.is_whole, reason, clues)


@lru_cache(maxsize=50_000)
def _content_key(word: str, language: str) -> str:
    return "" if is_stop_word(word, language) else phrase_key(word)


@lru_cache(maxsize=50_000)
def _is_invented(key: str, language: str) -> bool:
    return not all(is_known(part, language) for part in key.split())
