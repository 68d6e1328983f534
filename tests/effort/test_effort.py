import csv
import json
import math
from dataclasses import replace

import pytest
from click.testing import CliRunner
from pytest import approx

from assistant.cli.effort import effort as command
from assistant.model.draft import Draft, Proposal, Reuse, Rules
from assistant.model.effort import Saving, Spent, Start
from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.segment import Origin
from assistant.model.text import Text
from assistant.scoring.post_editing import bleu_plus_one
from assistant.store.settings import library_folder
from assistant.workflow import batch
from assistant.workflow.difficulty.profile import Judgement, Specimen, profile
from assistant.workflow.effort import effort, static
from assistant.workflow.effort.export import write_table
from assistant.workflow.effort.pace import measured_paces
from assistant.workflow.effort.recording import Recording, wait_for_entries
from assistant.workflow.progress import WordCount
from assistant.workflow.reshaping import Reshaper

SECRET = "The xylophone merger closes soon."


class Translator:
    """Works on a job as the window does, by a clock of its own."""

    def __init__(self, job):
        self.job, self.now, self.problems = job, 1.7e9, []
        self.recording = Recording(job, lambda paces: None, self.problems.append)

    def spend(self, *pauses):
        for pause in pauses:
            self.now += pause
            self.recording.watch.tick(self.now)
            self.recording.watch.keys += 1

    def go(self, number, *pauses, **where):
        self.recording.move(number, self.now, **where)
        self.spend(*pauses)

    def did(self, change):
        self.recording.notice(change, self.now)

    def translate(self, number, final, *pauses):
        self.go(number, *pauses or [10])
        self.did(self.job.confirm(number, Text(final)))


@pytest.fixture
def start(project, open_job):
    def start(*lines, engine="copy", **sharing):
        job = open_job(project(*lines, engine=engine))
        job.share(replace(job.sharing, **sharing))
        batch.draft(job, lambda done, total: None)
        return Translator(job)

    yield start
    wait_for_entries()


def rows(job, folder):
    write_table(job, folder / "effort.csv")
    with (folder / "effort.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def library_holds(word):
    wait_for_entries()
    return any(word.encode() in path.read_bytes() for path in library_folder().glob("effort*"))


def run(*arguments, **options):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False, **options)


def test_bleu_plus_one_smooths_all_but_single_words():
    expected = math.prod([3 / 4, 3 / 4, 2 / 3, 1 / 2]) ** 0.25
    assert bleu_plus_one("a b c x", "a b c d") == approx(100 * expected)
    assert bleu_plus_one("Oui", "Oui") == approx(100)


def test_visits_add_up_without_breaks_or_other_programs(start, tmp_path):
    me = start("one two three four", "five")
    me.go(1, 5, 3600, 5)
    me.did(me.job.type(1, Text("one two")))
    me.go(2, 7)
    me.go(1, 2)
    me.recording.watch.stop(me.now)
    me.spend(60, 3)  # the minute was spent elsewhere
    me.did(me.job.confirm(1, Text("one two three quatre")))
    (row,) = rows(me.job, tmp_path)
    assert [row[c] for c in ("seconds", "keys", "breaks")] == ["15.00", "6", "1"]
    assert (row["draft"], row["origin"], row["hter"]) == ("one two three four", "engine", "25.00")
    assert (row["ms_per_character"], row["condition"]) == ("750.00", "adaptive")


def test_undoing_and_replacing_are_followed(start):
    me = start("one two", "three")
    me.translate(1, "un two")
    me.go(2)
    me.did(me.job.undo())
    assert effort.report(me.job) is None
    me.did(me.job.redo())
    assert effort.report(me.job).total.hter == 50
    me.did(me.job.confirm(1, Text("un deux")))
    assert effort.report(me.job).total[2:4] == (Spent(10, 1), 100)


def test_splitting_and_undoing_it_lose_no_time(start):
    me = start("Alpha beta gamma delta.", "Last one.")
    me.translate(2, "Dernier.", 9)
    me.go(1, 10, 10, 10)
    me.did(me.job.record(Reshaper(me.job).split(1, 11)))
    me.translate(1, "A", 1)
    me.translate(2, "B", 1)
    assert effort.report(me.job).total[:3] == (3, 6, approx(Spent(41, 6)))
    for _ in range(3):
        me.did(me.job.undo())
    me.translate(1, "Alpha beta gamma D.", 1)
    assert effort.report(me.job).total[:3] == (2, 6, approx(Spent(42, 7)))


def test_origins_and_conditions_are_told_apart(start):
    me = start("one", "two", "three", adapts=False)
    me.did(me.job.receive({2: Proposal(None, Rules(), None, Reuse(Text("deux"), 100, False))}))
    me.translate(1, "un")
    me.translate(2, "deux")
    me.did(me.job.share(replace(me.job.sharing, adapts=True)))
    me.translate(3, "three")
    found = {start: own.hter for start, own in effort.report(me.job).by_start.items()}
    engine = Origin.ENGINE
    assert found == {Start(engine, True): 0, Start(engine): 100, Start(Origin.MEMORY): 0}


