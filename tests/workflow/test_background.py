import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.model.question import Answer
from assistant.model.text import Text
from assistant.workflow.background import Background, State
from formats.xliff_builder import MEMOQ, unit, xliff
from workflow.jobs import DUTIES, kill_worker, stored

PATIENCE_S = 90
MANY = [f"Duty number {n} rose." for n in range(1, 201)]


def run(background, until=lambda change: False):
    """At most until it has nothing left to do. Returns each batch of segments drafted."""
    deadline, batches = time.monotonic() + PATIENCE_S, []
    while time.monotonic() < deadline:
        if (change := background.poll()).segments:
            batches.append(change.segments)
        if until(change) or background.state in (State.IDLE, State.FAILED):
            return batches
        time.sleep(0.002)
    pytest.fail(f"It is still {background.state}")


@pytest.fixture
def start(project, open_job):
    def start(*lines):
        job = open_job(project(*lines, engine="copy"))
        started.append(Background(job))
        return job, started[-1]

    started = []
    yield start
    for background in started:
        background.close()


def test_what_is_in_view_goes_first_and_nothing_is_drafted_twice(start, open_job):
    job, background = start(*MANY)
    background.want([150, 151])
    batches = run(background)
    assert batches[0] == {150, 151}
    assert sum(map(len, batches)) == len(MANY)
    assert background.is_planned

    with closing(Background(open_job(job.path))) as reopened:
        assert run(reopened) == []


def test_an_answer_given_while_drafting_is_obeyed_everywhere(start):
    job, background = start(*MANY)
    job.confirm(1, Text("À moi."))
    run(background, until=lambda _: job.is_drafted(20))
    background.notice(job.answer(Answer("rose", "monte")))
    run(background)
    first, *others = (target for target, _ in stored(job.path))
    assert first == "À moi."
    assert all("monte" in target for target in others)


def test_other_settings_do_not_keep_the_questions_waiting(start):
    job, background = start(*MANY)
    run(background)
    background.notice(background.choose("pseudo", replace(job.typography, apostrophe="'")))
    run(background, until=lambda change: change.questions)
    assert not all(map(job.is_drafted, range(1, len(MANY) + 1)))


def test_a_killed_worker_is_restarted(start):
    job, background = start(*MANY)
    run(background, until=lambda _: job.is_drafted(1))
    kill_worker()
    run(background)
    assert all(target for target, _ in stored(job.path))


def test_a_worker_that_keeps_dying_at_the_same_place_is_given_up(start):
    job, background = start(*DUTIES)
    run(background)
    for _ in range(4):
        kill_worker()
        run(background)
    assert "stopped unexpectedly" in background.problem
    background.restart()
    background.notice(job.answer(Answer("rose", "monte")))
    run(background)
    assert "monte" in job.segment(1).target.plain


def test_drafts_that_cannot_be_stored_stop_it_with_a_message(start):
    job, background = start(*DUTIES)
    job.project._database.execute("PRAGMA query_only = ON")
    run(background)
    assert "read-only" in background.problem


def test_a_busy_worker_ends_with_its_parent(tmp_path):
    (script := tmp_path / "parent.py").write_text(
        "import sys, time\n"
        "from assistant.workflow.worker import Worker\n"
        "def toil(bench):\n"
        "    print('busy', flush=True)\n"
        "    time.sleep(300)\n"
        "if __name__ == '__main__':\n"
        "    (worker := Worker()).submit(toil)\n"
        "    sys.stdin.read()\n"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "busy\n"
        parent.kill()
        # The worker shares these pipes, so they end only when it does.
        assert parent.communicate(timeout=PATIENCE_S) == ("", "")


@pytest.mark.parametrize("open_count", [0, 1])
def test_locked_segments_are_neither_drafted_nor_asked_about(
    project, open_job, tmp_path, open_count
):
    units = [unit(text, "", ' mq:locked="locked"') for text in MANY[:30]]
    (path := tmp_path / "a.mqxliff").write_bytes(
        xliff(*units, *map(unit, MANY[30 : 30 + open_count]), root=MEMOQ)
    )
    job = open_job(project(document=path, engine="copy"))
    with closing(Background(job)) as background:
        background.want([1, 2])
        assert run(background) == [{31}] * open_count
        assert background.is_planned
        assert {o.segment for q in background.questions for o in q.occurrences} <= {31}
