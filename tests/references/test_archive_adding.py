import contextlib
import shutil
import sys

import pytest

from assistant.formats.memories.files import read_units
from assistant.model.concordance import Filters
from assistant.model.errors import InputError
from assistant.model.reference import REFERENCE_MEMORY
from assistant.store.named import LibraryFile
from assistant.store.references import Archive
from assistant.workflow import concordance, library
from assistant.workflow.archive import archive
from assistant.workflow.archive.adding import Options, add_references
from assistant.workflow.archive.memory import export_references
from assistant.workflow.archive.review import Review
from references.archives import FISH, STEEL, documents, groups, rows, units, write


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "earlier é"


@pytest.fixture
def steel(folder):
    paths = {tag: write(folder / f"steel_{tag}.txt", STEEL[tag]) for tag in ("en", "fr")}
    add_references([folder])
    return paths


def table(path, header, *lines):
    path.write_text("\n".join(map("\t".join, (header.split(), *lines))), encoding="utf-8")
    return path


def found(phrase, *languages):
    hits = concordance.search(
        phrase,
        (*languages, None),
        in_target=False,
        inflected=False,
        filters=Filters(),
        limit=9,
        progress=lambda done, total: None,
    ).hits
    return [tuple(line.text for line in hit.lines) for hit in hits]


def test_three_languages_are_paired_by_content_and_share_their_units(folder):
    for number, text in enumerate((*STEEL.values(), *FISH.values())):
        write(folder / f"scan{number}.txt", text)
    add_references([folder])
    assert groups() == [[f"scan{n}.txt" for n in numbers] for numbers in ("012", "345")]
    assert units() == rows(STEEL, "en fr es") + rows(FISH, "en fr es")
    with Archive.open() as stored:
        french = documents()[0].version("fr-CA").sentences[2]
        _, spanish, is_sure = stored.rendering(french, "es")
        assert is_sure and stored.sentences(spanish) == [STEEL["es"][2]]
        assert [row.texts for row in stored.context(french, 1)] == rows(STEEL, "en fr es")[1:4]


def test_names_that_match_do_not_pair_different_texts(folder):
    write(folder / "report_en.txt", STEEL["en"])
    write(folder / "report_fr.txt", FISH["fr"])
    (trouble,) = add_references([folder]).troubles
    assert "do not read as translations" in trouble.message
    assert groups() == [["report_en.txt"], ["report_fr.txt"]] and not units()


def test_a_revision_is_not_paired_with_the_translation_of_the_original(folder):
    write(folder / "a.txt", ["WT/DS1/R", "3 May 2020", *STEEL["en"]])
    write(folder / "b.txt", ["WT/DS1/R/Rev.1", *STEEL["fr"]])
    write(folder / "c.txt", ["WT/DS1/R", *STEEL["es"]])
    add_references([folder])
    assert groups() == [["a.txt", "c.txt"], ["b.txt"]]
    assert archive.named("wt/ds1/r").date == "2020-05-03"


def test_a_translation_that_comes_later_joins_its_document(folder, steel):
    (before,) = documents()
    write(folder / "other/x.txt", STEEL["es"])
    added = add_references([folder])
    assert added.documents == {before.id: "updated"}
    assert documents()[0].versions[:2] == before.versions
    assert units() == rows(STEEL, "en fr es")


def test_adding_again_changes_nothing_also_after_a_move_or_a_copy(folder, steel):
    (before,) = documents()
    assert add_references([folder]).documents == {before.id: "unchanged"}
    moved = folder.rename(folder.with_name("moved"))
    shutil.copy(moved / "steel_en.txt", moved / "zcopy.txt")
    assert add_references([moved]).documents == {before.id: "unchanged"}
    (after,) = documents()
    assert [v.sentences for v in after.versions] == [v.sentences for v in before.versions]
    assert after.versions[0].path == str(moved / "steel_en.txt")
    assert units() == rows(STEEL)


def test_a_changed_file_keeps_what_a_person_approved(folder, steel):
    review = Review(documents()[0])
    review.approve(review.merge(0))
    review.store(review.beads)
    write(steel["en"], ["Draft of 2020.", *STEEL["en"][:-1], "Canada appealed."])
    write(steel["fr"], ["Projet de 2020.", *STEEL["fr"][:-1], "Le Canada a fait appel."])
    assert [*add_references([folder]).documents.values()] == ["updated"]
    assert units()[1] == {tag: " ".join(STEEL[tag][:2]) for tag in ("en", "fr")}
    assert units()[-1] == {"en": "Canada appealed.", "fr": "Le Canada a fait appel."}


def test_an_unreadable_file_is_listed_and_the_rest_goes_on(folder):
    write(folder / "a.docx", ["Not a Word file"])
    write(folder / "empty.txt", [])
    write(folder / "logo.png", ["x"])
    with pytest.raises(InputError, match="holds no document that can be read"):
        add_references([folder])
    write(folder / "z.txt", STEEL["en"])
    left_out = sorted(trouble.path.name for trouble in add_references([folder]).troubles)
    assert left_out == ["a.docx", "empty.txt", "logo.png"] and groups() == [["z.txt"]]


