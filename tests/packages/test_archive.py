from assistant.workflow import lookups
from assistant.workflow.packages import making
from assistant.workflow.packages.wishes import Wishes
from assistant.workflow.sharing.archives import use_archive
from offices import *  # noqa: F403
from offices import OFFICIAL, OLD, QUOTED
from packages.parties import opened, send


def test_what_the_servers_archive_holds_goes_too(ann, project):
    use_archive(None, True)
    path = project(OLD[0], QUOTED)
    with opened(*send(path)) as job:
        (best, *_), _ = lookups.matches(job, 50, 5, lambda *_: None)
        assert best.match.target.plain == OLD[1]
        assert job.rulebook.quotations.within(2).passages[0].translation == OFFICIAL
    with ann.offline():
        (parcel,) = making.prepare([path], Wishes()).values()
    assert "was not searched" in parcel.problems[0]
