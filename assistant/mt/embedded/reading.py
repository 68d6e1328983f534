"""From a finished hypothesis to a draft: its text, alignment, confidences and omissions."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link, Placement
from assistant.model.text import Span
from assistant.mt.embedded.hypothesis import Hypothesis
from assistant.mt.embedded.network import Floats
from assistant.mt.embedded.spelling import respellings, split_letters, stand_in_fixes
from assistant.mt.embedded.vocabulary import UNKNOWN, Tokenised, Vocabulary
from assistant.mt.engine import Request
from assistant.mt.typesetting import rewritten_from

_LINKED = 0.3  # an unlinked source word joins the draft word that gives it this much attention
_IGNORED = 0.12  # a source word that no draft token gives this much is not being translated
_OMITTED_WORDS = 3  # content words ignored in a row; fewer is ordinary rephrasing
_FRAGMENTS = 3  # a word of so many tokens was too rare in training to earn its own


class Written(NamedTuple):
    """The text of a hypothesis's first tokens."""

    text: str = ""
    spans: tuple[Span, ...] = ()  # of each token
    placements: tuple[Placement, ...] = ()
    typed: int = 0  # so many of its characters are a person's


_NOTHING = Written()


class DraftReader:
    """Reads the hypotheses of one request."""

    def __init__(
        self, request: Request, source: Tokenised, vocabulary: Vocabulary, languages: LanguagePair
    ) -> None:
        self._request = request
        self._vocabulary = vocabulary
        self._languages = languages
        self._words = find_words(request.text)
        self._unwritable = [
            span
            for token, span in zip(*source, strict=True)
            if token == vocabulary.source.unknown
            and not any(c.span == span for c in request.constraints)
        ]
        self._word_tokens = overlaps(self._words, source.spans)
        self._is_content = [
            not is_stop_word(word.of(request.text), languages.source) for word in self._words
        ]

    def draft(self, hypothesis: Hypothesis, start: Written = _NOTHING) -> Draft:
        steps = [step for step in hypothesis.path() if step.token != self._vocabulary.end]
        text, spans, placements = self._spell(steps, start)
        if not steps or not self._words:
            return self._respelled(Draft(text, (), placements), start.typed)
        attention = np.array([s.parent.attention for s in steps if s.parent]) @ self._word_tokens.T
        links = sorted(self._links(text, steps, spans, attention), key=lambda link: link.target)
        unknown = (
            word
            for word, tokens in zip(self._words, self._word_tokens.sum(axis=1), strict=True)
            if tokens >= _FRAGMENTS * (1 + word.of(self._request.text).count("-"))
        )
        omitted = self._omitted(attention, links)
        draft = Draft(text, tuple(links), placements, omitted, tuple(unknown))
        return self._respelled(draft, start.typed)

    def _spell(
        self, steps: list[Hypothesis], start: Written
    ) -> tuple[str, list[Span], tuple[Placement, ...]]:
        """The text, each token's span in it, and the constraints, spelled as they were given."""
        text, spans, placements = start.text, list(start.spans), list(start.placements)
        for goal, group in groupby(steps[len(spans) :], key=lambda step: step.goal):
            run = list(group)
            pieces = [self._vocabulary.pieces[step.token].text for step in run]
            form = run[-1].node.form if run[-1].node else None
            for piece in pieces if form is None else [" " * pieces[0].startswith(" ") + form]:
                written = piece if text[-1:].strip() else piece.lstrip()
                text += written
                span = Span(len(text) - len(written.lstrip()), len(text))
                spans += [span] if form is None else [span] * len(run)
            if form is not None:
                placements.append(Placement(self._request.constraints[goal], spans[-1]))
        return text[: max(len(text.rstrip()), start.typed)], spans, tuple(placements)

    def _links(
        self, text: str, steps: list[Hypothesis], spans: list[Span], attention: Floats
    ) -> Iterator[Link]:
        words = find_words(text.replace(UNKNOWN, "x"))
        if not words:
            return
        tokens = overlaps(words, spans)
        # The strongest token, since the pieces of a compound each look at a word of their own.
        strongest = (tokens[:, :, None] * attention).max(axis=1)
        best = (tokens @ attention).argmax(axis=1).tolist()
        certainty = (tokens @ np.array([step.log_probability for step in steps])).tolist()
        goals = [steps[index].goal for index in tokens.argmax(axis=1)]
        for word, source, sure, goal in zip(words, best, certainty, goals, strict=True):
            if goal >= 0:
                yield Link(self._request.constraints[goal].span, word, 1.0)
            else:
                yield Link(self._words[source], word, round(math.exp(sure), 3))
        for source in set(range(len(self._words))).difference(best):
            index = int(strongest[:, source].argmax())
            if self._is_content[source] and goals[index] < 0 and strongest[index, source] > _LINKED:
                yield Link(self._words[source], words[index], round(math.exp(certainty[index]), 3))

    def _omitted(self, attention: Floats, links: Sequence[Link]) -> tuple[Span, ...]:
        linked = {link.source for link in links}
        forced = [c.span for c in self._request.constraints if c.span in linked]
        content = [
            (word, peak < _IGNORED and word not in linked and not any(map(word.overlaps, forced)))
            for word, peak, is_content in zip(
                self._words, attention.max(axis=0).tolist(), self._is_content, strict=True
            )
            if is_content
        ]
        runs = ([w for w, _ in run] for ignored, run in groupby(content, lambda c: c[1]) if ignored)
        least = min(_OMITTED_WORDS, len(content) / 2)
        return tuple(Span(run[0].start, run[-1].end) for run in runs if len(run) >= least)

    def _respelled(self, draft: Draft, typed: int) -> Draft:
        source, language = self._request.text, self._languages.target
        mend = partial(rewritten_from, typed)
        if not self._vocabulary.lacks_letters:  # what it cannot write, it was copying
            return mend(draft, respellings(draft.text, source, self._unwritable, None))
        if UNKNOWN in draft.text:
            draft = mend(draft, split_letters(draft.text))
            draft = mend(draft, respellings(draft.text, source, self._unwritable, language))
        settled = [placed.target for placed in draft.placements]
        fixes = stand_in_fixes(draft.text, source, language)
        return mend(draft, [f for f in fixes if not any(map(f.span.overlaps, settled))])


def overlaps(rows: Sequence[Span], columns: Sequence[Span]) -> Floats:
    """1 where a row's span overlaps a column's."""
    (starts, ends), (column_starts, column_ends) = (
        np.array(spans).reshape(-1, 2).T for spans in (rows, columns)
    )
    overlapping = (starts[:, None] < column_ends) & (column_starts < ends[:, None])
    return np.asarray(overlapping, np.float32)