@pytest.mark.skipif(sys.platform != "linux", reason="Only there can a name be any bytes.")
def test_a_name_in_an_old_encoding_stops_nothing(folder):
    write(folder / "r\udce9sum\udce9.txt", STEEL["fr"])
    write(folder / "z.txt", STEEL["en"])
    assert len(add_references([folder]).troubles) == 1 and groups() == [["z.txt"]]


def test_adding_that_dies_in_any_transaction_is_completed_by_the_next(folder, monkeypatch):
    for tag in ("en", "fr"):
        write(folder / f"steel_{tag}.txt", STEEL[tag])
    real, left = LibraryFile._writing, 0

    @contextlib.contextmanager
    def dying(self):
        nonlocal left
        with real(self) as database:
            yield database
            if (left := left - 1) == 0:
                raise KeyboardInterrupt

    monkeypatch.setattr(LibraryFile, "_writing", dying)
    for fatal in range(1, 30):
        monkeypatch.setenv("FOREWORD_HOME", str(folder.with_name(f"library{fatal}")))
        left = fatal
        with contextlib.suppress(KeyboardInterrupt):
            add_references([folder])
            break
        add_references([folder])
        assert groups() == [["steel_en.txt", "steel_fr.txt"]] and units() == rows(STEEL)
    assert 5 < fatal < 29


def test_text_with_no_sure_counterpart_is_searchable_but_in_no_memory(folder):
    write(folder / "steel_en.txt", [*STEEL["en"][:3], *FISH["en"][1:4], *STEEL["en"][3:]])
    write(folder / "steel_fr.txt", STEEL["fr"])
    add_references([], [{tag: folder / f"steel_{tag}.txt" for tag in ("en", "fr")}])
    assert documents()[0].doubts and not any("sardines" in unit["en"] for unit in units())
    assert found("sardines", "en", "fr") == [(FISH["en"][1], "")]
    assert found("request of Canada", "en", "fr") == [(STEEL["en"][0], STEEL["fr"][0])]
    archive.remove(documents())
    assert not found("sardines", "en", "fr") and not units()


def test_given_files_stay_together_but_unlike_ones_are_all_doubtful(folder):
    english, french = write(folder / "a.txt", STEEL["en"]), write(folder / "b.txt", FISH["fr"])
    with pytest.raises(InputError, match="given as French, but reads as English"):
        add_references([], [{"fr": english, "en": french}])
    assert add_references([], [{"en": english, "fr": french}]).troubles
    assert groups() == [["a.txt", "b.txt"]] and not units()
    add_references([], [{"en": english, "fr": write(folder / "c.txt", STEEL["fr"])}])
    assert groups() == [["a.txt", "c.txt"], ["b.txt"]] and units() == rows(STEEL)


def test_a_separated_version_is_not_paired_again(folder, steel):
    (reference,) = documents()
    archive.separate(reference, reference.versions[0])
    for tag in FISH:
        write(folder / f"fish_{tag}.txt", FISH[tag])
    add_references([folder])
    assert {each.name for each in documents()} == {"fish_en.txt", "steel_en.txt", "steel_fr.txt"}
    assert units() == rows(FISH, "en fr es")


def test_a_table_is_aligned_already_and_only_its_changed_documents_change(tmp_path):
    steel = [("S", row["en"], row["fr"]) for row in rows(STEEL)]
    fish = [("F", row["en"], row["fr"]) for row in rows(FISH)]
    path = table(tmp_path / "t.tsv", "doc source target", *steel, ("S", "Annex on zinc", ""), *fish)
    add_references([path])
    assert units() == rows(STEEL) + rows(FISH)
    assert found("zinc", "en", "fr") == [("Annex on zinc", "")]
    table(path, "doc source target", *steel, *fish)
    assert [*add_references([path], options=Options("en", "fr")).documents.values()] == [
        "updated",
        "unchanged",
    ]
    assert not found("zinc", "en", "fr")


def test_tables_of_one_document_in_different_languages_make_one(tmp_path):
    for tag in ("fr", "es"):
        lines = [("S", *row.values()) for row in rows(STEEL, f"en {tag}")]
        add_references([table(tmp_path / f"{tag}.tsv", f"doc en {tag}", *lines)])
    assert len(documents()) == 1 and units() == rows(STEEL, "en fr es")
    with pytest.raises(InputError, match="one of the reference documents"):
        export_references([documents()[0].id], tmp_path / "es.tsv")


def test_export_and_a_deleted_memory_give_the_same_units_again(steel, tmp_path):
    library.delete_memory(REFERENCE_MEMORY)
    archive.settle()
    assert units() == rows(STEEL)
    assert export_references([documents()[0].id], tmp_path / "out.tmx") == 6
    exported = read_units(tmp_path / "out.tmx", print)
    assert [{v.language: v.text.plain for v in unit.variants} for unit in exported] == units()


def test_several_processes_give_the_same_documents(folder):
    for tag in ("en", "fr"):
        write(folder / f"{tag}/steel.txt", STEEL[tag])
        write(folder / f"{tag}/fish.txt", FISH[tag])
    add_references([folder], processes=2)
    assert [each.name for each in documents()] == ["fish.txt", "steel.txt"]
    assert units() == rows(FISH) + rows(STEEL)
    assert len(archive.find_ids(archive.Wanted("PANEL ste"))) == 1
    assert not archive.find_ids(archive.Wanted("*"))
