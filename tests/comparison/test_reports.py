import io
import re

import docx
import pytest
from lxml import html

from assistant.formats.reports import write_report
from assistant.model.errors import InputError
from assistant.model.report import Paragraph, Report, Run, Table
from assistant.workflow.comparing import comparing
from comparison.versions import NEW, A, B, C, D, E, F, word


@pytest.fixture
def comparison(tmp_path):
    old = word(tmp_path / "old.docx", f"{A} {B}", f"{C} {D}", E, F, "Use <b> & go.")
    later = E.replace("30", "60")
    new = word(tmp_path / "new.docx", B, f"{D} {NEW}", later, f"{F} {C}", "Use <b> & go.")
    return comparing.compare_files(old, new)


def test_word_has_the_new_paragraphs_with_each_change_in_its_style(comparison, tmp_path):
    comparing.export(comparison, path := tmp_path / "a.docx", is_inline=True, changes_only=False)
    document = docx.Document(path)
    _, _, _, *body = document.paragraphs
    assert [re.sub(r"\[Move.*?] ", "", paragraph.text) for paragraph in body] == [
        *(f"{A} {B}", f"{C} {D} {NEW}", E.replace("30", "3060"), f"{F} {C}", "Use <b> & go.")
    ]
    assert [(r.style.name, r.text) for p in body for r in p.runs if r._r.style] == [
        *(("Deleted text", A), ("Moved away text", C), ("Added text", NEW)),
        *(("Deleted text", "30"), ("Added text", "60"), ("Moved text", C)),
    ]
    ends = document.element.xpath("//w:bookmarkStart/@w:name")
    assert document.element.xpath("//w:hyperlink/@w:anchor") == ends[::-1] != ends


def test_a_page_side_by_side_can_leave_out_what_is_unchanged(comparison, tmp_path):
    comparing.export(comparison, path := tmp_path / "a.html", is_inline=False, changes_only=True)
    page = html.parse(path)
    rows = [[cell.text_content() for cell in row[1:]] for row in page.xpath("//tbody/tr")]
    assert rows == [[A, ""], [C, ""], ["", NEW], [E, E.replace("30", "60")], ["", C]]
    assert page.xpath("//tbody//del[@class='deleted']/text()") == [A, "30"]
    assert {link[1:] for link in page.xpath("//a/@href")} == set(page.xpath("//@id"))


def test_text_stays_text_and_links_lead_only_to_pages_and_files():
    runs = [Run("<i>\x0b", link="javascript:go()"), Run("b", link='file:///a "b".txt', tip='"')]
    report = Report("<T>", [Paragraph(runs, "ar", anchor='"'), Table(["<h>"], [["&amp;"]])])
    page = html.fromstring(write_report(report, ".html"))
    assert page.xpath("//a/@href") == ["file:///a%20%22b%22.txt"]
    assert page.xpath("//p[@dir='rtl']")[0].text_content() == "<i> b"
    document = docx.Document(io.BytesIO(write_report(report, ".docx")))
    assert [cell.text for cell in document.tables[0].columns[0].cells] == ["<h>", "&amp;"]
    (link,) = document.element.xpath("//w:instrText/text()")
    assert link == 'HYPERLINK "file:///a%20%22b%22.txt" \\o "\'"'
    with pytest.raises(InputError, match="docx"):
        write_report(report, ".pdf")
