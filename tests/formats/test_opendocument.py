import io
import re
import zipfile

import pytest

from assistant.formats.documents import read_document
from assistant.model.document import NoticeKind
from assistant.model.errors import InputError
from formats.office_builder import odt
from formats.word_builder import sources, translate
from formats.word_reader import parts

NOTE = (
    '<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
    "<text:note-body><text:p>A note.</text:p></text:note-body></text:note>"
)


def style(name, properties, family="text", kind="text"):
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:{kind}-properties {properties}/></style:style>"
    )


def span(name, text):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


def paragraph(*content):
    return f"<text:p>{''.join(content)}</text:p>"


def content(data, *targets, **options):
    return parts(translate(data, *targets, name="a.odt", **options).data)["content.xml"].decode()


def test_notes_frames_tables_and_headers_are_offered():
    frame = (
        f"<draw:frame><draw:text-box>{paragraph('Boxed')}</draw:text-box>"
        "<svg:desc>A map</svg:desc></draw:frame>"
    )
    header = paragraph("Page <text:page-number>1</text:page-number>")
    data = odt(
        "<text:h>Trade</text:h>",
        paragraph(frame, "It rose.", NOTE),
        f"<table:table><table:table-cell>{paragraph('Cell')}</table:table-cell></table:table>",
        pages=f"<style:header>{header}</style:header><style:header-left>{header}</style:header-left>",
    )
    assert [(s.source.plain, s.context) for s in read_document("a.odt", data)[1]] == [
        *(("Trade", "heading"), ("It rose.", ""), ("Boxed", "text box"), ("A map", "alt text")),
        *(("A note.", "footnote"), ("Cell", "table"), ("Page", "header")),
    ]
    written = translate(data, "A", "B.", "C", "D", "E.", "F", "Seite<1/>", name="a.odt")
    assert sources(written.data, "a.odt") == ["A", "B.<1/>", "C", "D", "E.", "F", "Seite<1/>"]
    assert written.repaired == (2,)
    assert parts(written.data)["styles.xml"].count(b"Seite <text:page-number>") == 2
    assert zipfile.ZipFile(io.BytesIO(written.data)).namelist()[0] == "mimetype"


def test_spans_that_differ_only_in_language_or_revision_are_no_tag():
    automatic = style("T1", 'fo:language="de" office:rsid="1"') + style(
        "T2", 'fo:font-weight="bold"'
    )
    data = odt(
        paragraph("Tar", span("T1", "iffs "), span("T2", "ro" + span("T1", "se"))),
        automatic=automatic,
    )
    (segment,) = read_document("a.odt", data)[1]
    assert [(tag.offset, tag.label) for tag in segment.source.tags] == [(8, "bold"), (12, "bold")]
    result = content(data, "Les droits <1>montent</1>")
    name = re.search(r'<text:span text:style-name="(\w+)">montent', result)[1]
    assert style(name, 'fo:font-weight="bold" fo:language="fr" fo:country="FR"') in result


def test_white_space_is_read_and_written_as_a_reader_sees_it():
    data = odt(paragraph('\n  One\n\t two <text:s text:c="2"/>three<text:tab/>Four'))
    assert sources(data, "a.odt") == ["One two   three", "Four"]
    assert '>Un <text:s text:c="2"/>deux<text:line-break/>trois<text:tab/>Q<' in content(
        data, "Un   deux\ntrois", "Q"
    )


def test_a_link_that_is_left_out_comes_back():
    data = odt(paragraph('See <text:a xlink:href="http://example.org">WTO</text:a> today.'))
    assert '<text:a xlink:href="http://example.org">WTO</text:a> ici' in content(
        data, "Voir WTO ici"
    )


def test_deleted_and_hidden_text_and_comments_stay_and_are_told():
    changes = (
        "<text:tracked-changes><text:changed-region><text:deletion>"
        f"{paragraph('Gone')}</text:deletion></text:changed-region></text:tracked-changes>"
    )
    comment = f"<office:annotation>{paragraph('Why?')}</office:annotation>"
    data = odt(
        changes,
        paragraph(
            "It <text:change/><text:change-start/>rose<text:change-end/>",
            span("H", "Secret"),
            comment,
            ".",
        ),
        f'<text:section text:display="none">{paragraph("Spare")}</text:section>',
        named=style("H", 'text:display="none"'),
    )
    assert sources(data, "a.odt") == ["It rose."]
    kinds = [notice.kind for notice in read_document("a.odt", data)[0].notices]
    assert kinds == [NoticeKind.TRACKED_CHANGES, NoticeKind.COMMENTS, NoticeKind.HIDDEN_TEXT]
    result = content(data, "Il monte.")
    assert "<text:change-start/>monte<text:change-end/>" in result
    assert all(kept in result for kept in (changes, comment, span("H", "Secret"), "Spare"))


def test_arabic_gets_its_direction_and_language_and_a_centred_line_stays_centred():
    data = odt(
        f"<table:table>{paragraph('Tax')}</table:table>",
        '<text:p text:style-name="C">Trade</text:p>',
        named=style("C", 'fo:text-align="center"', "paragraph", "paragraph"),
    )
    result = content(data, "ضريبة", "تجارة", target_language="ar")
    assert result.count('style:writing-mode="rl-tb"') == 3
    assert result.count('fo:text-align="end"') == 1
    assert 'style:language-complex="ar" style:country-complex="SA"' in result


def test_a_password_is_named():
    with pytest.raises(InputError, match="password"):
        read_document("a.odt", odt(manifest="<encryption-data/>"))
