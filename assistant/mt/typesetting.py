"""The last touches to a draft: elisions, and the client's marks and spaces."""

from collections.abc import Sequence

from assistant.language.elision import missed_elisions
from assistant.language.typography import typography_fixes
from assistant.model.draft import Constraint, ConstraintKind, Draft
from assistant.model.text import Replacement
from assistant.model.typography import Typography
from assistant.mt.obeying import rewritten


def typeset(draft: Draft, language: str, typography: Typography, typed: int = 0) -> Draft:
    """The first `typed` characters are a person's, and stay."""
    settled = [placed.target for placed in draft.placements]
    fixes = missed_elisions(draft.text, language)
    fixes = [fix for fix in fixes if not any(map(fix.span.overlaps, settled))]
    draft = rewritten_from(typed, draft, fixes)
    # A termbase serves many clients, and its terms take the apostrophes of each.
    settled = [span for met, span in draft.placements if not _follows_typography(met)]
    return rewritten_from(typed, draft, typography_fixes(draft.text, typography, settled))


def rewritten_from(start: int, draft: Draft, replacements: Sequence[Replacement]) -> Draft:
    return rewritten(draft, [fix for fix in replacements if fix.span.start >= start])


def _follows_typography(constraint: Constraint) -> bool:
    return constraint.kind is ConstraintKind.TERM and not constraint.is_verbatim
