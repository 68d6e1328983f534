import docx
import openpyxl
import pytest

from assistant_resources import SAMPLE

PAIR = ("--from", "en", "--to", "fr")


def test_questions_to_answers_to_document(foreword, model, tmp_path):
    asked = foreword("questions", SAMPLE, "--to", "fr", "-o", "sheet.xlsx", "--json").records
    assert {"bound rate", "duty drawback", "single window"} <= {q["source"] for q in asked[:10]}
    assert all(q["reasons"] and q["draft"] in q["candidates"] for q in asked)

    book = openpyxl.load_workbook(tmp_path / "sheet.xlsx")
    header, *rows = book.active.iter_rows()
    source, target = ([cell.value for cell in header].index(n) for n in ("source", "target"))
    next(row for row in rows if row[source].value == "bound rate")[target].value = "taux consolidé"
    book.save(tmp_path / "sheet.xlsx")
    foreword("translate", SAMPLE, "--to", "fr", "--answers", "sheet.xlsx", "-o", "out.docx")

    french = [r["source"].lower() for r in foreword("segments", "out.docx", "--json").records]
    english = [r["source"].lower() for r in foreword("segments", SAMPLE, "--json").records]
    assert sum("taux consolidé" in s for s in french) == sum("bound rate" in s for s in english) > 5


def test_several_targets_share_a_sheet(foreword, model, tmp_path):
    lines = ("The duty drawback rose.", "Firms claim a duty drawback.", "Duty drawbacks are paid.")
    (tmp_path / "a.txt").write_text("\n".join(lines))
    common = ("a.txt", "--lines", "--from", "en", "--json")
    first, *_ = foreword("questions", *common, "--to", "fr, DE", "-o", "q.csv").records
    assert first["languages"] == ["fr", "de"]
    assert first["draft"] == first["targets"]["fr"]["draft"] != first["targets"]["de"]["draft"]

    blank, filled = (f"\n{first['source']},{cells}," for cells in (",,", "aide,Beihilfe,A refund."))
    sheet = tmp_path / "q.csv"
    sheet.write_text(sheet.read_text("utf-8").replace(blank, filled), "utf-8")
    done = foreword("translate", *common, "--to", "de", "--answers", "q.csv")
    assert "Beihilfe" in done.records[0]["target"] and "A refund." in done.stderr
    assert "Japanese" in foreword("questions", *common, "--to", "fr,ja", status=2).stderr


def test_an_answer_with_a_segment_holds_there_only(foreword, model, note, tmp_path):
    (tmp_path / "a.csv").write_text(
        "Source;Target;Segment\npanel;jury;\npanels;collèges;2\nmet;;\n"
    )
    first, second = foreword("translate", note, *PAIR, "--answers", "a.csv", "--json").records
    assert "jury" in first["target"] and "collèges" in second["target"]
    assert (tmp_path / "note é.fr.txt").read_text().strip() == (
        f"{first['target']} {second['target']}"
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("treaty\ttraité\t1", "segment 1 does not hold “treaty”"),
        ("panel\tjury\t9", "has no segment 9"),
        ("panel\tjury\t\nPanel\tgroupe\t", "rows 2 and 3"),
    ],
)
def test_a_wrong_answer_sheet_writes_nothing(foreword, note, tmp_path, rows, cause):
    (tmp_path / "a.tsv").write_text(f"source\ttarget\tsegment\n{rows}\n")
    done = foreword("translate", note, *PAIR, "--engine", "copy", "--answers", "a.tsv", status=2)
    assert cause in done.stderr
    assert not (tmp_path / "note é.fr.txt").exists()


def test_no_file_is_written_over_unasked(foreword, note, tmp_path):
    (tmp_path / "note é.fr.txt").write_text("mine")
    assert "exists" in foreword("translate", note, *PAIR, "--engine", "pseudo", status=2).stderr
    foreword("translate", note, *PAIR, "--engine", "pseudo", "-o", note, status=2)
    assert (tmp_path / "note é.fr.txt").read_text() == "mine"
    assert note.read_text().startswith("The panel met")


def test_targets_that_exist_are_kept_unless_overwritten(foreword, tmp_path):
    (tmp_path / "t.tsv").write_text("en\tfr\nYes\tOui\nNo\t\n")
    for flags, targets in (((), ["Oui", "Nó"]), (("--overwrite",), ["Yés", "Nó"])):
        done = foreword("translate", "t.tsv", "--engine", "pseudo", "-o", "o.tsv", "--json", *flags)
        assert [record["target"] for record in done.records] == targets


def test_a_project_is_read_like_a_document(foreword, note, tmp_path):
    foreword("translate", note, *PAIR, "--engine", "pseudo", "-o", "job.foreword")
    assert foreword("segments", "job.foreword", "--json").records[1]["target"] == (
        "Thé pánéls ágrééd."
    )
    foreword("translate", "job.foreword", "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text().startswith("Thé pánél mét")


def test_a_project_that_holds_other_work_is_not_replaced(foreword, note, tmp_path):
    (tmp_path / "a.tsv").write_text("source\ttarget\npanel\tjury\n")
    command = ("translate", note, *PAIR, "--engine", "copy", "-o", "job.foreword")
    foreword(*command, "--answers", "a.tsv")
    assert "work that would be lost" in foreword(*command, status=2).stderr
    foreword(*command, "--answers", "a.tsv")


def test_a_pair_with_no_model_gets_one_message(foreword, note):
    done = foreword("translate", note, "--from", "en", "--to", "ja", status=2)
    assert done.stderr.count("\n") == 1 and "no model for English to Japanese" in done.stderr


def test_with_no_display_it_names_the_command_that_translates_the_sample(foreword):
    done = foreword(status=2, DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert "no display" in done.stderr and f"translate {SAMPLE}" in done.stderr


def test_bold_words_are_the_tag_even_where_they_are_most_of_the_sentence(foreword, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("The ")
    paragraph.add_run("import duty").bold = True
    paragraph.add_run(" rose.")
    document.save(tmp_path / "bold.docx")
    assert foreword("segments", "bold.docx", "--json").records[0]["tags"] == 2


@pytest.mark.parametrize("answer", ["droit à", "traité", "à", "où"])
def test_a_lone_accent_in_a_code_page_is_not_another_script(foreword, tmp_path, answer):
    (tmp_path / "t.csv").write_bytes(f"source,target\nduty,{answer}\n".encode("cp1252"))
    assert foreword("segments", "t.csv", *PAIR, "--json").records[0]["target"] == answer