def test_a_draft_that_arrives_late_is_the_one_measured(project, open_job):
    me = Translator(open_job(project("one two", "three", engine="copy")))
    me.go(1, 2)
    me.did(me.job.receive({1: Proposal(Draft("un two"), Rules(), None)}))
    me.did(me.job.confirm(1, Text("un deux")))
    me.translate(2, "trois")
    found = {start.origin: own.hter for start, own in effort.report(me.job).by_start.items()}
    assert found == {Origin.ENGINE: 50, Origin.NONE: None}


@pytest.mark.parametrize("confidential", [False, True])
def test_savings_come_from_drafts_that_were_made(start, confidential):
    me = start("the duty rose sharply", confidential=confidential)
    job = me.job
    me.go(None, 4, 4, is_asking=True)
    me.did(job.answer(Answer("duty", "droit")))
    learned = Draft("le duty a grimpé sharply"), Draft("le droit a grimpé sharply")
    me.did(job.receive({1: Proposal(learned[1], job.rulebook.rules(1), learned[0])}))
    me.translate(1, "le droit a grimpé vite")
    assert effort.report(job).unmeasured == 1
    static.measure(static.awaiting(job), lambda done, total: None)
    report = effort.report(job)
    assert (report.answers, report.learning) == (Saving(1, 2, 1), Saving(1, 5, 2))
    assert (report.asking, report.unmeasured) == ((1, Spent(8, 2)), 0)


def test_nothing_is_written_to_the_project(start):
    me = start("one", "two")
    before = me.job.path.read_bytes()
    me.go(1, 30)
    me.recording.close(me.now)
    assert me.job.path.read_bytes() == before


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_confidential_project_leaves_figures_alone(start, tmp_path, from_the_start):
    me = start(SECRET, confidential=from_the_start)
    me.translate(1, "La xylophone merger closes soon.")
    assert library_holds("xylophone") != from_the_start
    me.did(me.job.share(replace(me.job.sharing, confidential=True)))
    assert not library_holds("xylophone") and not library_holds("notes")
    (row,) = rows(me.job, tmp_path)
    assert row["edits"] == "1" and "xylophone" not in str(row) and "notes" not in str(row)
    assert row["sentence"].startswith(row["project"])


def test_the_table_holds_no_formula_and_other_projects_no_text(start, tmp_path):
    me = start("=SUM(A1)")
    me.translate(1, '@x, "y"\nz')
    (own,), (among_all,) = rows(me.job, tmp_path), rows(None, tmp_path)
    assert (own["source"], own["final"]) == ("'=SUM(A1)", '\'@x, "y"\nz')
    assert "SUM" not in str(among_all) and among_all["sentence"] == own["sentence"]


def test_switching_off_and_erasing(start):
    me = start(SECRET, "two")
    run("--record", "off")
    me.translate(2, "deux")
    with pytest.raises(InputError, match="Recording is off"):
        run()
    run("--record", "on")
    me.translate(1, "Xylophone")
    assert run("--erase", me.job.path, input="n").exit_code and library_holds("xylophone")
    run("--erase", "--yes", me.job.path)
    assert effort.report(None) is None and not library_holds("xylophone")


def test_a_damaged_record_stops_no_work_and_can_be_erased(start):
    (me := start("one", "two")).translate(1, "un")
    wait_for_entries()
    (library_folder() / "effort.sqlite").write_bytes(b"junk" * 1000)
    me.translate(2, "deux")
    with pytest.raises(InputError, match="damaged"):
        effort.report(None)
    assert "damaged" in me.problems[0] and measured_paces(me.job) is None
    effort.erase(None)
    assert effort.report(None) is None


def test_the_command_reports_and_exports(start, tmp_path):
    me = start("one two", "three")
    me.translate(1, "un two", 18)
    done = run(me.job.path, "--json", "-o", tmp_path / "e.csv", "-o", tmp_path / "e.svg")
    record = json.loads(done.stdout)
    assert (record["words_an_hour"], record["hter"], record["learning"]["segments"]) == (400, 50, 1)
    assert "Engine, learning on" in (tmp_path / "e.svg").read_text() and "HBLEU+1" in run().stdout
    with pytest.raises(InputError, match="end the name"):
        run("-o", tmp_path / "e.txt")


def test_estimates_go_by_earlier_projects_once_there_is_enough(start, project, open_job, tmp_path):
    lines = [f"Ten words stand in this sentence of number {n} here." for n in range(30)]
    me = start(*lines)
    (tmp_path / "next.txt").write_text("One two three four five. Six seven eight nine ten.")
    job = open_job(project(document=tmp_path / "next.txt", engine="copy"))
    me.go(None, 90, 90, 90, is_asking=True)
    for number in range(1, 31):
        wait_for_entries()
        assert measured_paces(job) is None
        me.translate(number, "Dix", 36)
    assert len(effort.report(None).over_time) == 3
    count = WordCount(job)
    count.paces = paces = measured_paces(job)
    assert count.advance() and count.hours_left == approx(10 / 1000)
    measured = profile(Specimen.of(job)._replace(engine="none"))
    assert Judgement({}, None).forecast("", measured, 8000, paces)[2:] == (10, approx((30, 800)))
    assert Judgement({}, 500).forecast("", measured, 8000, paces)[2:] == (16, None)
    job.draft_with("none", job.typography)
    assert measured_paces(job) is None  # the pace with drafts says nothing of that without
