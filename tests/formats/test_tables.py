import gzip
import io

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from assistant.formats import encoding
from assistant.formats.documents import read_document
from assistant.model.errors import InputError
from assistant.model.segment import Origin, Status
from formats.word_builder import sources, translate, zipped
from formats.word_reader import parts

THREE = "id,English,fr,ES\n1,tax,taxe,tasa\n"


def pairs(name, text, **options):
    segments = read_document(name, text.encode(), **options)[1]
    return [(s.source.plain, s.target and s.target.plain) for s in segments]


def written(name, text, *targets, **options):
    return translate(text.encode(), *targets, name=name, **options).data.decode("utf-8-sig")


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'source,target\n"Yes, sir. Go.",Oui\n'),
        ("a.csv", "\ufeffTARGET; Source \r\nOui;Yes, sir. Go.\r\n"),
        ("a.csv", "sep=;\nEnglish\n;\nen;fr\n\nYes, sir. Go.;Oui\n;\n"),
        ("a.csv", 'id, source, target\r1, "Yes, sir. Go.", Oui'),
        ("a.csv", "source\ttarget\nYes, sir. Go.\tOui"),
        ("a.tsv", "doc\tsource\tmt\ttarget\nd\tYes, sir. Go.\tx\tOui\n"),
        ("a.tsv", '"source"\t"target"\n"Yes, sir. Go."\t"Oui"\n'),
    ],
)
def test_a_row_is_one_segment_however_the_table_was_saved(name, text):
    assert pairs(name, text) == [("Yes, sir. Go.", "Oui")]


def test_tsv_has_no_quoting():
    text = 'source\ttarget\n"Go.\t"Va."\nNow."\t\n'
    assert pairs("a.tsv", text) == [('"Go.', '"Va."'), ('Now."', None)]
    assert written("a.tsv", text, '"a"\tb', "c\nd") == 'source\ttarget\n"Go.\t"a" b\nNow."\tc d\n'


def test_a_spreadsheets_cell_with_a_line_break_is_not_two_rows():
    assert pairs("a.tsv", 'source\ttarget\n"bound\nrate"\ttaux\n') == [("bound\nrate", "taux")]


def test_quotation_marks_that_a_spreadsheet_doubled_are_single_again():
    text = 'source\ttarget\n"A ""bound"" rate"\t\n'
    assert pairs("a.tsv", text) == [('A "bound" rate', None)]
    assert written("a.tsv", text, '"lié"').endswith('rate"\t"""lié"""\n')
    assert pairs("a.tsv", text + 'A "fee"\t\n')[0] == ('"A ""bound"" rate"', None)


def test_a_target_in_the_file_is_a_persons():
    kept, new = read_document("a.csv", b"source,target\ntax,taxe\nduty,\n")[1]
    assert (kept.status, kept.origin, new.status) == (Status.EDITED, Origin.FILE, Status.NEW)


def test_only_changed_rows_are_rewritten():
    text = 'Title\r\nsource;target;note\r\n"a";"A";"x\ny"\r\n\r\nb;B;z\r\n;lone;\r\nc'
    assert written("a.csv", text, "A", None, "C;") == (
        'Title\r\nsource;target;note\r\n"a";"A";"x\ny"\r\n\r\nb;;z\r\n;lone;\r\nc;"C;"'
    )


@pytest.mark.parametrize(("header", "added"), [("Source", "target"), ("en", "fr")])
def test_a_missing_target_column_is_added(header, added):
    assert written("a.csv", f"{header},note\ntax\nduty,x\n", "taxe", None) == (
        f"{header},note,{added}\ntax,,taxe\nduty,x,\n"
    )


def test_a_translation_in_a_csv_is_no_formula():
    result = written("a.csv", "source\n'+' sign\nb\nc\n", "=1+1", "- oui", "-1.5")
    assert result == "source,target\n'+' sign,'=1+1\nb,'- oui\nc,-1.5\n"
    assert pairs("a.csv", result) == [("'+' sign", "=1+1"), ("b", "- oui"), ("c", "-1.5")]


def test_a_workbook_that_spans_too_many_cells_is_refused():
    book = openpyxl.Workbook()
    for row in range(1, 700):
        book.active[f"XFD{row}"] = "source"
    with pytest.raises(InputError, match="too many to open"):
        read_document("a.xlsx", saved(book))


