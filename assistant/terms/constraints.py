"""What the terms found in a segment ask of its translation."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.term import TermHit, TermStatus


class TermRules(NamedTuple):
    constraints: tuple[Constraint, ...]
    forbidden: tuple[str, ...]


def term_rules(text: str, hits: Sequence[TermHit], languages: LanguagePair) -> TermRules:
    constraints, forbidden = [], []
    for span, senses in hits:
        terms = [term for sense in senses for term in sense.targets]
        forbidden += [t.text for t in terms if t.status is TermStatus.FORBIDDEN]
        if senses[0].stored.entry.do_not_translate:
            constraints.append(Constraint(span, (span.of(text),), ConstraintKind.TERM))
        elif allowed := [t.text for t in terms if t.status is not TermStatus.FORBIDDEN]:
            constraints.append(Constraint(span, (allowed[0],), ConstraintKind.TERM, True))
    return TermRules(tuple(constraints), tuple(forbidden))
