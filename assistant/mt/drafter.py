"""Above every engine: prepares segments, then verifies and repairs what comes back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap

from assistant.language.amounts import find_amounts, find_currencies
from assistant.language.elision import missed_elisions
from assistant.language.languages import base_language
from assistant.language.literals import find_literals
from assistant.language.typography import typography_fixes
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft, Link, Placement
from assistant.model.text import Span
from assistant.model.typography import Typography
from assistant.mt import capitals, parts
from assistant.mt.echoes import without_echoes
from assistant.mt.edges import with_edges_of
from assistant.mt.engine import Engine, Request
from assistant.mt.names import lost_names
from assistant.mt.obeying import capitalised, likeliest_form, obeyed, rewritten, unmet
from assistant.mt.symbols import find_symbols

_MAX_HALVINGS = 2


@dataclass(frozen=True, slots=True)
class _Part:
    """A sentence or clause, with its answers and literals."""

    text: str
    constraints: tuple[Constraint, ...]

    def spans(self, kind: ConstraintKind | None = None) -> list[Span]:
        return [c.span for c in self.constraints if kind in (None, c.kind)]

    def cut(self, spans: Sequence[Span]) -> "dict[Span, _Part]":
        return {s: _Part(s.of(self.text), parts.within(self.constraints, s)) for s in spans}


class Drafter:
    def __init__(self, engine: Engine, languages: LanguagePair, typography: Typography) -> None:
        self._engine = engine
        self._languages = languages
        self._typography = typography

    def draft(self, requests: Sequence[Request]) -> list[Draft]:
        """Every draft meets every constraint of its request."""
        if not self._engine.abilities.translates:
            found = zip(requests, self._engine.translate(requests), strict=True)
            return [obeyed(d[0], r.constraints, self._languages.target) for r, d in found]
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
        return self._typeset(obeyed(free, constraints, language))

    def _cut(self, request: Request) -> dict[Span, _Part]:
        text, language = request.text, base_language(self._languages.source)
        constraints = list(request.constraints)
        for literal in _literals(text, self._languages, self._typography):
            if not any(literal.span.overlaps(earlier.span) for earlier in constraints):
                constraints.append(literal)
        constraints += find_symbols(text, language, [c.span for c in constraints])
        whole = _Part(text, tuple(sorted(constraints, key=lambda constraint: constraint.span)))
        if not self._engine.abilities.takes_sentences:
            return {Span(0, len(text)): whole}
        return whole.cut(parts.cut(text, language, whole.spans()))

    def _translate(self, wanted: Sequence[_Part], halvings: int = 0) -> dict[_Part, Draft]:
        language = self._languages.target
        drafts = {
            part: _carried_over(part, language) for part in wanted if not _has_free_words(part)
        }
        sent = [part for part in dict.fromkeys(wanted) if part not in drafts]
        # Engines usually get a literal right unaided, and then word it best. It is forced only
        # where they have not.
        answers = {p: [c for c in p.constraints if c.kind != ConstraintKind.LITERAL] for p in sent}
        drafts |= self._ask(answers)
        lacking = {p: unmet(p.constraints, drafts[p], language) for p in sent}
        for part in sent:
            taken = [*part.spans(), *self._shouted(part)]
            lacking[part] += lost_names(part.text, drafts[part], self._languages.source, taken)
        retries = {
            part: sorted({*answers[part], *missed}, key=lambda constraint: constraint.span)
            for part, missed in lacking.items()
            if any(constraint.kind is ConstraintKind.LITERAL for constraint in missed)
        }
        drafts |= self._ask(retries)
        drafts = {part: self._repaired(part, draft) for part, draft in drafts.items()}
        if halvings < _MAX_HALVINGS:
            drafts |= self._in_halves({p: d for p, d in drafts.items() if d.omitted}, halvings)
        return drafts

    def _repaired(self, part: _Part, draft: Draft) -> Draft:
        target = self._languages.target
        if _letters(draft.text) <= 1 < _letters(part.text):
            draft = _carried_over(part, target)  # "OK" came back as "À"
        draft = without_echoes(part.text, obeyed(draft, part.constraints, target), target)
        draft = with_edges_of(part.text, draft, self._languages)
        return capitals.shouting(draft, part.text, self._shouted(part))

    def _in_halves(self, incomplete: dict[_Part, Draft], halvings: int) -> dict[_Part, Draft]:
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

    def _ask(self, forced: dict[_Part, list[Constraint]]) -> dict[_Part, Draft]:
        requests = [
            Request(capitals.lowered(part.text, self._shouted(part)), tuple(constraints))
            for part, constraints in forced.items()
        ]
        found = self._engine.translate(requests) if requests else []
        return {part: drafts[0] for part, drafts in zip(forced, found, strict=True)}

    def _shouted(self, part: _Part) -> list[Span]:
        literals = part.spans(ConstraintKind.LITERAL)
        return capitals.shouted_words(part.text, self._languages.source, literals)

    def _typeset(self, draft: Draft) -> Draft:
        settled = [placed.target for placed in draft.placements]
        fixes = missed_elisions(draft.text, self._languages.target)
        draft = rewritten(draft, [fix for fix in fixes if not any(map(fix.span.overlaps, settled))])
        settled = [placed.target for placed in draft.placements]
        return rewritten(draft, typography_fixes(draft.text, self._typography, settled))


def _literals(text: str, languages: LanguagePair, typography: Typography) -> Iterator[Constraint]:
    """Of two that overlap, the earlier counts."""
    literal = partial(Constraint, kind=ConstraintKind.LITERAL)
    plain = find_literals(text, languages, typography)
    for span, targets in find_amounts(text, languages, typography):
        if not any(other.span.overlaps(span) and not span.contains(other.span) for other in plain):
            yield literal(span, targets)
    yield from plain
    yield from starmap(literal, find_currencies(text, languages.target))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _has_free_words(part: _Part) -> bool:
    """Whether there is anything to translate besides its constraints and a list's letter."""
    spans = part.spans()
    free = (w.of(part.text) for w in find_words(part.text) if not any(s.contains(w) for s in spans))
    return sum(map(_letters, free)) > 1


def _carried_over(part: _Part, language: str) -> Draft:
    """The draft of a part that is all constraints: their targets, with what stands between."""
    pieces: list[tuple[Span, Draft]] = []
    for constraint in part.constraints:
        target = likeliest_form(constraint, language)
        if constraint.kind is ConstraintKind.ANSWER and part.text[constraint.span.start].isupper():
            target = capitalised(target) if not pieces else target
        whole, met = Span(0, len(target)), parts.within([constraint], constraint.span)[0]
        draft = Draft(target, (Link(met.span, whole, 1.0),), (Placement(met, whole),))
        pieces.append((constraint.span, draft))
    return parts.join(part.text, pieces)


def _size(spans: Sequence[Span]) -> int:
    return sum(span.end - span.start for span in spans)
