import io

import openpyxl
import pytest

from assistant.formats.documents import read_document
from assistant.model.document import NoticeKind
from assistant.model.errors import InputError
from formats.office_builder import row, shape, words, xlsx
from formats.word_builder import sources, translate
from formats.word_reader import parts


def written(data, *targets, **options):
    files = parts(translate(data, *targets, name="a.xlsx", **options).data)
    return {name.removesuffix(".xml"): xml.decode() for name, xml in files.items()}


def workbook(*rows):
    book = openpyxl.Workbook()
    for cells in rows:
        book.active.append(cells)
    book.save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["Source", "Target"], ["Tax"]], ["Tax"]),
        ([["Glossary"], ["English", "French"], ["Tax"]], ["Tax"]),
        ([["Client", "ACME"], ["en", "fr"], ["Tax"]], ["Tax"]),
        ([["id", "source", "notes"], [1, "Tax"]], ["Tax"]),
        ([["Year", "Item", "Source"], [2020, "Tax"]], ["Year", "Item", "Source", "Tax"]),
        (
            [["Land", "One", "Two"], ["Canada", "English", "French"]],
            ["Land", "One", "Two", "Canada", "English", "French"],
        ),
        ([["Languages"], ["Greek"], ["Czech"]], ["Languages", "Greek", "Czech"]),
    ],
)
def test_only_a_header_of_sources_or_languages_makes_a_table(rows, expected):
    assert sources(workbook(*rows), "a.xlsx") == expected


def test_a_column_headed_id_does_not_make_an_indonesian_workbook_a_table():
    data = workbook(["ID", "Nama"], [1, "Pajak"])
    assert sources(data, "a.xlsx", source_language="id") == ["ID", "Nama", "Pajak"]


def test_formulas_and_numbers_stay_and_a_translation_is_never_a_formula():
    data = workbook(["Tax", 5, "=B1*2"], ["Sum", "Tax"])
    result = translate(data, "Taxe", "=SOMME(B:B)", name="a.xlsx").data
    sheet = openpyxl.load_workbook(io.BytesIO(result)).active
    assert list(sheet.values) == [("Taxe", 5, "=B1*2"), ("=SOMME(B:B)", "Taxe", None)]
    assert (sheet["A2"].data_type, sheet["C1"].data_type) == ("s", "f")


def test_rich_text_line_breaks_and_escapes():
    rich = "<r><t>Net </t></r><r><rPr><b/></rPr><t>tax</t></r><rPh><t>x</t></rPh><phoneticPr/>"
    data = xlsx(row(1, 0, 1, "Inline"), strings=[rich, "<t>One._x000D_\nTwo _x005F_x0041_</t>"])
    assert sources(data, "a.xlsx") == ["Net <1>tax</1>", "One.", "Two _x0041_", "Inline"]
    result = written(data, "<1>Taxe</1> nette", "Un.", "Deux _x0041_", "En ligne")
    strings = result["strings"].replace(' xml:space="preserve"', "")
    assert "<si><r><rPr><b/></rPr><t>Taxe</t></r><r><t> nette</t></r><phoneticPr/></si>" in strings
    assert "<t>Un._x000D_\nDeux _x005F_x0041_</t>" in strings
    assert ">En ligne</t></is>" in result["sheet"]


def test_table_columns_and_the_formulas_that_name_them_follow_their_headers():
    columns = (
        '<tableColumns><tableColumn name="Duty" totalsRowLabel="Total"/><tableColumn name="Tax">'
        "<calculatedColumnFormula>[Duty]*2</calculatedColumnFormula></tableColumn>"
        '<tableColumn name="No. #"/></tableColumns>'
    )
    formula = '=SUM(Fees[[#This Row],[duty]:[No. \'#]],Other[Tax])&amp;"Fees[Tax]"&amp;Fees[Tax]'
    data = xlsx(
        *(row(1, "Duty", "Tax", "No. #"), row(2, formula), row(3, "Total")),
        table=('table displayName="Fees" ref="A1:C3" totalsRowCount="1"', columns),
    )
    result = written(data, "Droit", "droit", "N° d'ordre", "Somme")
    for expected in ('"Droit" totalsRowLabel="Somme"', '"droit2"', "[Droit]*2", '"N° d\'ordre"'):
        assert expected in result["table"]
    assert ">droit2</t>" in result["sheet"]
    assert (
        "SUM(Fees[[#This Row],[Droit]:[N° d''ordre]],Other[Tax])&amp;\"Fees[Tax]\"&amp;Fees[droit2]"
    ) in result["sheet"]
    assert 'fullCalcOnLoad="1"' in result["book"]


def test_comments_shapes_messages_and_printed_headers_are_translated():
    header = '&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D&amp;Rpage &amp;P of &amp;N'
    data = xlsx(
        after='<dataValidation promptTitle="Hint"/>'
        f"<headerFooter><oddHeader>{header}</oddHeader></headerFooter>",
        comments='<author>Ann</author><comment authorId="0"><text><r><t>Ann:</t></r>'
        "<r><t>\nCheck</t></r></text></comment>",
        drawing=shape(words("Box")),
    )
    assert sources(data, "a.xlsx") == ["Check", "Box", "Hint", "R&D", "page <1/> of<2/>"]
    result = written(data, "Voir", "Zone", "Aide", "2 R&D", "page <1/> sur<2/>")
    assert "<t>Ann:</t>" in result["comments"] and "\nVoir</t>" in result["comments"]
    assert 'promptTitle="Aide"' in result["sheet"] and "Zone" in result["drawing"]
    expected = '&L&"Arial,Bold"&12 2 R&&D&Rpage &P sur &N'
    assert expected.replace("&", "&amp;") in result["sheet"]
    with pytest.raises(InputError, match=r'begins "Aide Aide.*allows 32'):
        written(data, None, None, "Aide " * 8, None, None)


def test_what_is_hidden_is_told_and_so_is_text_that_a_formula_looks_for():
    data = xlsx(
        row(1, "Yes", "Cost", '=COUNTIF(A:A,"yes")'),
        row(2, "Filtered", attributes='hidden="1"'),
        row(5, "Margin", attributes='hidden="1"'),
        before='<cols><col min="2" max="2" hidden="1"/></cols>',
        after='<autoFilter ref="A1:A2"><filterColumn/></autoFilter>',
        hidden_rows=row(1, "Salary"),
    )
    document, segments = read_document("a.xlsx", data)
    assert [(s.source.plain, s.context) for s in segments] == [("Yes", "A1"), ("Filtered", "A2")]
    rows, sheets, _, compared = document.notices
    assert rows.kind == sheets.kind == NoticeKind.HIDDEN_TEXT
    assert '"Secret"' in sheets.message and '"yes"' in compared.message


def test_a_sheet_in_arabic_runs_from_the_right():
    data = xlsx(row(1, "Tax"), before="<dimension/>")
    sheet = written(data, "ضريبة", target_language="ar")["sheet"]
    assert '<dimension/><sheetViews><sheetView workbookViewId="0" rightToLeft="1"/>' in sheet
    assert "rightToLeft" not in written(data, "Taxe")["sheet"]


def test_a_cell_with_no_such_place_names_its_sheet():
    with pytest.raises(InputError, match='the sheet "Sheet1"'):
        read_document("a.xlsx", xlsx(row(1, "Tax"), row("two", "Fee")))
