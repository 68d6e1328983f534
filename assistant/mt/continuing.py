"""The Drafter's work for a request with a prefix. No repair touches what a person has typed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from assistant.language.languages import base_language
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft
from assistant.model.text import Span
from assistant.model.typography import Typography
from assistant.mt import capitals, parts
from assistant.mt.compounds import with_compounds
from assistant.mt.edges import with_edges_of
from assistant.mt.engine import Engine, Request
from assistant.mt.forbidding import find_forbidden, forbidden_in
from assistant.mt.obeying import find_placements, obeyed, splice, unmet
from assistant.mt.preparing import Part, carried_over, has_free_words, prepared
from assistant.mt.progress import shared_out
from assistant.mt.typesetting import typeset

_MAX_RETRIES = 2
_LONGEST = 3 * parts.LONGEST  # of a sentence or its translation; time grows with the square


class Continuer:
    def __init__(self, engine: Engine, languages: LanguagePair, typography: Typography) -> None:
        self._engine, self._languages, self._typography = engine, languages, typography
        # From key to key the segment is the same, and so are all its sentences but one.
        self._cut = lru_cache(2)(self._cut_up)
        self._drafts = lru_cache(64)(self._drafts_of)

    def drafts(self, request: Request) -> list[Draft]:
        """With a limit on words, only the sentence that is being typed has links."""
        text, typed, words = request.text, request.prefix or "", request.words
        whole, cuts = self._cut(Request(text, request.constraints, forbidden=request.forbidden))
        if not cuts:
            return [Draft(typed)]
        *finished, last = shared_out(text, cuts, typed, base_language(self._languages.target))
        done = [
            (span, Draft(share) if words else self._drafts(_part(whole, span), share, 0, 1)[0])
            for span, share in finished
        ]
        for span, start in _onward(text, cuts, *last):
            found = self._drafts(_part(whole, span), start, words, request.drafts)
            if words == 0 or (words and found[0].text != start) or span.end == cuts[-1].end:
                break
            done.append((span, found[0]))
        # Each draft starts with the gap before it, so nothing of the source goes between them.
        joined = (parts.join("", [*done, (span, draft)]) for draft in found)
        return [typeset(d, self._languages.target, self._typography, len(typed)) for d in joined]

    def _cut_up(self, request: Request) -> tuple[Part, list[Span]]:
        whole = prepared(request, self._languages, self._typography)
        return whole, parts.cut(whole.text, base_language(self._languages.source), whole.spans())

    def _drafts_of(self, part: Part, typed: str, words: int | None, count: int) -> list[Draft]:
        language = self._languages.target
        if max(len(typed), len(part.text)) > _LONGEST:
            return [Draft(typed)]
        if not has_free_words(part):
            gap = typed[: len(typed) - len(typed.lstrip())]
            draft = parts.join(
                "", [(Span(0, 0), d) for d in (Draft(gap), carried_over(part, language))]
            )
            return [draft if draft.text.startswith(typed) and words != 0 else Draft(typed)]
        literals = [constraint.span for constraint in part.constraints if constraint.is_verbatim]
        shouted = capitals.shouted_words(part.text, self._languages.source, literals)
        loud = [w for w in find_words(typed) if w.of(typed).isupper()] if shouted else []
        text, prefix = capitals.lowered(part.text, shouted), capitals.lowered(typed, loud)
        request = Request(text, part.constraints, drafts=count, prefix=prefix, words=words)
        for _ in range(_MAX_RETRIES + 1):
            (found,) = self._engine.translate([request])
            held = forbidden_in(part.forbidden, found[0], language)
            written = [t for t in held if self._holds((t,), found[0], typed)]
            if set(written) <= set(request.forbidden):
                break
            request = replace(request, forbidden=(*request.forbidden, *written))
        drafts = []
        for draft in found:
            repaired = self._repaired(part, draft, prefix) if words is None else draft
            repaired = capitals.shouting(repaired, part.text, shouted)
            repaired = replace(repaired, text=typed + repaired.text[len(typed) :])
            drafts.append(self._short_of_forbidden(part, repaired, typed))
        return drafts

    def _repaired(self, part: Part, draft: Draft, typed: str) -> Draft:
        language = self._languages.target

        def if_harmless(repaired: Draft) -> Draft:
            return repaired if repaired.text.startswith(typed) else draft

        draft = if_harmless(with_compounds(part.text, draft, language))
        placements = find_placements(part.constraints, draft, language)
        draft = replace(draft, placements=tuple(placements))
        for constraint in unmet(part.constraints, draft, language):
            if not _is_rendered(constraint, draft, typed, language):
                draft = if_harmless(splice(draft, constraint, language))
        added = [
            placed.constraint for placed in draft.placements if placed.target.start >= len(typed)
        ]
        draft = if_harmless(obeyed(draft, added, language))
        if len(draft.text) > len(typed):
            draft = if_harmless(with_edges_of(part.text, draft, self._languages))
        return draft

    def _holds(self, forbidden: tuple[str, ...], draft: Draft, typed: str) -> list[Span]:
        """The forbidden terms that the engine had a part in."""
        allowed = [placed.target for placed in draft.placements]
        found = find_forbidden(forbidden, draft.text, self._languages.target, allowed)
        return [span for span in found if span.end > len(typed)]

    def _short_of_forbidden(self, part: Part, draft: Draft, typed: str) -> Draft:
        if not (found := self._holds(part.forbidden, draft, typed)):
            return draft
        end = max(len(typed), len(draft.text[: found[0].start].rstrip()))
        return Draft(
            draft.text[:end], tuple(link for link in draft.links if link.target.end <= end)
        )


def _part(whole: Part, span: Span) -> Part:
    return whole.cut([span])[span]


def _onward(text: str, cuts: list[Span], current: Span, typed: str) -> Iterator[tuple[Span, str]]:
    """The parts to come. Each starts with what stands before it in the source: a space, a label."""
    yield current, typed or text[: current.start]
    for before, cut in pairwise(cuts):
        if cut.start >= current.end:
            yield cut, text[before.end : cut.start]


def _is_rendered(constraint: Constraint, draft: Draft, typed: str, language: str) -> bool:
    words = (link.target for link in draft.links if link.source.overlaps(constraint.span))
    return any(w.start < len(typed) and not is_stop_word(w.of(draft.text), language) for w in words)
