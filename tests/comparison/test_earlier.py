from assistant.model.profile import Sharing
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow.comparing import comparing, earlier
from comparison.versions import NEW, PAIRS, A, B, C, D, E, archived
from workflow.jobs import state


def test_the_earlier_version_is_suggested_and_brings_its_translation(project, open_job):
    archived()
    archived("quoted", [C, *(f"Another matter, number {n}, was left open." for n in range(20))])
    job = open_job(project(A, B, C, D, E.replace("30", "60"), NEW))
    job.type(1, Text("À moi."))
    (found,) = earlier.of_job(job, comparing.of_job(job))
    assert (found.old.name, dict(found.counts)) == (
        "first.en.txt",
        {"same": 4, "edited": 1, "deleted": 1, "added": 1},
    )

    job.rewrite(*earlier.recycled(job, earlier.recyclable(job, found)))
    taken = [(PAIRS[source], Status.EDITED) for source in (B, C, D, E)]
    assert state(job) == [("À moi.", Status.EDITED), *taken, (None, Status.NEW)]
    assert [s.number for s in job.segments if s.notes] == [5]
    assert not earlier.suggestions(comparing.of_job(job), Sharing(excluded=("first",)))
