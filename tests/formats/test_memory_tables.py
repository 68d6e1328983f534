"""Memories in tables and in Trados files."""

import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from assistant.formats.memories import read_units
from assistant.formats.memories.files import write_units
from assistant.model.errors import InputError
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.workflow.exchange import export_memory, import_file
from corpora import DATA, needs_corpora

TRADOS = DATA / "formats" / "sdltm"


def read(path, text=None, **languages):
    if text is not None:
        path.write_text(text, encoding="utf-8")
    problems = []
    return list(read_units(path, problems.append, **languages)), problems


def unit(*details, **texts):
    return Unit(tuple(Variant(tag, Text(text)) for tag, text in texts.items()), *details)


def test_every_language_column_is_read_and_the_others_are_kept(tmp_path):
    table = "Client;French;EN;Deutsch;doc;Date\nACME;Oui;Yes;;a.docx;01/02/2024\n"
    fields = (("Client", "ACME"), ("Date", "01/02/2024"))
    expected = unit("a.docx", "", "", fields, fr="Oui", en="Yes")
    assert read(tmp_path / "m.csv", table) == ([expected], [])


def test_source_and_target_need_their_languages(tmp_path):
    path = tmp_path / "m.txt"
    with pytest.raises(InputError, match="--from en --to fr"):
        read(path, "target\tsource\nOui\tYes\n")
    assert read(path, source="en", target="French")[0] == [unit(fr="Oui", en="Yes")]
    with pytest.raises(InputError, match="has no German"):
        read(path, "en\tfr\nYes\tOui\n", source="en", target="de")


def test_a_control_character_is_cleaned_with_a_note(tmp_path):
    units, (problem,) = read(tmp_path / "m.tsv", "en\tfr\nSay\vyes\tDites oui\n")
    assert (units, problem.is_skipped) == ([unit(en="Say yes", fr="Dites oui")], False)


def test_a_bad_row_is_skipped_with_its_number(tmp_path):
    table = 'en,fr\nOne,Un\nA, B,C\n"Open,Ouvert\nAlone,\n\n"Two, too",Deux\n'
    units, problems = read(tmp_path / "m.csv", table)
    assert units == [unit(en="One", fr="Un"), unit(en="Two, too", fr="Deux")]
    assert [(p.place, p.is_skipped) for p in problems] == [(f"row {n}", True) for n in (3, 4, 5)]


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".csv.gz", ".tsv.gz"])
def test_a_table_comes_back_the_same_and_holds_no_formula(tmp_path, ending):
    units = [
        unit("a.docx", "reviser", "2024-05-31T09:30:00Z", en="=1+1", id='"Ya", katanya'),
        unit(en="_x0041_ <b> & 007", id="- é 会議"),
    ]
    path = tmp_path / f"m{ending}"
    with path.open("wb") as output:
        write_units(output, path.name, [*units, unit(en="a\vb", id="c\0")], ["en", "id"])
    assert read(path) == ([*units, unit(en="a b", id="c")], [])
    if ending == ".xlsx":
        assert openpyxl.load_workbook(path).active["A2"].data_type == "s"
    if ending == ".csv":
        assert "\n'=1+1," in path.read_text(encoding="utf-8")


def test_a_cell_too_long_for_excel_leaves_no_file(tmp_path):
    (table := tmp_path / "m.tsv").write_text(f"en\tfr\n{'a' * 40_000}\tb\n")
    import_file(table, "Main")
    with pytest.raises(InputError, match="row 2"):
        export_memory("Main", tmp_path / "out.xlsx")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["library", "m.tsv"]


@needs_corpora
@pytest.mark.parametrize("path", sorted(TRADOS.glob("*")), ids=lambda path: path.name)
def test_every_trados_unit_is_imported_and_survives_tmx(path, tmp_path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        (count,) = database.execute("SELECT tucount FROM translation_memories").fetchone()
    assert import_file(path, "Main").imported == count
    export_memory("Main", tmp_path / "out.tmx")
    assert read(tmp_path / "out.tmx") == read(path)


@needs_corpora
def test_trados_tags_fields_and_faults(tmp_path):
    path = tmp_path / "a #1 é?.sdltm"
    shutil.copyfile(TRADOS / "rws-SDLImportFields.sdltm", path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE translation_units SET target_segment = '<Segm' WHERE id = 486")
    before = path.read_bytes()
    units, (problem,) = read(path)
    assert (len(units), problem.place, path.read_bytes() == before) == (18, "unit 2", True)
    assert (units[0].document, units[0].date) == ("first.txt", "2020-02-05T13:43:51Z")
    assert units[0].author
    assert [variant.language for variant in units[0].variants] == ["en-US", "de-DE"]
    text = next(unit.variants[0].text for unit in units if unit.variants[0].text.tags)
    assert text.plain[text.tags[0].offset : text.tags[1].offset] == "bold"


def test_a_trados_file_with_a_garbled_schema_is_refused(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "m.sdltm")) as database:
        database.execute("CREATE TABLE translation_units (id)")
    path.write_bytes(path.read_bytes().replace(b"TABLE", b"TAB\x8fE"))
    with pytest.raises(InputError, match="damaged"):
        read(path)


def test_what_is_no_memory_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a Trados memory"):
        read(tmp_path / "m.sdltm", "text" * 100)
    with pytest.raises(InputError, match="not a memory"):
        read(tmp_path / "m.pdf", "text")
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path / "absent.sdltm")
