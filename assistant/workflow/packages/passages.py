"""The lifted passages that came with a project, in the place of the documents that hold them."""

from collections.abc import Sequence

from assistant.model.lifting import Lifted
from assistant.model.package import Passages
from assistant.model.profile import Sharing


def beside(came: Passages, sharing: Sharing, passages: Sequence[Lifted]) -> tuple[Lifted, ...]:
    """With the library's own, which give way to them."""
    kept = [p for p in came.lifted if any(h.reference not in sharing.excluded for h in p.holders)]
    kept += [p for p in passages if not any(p.span.overlaps(other.span) for other in kept)]
    return tuple(sorted(kept, key=lambda passage: passage.span))
