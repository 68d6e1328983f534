import docx
import pytest

from assistant.model.document import NoticeKind
from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.text import Span, Text
from assistant.workflow import delivery
from workflow.jobs import DUTIES, state, stored


def test_readiness_counts_all_that_is_not_ready(project, open_job):
    job = open_job(project(*DUTIES))
    job.confirm(1, Text("Le devoir monte."))
    job.receive({2: Proposal(Draft("Un devoir.", omitted=(Span(12, 15),)), Rules(), None)})
    job.type(3, Text("Aucun droit."))
    job.answer(Answer("duty", "droit"))
    ready = delivery.readiness(job)
    assert (ready.confirmed, ready.unconfirmed, ready.untranslated) == ([1], [2, 3], [4])
    assert (ready.breaking_answers, ready.incomplete, ready.outdated) == ([1], [2], [2])


def test_hidden_text_and_lacking_tags_are_told_of(project, open_job, letter, tmp_path):
    job = open_job(project(document=letter))
    job.confirm(1, Text("Le droit monte."))
    letter.unlink()  # the project has all that it needs
    ready = delivery.readiness(job)
    assert [notice.kind for notice in ready.disclosures] == [NoticeKind.HIDDEN_TEXT]
    assert ready.lacking_tags == [1]
    delivery.deliver(job, output := tmp_path / "lettre.docx")
    assert docx.Document(output).paragraphs[0].text == "Le droit monte."


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("notes.txt", "is the original"),
        ("notes.fr.foreword", "is the original"),
        ("notes.docx", "End the name with .txt"),
        ("nowhere/notes.txt", "there is no folder"),
        ("n" * 300 + ".txt", "cannot be written"),
    ],
    ids=lambda value: value[:20],
)
def test_a_place_that_cannot_take_it_is_refused(project, open_job, tmp_path, name, message):
    job = open_job(project(*DUTIES))
    with pytest.raises(InputError, match=message):
        delivery.deliver(job, tmp_path / name)


def test_a_cancelled_delivery_writes_nothing(project, open_job, tmp_path):
    delivery.deliver(open_job(project(*DUTIES)), output := tmp_path / "out.txt", lambda: True)
    assert not output.exists()


def test_a_copy_of_the_project_holds_its_work(project, open_job, tmp_path):
    job = open_job(project(*DUTIES))
    job.confirm(1, Text("Un."))
    delivery.deliver(job, copy := tmp_path / "copy.foreword")
    assert stored(copy) == state(job)


@pytest.mark.parametrize(("name", "twin"), [("a.htm", "b.HTML"), ("a.md", "b.markdown")])
def test_either_ending_of_one_format_will_do(project, open_job, tmp_path, name, twin):
    (tmp_path / name).write_text("The duty rose.")
    job = open_job(project(document=tmp_path / name))
    delivery.deliver(job, tmp_path / twin)
    assert (tmp_path / twin).read_text() == "The duty rose."
    with pytest.raises(InputError, match="in its own format"):
        delivery.deliver(job, tmp_path / "b.xlf")
