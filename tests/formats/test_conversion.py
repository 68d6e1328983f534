"""Files that are translated and delivered as Word documents."""

import pytest

from assistant.formats import conversion
from assistant.formats.documents import read_document
from assistant.model.errors import InputError
from assistant.workflow import delivery, opening
from formats.office_builder import lines, pdf
from formats.word_builder import docx, paragraph, run, shown, sources

RICH_TEXT = rb"{\rtf1\ansi The tariff on {\b sugar} is high.\par}"


@pytest.fixture
def uninstall(monkeypatch):
    return lambda: monkeypatch.setattr(conversion, "libreoffice", lambda: None)


@pytest.mark.skipif(not conversion.libreoffice(), reason="needs LibreOffice")
def test_a_project_keeps_the_conversion_and_works_without_libreoffice(tmp_path, uninstall):
    (tmp_path / "old.doc").write_bytes(RICH_TEXT)
    opening.start_project(opening.read(tmp_path / "old.doc", "en", "fr")).project.close()
    uninstall()
    job = opening.open_project(tmp_path / "old.fr.foreword")
    assert [shown(s.source) for s in job.segments] == ["The tariff on <1>sugar</1> is high."]
    delivery.deliver(job, tmp_path / delivery.output_name(job))
    assert sources((tmp_path / "old.fr.docx").read_bytes()) == [
        "The tariff on <1>sugar</1> is high."
    ]


def test_without_libreoffice_the_message_gives_both_ways_out(uninstall):
    uninstall()
    with pytest.raises(
        InputError, match=r"a\.rtf.*not installed.*save it as a Word.*install Libre"
    ):
        read_document("a.rtf", RICH_TEXT)
    with pytest.raises(InputError, match="not what its name says"):
        read_document("a.doc", b"\x89PNG")
    assert sources(docx(paragraph(run("Misnamed"))), "a.doc") == ["Misnamed"]


def test_a_file_is_resumed_though_it_converts_to_other_bytes(tmp_path, monkeypatch):
    (path := tmp_path / "old.rtf").write_bytes(RICH_TEXT)
    for stamp in ("today", "tomorrow"):
        converted = docx(paragraph(run("The tariff is high.")), settings=stamp)
        monkeypatch.setattr(conversion, "_by_libreoffice", lambda *_, word=converted: word)
        opening.start_project(opening.read(path, "en", "fr")).project.close()
    assert [project.name for project in tmp_path.glob("*.foreword")] == ["old.fr.foreword"]


def test_a_pdf_is_delivered_only_as_a_word_document(tmp_path):
    (tmp_path / "report.pdf").write_bytes(pdf(lines("The tariff is high.")))
    job = opening.borrow(tmp_path / "report.pdf", "en", "fr")
    assert delivery.output_name(job) == "report.fr.docx"
    with pytest.raises(InputError, match=r"End the name with \.docx"):
        delivery.deliver(job, tmp_path / "report.fr.pdf")
