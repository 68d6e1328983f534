"""A segment's history as a person reads it, and going back in it."""

from itertools import zip_longest

from assistant.memory.differences import redline as redline
from assistant.model.edit import EditKind, Translation, Version
from assistant.model.segment import Origin, Status
from assistant.workflow.job import Change, Job


def milestones(job: Job, number: int) -> list[Version]:
    """Oldest first, from the machine's draft, which has no time. Typing that only goes on counts
    once."""
    versions, draft = job.versions(number), job.drafted(number)
    kept = [v for v, after in zip_longest(versions, versions[1:]) if not _goes_on(v, after)]
    if draft.target:
        kept.insert(
            0, Version(0, EditKind.RELEASE, Translation(draft.target, draft.status, draft.origin))
        )
    return kept


def restore(job: Job, number: int, version: Version) -> Change:
    """As an edit of its own, which waits to be confirmed."""
    if not version.translation:
        return job.release([number])
    if version.translation.target == job.segment(number).target:
        return Change()
    return job.rewrite(
        {number: Translation(version.translation.target, Status.EDITED, Origin.TRANSLATOR)}
    )


def _goes_on(version: Version, after: Version | None) -> bool:
    if not (version.kind is EditKind.TYPE and version.translation and after and after.translation):
        return False
    is_same_sitting = after.kind in (EditKind.TYPE, EditKind.CONFIRM)
    return is_same_sitting and after.translation.target.plain.startswith(
        version.translation.target.plain
    )
