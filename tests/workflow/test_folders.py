import os
from contextlib import closing
from pathlib import Path

import docx
import pytest

from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.text import Text
from assistant.store import schema
from assistant.workflow import delivery, gathering, opening, recall
from workflow.revisers import Reviser, send, take


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def listing(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def folder(tmp_path, letter):
    texts = {"part 10.txt": "No duty. The end.", "part 2.txt": "A duty.", "empty.txt": " \n"}
    folder = fill(tmp_path / "job v1.2", texts | {"annexes/part 2.txt": "A duty."})
    letter.rename(folder / "annexes" / "letter.docx")
    return folder


@pytest.fixture
def job(folder):
    with closing(opening.start_project(opening.read(folder, "en", "fr"))) as job:
        yield job


def test_files_are_in_reading_order_and_numbered_through(job, tmp_path):
    assert job.path == tmp_path / "job v1.2.fr.foreword"
    assert [(file.name, list(file.numbers)) for file in job.files] == [
        ("empty.txt", []),
        ("part 2.txt", [1]),
        ("part 10.txt", [2, 3]),
        ("annexes/letter.docx", [4, 5]),
        ("annexes/part 2.txt", [6]),
    ]


def test_answers_cross_files_but_neighbours_and_document_names_do_not(job):
    assert job.answer(Answer("duty", "droit")).segments == {1, 2, 4, 6}
    assert job.repetitions(1) == [6]
    assert [job.neighbours(n) for n in (1, 2, 3)] == [("", ""), ("", "The end."), ("No duty.", "")]
    job.confirm(6, Text("Un droit."))
    ((_, unit),) = recall.confirmations(job, [6]).values()
    assert unit.document == "annexes/part 2.txt"


def test_what_is_no_document_is_left_out_and_the_rest_goes_on(tmp_path):
    litter = ("~$a.docx", ".hidden.txt", ".git/x.txt", "Thumbs.db", "a.fr.foreword")
    delivered = ("a.fr.txt", "a.pt-BR (2).txt", "sub.fr/b.txt", "x.fr.review_JM.docx")
    kept = ["a.old.txt", "a.txt", "notes.fr.txt", "sub/b.txt"]
    names = (*litter, *delivered, *kept, "broken.docx", "logo.png")
    folder = fill(tmp_path / "in", dict.fromkeys(names, "One sentence."))
    reading = opening.read(folder, "en", "fr")
    assert [file.name for file in reading.files] == kept
    broken, earlier, foreign = (notice.message for notice in reading.notices)
    assert "broken.docx is damaged" in broken
    assert all(name.partition("/")[0] in earlier for name in delivered)
    assert foreign.endswith(": logo.png.")


def test_several_files_are_named_from_their_common_folder(folder):
    chosen = [folder / "annexes" / "part 2.txt", folder / "part 2.txt", folder / "gone.txt"]
    with closing(opening.start_project(opening.read(chosen[:2], "en", "fr"))) as job:
        assert job.path == folder / "part 2 and 1 more.fr.foreword"
        delivery.deliver(job, delivery.default_output(job, chosen[:2]))
    assert len(opening.read(folder, "en", "fr").files) == 5
    assert "gone.txt cannot be read" in opening.read(chosen, "en", "fr").notices[0].message


def test_the_bulk_of_the_text_decides_the_language(tmp_path):
    english = "The committee met in the spring and agreed on the new duties for all members."
    folder = fill(tmp_path / "in", {"a.txt": "Bonjour à tous les amis.", "b.txt": english})
    assert {part.document.source_language for part in opening.read(folder).parts} == {"en"}


def test_a_folder_with_nothing_or_too_much_is_refused(folder, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"in holds no document .* a.docx is damaged"):
        opening.read(fill(tmp_path / "in", {"a.docx": "x"}), "en", "fr")
    monkeypatch.setattr(gathering, "MAX_FILES", 4)
    with pytest.raises(InputError, match="over 4 files"):
        opening.read(folder, "en", "fr")


def test_the_same_folder_resumes_and_a_grown_one_starts_beside_it(job, folder):
    for name, path in (("~$x.docx", job.path.name), ("new.txt", "job v1.2 (2).fr.foreword")):
        fill(folder, {name: "New."})
        with closing(opening.start_project(opening.read(folder, "en", "fr"))) as again:
            assert again.path.name == path


def test_each_file_is_delivered_in_its_format_with_the_untranslated_as_source(job, folder):
    before = listing(folder)
    job.confirm(2, Text("Aucun droit."))
    job.confirm(5, Text("Il a baissé."))
    delivery.deliver(job, output := delivery.default_output(job, folder))
    assert output.name == "job v1.2.fr"
    assert listing(output).keys() == before.keys()
    assert (output / "part 10.txt").read_text() == "Aucun droit. The end."
    assert "Il a baissé." in docx.Document(output / "annexes/letter.docx").paragraphs[1].text
    ready = delivery.readiness(job)
    assert ready.untranslated == [1, 3, 4, 6]
    assert "annexes/letter.docx has hidden text" in ready.disclosures[0].message
    delivery.deliver(job, output)  # though some files there equal their originals
    assert listing(folder) == before


@pytest.mark.parametrize("how", ["own", "sub-folder", "link", "moved", "edited"])
def test_nothing_is_delivered_over_an_input(job, folder, tmp_path, how):
    job.confirm(1, Text("Un droit."))
    place = folder / "annexes" if how == "sub-folder" else folder
    if how == "link":
        (place := tmp_path / "link").symlink_to(folder)
    elif how == "moved":
        place = folder.rename(tmp_path / "elsewhere")
    elif how == "edited":
        fill(folder, dict.fromkeys(listing(folder), "Edited since."))
    before = listing(place)
    with pytest.raises(InputError, match="holds the originals"):
        delivery.deliver(job, place)
    assert listing(place) == before


@pytest.mark.parametrize("was_there", [False, True])
def test_a_failure_half_way_leaves_the_folder_as_it_was(job, tmp_path, monkeypatch, was_there):
    output, real = tmp_path / "out", Path.replace
    if was_there:
        fill(output, {"part 2.txt": "Earlier.", "other.txt": "Mine."})
    before = sorted(tmp_path.rglob("*")), listing(output)

    def refusing(path, target):
        if Path(target) == output / "annexes" / "part 2.txt":
            raise PermissionError(13, os.strerror(13))
        return real(path, target)

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(InputError, match=r"part 2.txt cannot be written.*Nothing was delivered"):
        delivery.deliver(job, output)
    assert (sorted(tmp_path.rglob("*")), listing(output)) == before


def test_a_name_that_leads_out_of_the_folder_is_refused(job, tmp_path):
    job.files[1] = job.files[1]._replace(name="../outside.txt")
    with pytest.raises(InputError, match="is damaged"):
        delivery.deliver(job, tmp_path / "out")
    assert not (tmp_path / "outside.txt").exists()


def test_an_older_project_is_explained_and_left_alone(project, monkeypatch):
    before = (path := project("One.")).read_bytes()
    monkeypatch.setattr(schema, "OLDEST_READ", schema.VERSION + 1)
    with pytest.raises(InputError, match=r"notes.fr.foreword was made by an earlier Foreword"):
        opening.open_project(path)
    assert path.read_bytes() == before


def test_locks_and_notes_are_stored_and_locks_hold(project, open_job, tmp_path):
    (path := tmp_path / "a.mqxliff").write_text(
        '<xliff version="1.2" xmlns:mq="MQXliff" '
        'xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" '
        'source-language="en" target-language="fr" datatype="plaintext"><body>'
        '<trans-unit id="1" mq:locked="locked" mq:status="Edited">'
        "<source>One.</source><target>Un.</target></trans-unit>"
        '<trans-unit id="2"><source>Two.</source><note from="PM">Short!</note></trans-unit>'
        "</body></file></xliff>"
    )
    job = open_job(project(document=path))
    assert [(s.locked, s.notes) for s in job.segments] == [(True, ()), (False, (("Short!", "PM"),))]
    assert job.next_unconfirmed() == 2
    with pytest.raises(InputError, match=r"Segment 1 is locked in a.mqxliff"):
        job.type(1, Text("Une."))
    with Reviser(table := send(job)) as reviser:
        reviser.retype(1, "Une.")
    take(job, table, 1)
    assert job.segment(1).notes[0].text.endswith("Une.")
    job.release([1])
    assert job.segment(1).target == Text("Un.")
    job.release([1], unlock=True)
    assert not job.segment(1).is_protected
    job.undo()
    assert open_job(job.path).segment(1).locked
