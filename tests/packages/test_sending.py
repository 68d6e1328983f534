import os
import tempfile
import zipfile
from contextlib import closing
from dataclasses import replace

import docx
import numpy as np
import pytest

from assistant.difficulty.features.history import History, Lookup
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import Shelf, shipped
from assistant.difficulty.witnesses import key_of
from assistant.model.errors import InputError
from assistant.model.package import PACKAGED
from assistant.model.question import Answer
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import analysis, batch, lookups, opening, recall
from assistant.workflow.archive import archive
from assistant.workflow.concordance import Concordancer, Query
from assistant.workflow.packages import listing, splitting, unpacking
from assistant.workflow.term_adding import add_term, new_entry, writable_termbases
from packages.parties import LINES, all_bytes, away, define, opened, remember, send


def inside(package):
    with zipfile.ZipFile(package) as file:
        return file.read("contents.json").decode()


def best(job):
    found = lookups.matches(job, 50, 5, lambda *_: None)
    return [[(o.match.source, o.match.target, o.match.score) for o in own] for own in found]


def unseen(*_):
    pass


def test_only_what_bears_on_the_job_leaves(project, open_job, tmp_path):
    remember("Main", (LINES[0], "Le groupe a siégé."), ("Bananas are yellow.", "Zorglub."))
    define(("bound rate", "taux consolidé"), ("zebra", "Zorglub"))
    job = open_job(project(*LINES))
    job.type(4, Text("Zorglub, taken back"))
    job.undo()
    job.answer(Answer("aardvark", "Zorglub"))
    (package,) = send(job.path)
    said = inside(package)
    assert "Le groupe a si" in said
    assert "taux consolid" in said
    for secret in ("Zorglub", "Staff Member", str(tmp_path)):
        assert secret not in said


def test_the_matches_offline_are_those_of_the_office(project, open_job):
    remember("Main", *((line, f"En contexte {n}.") for n, line in enumerate(LINES[:3])))
    remember("Old", (LINES[3], "Ancien."), (LINES[1], "Ailleurs."), penalty=3)
    remember("First", *((f"The panel met in {n}.", f"Réuni {n}.") for n in "ABCDEFG"), priority=5)
    remember("Tied", ("The panel met in H.", "Réuni H."))
    job = open_job(project(*LINES))
    office = best(job)
    assert [own[0][2] for own in office] == [101, 101, 100, 97]
    with opened(*send(job.path)) as there:
        assert best(there) == office
        (counted,) = analysis.analyse([analysis.Subject.of(there)], unseen)
        assert counted.segments["101"] == 2
        hits = Concordancer(there.enclosed_folder).search(Query("window", there.languages)).hits
        assert [hit.lines[1].text for hit in hits] == ["Ancien."]


def test_a_confidential_memory_stays_unless_named_and_so_do_its_drafts(project, open_job):
    remember("Secret", (LINES[0], "Zorglub a siégé."), confidential=True)
    job = open_job(project(*LINES, engine="pseudo"))
    batch.draft(job, unseen)
    assert job.segment(1).target.plain == "Zorglub a siégé."
    assert "Zorglub" not in inside(*send(job.path))
    assert "Zorglub" in inside(*send(job.path, confidential=("secret",)))
    with pytest.raises(InputError, match="no memory called"):
        send(job.path, confidential=("Secrte",))


def test_the_sender_is_told_of_hidden_text(project, letter):
    (package,) = send(project(document=letter))
    assert any("hidden" in notice for notice in listing.notices(unpacking.read(package, None)))


def test_a_quotation_travels_without_its_document(project, tmp_path):
    quoted = (
        "Members shall publish promptly all laws and regulations that affect trade in services."
    )
    official = "Les Membres publieront sans retard toutes les lois qui touchent le commerce."
    rows = [("doc", "en", "fr"), ("gats", quoted, official), ("gats", "It rains.", "Zorglub.")]
    (table := tmp_path / "earlier.tsv").write_text("\n".join(map("\t".join, rows)), "utf-8")
    archive.add([table], [], unseen)
    path = project("We begin.", quoted)
    (package,) = send(path)
    assert "Zorglub" not in inside(package)
    with opened(package) as job:
        (passage,) = job.rulebook.quotations.within(2).passages
        assert (passage.document, passage.translation) == ("gats", official)
    with Library.open() as library:
        library.save_memory(replace(library.memories()[0], confidential=True))
    assert "publieront" not in inside(*send(path))


