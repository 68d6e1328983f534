from contextlib import closing

from assistant.model.text import Text
from assistant.workflow import opening


def test_lock_replace_find_and_history(foreword, note):
    with closing(opening.start_project(opening.read(note, "en", "fr"))) as job:
        job.confirm(1, Text("Le panel siège.")), job.type(2, Text("Les panels."))
    foreword("lock", job.path, "panels", "--status", "edited")
    replacing = "replace", job.path, r"panel(s?)", r"groupe\1", "--regex", "--json"
    for more in ((), ("--apply",)):
        done = foreword(*replacing, *more)
        assert [record["after"] for record in done.records] == ["Le groupe siège."]
        assert "Locked, and left alone: segment 2" in done.stderr
    (found,) = foreword("find", job.path, "groupe", "--in", "target", "--json").records
    assert (found["segment"], found["status"]) == (1, "confirmed")
    edits = [record["edit"] for record in foreword("history", job.path, 1, "--json").records]
    assert edits == ["confirm", "rewrite"]