def test_excel_is_told_that_a_csv_is_no_longer_ascii():
    assert translate(b"source\nsummer\n", "été", name="a.csv").data.startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("text", "asked", "languages", "pair"),
    [
        ("EN-gb,French\ntax,taxe\n", (None, None), ("en-GB", "fr"), ("tax", "taxe")),
        ("en-GB,fr\ntax,taxe\n", ("en", "fr-CA"), ("en", "fr-CA"), ("tax", "taxe")),
        ("fr,en\ntaxe,tax\n", (None, "fr"), ("en", "fr"), ("tax", "taxe")),
        ("en,en-US\ntyre,tire\n", ("en", "en-US"), ("en", "en-US"), ("tyre", "tire")),
        ("source,fr\ntax,taxe\n", ("en", None), ("en", "fr"), ("tax", "taxe")),
        ("en,id\ntax,pajak\n", (None, "id"), ("en", "id"), ("tax", "pajak")),
        (THREE, ("es", "fr"), ("es", "fr"), ("tasa", "taxe")),
    ],
)
def test_headers_state_the_languages_and_flags_choose(text, asked, languages, pair):
    options = {"source_language": asked[0], "target_language": asked[1]}
    document, _ = read_document("a.csv", text.encode(), **options)
    assert (document.source_language, document.target_language) == languages
    assert pairs("a.csv", text, **options) == [pair]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (THREE, {}, "English, French, Spanish. Say which"),
        (THREE, {"target_language": "fr"}, "Say which"),
        ("en,fr\na,b\n", {"target_language": "de"}, "no column for German"),
        ("en\na\n", {"source_language": "de"}, "no column for German"),
        ("fr\na\n", {"target_language": "fr"}, "is in French already"),
        ("en,fr-CA,fr-CH\n", {"target_language": "fr"}, "more than one column for French"),
        ("source,target,Target\n", {}, 'row 1: two columns are headed "target"'),
        ("\n", {}, "is empty"),
        pytest.param("source,target\n" + "a" * 200_000, {}, "row 2: a cell is over", id="long"),
        ("tariff,droit\n", {}, "no header row"),
        ("source,target\na,b\nYes, sir,Oui\n", {}, "row 3: there are more cells than headers"),
        ('source,target\na,b\n"c,d\ne,f\n', {}, "row 3: a cell that opens with a quotation"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(text, options, message):
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        pairs("a.csv", text, **options)


def test_a_gz_past_the_limit_or_cut_short_is_refused(monkeypatch):
    data = gzip.compress(b"source\n" + b"tax\n" * 1000)
    with pytest.raises(InputError, match="damaged"):
        read_document("a.tsv.gz", data[:-10])
    monkeypatch.setattr(encoding, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="too much to open"):
        read_document("a.tsv.gz", data)


def test_everything_else_in_a_workbook_survives():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Texts")
    for row in [["Glossary"], [], ["size", "English"], ["=1+1", "tax"], [3, 12.5]]:
        sheet.append(row)
    sheet["B3"].font = sheet["K90"].font = Font(bold=True)
    sheet.column_dimensions["B"].width = 50
    chart = BarChart()
    chart.add_data(Reference(sheet, 1, 4, 1, 5))
    sheet.add_chart(chart)
    data = saved(book)

    (notice,) = read_document("a.xlsx", data)[0].notices
    assert '"Sheet"' in notice.message
    assert sources(data, "a.xlsx") == ["tax", "12.5"]
    result = translate(data, "=taxe", "12,5", name="a.xlsx").data
    changed = [name for name, part in parts(data).items() if parts(result)[name] != part]
    assert changed == ["xl/worksheets/sheet2.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(result))["Texts"]
    assert [sheet[at].value for at in ("A4", "C3", "C4", "C5")] == ["=1+1", "fr", "=taxe", "12,5"]
    assert sheet["C4"].data_type == "s"
    assert sheet["C3"].font.bold
    assert sheet.column_dimensions["C"].width > 40


def test_nothing_refers_to_a_formula_that_a_translation_replaced():
    book = openpyxl.Workbook()
    for row in [["source", "target"], ["tax", "=A2"]]:
        book.active.append(row)
    files = parts(saved(book))
    files["xl/calcChain.xml"] = b'<calcChain><c r="B2" i="1"/></calcChain>'
    for name, entry in {
        "xl/_rels/workbook.xml.rels": (
            b'<Relationship Id="c" Type="/calcChain" Target="calcChain.xml"/>'
        ),
        "[Content_Types].xml": b'<Override PartName="/xl/calcChain.xml" ContentType="text/xml"/>',
    }.items():
        files[name] = files[name].replace(b"</", entry + b"</")
    result = parts(translate(zipped(files), "taxe", name="a.xlsx").data)
    assert b"calcChain" not in b"".join([*result.values(), *map(str.encode, result)])
    assert b"<f>" not in result["xl/worksheets/sheet1.xml"]
