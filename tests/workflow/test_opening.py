import tempfile
from contextlib import closing

import pytest

from assistant.model.errors import InputError
from assistant.model.text import Text
from assistant.workflow import delivery, opening, preferences
from workflow.jobs import read_only, stored


def start(document, text="One sentence.", target="fr"):
    if text:
        document.parent.mkdir(exist_ok=True)
        document.write_text(text, encoding="utf-8")
    return closing(opening.start_project(opening.read(document, "en", target)))


@pytest.mark.parametrize("name", ["my report", "تقرير ٢", "报告 😀", "100% a#b&c='d'"])
def test_paths_may_hold_spaces_and_any_script(tmp_path, name):
    with start(tmp_path / name / f"{name}.txt") as job:
        job.confirm(1, Text("Une phrase."))
        delivery.deliver(job, output := job.path.with_name(delivery.output_name(job)))
    assert job.path == tmp_path / name / f"{name}.fr.foreword"
    assert (output.name, output.read_text("utf-8")) == (f"{name}.fr.txt", "Une phrase.")
    assert preferences.recent_projects() == [job.path]


def test_the_same_document_resumes_and_a_changed_one_starts_beside_it(tmp_path):
    with start(document := tmp_path / "report.txt") as first:
        first.confirm(1, Text("Une phrase."))
    with start(document) as same, start(document, "Another sentence.") as changed:
        assert (same.path, same.confirmed_count) == (first.path, 1)
        assert (changed.path.name, changed.confirmed_count) == ("report (2).fr.foreword", 0)


def test_a_damaged_project_is_reported_rather_than_started_again(tmp_path):
    with start(document := tmp_path / "report.txt") as job:
        job.path.write_bytes(job.path.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"report.fr.foreword is damaged"):
        start(document)


def test_a_document_in_a_read_only_folder_has_its_project_in_the_users_own(public_folder):
    with start(document := public_folder / "shelf" / "report.txt", target="it") as first:
        first.path.unlink()
    (public_folder / "library").chmod(0o777)
    with read_only(document.parent), start(document, text="", target="it") as job:
        job.confirm(1, Text("Una frase."))
    assert job.path == public_folder / "Documents" / "Foreword" / "report.it.foreword"


def test_a_mail_attachment_has_its_project_outside_the_temporary_folder(
    tmp_path, monkeypatch, documents_folder
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with start(tmp_path / "report.txt") as job:
        assert job.path.parent == documents_folder / "Foreword"


def test_it_starts_at_the_first_unconfirmed_segment_then_where_it_was_left(project, open_job):
    job = open_job(project("One.", "Two.", "Three."))
    job.confirm(1, Text("Un."))
    job = open_job(job.path)
    assert (job.step, job.starting_segment()) == (None, 2)
    job.leave_at("deliver", 3)
    job = open_job(job.path)
    assert (job.step, job.starting_segment()) == ("deliver", 3)


def test_a_borrowed_project_stays_as_it_is(project):
    before = (path := project("One.")).read_bytes()
    with closing(opening.borrow(path, "EN-gb", None)) as job:
        job.confirm(1, Text("Un."))
    assert path.read_bytes() == before
    assert stored(path)[0][0] is None
    with pytest.raises(InputError, match="English to French, which de contradicts"):
        opening.borrow(path, None, "de")


def test_a_pair_without_a_model_has_no_engine_and_the_target_is_remembered(tmp_path):
    with start(tmp_path / "report.txt", target="ar") as job:
        assert job.engine == preferences.NO_ENGINE
    assert preferences.target_language() == "ar"
    job.path.unlink()
    assert preferences.recent_projects() == []
