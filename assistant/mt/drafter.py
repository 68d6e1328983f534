"""Above every engine: prepares segments, then verifies and repairs what comes back."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft
from assistant.model.text import Span
from assistant.model.typography import Typography
from assistant.mt import capitals, parts
from assistant.mt.compounds import with_compounds
from assistant.mt.continuing import Continuer
from assistant.mt.doubting import with_doubts
from assistant.mt.echoes import has_additions, without_echoes
from assistant.mt.edges import with_edges_of
from assistant.mt.engine import Engine, Request
from assistant.mt.forbidding import forbidden_in, without_forbidden
from assistant.mt.names import lost_names
from assistant.mt.obeying import obeyed, unmet
from assistant.mt.preparing import Part, carried_over, count_letters, has_free_words, prepared
from assistant.mt.typesetting import typeset

_MAX_HALVINGS = 2
_MAX_RETRIES = 3  # kept from one forbidden term, an engine may turn to the next


class Drafter:
    def __init__(self, engine: Engine, languages: LanguagePair, typography: Typography) -> None:
        self._engine = engine
        self._languages = languages
        self._typography = typography
        self._continuer = Continuer(engine, languages, typography)

    def draft(self, requests: Sequence[Request]) -> list[Draft]:
        """Every draft meets its constraints, and has none of its forbidden terms."""
        drafts = iter(self._drafts([request for request in requests if request.prefix is None]))
        return [
            without_forbidden(request.forbidden, request.text, next(drafts), self._languages.target)
            if request.prefix is None
            else self.continuations(request)[0]
            for request in requests
        ]

    def continuations(self, request: Request) -> list[Draft]:
        """The drafts of a request with a prefix, best first. The prefix may be all there is."""
        if self._engine.abilities.continues:
            return self._continuer.drafts(request)
        prefix, (whole,) = request.prefix or "", self.draft([replace(request, prefix=None)])
        return [whole if whole.text.startswith(prefix) else Draft(prefix)]

    def _drafts(self, requests: Sequence[Request]) -> list[Draft]:
        if not self._engine.abilities.translates:
            found = zip(requests, self._engine.translate(requests), strict=True)
            return [obeyed(d[0], r.constraints, self._languages.target) for r, d in found]
        requests = self._with_free_drafts(requests)
        drafts = {request: kept for request in requests if (kept := self._kept(request))}
        cuts = {request: self._cut(request) for request in requests if request not in drafts}
        done = self._translate([part for cut in cuts.values() for part in cut.values()])
        for request, cut in cuts.items():
            joined = parts.join(request.text, [(span, done[part]) for span, part in cut.items()])
            drafts[request] = self._typeset(joined)
        return [drafts[request] for request in requests]

    def alternatives(self, texts: Sequence[str], count: int) -> list[list[Draft]]:
        """Up to `count` different drafts of each short text, best first."""
        found = self._engine.translate([Request(text, drafts=count) for text in texts])
        return [[self._typeset(draft) for draft in drafts] for drafts in found]

    def _with_free_drafts(self, requests: Sequence[Request]) -> list[Request]:
        """An engine inflects a term best where it writes it unasked, so it is given the chance."""
        needy = [r for r in requests if not r.free and any(c.inflects for c in r.constraints)]
        found = self._drafts([Request(request.text) for request in needy]) if needy else []
        free = dict(zip(needy, found, strict=True))
        return [replace(r, free=free[r]) if r in free else r for r in requests]

    def _kept(self, request: Request) -> Draft | None:
        """The free draft, if it obeys already: an answer changes only what it has to."""
        free, language = request.free, self._languages.target
        if free is None:
            return None
        answered = [constraint.span for constraint in request.constraints]
        clear = (p for p in free.placements if not any(map(p.constraint.span.overlaps, answered)))
        free = replace(free, placements=tuple(clear))
        constraints = (*request.constraints, *(placed.constraint for placed in free.placements))
        if unmet(constraints, free, language):
            return None
        kept = self._typeset(obeyed(free, constraints, language))
        is_all_settled = constraints and not has_free_words(Part(request.text, constraints))
        if is_all_settled and has_additions(kept, language):
            return None
        return None if forbidden_in(request.forbidden, kept, language) else kept

    def _cut(self, request: Request) -> dict[Span, Part]:
        whole = prepared(request, self._languages, self._typography)
        if not self._engine.abilities.takes_sentences:
            return {Span(0, len(whole.text)): whole}
        language = base_language(self._languages.source)
        return whole.cut(parts.cut(whole.text, language, whole.spans()))

    def _translate(self, wanted: Sequence[Part], halvings: int = 0) -> dict[Part, Draft]:
        language = self._languages.target
        drafts = {part: carried_over(part, language) for part in wanted if not has_free_words(part)}
        sent = [part for part in dict.fromkeys(wanted) if part not in drafts]
        drafts = {part: self._repaired(part, draft) for part, draft in drafts.items()}
        drafts |= self._insisting(sent)
        if halvings < _MAX_HALVINGS and self._engine.abilities.has_confidences:
            drafts |= self._in_halves({p: d for p, d in drafts.items() if d.omitted}, halvings)
        return drafts

    def _insisting(self, sent: Sequence[Part]) -> dict[Part, Draft]:
        """Engines usually get a literal right unaided, and then word it best; nor do they write
        most forbidden terms. They are asked again, and told of those that they got wrong."""
        language, drafts = self._languages.target, {}
        asking = {part: self._first_request(part) for part in sent}
        for attempt in range(_MAX_RETRIES + 1):
            found = self._engine.translate(list(asking.values())) if asking else []
            retries: dict[Part, Request] = {}
            for (part, request), (draft, *_) in zip(asking.items(), found, strict=True):
                drafts[part] = self._repaired(part, draft)
                missed = [] if attempt else self._missed(part, draft)
                written = forbidden_in(part.forbidden, drafts[part], language)
                constraints = sorted({*request.constraints, *missed}, key=lambda c: c.span)
                banned = tuple(dict.fromkeys((*request.forbidden, *written)))
                retry = replace(request, constraints=tuple(constraints), forbidden=banned)
                if self._engine.abilities.takes_prompts and set(missed) & set(request.constraints):
                    retry = replace(retry, amiss=draft.text)
                retries |= {part: retry} if retry != request else {}
            asking = retries
        return drafts

    def _first_request(self, part: Part) -> Request:
        forced = (c for c in part.constraints if c.kind is not ConstraintKind.LITERAL)
        constraints = tuple(c for c in forced if c not in part.unforced)
        text = capitals.lowered(part.text, self._shouted(part))
        return Request(text, constraints, part.free, forbidden=part.banned)

    def _missed(self, part: Part, draft: Draft) -> list[Constraint]:
        taken = [*part.spans(), *self._shouted(part)]
        names = lost_names(part.text, draft, self._languages.source, taken)
        names = names if self._engine.abilities.has_confidences else iter(())
        return [*unmet(part.constraints, draft, self._languages.target), *names]

    def _repaired(self, part: Part, draft: Draft) -> Draft:
        target = self._languages.target
        if count_letters(draft.text) <= 1 < count_letters(part.text):
            draft = carried_over(part, target)  # "OK" came back as "À"
        if not self._engine.abilities.has_confidences:
            draft = with_doubts(draft, part.constraints, target)
        draft = with_compounds(part.text, draft, target)
        draft = without_echoes(part.text, obeyed(draft, part.constraints, target), target)
        draft = with_edges_of(part.text, draft, self._languages)
        return capitals.shouting(draft, part.text, self._shouted(part))

    def _in_halves(self, incomplete: dict[Part, Draft], halvings: int) -> dict[Part, Draft]:
        """A model that skips a clause of a sentence will translate the clause alone."""
        language = self._languages.source
        cuts = {
            p: p.cut(parts.halve(p.text, Span(0, len(p.text)), language, p.spans()))
            for p in incomplete
        }
        halves = [half for cut in cuts.values() if len(cut) > 1 for half in cut.values()]
        done = self._translate(halves, halvings + 1) if halves else {}
        better = {}
        for part, cut in cuts.items():
            if len(cut) > 1:
                draft = parts.join(part.text, [(span, done[half]) for span, half in cut.items()])
                if _size(draft.omitted) < _size(incomplete[part].omitted):
                    better[part] = draft
        return better

    def _shouted(self, part: Part) -> list[Span]:
        literals = [c.span for c in part.constraints if c.is_verbatim]
        return capitals.shouted_words(part.text, self._languages.source, literals)

    def _typeset(self, draft: Draft) -> Draft:
        return typeset(draft, self._languages.target, self._typography)


def _size(spans: Sequence[Span]) -> int:
    return sum(span.end - span.start for span in spans)
