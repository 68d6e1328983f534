"""Which repetitions take a translation when it is confirmed."""

from assistant.model.edit import Translation
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.workflow.job_state import JobState


def followers(job: JobState, number: int, target: Text) -> list[tuple[int, Translation]]:
    """They have the same tags and answers, and no other text of a person's."""
    leader, answers = job.segment(number), job.rulebook.answered(number)
    if leader.is_exempt:
        return []
    return [
        (twin.number, Translation(target, Status.CONFIRMED, _origin(twin, target)))
        for twin in map(job.segment, job.repetitions(number))
        if not (twin.locked or twin.is_exempt) and _gives_way(twin, target)
        if twin.source == leader.source and job.rulebook.answered(twin.number) == answers
    ]


def _gives_way(segment: Segment, target: Text) -> bool:
    if segment.target == target:
        return segment.status is not Status.CONFIRMED
    is_blank = segment.target is None or segment.target.is_empty
    return is_blank or segment.origin is Origin.REPETITION or not segment.is_protected


def _origin(segment: Segment, target: Text) -> Origin:
    """The same words, typed there too, stay that person's own."""
    is_own = segment.is_protected and segment.target == target
    return segment.origin if is_own else Origin.REPETITION
