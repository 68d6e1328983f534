"""A killed process loses no confirmed segment, even if only the project file is copied."""

import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow import opening
from workflow.jobs import state, stored

PAGE = 4096
LINES = [f"Sentence {n}." for n in range(1, 2001)]

# It prints each number once that segment is confirmed, and stores drafts in between.
TRANSLATOR = """
import sys
from pathlib import Path
from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.text import Text
from assistant.workflow import opening

job = opening.open_project(Path(sys.argv[1]))
for number in range(job.next_unconfirmed(), int(sys.argv[2]) + 1):
    job.receive({number % 7 + 1: Proposal(Draft("mot " * (number * 37 % 900)), Rules(), None)})
    job.confirm(number, Text(f"Phrase {number}."))
    print(number, flush=True)
sys.stdin.read()
"""


def translator(path, last):
    command = [sys.executable, "-c", TRANSLATOR, path, str(last)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def confirmed(count):
    return [(f"Phrase {n}.", Status.CONFIRMED) for n in range(1, count + 1)]


def cut_off(before, after):
    """The file at each moment of a commit, which writes the changed pages in order."""
    for end in range(PAGE, len(after) + 1, PAGE):
        if before[end - PAGE : end] != after[end - PAGE : end]:
            yield after[:end] + before[end:]


def test_killed_right_after_confirming(project, tmp_path):
    path = project(*LINES[:3])
    with translator(path, 2) as process:
        assert [process.stdout.readline() for _ in range(2)] == ["1\n", "2\n"]
        process.kill()
    assert stored(Path(shutil.copy(path, tmp_path / "mailed.foreword")))[:2] == confirmed(2)


def test_killed_at_random_moments(project, tmp_path):
    path, chance = project(*LINES), random.Random(0)
    for _ in range(8):
        with translator(path, len(LINES)) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
            count = int((first + process.stdout.read()).split()[-1])
        copy = Path(shutil.copy(path, tmp_path / "mailed.foreword"))
        assert stored(copy)[:count] == stored(path)[:count] == confirmed(count)


@pytest.mark.parametrize("longest", [600, 9000])
def test_a_write_cut_off_after_any_page(project, open_job, tmp_path, longest):
    job, chance = open_job(project(*LINES[:20])), random.Random(0)
    copy = tmp_path / "mailed.foreword"

    def survives(operation, *arguments):
        kept, before = state(job)[: job.confirmed_count], job.path.read_bytes()
        operation(*arguments)
        for image in cut_off(before, job.path.read_bytes()):
            copy.write_bytes(image)
            assert stored(copy)[: len(kept)] == kept

    for number in range(1, 21):
        words = "x" * chance.randint(5, longest)
        survives(job.confirm, number, Text(words))
        survives(job.receive, {chance.randint(1, 20): Proposal(Draft(words), Rules(), None)})
        survives(job.leave_at, "translate", number**3)


def test_a_write_cut_off_while_a_long_journal_is_reorganised(project, open_job, tmp_path):
    job, copy = open_job(project(*LINES[:600])), tmp_path / "mailed.foreword"
    job.project._database.execute("PRAGMA synchronous = OFF")
    for number in range(1, 601):
        before = job.path.read_bytes()
        job.confirm(number, Text("x" * 3000))
        if job.path.stat().st_size > len(before) + PAGE:  # more than the page for this edit
            break
    assert 100 < number < 600
    for image in cut_off(before, job.path.read_bytes()):
        copy.write_bytes(image)
        assert sum(status is Status.CONFIRMED for _, status in stored(copy)) >= number - 1


def test_a_rebuilt_project_takes_edits_and_its_damaged_form_is_kept(project, open_job, tmp_path):
    job = open_job(project(*LINES[:3]))
    job.confirm(1, Text("Phrase 1."))
    before = job.path.read_bytes()
    job.confirm(2, Text("x" * 9000))
    copy = tmp_path / "mailed.foreword"
    copy.write_bytes(image := next(cut_off(before, job.path.read_bytes())))

    open_job(copy).confirm(2, Text("Phrase 2."))
    assert stored(copy)[:2] == confirmed(2)
    assert (tmp_path / "mailed.foreword.damaged").read_bytes() == image


def test_the_rollback_journal_of_a_deleted_project_does_not_spoil_its_successor(project):
    path = project(*LINES[:300])
    journal = path.with_name(f"{path.name}-journal")
    job = opening.open_project(path)
    job.project._database.execute("PRAGMA cache_size = 1")  # so that the write reaches the disk
    job.project._database.execute("UPDATE segments SET context = zeroblob(3000)")
    left_behind = journal.read_bytes()
    job.close()
    path.unlink()
    journal.write_bytes(left_behind)

    assert project("Another text.") == path
    assert len(stored(path)) == 1
