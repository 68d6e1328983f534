import shutil
import subprocess

import docx
import pytest
from lxml import etree

from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.revision import Outcome
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow.revision import merging, returning
from workflow.jobs import stored
from workflow.revisers import Reviser, send, take

PAIRS = (
    ("The duty rose.", "Le devoir monte."),
    ("Yes.", "Oui."),
    ("A duty is a tax on imports.", "Un devoir est une taxe."),
    ("Yes.", "Oui."),
    ("Nothing else changed <1> at all.", "Rien\u00a0d’autre\u2011ci\tn’a <1>\nchan\xadgé & co."),
)


@pytest.fixture
def job(project, open_job):
    job = open_job(project(*(source for source, _ in PAIRS)))
    for number, (_, target) in enumerate(PAIRS, 1):
        job.confirm(number, Text(target))
    return job


@pytest.fixture
def tagged(project, open_job, letter):
    job = open_job(project(document=letter))
    opening, closing = job.segment(1).source.tags
    tags = (type(opening)(1, t.kind, at, t.label) for t, at in ((opening, 3), (closing, 9)))
    job.confirm(1, Text("Le devoir monte.", tuple(tags)))
    return job


def changes(job, path):
    found = returning.compare(job, path).amendments
    return {a.segment.number: a.target.plain for a in found if a.target}


@pytest.mark.parametrize(("name", "version"), [("a.docx", ""), ("a.xlf", "1.2"), ("a.xlf", "2.0")])
def test_an_untouched_file_changes_nothing_whatever_was_done_meanwhile(job, name, version):
    path = send(job, name, version)
    job.type(1, Text("Le droit monte."))
    revision = returning.compare(job, path)
    assert (revision.amendments, revision.warnings) == ((), ())


def test_changes_and_comments_are_one_undo_step_and_harmless_twice(job):
    before = list(job.segments)
    with Reviser(path := send(job)) as reviser:
        assert [len(row.cells) for row in reviser.rows] == [2] * 6
        reviser.track(1, "devoir", "droit")
        reviser.retype(3, "Un droit\nest une taxe. ")
        reviser.comment(2, "Too curt?")
    revision = returning.compare(job, path)
    assert [(a.outcome, a.author) for a in revision.amendments] == [
        (Outcome.CHANGED, "Jo"),
        (Outcome.COMMENTED, ""),
        (Outcome.CHANGED, ""),
    ]
    assert job.segments == before
    assert take(job, path).confirmations == {1, 2, 3}
    assert stored(job.path)[0] == ("Le droit monte.", Status.CONFIRMED)
    assert job.segment(2).notes == (("Too curt?", "Jo"),)
    assert not merging.apply(job, revision, {1, 3})
    job.type(1, Text("Le droit a monté."))
    assert not returning.compare(job, path).amendments
    job.undo()
    job.undo()
    assert job.segments == before
    assert changes(job, path) == {1: "Le droit monte.", 3: "Un droit\nest une taxe."}


@pytest.mark.parametrize("takes_theirs", [False, True])
def test_a_conflict_loses_neither_version(job, open_job, takes_theirs):
    with Reviser(path := send(job)) as reviser:
        reviser.retype(1, "Theirs.")
    job.type(1, Text("Mine."))
    send(job, "later.docx")
    assert returning.compare(job, path).amendments[0].outcome is Outcome.CONFLICT
    take(job, path, *[1] * takes_theirs)
    winner, loser = ("Theirs.", "Mine.") if takes_theirs else ("Mine.", "Theirs.")
    segment = open_job(job.path).segment(1)
    assert segment.target.plain == winner
    assert [note.text.endswith(loser) for note in segment.notes] == [True]
    assert not take(job, path, 1)


def test_a_draft_redone_meanwhile_is_no_conflict(project, open_job):
    job = open_job(project("One.", "Two."))
    job.receive({n: Proposal(Draft("Premier."), Rules(), None) for n in (1, 2)})
    with Reviser(path := send(job)) as reviser:
        reviser.retype(1, "Un.")
    job.receive({n: Proposal(Draft("Second."), Rules(), None) for n in (1, 2)})
    take(job, path)
    assert stored(job.path) == [("Un.", Status.EDITED), ("Second.", Status.DRAFT)]


def test_rows_may_be_sorted_deleted_emptied_or_added(job):
    with Reviser(path := send(job)) as reviser:
        reviser.retype(4, "Si.")
        reviser.retype(3, "")
        reviser.delete(1)
        reviser.delete(5, tracked=True)
        reviser.table.add_row().cells[1].text = "Good work."
        reviser.sort()
    assert changes(job, path) == {4: "Si."}
    missing, emptied, stray = returning.compare(job, path).warnings
    assert missing.endswith("segments 1, 5.")
    assert emptied.endswith("segment 3.")
    assert "Good work." in stray


def test_retyped_rows_are_found_by_their_source_and_place(job):
    with Reviser(path := send(job)) as reviser:
        reviser.retype(2, "Ouais.", "Yes.")
        reviser.retype(3, "Un droit.", "A duty is a tax on imprts")
        reviser.retype(4, "Si.", "Yes. #1")
    assert changes(job, path) == {2: "Ouais.", 3: "Un droit.", 4: "Si."}


