import io

import openpyxl
import pytest

from assistant.formats.answer_sheet import AnswerRow, is_filled_in, read_answers
from assistant.formats.question_sheet import write_questions
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.question import (
    Candidate,
    Occurrence,
    Provenance,
    Question,
    Reason,
    SharedQuestion,
)
from assistant.model.segment import Place, Segment
from assistant.model.text import Span, Text
from formats.word_builder import translate

PAIR = LanguagePair("en", "fr")
PHRASES = ["bound rate", "=SUM(A1)", "-ing form", "@home", "+5", "'=quoted", 'the "café", too']
QUESTIONS = [
    Question(
        phrase,
        (Occurrence(4, Span(4, 14)), Occurrence(9, Span(0, 10))),
        (Reason.UNKNOWN,),
        "taux lié",
        (Candidate("taux lié", Provenance.DRAFTS), Candidate("taux fixe", Provenance.ENGINE)),
        1.0,
    )
    for phrase in PHRASES
]
SEGMENTS = [Segment(4, Text("The bound rate\tis high."), Place(0, 0, 23))]


def sheet_of(name, languages=("fr",)):
    shared = [SharedQuestion(q, dict.fromkeys(languages, q)) for q in QUESTIONS]
    return write_questions(name, shared, languages, SEGMENTS)


def answers(text, name="a.csv", encoding="utf-8"):
    return read_answers(name, text.encode(encoding), PAIR)


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'Answers\n\nSegment;en;fr\n;"bound\nrate"; taux \nx;quota;\n3;duty;droit\n'
    assert answers(text) == [AnswerRow(4, "bound\nrate", "taux"), AnswerRow(6, "duty", "droit", 3)]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_spreadsheets_text_file(encoding):
    text = 'source\ttarget\r\nbonded warehouse\t"entrepôt ""agréé"" près de là"\r\n'
    assert answers(text, "a.txt", encoding)[0].target == 'entrepôt "agréé" près de là'


@pytest.mark.parametrize("number", ["3", "03", "3.0", "3,00", "3E+00", "３"])
def test_a_segment_number_as_spreadsheets_write_it(number):
    assert answers(f"source;target;segment\na;b;{number}")[0].segment == 3


@pytest.mark.parametrize("number", ["0", "-1", "2.5", "1.000", "3, 4", "NaN", "all"])
def test_a_bad_segment_number_names_file_and_row(number):
    with pytest.raises(InputError, match=f'a.csv, row 2: "{number}" is not a segment number'):
        answers(f"source;target;segment\na;b;{number}")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "source,target\n,droit", "row 2: .* has no source"),
        ("a.csv", "source,target,only at\nduty,droit,3", "row 2: .* is not a place"),
        ("a.csv", "source\nduty", "no column of answers"),
        ("a.csv", "en,de\nduty,Zoll", "no column for French"),
        ("a.docx", "source,target", "not a table"),
    ],
)
def test_a_sheet_that_cannot_be_used(name, text, message):
    with pytest.raises(InputError, match=message):
        answers(text, name)


@pytest.mark.parametrize("name", ["q.csv", "q.tsv", "q.XLSX"])
def test_a_filled_in_sheet_reads_back(name):
    sheet = sheet_of(name)
    assert read_answers(name, sheet, PAIR) == []
    filled = translate(sheet, *["taux consolidé"] * len(PHRASES), name=name).data
    assert read_answers(name, filled, PAIR) == [
        AnswerRow(row, phrase, "taux consolidé") for row, phrase in enumerate(PHRASES, 2)
    ]


def test_no_cell_is_a_formula():
    sheet = openpyxl.load_workbook(io.BytesIO(sheet_of("q.xlsx"))).active
    assert sheet["A3"].data_type == "s"
    assert [cell.value for cell in sheet[3]] == [
        "=SUM(A1)", None, None, None, "The bound rate\tis high.", "taux lié",
        "taux lié | taux fixe", "unknown word", 2, None,
    ]  # fmt: skip
    assert b"\r\n'=SUM(A1)," in sheet_of("q.csv")


def test_questions_need_a_table():
    with pytest.raises(InputError, match=r"q\.pdf"):
        sheet_of("q.pdf")


def test_comments_come_from_every_column_so_headed_and_need_no_answers():
    (row,) = answers("source,Comments (Ann),comment\nduty,A tax.,Not a task.\nquota,,")
    assert (row.target, row.comment) == ("", "A tax.\nNot a task.")


def test_each_language_reads_its_own_column():
    blank = sheet_of("q.csv", ("fr", "de"))
    filled = blank.replace(b"bound rate,,,", b"bound rate,,Zollsatz,", 1)
    assert read_answers("q.csv", filled, PAIR) == []
    assert read_answers("q.csv", filled, LanguagePair("en", "de"))[0].target == "Zollsatz"
    assert is_filled_in("q.csv", filled, "en") and not is_filled_in("q.csv", blank, "en")
