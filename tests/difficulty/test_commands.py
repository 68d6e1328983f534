import pytest

from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.model.text import Text
from assistant.workflow import opening
from assistant.workflow.difficulty import difficulty, studies
from difficulty.house_style import rows

EN_FR = ("--from", "en", "--to", "fr")


@pytest.fixture
def table(tmp_path):
    def write(name, header, lines):
        path = tmp_path / name
        path.write_text("\n".join(map("\t".join, [header.split(), *lines])), encoding="utf-8")
        return path

    return write


def quietly(done, total):
    pass


def test_post_edits_teach_what_mark_and_evaluate_then_find(foreword, table):
    edits = table("edits.tsv", "source mt postedit", rows(120))
    (run,) = foreword("difficulty", "train", edits, *EN_FR, "--engine", "none", "--json").records
    assert (run["sentences"], run["kept"]) == (120, True)

    new = table("new.tsv", "source mt target", rows(20, seed=1))
    marked = foreword("difficulty", "mark", new, "--json").records
    assert len(marked) == 20
    words = [(r["source"][w["start"] : w["end"]], w) for r in marked for w in r["words"]]
    assert {text for text, word in words if word["difficult"]} == {"report", "market"}

    scores = foreword("difficulty", "evaluate", new, "--json").records
    assert [record["units"] for record in scores] == ["words", "phrases", "chunks", "content words"]
    assert scores[0]["macro_f"] > 0.95


def test_mark_never_looks_at_a_target(table):
    def marked(header, lines):
        job, columns = studies.borrow(table("t.tsv", header, lines), "en", "fr")
        job.draft_with("pseudo", job.typography)
        return difficulty.mark(job, columns, quietly)

    given = list(rows(10))
    assert marked("source target postedit", given) == marked("source", [row[:1] for row in given])


def test_a_document_is_marked_in_a_pair_that_has_no_engine(foreword, tmp_path):
    (tmp_path / "a.txt").write_text(
        "El grupo especial hizo caso omiso del dictamen.", encoding="utf-8"
    )
    assert (
        "El grupo" in foreword("difficulty", "mark", "a.txt", "--from", "es", "--to", "ru").stdout
    )


def test_source_tags_stand_in_for_the_derived_labels(table):
    tagged = table(
        "t.tsv",
        "source mt postedit source_tags",
        [("A cat , yes", "Un chat", "Un chat", "OK BAD BAD OK")],
    )
    (example,) = studies.of_files([tagged], "en", "fr", None).examples
    assert example.labels == (False, True, False)


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("source source_tags", ("A cat", "OK"), "row 2: source_tags has 1 tags for a source of 2"),
        ("source source_tags", ("A cat", "OK fine"), "row 2: source_tags holds “FINE”"),
        ("source mt", ("A cat", "Un chat"), "no row with a source and a postedit"),
        ("source mt MT target", ("A cat", "a", "b", "c"), 'two columns are headed "mt"'),
        ("source target", ("A cat", "Un chat"), "there is no engine"),
    ],
)
def test_a_table_that_cannot_teach_says_why(table, header, row, message):
    with pytest.raises(InputError, match=message):
        study = studies.of_files([table("t.tsv", header, [row])], "en", "fr", "none")
        difficulty.train(study, quietly)


def test_an_empty_library_has_nothing_to_teach(foreword):
    assert "no memory to learn from" in foreword("difficulty", "train", status=2).stderr


def test_a_project_teaches_its_confirmed_segments_unless_it_is_confidential(table):
    job = opening.start_project(
        opening.read(table("t.tsv", "source", [("A cat",), ("A dog",)]), "en", "fr")
    )
    job.confirm(1, Text("Un chat"))
    job.type(2, Text("Un chi"))
    job.share(Sharing(confidential=True))
    job.close()
    study = studies.of_files([job.path], None, None, "copy")
    assert [example.reference for example in study.examples] == ["Un chat"]
    assert difficulty.evaluate(study, quietly)["words"].difficult == 1
    with pytest.raises(InputError, match="confidential"):
        difficulty.train(study, quietly)