def test_the_difficulty_model_holds_only_the_jobs_words(project):
    path, view = project(*LINES, engine="pseudo"), View.LINKS
    languages = opening.borrow(path, None, None).languages
    base = shipped(languages, view)
    keys = np.sort(np.array([key_of("w panel"), key_of("w zorglub")], np.uint32))
    history = History(*[Lookup(keys, np.ones(2, np.float32))] * 2)
    with Library.open() as library:
        trained = replace(base, history=history, base=base, blend=(0, 0, 9))
        Shelf(library, languages, "pseudo").keep(view, trained)
    (package,) = send(path)
    (model,) = unpacking.read(package, None).enclosure.difficulty
    assert (model.weights, model.ambiguity) == (((key_of("w panel"), 1),), ())
    with opened(package) as job, Library.open(job.enclosed_folder) as library:
        found = Shelf(library, languages, PACKAGED).best(view)
        assert found.blend[2] == 9
        assert all(map(np.array_equal, found.forest, base.forest))


def test_a_job_splits_before_a_heading_with_answers_for_all(project, open_job, tmp_path):
    document = docx.Document()
    for section, paragraphs in enumerate((11, 9)):
        document.add_heading(f"Part {section}")
        for number in range(paragraphs):
            document.add_paragraph(f"The duty {section}{number} rose. It then fell back a little.")
    document.save(tmp_path / "long.docx")
    job = open_job(project(document=tmp_path / "long.docx"))
    assert [part.start for part in splitting.split(job, 2)] == [1, 24]
    assert [n for part in splitting.split(job, 7) for n in part] == [*range(1, 43)]
    job.answer(Answer("duty", "droit"))
    first, second = (unpacking.read(path, None) for path in send(job.path, parts=2))
    assert first.answers == second.answers == (Answer("duty", "droit"),)
    assert [s.locked for s in first.segments] == [not s.locked for s in second.segments]
    with opened(send(job.path, parts=2)[1]) as there:
        assert len(analysis.Subject.of(there).segments) == 19
    with pytest.raises(InputError, match="among 43"):
        send(job.path, parts=43)


def test_a_part_has_only_its_own_files(tmp_path):
    (folder := tmp_path / "batch").mkdir()
    for name in "ab":
        (folder / f"{name}.txt").write_text(f"The text of {name} is here. It ends here.")
    with closing(opening.start_project(opening.read(folder, "en", "de"))) as job:
        job.draft_with("none", job.typography)
    second = unpacking.read(send(job.path, parts=2)[1], None)
    assert ([file.name for file in second.files], second.assignment.keys) == (["b.txt"], (3, 4))


@pytest.mark.parametrize("may_keep", [False, True])
def test_the_text_enters_the_freelancers_library_only_if_allowed(project, may_keep):
    with opened(*send(project(*LINES), may_keep=may_keep)) as job:
        job.share(replace(job.sharing, confidential=False))
        recall.follow(job, job.confirm(1, Text("Réuni à Quuxville.")))
        add_term(job, new_entry("Quuxville", "Quuxville-sur-Mer", job.languages))
        assert ("Main" in writable_termbases(job)) == may_keep
        assert (b"Quuxville" in all_bytes(job.path.parent / "library")) == may_keep
        assert job.rulebook.rules(3).constraints[0].targets == ("Quuxville-sur-Mer",)


def test_the_freelancers_own_resources_work_beside_the_clients(project, tmp_path):
    define(("bound rate", "taux consolidé"))
    remember("Main", (LINES[0], "Du client."))
    (package,) = send(project(*LINES, engine="pseudo"))
    with away(tmp_path / "freelancer"):
        remember("Main", (LINES[0], "À moi."), (LINES[2], "Rien d’autre."))
        define(("bound rate", "taux lié"), ("single window", "guichet unique"))
    with opened(package) as job:
        batch.draft(job, unseen)
        targets = [segment.target.plain for segment in job.segments]
    assert targets[0::2] == ["Du client.", "Rien d’autre."]
    assert "taux consolidé" in targets[1]
    assert "guichet unique" in targets[3]


def test_opening_it_again_resumes_the_work(project):
    (package,) = send(project(*LINES))
    with opened(package) as job:
        job.confirm(1, Text("Fait."))
        scratch = job.enclosed_folder
    assert not scratch.exists()
    with opened(package) as job:
        assert job.segment(1).target.plain == "Fait."


def test_working_files_that_a_crash_left_are_removed(project, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (left := tmp_path / "foreword-enclosed-left").mkdir()
    with opened(*send(project(*LINES))) as job:
        for folder in (left, job.enclosed_folder):
            os.utime(folder, (0, 0))
        with closing(opening.borrow(job.path, None, None)):
            assert (left.exists(), job.enclosed_folder.exists()) == (False, True)