def test_a_long_project_goes_as_several_tables(project, open_job):
    job = open_job(project(*(f"Line {number}." for number in range(1, 503))))
    document = docx.Document(path := send(job))
    document.tables[1].rows[-1].cells[1].text = "Fin."
    document.save(path)
    assert (changes(job, path), returning.compare(job, path).warnings) == ({502: "Fin."}, ())


def test_a_column_of_remarks_and_a_copied_row_become_notes(job):
    with Reviser(path := send(job)) as reviser:
        reviser.table.add_column(900_000).cells[2].text = "Check."
        reviser.retype(1, "First.")
        reviser.rows.append(reviser.table.add_row())
        reviser.retype(6, "Second.", "The duty rose. #1")
    take(job, path)
    assert job.segment(1).target.plain == "First."
    assert [job.segment(n).notes[0].text[-7:] for n in (1, 2)] == ["Second.", "Check."]


@pytest.mark.parametrize(
    ("cell", "bold", "is_damaged"),
    [
        ("Un <1>droit</1> monte.", "droit", False),
        ("Un < 1 >droit</ 1> monte.", "droit", False),
        ("Un <1droit/1> monte.", "droit", True),
        ("Un </1>droit<1> monte.", "droit", True),
        ("Un <1>droit</1><1><7/> monte.", "droit", True),
        ("Un droit monte.", None, True),
    ],
)
def test_damaged_tags_are_mended_and_unconfirm_their_segment(tagged, cell, bold, is_damaged):
    with Reviser(path := send(tagged)) as reviser:
        assert reviser.rows[1].cells[1].text == "Le <1>devoir</1> monte."
        reviser.retype(1, cell)
    take(tagged, path)
    target = tagged.segment(1).target
    assert target.plain == "Un droit monte."
    assert (target.plain[slice(*(t.offset for t in target.tags))] if target.tags else None) == bold
    assert tagged.segment(1).status is (Status.EDITED if is_damaged else Status.CONFIRMED)


def test_a_loss_of_tags_alone_is_not_taken(tagged):
    with Reviser(path := send(tagged)) as reviser:
        reviser.retype(1, "Le devoir monte.")
    assert not take(tagged, path)


@pytest.mark.parametrize("name", ["out.docx", "out.xlf"])
def test_a_file_of_another_project_is_refused_even_with_the_same_text(job, project, open_job, name):
    path = send(job, name)
    job.path.rename(job.path.with_name("first.foreword"))
    with pytest.raises(InputError, match="sent from another project"):
        returning.compare(open_job(project(*(source for source, _ in PAIRS))), path)


def test_without_its_stamp_a_table_goes_by_its_sources(job, letter):
    with Reviser(path := send(job)) as reviser:
        reviser.delete(0)
        reviser.document.paragraphs[-1].text = ""
        reviser.retype(2, "Si.")
    assert changes(job, path) == {2: "Si."}
    assert "lost its reference" in returning.compare(job, path).warnings[0]
    with pytest.raises(InputError, match="does not hold the segments"):
        returning.compare(job, letter)


def test_a_document_with_a_table_of_the_same_sentences_is_refused(job, tmp_path):
    document = docx.Document()
    table = document.add_table(0, 2)
    for source, _ in PAIRS:
        for cell, text in zip(table.add_row().cells, (source, "12,500"), strict=True):
            cell.text = text
    document.save(path := tmp_path / "figures.docx")
    with pytest.raises(InputError, match="does not hold the segments"):
        returning.compare(job, path)


@pytest.mark.parametrize("version", ["1.2", "2.0"])
def test_xliff_comes_back_with_its_tags(tagged, version):
    path = send(tagged, "out.xlf", version)
    path.write_text(path.read_text("utf-8").replace("devoir", "droit"), "utf-8")
    take(tagged, path)
    assert tagged.segment(1).target.plain == "Le droit monte."
    assert [(t.offset, t.label) for t in tagged.segment(1).target.tags] == [
        (3, "bold"),
        (8, "bold"),
    ]


def test_xliff_brings_back_notes_and_confirmations(job):
    job.type(2, Text("Si."))
    tree = etree.parse(path := send(job, "out.xlf"))
    unit = tree.findall(".//{*}trans-unit")[1]
    unit.find("{*}target").set("state", "final")
    etree.SubElement(unit, unit.tag.replace("trans-unit", "note")).text = "Fine."
    tree.write(path)
    take(job, path)
    assert (job.segment(2).status, job.segment(2).notes[0].text) == (Status.CONFIRMED, "Fine.")
    assert not take(job, path)


def test_a_tmx_holds_only_confirmed_segments(job, project, open_job):
    job.type(1, Text("Unsure."))
    units = etree.parse(send(job, "out.tmx")).findall(".//tu")
    assert [unit.findtext("tuv/seg") for unit in units] == [source for source, _ in PAIRS[1:]]
    with pytest.raises(InputError, match="no confirmed segment"):
        send(open_job(project("Other.")), "out.tmx")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_table_saved_again_by_libreoffice_comes_back_the_same(job, tmp_path):
    with Reviser(path := send(job)) as reviser:
        reviser.track(1, "devoir", "droit")
        reviser.comment(3, "Check.")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "docx:MS Word 2007 XML", "--outdir", tmp_path / "lo"]
    subprocess.run(["soffice", profile, *convert, path], check=True, capture_output=True)
    saved = returning.compare(job, tmp_path / "lo" / path.name)
    assert saved == returning.compare(job, path)
    assert len(saved.amendments) == 2
