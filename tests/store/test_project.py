import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from assistant.model.draft import (
    Constraint,
    ConstraintKind,
    Draft,
    Link,
    Placement,
    Proposal,
    Rules,
)
from assistant.model.errors import InputError
from assistant.model.segment import Status
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.store import codec, schema
from assistant.workflow import opening
from workflow.jobs import DUTIES, read_only, stored


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_texts_and_proposals_come_back_as_they_went_in(project, open_job):
    job = open_job(project(*DUTIES))
    text = Text("a\0\ud83d 𝒳\u00a0\n«نص»", (Tag(1, TagKind.OBJECT, 2, "footnote"),))
    literal = Constraint(Span(4, 8), ("droit", "droits"), ConstraintKind.LITERAL, inflects=True)
    link, placed = Link(Span(4, 8), Span(3, 8), 0.25), Placement(literal, Span(3, 8))
    draft = Draft("Le droit", (link,), (placed,), (Span(9, 13),), (Span(0, 3),))
    job.type(2, text)
    job.receive({1: (proposal := Proposal(draft, Rules((literal,)), Draft("Le devoir")))})

    again = open_job(job.path)
    assert again.segments == job.segments
    assert again.project.proposal(1) == proposal


def test_a_newer_format_is_refused_and_left_alone(project):
    tamper(path := project("One."), f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"notes.fr.foreword was made by a newer Foreword"):
        opening.open_project(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"Dear colleague", None])
def test_another_kind_of_file_is_not_a_project(tmp_path, content):
    path = tmp_path / "other.foreword"
    if content is None:
        tamper(path, "CREATE TABLE other (column)")
    else:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"other.foreword is not a Foreword project"):
        opening.open_project(path)


def test_a_missing_project_is_not_created(tmp_path):
    with pytest.raises(InputError, match=r"gone.foreword cannot be read"):
        opening.open_project(tmp_path / "gone.foreword")
    assert not (tmp_path / "gone.foreword").exists()


@pytest.mark.parametrize(
    "statement",
    [
        "DROP TABLE journal",
        "DELETE FROM document",
        "DELETE FROM preferences",
        "DELETE FROM segments WHERE number = 2",
        "UPDATE segments SET source = '[]'",
        "INSERT INTO journal VALUES (1, 0, '{')",
        "INSERT INTO journal VALUES (2, 0, '{}')",
    ],
)
def test_a_project_with_a_part_missing_is_damaged(project, statement):
    tamper(path := project(*DUTIES), statement)
    with pytest.raises(InputError, match=r"notes.fr.foreword is damaged"):
        opening.open_project(path)


def test_any_damage_gives_one_message_or_all_the_work(project, open_job, tmp_path):
    job = open_job(project(*(f"Sentence {n}." for n in range(60))))
    for number in range(1, 61):
        job.confirm(number, Text("mot " * 30))
    whole, chance, copy = job.path.read_bytes(), random.Random(0), tmp_path / "copy.foreword"
    images = [whole[:end] for end in range(100, len(whole), 1500)]
    for start in range(0, len(whole), 512):
        images.append(whole[:start] + chance.randbytes(512) + whole[start + 512 :])
        images.append(whole[:start] + bytes(512) + whole[start + 512 :])
    for image in images:
        copy.write_bytes(image)
        try:
            found = stored(copy)
        except InputError as error:
            assert "copy.foreword" in str(error)
        else:  # the last edit alone cannot be told from a write that was cut off
            assert found[:59] == [("mot " * 30, Status.CONFIRMED)] * 59


def test_damaged_drafts_are_only_made_again(project, open_job):
    job = open_job(project(*DUTIES))
    job.receive({1: Proposal(Draft("Le droit"), Rules(), None)})
    job.confirm(2, Text("Deux."))
    tamper(job.path, "UPDATE drafts SET target = '{', proposal = '{'")
    assert job.project.proposal(1) is None
    assert stored(job.path)[:2] == [(None, Status.NEW), ("Deux.", Status.CONFIRMED)]


def test_opened_twice_neither_overwrites_the_other(project, open_job):
    path = project(*DUTIES)
    first, second = open_job(path), open_job(path)
    first.confirm(1, Text("Un."))
    with pytest.raises(InputError, match="changed in another window"):
        second.confirm(1, Text("Autre."))
    assert second.segment(1).target is None
    first.confirm(2, Text("Deux."))

    open_job(path).confirm(3, Text("Trois."))
    assert [target for target, _ in stored(path)] == ["Un.", "Deux.", "Trois.", None]


def test_in_a_read_only_folder_it_opens_and_refuses_edits(project, open_job, public_folder):
    (shelf := public_folder / "shelf").mkdir()
    path = Path(shutil.copy(project(*DUTIES), shelf))
    with read_only(public_folder):
        job = open_job(path)
        with pytest.raises(InputError, match=r"notes.fr.foreword. It is read-only"):
            job.confirm(1, Text("Un."))
    assert (job.segment(1).status, job.can_undo) == (Status.NEW, False)


def test_a_full_disk_refuses_the_edit_and_harms_nothing(project, open_job):
    job = open_job(project(*DUTIES))
    job.project._database.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(InputError, match="has room"):
        job.confirm(1, Text("x" * 50_000))
    job.project._database.execute("PRAGMA max_page_count = 1000")
    job.confirm(2, Text("Deux."))
    assert stored(job.path)[:2] == [(None, Status.NEW), ("Deux.", Status.CONFIRMED)]


def test_a_project_of_the_format_before_keeps_its_drafts_and_takes_new_ones(project, open_job):
    job = open_job(project(*DUTIES))
    job.receive({1: (proposal := Proposal(Draft("Le droit"), Rules(), None))})
    tamper(job.path, f"UPDATE drafts SET proposal = '{codec.encode(proposal)}'")
    tamper(job.path, "ALTER TABLE drafts DROP COLUMN risk")
    tamper(job.path, f"PRAGMA user_version = {schema.OLDEST_READ}")
    (job := open_job(job.path)).receive({2: proposal})
    assert [job.project.proposal(number) for number in (1, 2)] == [proposal] * 2
    assert [target for target, _ in stored(job.path)[:2]] == ["Le droit"] * 2
    assert int.from_bytes(job.path.read_bytes()[60:64]) == schema.VERSION
