"""What a segment starts from: an exact match, a repaired one, its quotations, or none of them."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.language.words import find_words
from assistant.memory.lexicons import WordAligner
from assistant.memory.patching import patches
from assistant.memory.repair import Pair, Repairer, changed
from assistant.memory.scoring import EXACT
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft, Reuse
from assistant.model.memory import Match
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.text import TagKind, Text
from assistant.model.typography import Typography
from assistant.mt.engine import Request
from assistant.mt.forbidding import find_forbidden
from assistant.mt.obeying import find_placements
from assistant.mt.preparing import carried_over, has_free_words, prepared
from assistant.mt.tags import carry_tags
from assistant.mt.typesetting import typeset

LEAST_SCORE = 70  # under it, a match is worth a look but not a repair
# A patch pays where much of the translator's work is kept: in a close match, or a long one.
_CLOSE_SCORE = 80
_LONG_WORDS = 15
_MOST_LONGER = 1.25  # than the draft; beyond it, the unit's target says more than its source


class Pretranslator:
    def __init__(
        self, aligner: WordAligner, languages: LanguagePair, typography: Typography
    ) -> None:
        self._aligner = aligner
        self._languages, self._typography = languages, typography
        self._repairer = Repairer(languages, typography)

    def without_engine(
        self, match: Match, text: Text, answers: Sequence[Constraint], forbidden: Sequence[str] = ()
    ) -> Reuse | None:
        """An exact match, even one that breaks an answer; or one that rules can repair."""
        if match.source.plain == text.plain or match.score >= EXACT:
            return self._reuse(match, text, match.target)
        if not any(map(str.isalpha, text.plain)):
            return None  # one figure says nothing of another
        target = self._repairer.repaired(Pair(match.source, match.target), text.plain)
        return self._obeying(match, text, target, answers, forbidden) if target else None

    def quoted(self, text: Text, constraints: Sequence[Constraint]) -> Reuse | None:
        """Their targets, if they leave no word to translate."""
        part = prepared(Request(text.plain, tuple(constraints)), self._languages, self._typography)
        if has_free_words(part):
            return None
        language = self._languages.target
        draft = typeset(carried_over(part, language), language, self._typography)
        return Reuse(self.with_tags_of(text, Text(text.plain), Text(draft.text)), EXACT, False)

    def with_engine(
        self,
        match: Match,
        text: Text,
        answers: Sequence[Constraint],
        draft: Draft,
        forbidden: Sequence[str] = (),
    ) -> Reuse | None:
        """The match with the draft's words for what differs, if that is likelier to be right."""
        if match.memory == REFERENCE_MEMORY:
            return None  # it is a changed quotation, and a patch might leave its old sense standing
        if match.score < _CLOSE_SCORE and len(find_words(text.plain)) < _LONG_WORDS:
            return None
        source, target = self._repairer.updated(Pair(match.source, match.target), text.plain)
        (aligned,) = self._aligner.align([(source.plain, target.plain)])
        made = patches(source.plain, aligned, text.plain, draft, self._languages)
        if made is None:
            return None
        if len(changed(target, made).plain) > _MOST_LONGER * len(draft.text):
            return None
        target = self._repairer.fitted(target, made)
        # Whatever the alignment did, the numbers of the new sentence must be there.
        literals = [p.constraint for p in draft.placements]
        return self._obeying(match, text, target, [*answers, *literals], forbidden)

    def _obeying(
        self,
        match: Match,
        text: Text,
        target: Text,
        constraints: Sequence[Constraint],
        forbidden: Sequence[str],
    ) -> Reuse | None:
        wanted, language = list(dict.fromkeys(constraints)), self._languages.target
        met = [placed.target for placed in find_placements(wanted, target.plain, language)]
        if len(met) < len(wanted) or find_forbidden(forbidden, target.plain, language, met):
            return None
        return replace(self._reuse(match, text, target), is_repaired=True)

    def _reuse(self, match: Match, text: Text, target: Text) -> Reuse:
        return Reuse(self.with_tags_of(text, match.source, target), match.score, match.conflicts)

    def with_tags_of(self, text: Text, source: Text, target: Text) -> Text:
        """A unit's target with the segment's own tags: where the translator put them, if it can."""
        has_all = sorted(_shape(target)) == sorted(_shape(text))
        if has_all and _shape(source) == _shape(text) and _mark_the_same_words(source, text):
            labels = {tag.id: tag.label for tag in text.tags}
            return Text(target.plain, tuple(replace(t, label=labels[t.id]) for t in target.tags))
        if not text.tags:
            return Text(target.plain)
        (aligned,) = self._aligner.align([(text.plain, target.plain)])
        return carry_tags(text, aligned, self._languages)


def _shape(text: Text) -> list[tuple[int, TagKind]]:
    return [(tag.id, tag.kind) for tag in text.tags]


def _mark_the_same_words(source: Text, text: Text) -> bool:
    """Whether each tag has as many words before it in both, or as many after."""

    def counts(side: Text) -> list[tuple[int, int]]:
        words = find_words(side.plain)
        before = [sum(word.start < tag.offset for word in words) for tag in side.tags]
        return [(count, len(words) - count) for count in before]

    pairs = zip(counts(source), counts(text), strict=True)
    return all(ours[0] == theirs[0] or ours[1] == theirs[1] for ours, theirs in pairs)
