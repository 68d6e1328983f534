"""What an engine is given: a segment or a part of it, with all that its draft must obey."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import starmap

from assistant.language.amounts import find_amounts, find_currencies
from assistant.language.languages import base_language
from assistant.language.literals import find_literals
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft, Link, Placement
from assistant.model.text import Span
from assistant.model.typography import Typography
from assistant.mt import parts
from assistant.mt.engine import Request
from assistant.mt.forbidding import forbidden_in
from assistant.mt.forms import likeliest_form
from assistant.mt.obeying import capitalised, find_placements
from assistant.mt.symbols import find_formulas, find_symbols


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence or clause, with its answers and literals."""

    text: str
    constraints: tuple[Constraint, ...]
    forbidden: tuple[str, ...] = field(default=(), hash=False)
    banned: tuple[str, ...] = ()  # those of them that the engine has written, and is told of
    free: Draft | None = field(default=None, hash=False)  # of its whole segment
    unforced: tuple[Constraint, ...] = ()  # those that it met unaided in its free draft

    def spans(self) -> list[Span]:
        return [constraint.span for constraint in self.constraints]

    def cut(self, spans: Sequence[Span]) -> "dict[Span, Part]":
        return {
            span: replace(
                self,
                text=span.of(self.text),
                constraints=parts.within(self.constraints, span),
                unforced=parts.within(self.unforced, span),
            )
            for span in spans
        }


def prepared(request: Request, languages: LanguagePair, typography: Typography) -> Part:
    """The whole segment, with its literals, and with what its free draft shows."""
    text, constraints = request.text, list(request.constraints)
    for literal in _literals(text, languages, typography):
        if not any(literal.span.overlaps(earlier.span) for earlier in constraints):
            constraints.append(literal)
    constraints += find_symbols(
        text, base_language(languages.source), [c.span for c in constraints]
    )
    whole = Part(text, tuple(sorted(constraints, key=lambda c: c.span)), request.forbidden)
    if not request.free:
        return whole
    met = find_placements(request.constraints, request.free, languages.target)
    free = replace(request.free, placements=tuple(met))
    unforced = tuple(placed.constraint for placed in met if placed.constraint.inflects)
    banned = forbidden_in(request.forbidden, free, languages.target)
    return replace(whole, free=free, banned=banned, unforced=unforced)


def count_letters(text: str) -> int:
    """A Chinese character may be a word, and counts as two."""
    return sum(map(str.isalpha, text)) + sum("\u3400" <= letter <= "\u9fff" for letter in text)


def has_free_words(part: Part) -> bool:
    """Whether there is anything to translate besides its constraints and a list's letter."""
    spans = part.spans()
    free = (w.of(part.text) for w in find_words(part.text) if not any(s.contains(w) for s in spans))
    return sum(map(count_letters, free)) > 1


def carried_over(part: Part, language: str) -> Draft:
    """The draft of a part that is all constraints: their targets, with what stands between."""
    pieces: list[tuple[Span, Draft]] = []
    for constraint in part.constraints:
        target = likeliest_form(constraint, language)
        if not constraint.is_verbatim and part.text[constraint.span.start].isupper():
            target = capitalised(target) if not pieces else target
        whole, met = Span(0, len(target)), parts.within([constraint], constraint.span)[0]
        draft = Draft(target, (Link(met.span, whole, 1.0),), (Placement(met, whole),))
        pieces.append((constraint.span, draft))
    return parts.join(part.text, pieces)


def _literals(text: str, languages: LanguagePair, typography: Typography) -> Iterator[Constraint]:
    """Of two that overlap, the earlier counts."""
    literal = partial(Constraint, kind=ConstraintKind.LITERAL)
    yield from find_formulas(text)
    plain = find_literals(text, languages, typography)
    for span, targets in find_amounts(text, languages, typography):
        if not any(other.span.overlaps(span) and not span.contains(other.span) for other in plain):
            yield literal(span, targets)
    yield from plain
    yield from starmap(literal, find_currencies(text, languages.target))
