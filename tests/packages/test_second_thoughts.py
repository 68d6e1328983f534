"""Second packages, second returns, and files that are opened again."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow.packages import continuing, importing, leftovers, making, unpacking
from assistant.workflow.packages.wishes import Wishes
from assistant.workflow.term_adding import add_term, new_entry
from assistant.workflow.updating import updating
from packages.parties import (
    LINES,
    all_bytes,
    away,
    compare,
    opened,
    remember,
    send,
    send_back,
    take,
)
from workflow.jobs import read_only, state

CORRECTED = ("New.", LINES[0], LINES[1].replace("rose", "fell"), *LINES[2:])


@pytest.fixture
def office(project, open_job):
    return open_job(project(*LINES))


def updated(office):
    (notes := office.path.with_name("notes.txt")).write_text("\n".join(CORRECTED))
    return updating.update(office.path, updating.read_version(office, notes)).path


@pytest.mark.parametrize("is_updated", [True, False])
def test_a_corrected_package_goes_on_from_the_first(office, project, open_job, is_updated):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        job.confirm(2, Text("Deux."))
        job.type(3, Text("Trois, à"))
        job.comment(4, "Which March?")
        job.answer(Answer("single window", "guichet unique"))
        add_term(job, new_entry("bound rate", "taux consolidé", job.languages))
        first = job.path
    before = first.read_bytes()
    newer = open_job(updated(office) if is_updated else project(*CORRECTED))
    with opened(*send(newer.path)) as job:
        assert continuing.carried(job) == [(first.name, 2, 1)]
        assert job.segment(3).target is None
        assert job.segment(3).notes[0].text.endswith("rose sharply last year.”: Deux.")
        back = send_back(job)
    assert first.read_bytes() == before
    assert len(take(newer, back).terms) == 1
    assert state(newer)[1::2] == [("Un.", Status.CONFIRMED), ("Trois, à", Status.EDITED)]
    assert newer.answers == [Answer("single window", "guichet unique")]
    assert newer.segment(5).notes[0].text == "Which March?"


def test_a_second_package_keeps_what_the_sender_has_changed(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        job.confirm(2, Text("Deux."))
        job.answer(Answer("single window", "guichet"))
        back = send_back(job)
        job.confirm(2, Text("Deux, mieux."))
    take(office, back)
    office.confirm(1, Text("Le nôtre."))
    office.answer(ours := Answer("single window", "guichet unique"))
    with opened(*send(office.path)) as job:
        assert [target for target, _ in state(job)[:2]] == ["Le nôtre.", "Deux, mieux."]
        assert job.answers == [ours]
        back = send_back(job)
    take(office, back)
    assert [target for target, _ in state(office)[:2]] == ["Le nôtre.", "Deux, mieux."]


def test_nothing_passes_to_another_job_of_the_same_name(office, project):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
    with opened(*send(project(LINES[0], "Other words.", "And more."))) as job:
        assert (job.segment(1).target, continuing.carried(job)) == (None, [])


def test_unconfirmed_typing_is_not_confirmed_by_an_earlier_return(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        first = send_back(job, "first.fwreturn")
        job.type(1, Text("Un, mais à moi"))
        second = send_back(job, "second.fwreturn")
    take(office, first)
    assert take(office, second).revision.warnings == ("Typed, but not confirmed: segment 1.",)
    assert state(office)[0] == ("Un, mais à moi", Status.EDITED)


def test_an_older_return_that_was_never_imported_changes_nothing(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        job.answer(wrong := Answer("bound rate", "taux lié"))
        first = send_back(job, "first.fwreturn")
        job.confirm(1, Text("Un, mieux."))
        job.withdraw(wrong)
        second = send_back(job, "second.fwreturn")
    take(office, second)
    assert (late := compare(office, first)).is_empty
    assert "out of date" in late.revision.warnings[0]
    office.undo()
    assert not compare(office, first).is_empty
    office.redo()
    assert compare(office, first).is_empty


def test_a_translator_corrects_their_own_answer(office):
    for target in ("taux lié", "taux consolidé"):
        with opened(*list(office.path.parent.glob("*.fwpackage")) or send(office.path)) as job:
            job.answer(answer := Answer("bound rate", target))
            back = send_back(job)
        assert not take(office, back).revision.warnings
        assert office.answers == [answer]
    office.undo()
    assert office.answers == [Answer("bound rate", "taux lié")]


def test_a_return_is_led_to_the_latest_version(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        back = send_back(job)
    newer = updated(office)
    assert importing.find_project(importing.read(back, None), back) == newer
    assert f"into {newer.name} instead" in compare(office, back).revision.warnings[0]


@pytest.mark.parametrize("folder", ["INetCache/Content.Outlook/A1B2", "tmp/pid-71", "tmp/a.zip.f3"])
def test_work_is_not_kept_where_a_mail_program_deletes_it(
    office, tmp_path, documents_folder, monkeypatch, folder
):
    (package,) = send(office.path)
    for made in (folder, "tmp", "Downloads"):
        (tmp_path / made).mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    attached, saved = (tmp_path / place / package.name for place in (folder, "Downloads"))
    with away(tmp_path / "freelancer"):
        with closing(unpacking.open_package(shutil.copyfile(package, attached))) as job:
            job.confirm(1, Text("Un."))
            assert job.path.parent == documents_folder / "Foreword"
        with closing(unpacking.open_package(shutil.copyfile(package, saved))) as again:
            assert (again.path, again.segment(1).target) == (job.path, Text("Un."))


def test_the_text_that_a_crash_leaves_is_removed(project, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    crash = (
        "import os, pathlib, sys; from assistant.workflow.opening import borrow;"
        "job = borrow(pathlib.Path(sys.argv[1]), None, None); os._exit(0)"
    )
    with opened(*send(project(*LINES, engine="pseudo"))) as job:
        subprocess.run([sys.executable, "-c", crash, job.path], check=True)
        assert len(list(temporary.iterdir())) == 2
        leftovers.sweep()
        assert list(temporary.iterdir()) == [job.enclosed_folder]
    assert all_bytes(temporary) == b""


def test_the_sender_is_told_of_a_shared_file_and_a_past_deadline(office):
    def problems(**wishes):
        return [p.problems for p in making.prepare([office.path], Wishes(**wishes)).values()]

    whole = "notes.txt goes whole, so whoever has a part of it can read all of it."
    assert problems(parts=2) == [(whole,)] * 2
    assert problems(deadline="2020-05-31") == [("The deadline has already passed.",)]
    assert problems(deadline="2999-05-31 17:00") == [()]


def test_the_command_searches_the_units_that_came(office):
    remember("Main", (LINES[0], "Le groupe a siégé."))
    with opened(*send(office.path)) as job:
        arguments = ["memory", "search", "panel", "--project", job.path, "--json"]
        ran = subprocess.run(
            [Path(sys.executable).with_name("foreword"), *arguments],
            stdout=subprocess.PIPE,
            check=True,
        )
    assert json.loads(ran.stdout)["target"] == "Le groupe a siégé."


def test_a_project_that_cannot_be_read_is_not_begun_again_in_silence(office):
    with opened(*(sent := send(office.path))) as job:
        path = job.path
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match=path.name), opened(*sent):
        pass
    assert list(path.parent.glob("*.foreword")) == [path]


def test_locked_languages_hold_for_a_package(office, tmp_path, monkeypatch):
    sent = send(office.path)
    (settings := tmp_path / "settings.toml").write_text('[languages]\ntarget=["es"]\nlocked=true')
    monkeypatch.setenv("FOREWORD_SETTINGS", str(settings))
    with pytest.raises(InputError, match="Spanish"), opened(*sent):
        pass


def test_a_package_opens_from_a_read_only_folder(project, public_folder, monkeypatch):
    (package,) = send(project(*LINES))
    with opened(package) as job:
        send_back(job)  # loads the code, which the other user may be unable to read
    (mail := public_folder / "mail").mkdir()
    attached = shutil.copyfile(package, mail / package.name)
    monkeypatch.setenv("FOREWORD_HOME", str(public_folder / "own"))
    with read_only(mail), closing(unpacking.open_package(attached)) as job:
        job.confirm(1, Text("Un."))
        assert send_back(job).parent == public_folder / "Documents" / "Foreword"
