"""What every format must do."""

import gzip
import io
import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest

from assistant.formats.documents import EXTENSIONS, read_document, split_name, write_document
from assistant.model.errors import InputError
from assistant.model.segment import Place, Status
from formats.office_builder import lines, odt, pdf, pptx, shape, words
from formats.word_builder import docx, paragraph, run, translate
from formats.xliff_builder import bilingual_files

SOURCES = ["The tariff on sugar is high.", "Exports of the country rose", "12,500"]


def workbook():
    book = openpyxl.Workbook()
    for text in ["source", *SOURCES]:
        book.active.append([text])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


CSV = "".join(f'"{text}"\n' for text in ["source", *SOURCES]).encode()
TSV = "\n".join(["source", *SOURCES]).encode()
FILES = {
    ".docx": docx(*(paragraph(run(text)) for text in SOURCES)),
    ".txt": "\n\n".join(SOURCES).encode(),
    ".pptx": pptx(*(shape(words(text)) for text in SOURCES)),
    ".odt": odt(*(f"<text:p>{text}</text:p>" for text in SOURCES)),
    ".pdf": pdf([lines(text, top=200 + 40 * n)[0] for n, text in enumerate(SOURCES)]),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "".join(f"<p>{s}</p>" for s in SOURCES).encode()),
    **dict.fromkeys((".md", ".markdown"), "\n\n".join(SOURCES).encode()),
    **dict.fromkeys(
        (".po", ".pot"), "".join(f'msgid "{s}"\nmsgstr ""\n' for s in SOURCES).encode()
    ),
    **bilingual_files(SOURCES),
    ".csv": CSV,
    ".tsv": TSV,
    ".xlsx": workbook(),
    ".csv.gz": gzip.compress(CSV),
    ".tsv.gz": gzip.compress(TSV),
}


# LibreOffice takes seconds to make Word documents of these, so test_conversion.py has them.
@pytest.fixture(params=[ending for ending in EXTENSIONS if ending not in (".doc", ".rtf")])
def file(request):
    return f"Rapport été.v2{request.param.upper()}", FILES[request.param]


def translations(name, data):
    """What a reader of the written file sees for each segment."""
    return [(s.target or s.source).plain for s in read_document(name, data, lines=True)[1]]


def test_segments_are_numbered_and_untranslated(file):
    document, segments = read_document(*file)
    assert [(s.number, s.source.plain) for s in segments] == list(enumerate(SOURCES, 1))
    assert {(s.target, s.status) for s in segments} == {(None, Status.NEW)}
    assert document.source_language == "en"
    assert (document.data, document.notices) == (file[1], ()) or file[0].endswith(".PDF")


def test_any_script_and_markup_is_written_as_text(file):
    targets = ['Œuvre, "a" <b> & c; d', "关税 العربية 😀", "=12\u202f500"]
    written = translate(file[1], *targets, name=file[0])
    assert translations(file[0], written.data) == targets
    assert written.repaired == ()


def test_a_segment_with_no_or_an_empty_target_is_left_untranslated(file):
    written = translate(file[1], None, "Hausse", " ", name=file[0])
    assert translations(file[0], written.data) == [SOURCES[0], "Hausse", SOURCES[2]]


def test_unknown_tags_and_illegal_characters_cost_no_text(file):
    written = translate(file[1], "Le <7>droit<8/>", "Hausse\x02\ud800", None, name=file[0])
    first, second, _ = translations(file[0], written.data)
    assert (first, second[:6], written.repaired) == ("Le droit", "Hausse", (1,))


def test_the_order_of_the_segments_does_not_matter(file):
    document, segments = read_document(*file)
    segments = [replace(s, target=segments[0].source) for s in segments]
    assert write_document(document, segments[::-1]) == write_document(document, segments)


@pytest.mark.parametrize(
    "place", [Place(1, 0, 27), Place(0, 1, 28), Place(9, 0, 28), Place(-3, 0, 28)]
)
def test_a_place_that_does_not_hold_its_source_is_refused(file, place):
    document, segments = read_document(*file)
    with pytest.raises(InputError, match="Segment 1 is not where"):
        write_document(document, [replace(segments[0], place=place)])


def test_a_file_of_another_kind_gets_a_message_that_names_it(file):
    with pytest.raises(InputError, match="Rapport été"):
        read_document(file[0], b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + bytes(64))


@pytest.mark.parametrize(
    ("name", "advice"), [("a.dotx", "Word Document"), ("a.xls", "Excel"), ("a", ".docx, .txt")]
)
def test_an_unknown_ending_says_what_to_do(name, advice):
    with pytest.raises(InputError, match=advice):
        read_document(name, b"text")


def test_split_name():
    assert split_name("a.b.tsv.gz") == ("a.b", ".tsv.gz")
    assert split_name("A.B.DOCX") == ("A.B", ".DOCX")
    assert split_name("notes") == ("notes", "")


def test_importing_the_api_loads_no_file_library():
    script = (
        "import sys, assistant.formats.documents, assistant.formats.answer_sheet;"
        "print({'lxml', 'openpyxl', 'chardet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
