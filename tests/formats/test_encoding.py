import pytest

from assistant.formats.documents import read_document, write_document
from assistant.formats.tables.sheets import open_sheet
from assistant.workflow import opening
from formats.word_builder import sources
from formats.word_reader import copied


@pytest.mark.parametrize("languages", [{}, {"source_language": "en", "target_language": "fr"}])
@pytest.mark.parametrize("word", ["tâche", "île", "garçon", "Noël", "naïve", "août", "l’eau", "Öl"])
def test_a_single_accented_word(word, languages):
    data = f"source,target\ntask,{word}\n".encode("cp1252")
    assert read_document("a.csv", data, **languages)[1][0].target.plain == word
    assert sources(word.encode("cp1252"), "a.txt", **languages) == [word]


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("pl", "Zażółć gęślą jaźń, to są słowa.", "iso8859-2"),
        ("fr", "Le café est très bon dans la ville.", "mac-roman"),
        ("de", "Die Größe ist für die Bären nicht gut.", "cp850"),
        ("ru", "Это задача для всех нас.", "koi8-r"),
        ("ja", "これは日本語です。", "shift_jis"),
    ],
)
@pytest.mark.parametrize("is_given", [True, False])
def test_export_reads_what_opening_read(tmp_path, language, text, encoding, is_given):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    reading = opening.aimed_at(opening.read(tmp_path / "a.txt", language * is_given or None), "en")
    assert [segment.source.plain for segment in reading.segments] == [text]
    assert write_document(reading.document, copied(reading.segments)).data == text.encode(encoding)


def test_the_source_language_settles_the_code_page():
    assert sources("To są dane".encode("cp1250"), "a.txt", source_language="pl") == ["To są dane"]


def test_a_target_language_chosen_later_settles_the_code_page(tmp_path):
    (tmp_path / "a.csv").write_bytes("source,target\nThe house,māja\n".encode("cp1257"))
    reading = opening.aimed_at(opening.read(tmp_path / "a.csv", "en"), "lv")
    assert reading.segments[0].target.plain == "māja"


def test_a_table_is_read_in_the_code_pages_of_its_columns():
    data = "en,fr,pl\nare,sont,są\n".encode("cp1250")
    assert open_sheet("a.csv", data, ("en", "fr")).rows[1][2] == "są"
