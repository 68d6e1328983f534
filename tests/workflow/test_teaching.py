"""The copy engine drafts each source as it is, so that "duty" becoming "droit" is a correction."""

import json
import threading
from dataclasses import replace
from itertools import permutations

import pytest
from click.testing import CliRunner

from assistant.cli.learned import learned as command
from assistant.memory import lexicons
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.question import Answer, Candidate, Provenance, Reason
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from assistant.store.learned import LessonFile
from assistant.store.library import Library
from assistant.workflow import batch, recall, termbases
from assistant.workflow.background import Background
from assistant.workflow.learning import learned
from assistant.workflow.learning.learned import Source
from workflow.jobs import kill_worker
from workflow.test_background import run

_WORDS = iter(map("".join, permutations("bcdfg")))  # so that no sentence is a match for another
LINES = [f"{next(_WORDS)} {next(_WORDS)} duty {next(_WORDS)}." for _ in range(30)]


class Desk:
    """A project at work, as the window has it."""

    def __init__(self, job):
        self.job, self.background = job, Background(job)
        self.settle()

    def settle(self):
        self.background.poll()
        run(self.background)

    def do(self, change, *, waits=True):
        self.background.notice(change)
        assert not recall.follow(self.job, change)
        if waits:
            self.settle()

    def correct(self, number, word="droit", **how):
        final = self.job.segment(number).source.plain.replace("duty", word)
        self.do(self.job.confirm(number, Text(final)), **how)

    def share(self, **how):
        self.do(self.background.share(replace(self.job.sharing, **how)), waits=False)
        for thread in threading.enumerate():
            if thread.name == "withdrawal":
                thread.join()

    def rules(self):
        return [(r.source, r.target, r.count) for r in learned.rules(Source.of(self.job))]

    def learned_in(self):
        drafts = (s for s in self.job.segments if s.status is Status.DRAFT)
        return [s.number for s in drafts if "droit" in s.target.plain]


@pytest.fixture
def start(project, open_job):
    def start(path=None, lines=LINES):
        started.append(Desk(open_job(path or project(*lines, engine="copy"))))
        return started[-1]

    started = []
    yield start
    for desk in started:
        desk.background.close()


def test_corrections_reach_the_next_drafts_and_the_questions_until_they_are_undone(start):
    desk = start()
    job, background = desk.job, desk.background
    job.hold(3)
    background.want([3, 1, 2, 4])
    desk.correct(1)
    assert desk.rules() == [("duty", "droit", 1)]
    assert not background.corrected
    (risk,) = [r for r in job.project.proposal(4).risks if r.reason is Reason.CORRECTED]
    assert risk.span.of(LINES[3]) == "duty"

    desk.correct(2)
    assert desk.learned_in() == [4, 5, 6]  # not the cursor's, nor those out of view
    background.want([3, 20])
    desk.settle()
    assert desk.learned_in() == [4, 5, 6, 20]
    question = background.questions[0]
    assert (question.source, question.segments) == ("duty", list(range(3, 31)))
    assert question.candidates[0] == Candidate("droit", Provenance.CORRECTIONS, 2)
    assert [q.source for q in background.questions].count("duty") == 1

    desk.do(job.undo())
    assert desk.rules() == [("duty", "droit", 1)]
    assert desk.learned_in() == []
    assert not background.corrected
    desk.do(job.redo())
    assert desk.learned_in() == [4, 5, 6, 20]
    desk.do(job.answer(Answer("duty", "taxe")))
    assert not background.corrected
    assert desk.learned_in() == []

    revised = Translation(Text(LINES[1].replace("duty", "tarif")), Status.CONFIRMED, Origin.REVISER)
    desk.do(job.revise({2: revised}, ()))
    assert sorted(desk.rules()) == [("duty", "droit", 1), ("duty", "tarif", 1)]


