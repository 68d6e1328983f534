"""The lifted passages that came with a project, in the place of the documents that hold them."""

from collections.abc import Sequence

from assistant.model.lifting import Citation, Lifted
from assistant.model.package import Passages
from assistant.model.profile import Sharing


def beside(
    came: Passages, sharing: Sharing, passages: Sequence[Lifted], citations: Sequence[Citation]
) -> tuple[tuple[Lifted, ...], tuple[Citation, ...]]:
    """With the library's own, which give way to them."""
    kept = [p for p in came.lifted if any(h.reference not in sharing.excluded for h in p.holders)]
    kept += [p for p in passages if not any(p.span.overlaps(other.span) for other in kept)]
    cited = {citation.span: citation for citation in (*citations, *came.citations)}
    return tuple(sorted(kept, key=lambda p: p.span)), tuple(cited[span] for span in sorted(cited))
