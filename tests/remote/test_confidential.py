"""The rules on confidential text, held against what a recording service has heard."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import assistant
from assistant.cli.main import foreword
from assistant.language.typography import default_typography
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.model.remote import Clearance
from assistant.model.text import Span, Text
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine
from assistant.store.library import Library
from assistant.workflow import batch, library, opening, preferences
from assistant.workflow.effort import static
from assistant.workflow.engines import consent, registry
from assistant.workflow.engines.opening import drafter_for
from assistant.workflow.learning.batch import learn
from assistant.workflow.predicting.setting import Setting
from services import Chat, DeepL, Moses
from units import EN_FR, unit

LINES = ("The import duty on wheat rose in the spring.", "The duty fell.", "A duty is a tax.")
COMMANDS = [
    "translate {} -o out.txt",
    "questions {}",
    "difficulty mark {}",
    "difficulty train {}",
    "evaluate {}",
    "simulate {}",
]


def quiet(done, total):
    pass


@pytest.fixture
def chat():
    with Chat() as service:
        service.engine = service.added()
        yield service


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(foreword, line.split(), catch_exceptions=False)


@pytest.fixture
def worked(project):
    """A project for the engine, with two of its three segments confirmed."""

    def make(**sharing):
        with closing(opening.open_project(project(*LINES, engine="far"))) as job:
            job.confirm(2, Text("Le droit baisse."))
            job.confirm(3, Text("Un droit est un impôt."))
            job.share(replace(job.sharing, **sharing))
            return job.path

    return make


def remember(name, *units, confidential=False):
    with Library.open() as opened:
        opened.save_memory(Memory(name, confidential=confidential))
        opened.add(name, [unit(*texts) for texts in units])


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_sends_text_outside_unless_the_engine_is_named(command, chat, worked, run):
    line = command.format(worked().name)
    with pytest.raises(InputError, match="nothing was sent"):
        run(line)
    assert not chat.asked
    run(f"{line} --engine far")
    assert "duty" in chat.heard


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    "sharing", [{"confidential": True}, {"forbids_mt": True}, {"write_memory": "Secret"}]
)
def test_naming_the_engine_does_not_lift_a_restriction(command, sharing, chat, worked, run):
    remember("Secret", confidential=True)
    with pytest.raises(InputError, match=r"confidential|forbids"):
        run(f"{command.format(worked(**sharing).name)} --engine far")
    assert not chat.asked and not Path("out.txt").exists()


def test_an_inside_engine_gets_a_confidential_project_and_the_library_keeps_none_of_it(
    worked, run, home
):
    with DeepL() as service:
        service.added(inside=True)
        run(f"translate {worked(confidential=True).name} -o out.txt")
    assert "wheat" in service.heard and "blé" in Path("out.txt").read_text("utf-8")
    assert not (home / "outgoing.sqlite").exists()


def test_replies_are_erased_when_their_project_becomes_confidential(chat, worked, open_job, home):
    job = open_job(worked())
    consent.agree(job, chat.engine)
    batch.draft(job, quiet)
    assert b"printemps" in (home / "outgoing.sqlite").read_bytes()
    job.share(replace(job.sharing, confidential=True))
    assert b"printemps" not in (home / "outgoing.sqlite").read_bytes()


def test_forbidding_mt_deletes_drafts_and_bars_the_embedded_engine_too(chat, worked, open_job):
    job = open_job(worked())
    consent.agree(job, chat.engine)
    batch.draft(job, quiet)
    job.share(replace(job.sharing, forbids_mt=True))
    job.draft_with("t5-small", job.typography)
    assert job.engine == "none"
    assert [s.target and s.target.plain for s in job.segments[:2]] == [None, "Le droit baisse."]
    with pytest.raises(InputError, match="forbids"):
        open_engine("t5-small", EN_FR, clearance=consent.clearance_of(job))


def test_consent_is_for_one_file_and_one_address_and_does_not_travel(chat, worked, open_job, run):
    job = open_job(path := worked())
    consent.agree(job, chat.engine)
    run(f"translate {path.name} -o out.txt")
    assert chat.asked and f":{chat.port}".encode() not in path.read_bytes()
    assert consent.objection(open_job(shutil.copy(path, path.with_stem("received"))), "far")
    with Chat() as other:
        other.added()
        with pytest.raises(InputError, match="nothing was sent"):
            run(f"translate {path.name} -o again.txt")
    assert not other.asked
    chat.added()
    assert not consent.objection(job, "far")
    registry.remove("far")
    chat.added()
    assert consent.objection(job, "far")


def test_the_engine_last_chosen_is_no_consent(chat, run):
    preferences.remember_engine("far")
    Path("a.txt").write_text("The duty rose.")
    with pytest.raises(InputError, match="nothing was sent"):
        run("translate a.txt --from en --to fr")
    assert not chat.asked


@pytest.mark.parametrize("inside", [False, True])
def test_a_prompt_holds_a_confidential_memorys_matches_only_inside(inside, chat, worked, run):
    remember("Open", ("The import duty on rice rose in the autumn.", "Le droit sur le riz."))
    remember(
        "Secret",
        ("The import duty on uranium rose in the autumn.", "Yellowcake."),
        confidential=True,
    )
    chat.added(inside=inside)
    run(f"translate {worked().name} -o out.txt --engine far")
    assert "le riz" in chat.heard
    assert ("uranium" in chat.heard, "Yellowcake" in chat.heard) == (inside, inside)


@pytest.mark.parametrize("kind", [Chat, Moses])
@pytest.mark.parametrize("origin", [ConstraintKind.MEMORY, ConstraintKind.QUOTATION])
def test_what_comes_from_memories_is_applied_here_and_not_sent(kind, origin, drafter):
    constraint = Constraint(Span(4, 8), ("tribut",), origin)
    with kind() as service:
        (draft,) = drafter(service).draft([Request("The duty rose.", (constraint,))])
    assert draft.text == "Le tribut augmente." and "tribut" not in service.heard


def test_a_learned_rule_reaches_an_outside_engines_drafts_but_not_the_engine(
    chat, worked, open_job
):
    job = open_job(worked())
    consent.agree(job, chat.engine)
    job.release([2, 3])
    batch.draft(job, quiet)
    for number in (2, 3):
        job.confirm(number, Text(job.segment(number).target.plain.replace("devoir", "tribut")))
    learn(job, quiet)
    job.draft_with("far", replace(job.typography, apostrophe="'"))  # so that drafts are redone
    batch.draft(job, quiet)
    assert "tribut" in job.segment(1).target.plain and "tribut" not in chat.heard


def test_training_leaves_out_confidential_memories(chat, run):
    remember("Open", *((f"The price of {w} rose.", f"Le prix de {w} monte.") for w in ("a", "b")))
    remember(
        "Secret", ("The price of uranium rose.", "Le prix de l’uranium monte."), confidential=True
    )
    with pytest.raises(InputError, match="confidential"):
        run("difficulty train --from en --to fr --engine far --memory Secret")
    assert not chat.asked
    run("difficulty train --from en --to fr --engine far")
    assert "price" in chat.heard and "uranium" not in chat.heard


def test_feedback_goes_only_to_a_reverse_engine_that_is_named(chat, run):
    preferences.remember_engine("far")
    for name, more in (("tarif", ""), ("droit", " --reverse-engine far")):
        rows = (
            f"source\ttranslation\tcorrection\nThe duty rose.\tLe devoir monte.\tLe {name} monte."
        )
        Path("f.tsv").write_text(rows, "utf-8")
        run(f"feedback import f.tsv --from en --to fr{more}")
    assert "droit" in chat.heard and "tarif" not in chat.heard


def test_an_effort_baseline_is_held_to_the_same_rules(chat, worked, open_job):
    job = open_job(worked(confidential=True))
    consent.agree(job, chat.engine)
    texts = [(1, "The duty fell.", "Le droit baisse.")]
    due = static.Due(1, "far", EN_FR, job.typography, texts, consent.clearance_of(job))
    with pytest.raises(InputError, match="confidential"):
        static.measure([due], quiet)
    assert not chat.asked


def test_an_open_engine_follows_changes_to_the_library(chat):
    remember("Main")
    chat.added(inside=True)
    clearance = Clearance(frozenset([chat.url]), frozenset(["Main"]))
    drafter = drafter_for("far", EN_FR, default_typography("fr"), clearance)
    library.change_memory("Main", Memory("Main", confidential=True))
    drafter.draft([Request("The duty rose.")])
    for change in (chat.added, lambda: registry.remove("far")):
        change()
        with pytest.raises(InputError):
            drafter.draft([Request("The price fell.")])
    assert "price" not in chat.heard


def test_typing_is_not_sent_outside(chat, worked, open_job, drafter):
    assert Setting.of(open_job(worked()), 1).engine == ""
    (draft,) = drafter(chat).continuations(Request("The duty rose.", prefix="Le tribut"))
    assert draft.text == "Le tribut" and "tribut" not in chat.heard


def test_only_the_relay_opens_a_kind_of_engine():
    sources = Path(assistant.__file__).parent.rglob("*.py")
    opening = [path.name for path in sources if "kind.open(" in path.read_text("utf-8")]
    assert opening == ["relay.py"]