def test_nothing_is_lost_with_a_dead_worker_or_a_closed_window(start):
    desk = start(lines=LINES[:4])
    desk.correct(1, waits=False)
    kill_worker()
    desk.settle()
    assert desk.rules() == [("duty", "droit", 1)]

    desk.background.close()
    desk.do(desk.job.undo(), waits=False)
    desk.correct(2, "tarif", waits=False)
    desk.correct(3, "tarif", waits=False)
    reopened = start(desk.job.path)
    assert reopened.rules() == [("duty", "tarif", 2)]
    assert [q.segments for q in reopened.background.corrected] == [[1, 4]]


def test_a_project_that_turns_confidential_takes_everything_back(start, project, open_job, home):
    desk = start(lines=LINES[:4])
    other = open_job(project("A duty is a tax.", engine="copy"))
    desk.correct(1)
    desk.correct(2)
    learned.edit(Source.of(desk.job), learned.rules(Source.of(other))[0], "droit secret")
    with Library.open() as library:
        lexicons.learn(library, desk.job.languages)
    assert list(home.rglob("*.npz"))

    desk.share(confidential=True)
    desk.background.close()  # with no help from the worker
    assert learned.sources() == learned.rules(Source.of(other)) == []
    assert not list(home.rglob("*.npz"))
    left = b"".join(path.read_bytes() for path in home.glob("*.sqlite*"))
    assert not [word for word in ("duty", "droit", LINES[0][:5]) if word.encode() in left]

    desk = start(desk.job.path)
    desk.correct(3)
    assert desk.rules() == [("duty", "droit secret", 3)]
    with LessonFile.open() as shared, Library.open() as library:
        assert not any(shared.select(f"SELECT * FROM {t}") for t in ("lessons", "corrections"))
        assert not shared.select("SELECT * FROM verdicts")
        assert not library.select("SELECT * FROM units")
    assert start(other.path).job.segment(1).target.plain == "A duty is a tax."


def test_a_project_that_does_not_adapt_neither_teaches_nor_follows(start):
    desk = start(lines=LINES[:4])
    desk.background.want([3, 4])
    desk.correct(1)
    desk.correct(2)
    assert desk.learned_in() == [3, 4]
    desk.share(adapts=False)
    desk.correct(3)
    assert desk.learned_in() == desk.background.corrected == []
    assert desk.rules() == [("duty", "droit", 2)]


def test_commands_learn_from_a_project_and_overrule_its_rules(project, open_job):
    def say(*arguments):
        done = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def listed(*more):
        return [(r["source"], r["target"], r["count"]) for r in say("list", "--json", *more)]

    job = open_job(project(*LINES[:3], "The maison rose.", engine="copy"))
    batch.draft(job, lambda *_: None)
    for number in (1, 2):
        job.confirm(number, Text(LINES[number - 1].replace("duty", "droit")))
    job.confirm(4, Text("The miason rose."))
    (done,) = say("learn", job.path, "--json")
    assert (done["learned"], done["questions"]) == (3, ["duty"])
    assert say("learn", job.path, "--json")[0]["known"] == 3
    assert listed() == listed("--project", job.path) == [("duty", "droit", 2)]  # and no typo
    assert listed("--to", "de") == []
    assert say("evidence", "Duty", "--json")[0]["target"] == LINES[1].replace("duty", "droit")

    say("edit", "duty", "droit de douane")
    assert listed() == [("duty", "droit de douane", 2)]
    say("promote", "duty")
    (held,) = termbases.holdings()
    (stored,) = termbases.read_entries(list(termbases.entry_ids(held.termbase.name)))
    assert [term.text for term in stored.entry.terms] == ["duty", "droit de douane"]
    say("drop", "duty")
    assert (listed(), listed("--dropped")) == ([], [("duty", "droit", 0)])
    say("restore", "duty")
    job.undo(), job.undo()
    assert say("learn", job.path, "--json")[0]["unlearned"] == 2
    assert listed() == [("duty", "droit", 1)]

    job.close()
    say("switch", "off", job.path)
    with pytest.raises(InputError, match="set not to learn"):
        say("learn", job.path)
    say("switch", "on", job.path)
    assert say("learn", job.path, "--json")[0]["known"] == 1
