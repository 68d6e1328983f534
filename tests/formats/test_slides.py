import pytest

from assistant.formats.documents import read_document
from assistant.model.document import NoticeKind
from assistant.model.errors import InputError
from formats.office_builder import pptx, shape, words
from formats.word_builder import docx, sources, translate, zipped
from formats.word_reader import parts

LINK = '<a:hlinkClick r:id="web"/>'
TABLE = (
    "<graphicFrame><a:tbl><a:tblPr/><a:tr><a:tc><a:p>{}</a:p></a:tc></a:tr></a:tbl></graphicFrame>"
)


def offered(data):
    return [(s.source.plain, s.context) for s in read_document("a.pptx", data)[1]]


def written(data, *targets, part="slide1.xml", **options):
    return parts(translate(data, *targets, name="a.pptx", **options).data)[part].decode()


def test_everything_on_a_slide_is_offered_in_the_order_of_the_show():
    arrow = shape(words("Deep"), identity='descr="An arrow"')
    footer = shape(words("Secretariat"), role='type="ftr"')
    data = pptx(
        shape(words("Trade"), role='type="title"')
        + f"<grpSp><grpSp>{arrow}</grpSp></grpSp>"
        + TABLE.format(words("Cell"))
        + footer,
        shape(words("Second")) + footer,
        chart="<c:strCache><c:pt><c:v>Exports</c:v></c:pt></c:strCache><c:numCache><c:v>5</c:v></c:numCache>",
        diagramData=f"<a:p>{words('Step')}</a:p>",
        diagramDrawing=f"<a:p>{words('Step')}</a:p>",
        notesSlide=shape(words("Smile"), role='type="body"'),
        slideLayout=shape(words("Click to edit"), role='type="title"') + shape(words("Slogan")),
    )
    assert offered(data) == [
        *(("Trade", "heading"), ("An arrow", "alt text"), ("Deep", ""), ("Cell", "table")),
        *(("Exports", "chart"), ("Step", "diagram"), ("Smile", "notes"), ("Second", "")),
        *(("Secretariat", "footer"), ("Slogan", "layout")),
    ]
    result = parts(translate(data, *"ABCDEFGHIJ", name="a.pptx").data)
    for name, letter in {
        "diagramData": "F",
        "diagramDrawing": "F",
        "slide1": "I",
        "slide2": "I",
    }.items():
        assert f"<a:t>{letter}</a:t>" in result[f"{name}.xml"].decode()


def test_runs_that_look_alike_are_no_tag_and_get_the_target_language():
    data = pptx(
        shape(
            words("Tar", 'lang="en-US" err="1"'), words("iffs ", 'dirty="0"'), words("up", 'b="1"')
        )
    )
    assert sources(data, "a.pptx") == ["Tariffs <1>up</1>"]
    slide = written(data, "Droits\nen <1>hausse</1>")
    assert "err=" not in slide and "en-US" not in slide
    assert '</a:r><a:br><a:rPr lang="fr-FR"/></a:br>' in slide
    assert '<a:rPr b="1" lang="fr-FR"/><a:t>hausse' in slide


def test_a_long_link_is_put_back_on_its_own_words():
    data = pptx(shape(words("See "), words("www.example.org/annual", content=LINK)))
    assert sources(data, "a.pptx") == ["See <1>www.example.org/annual</1>"]
    assert f"{LINK}</a:rPr><a:t>www.example.org/annual<" in written(
        data, "Voir www.example.org/annual"
    )


def test_what_is_hidden_stays_untranslated_and_is_told():
    data = pptx(
        shape(words("Shown")) + shape(words("Masked"), identity='hidden="1"'),
        shape(words("Spare")),
        hidden=[2],
        comments="<cm><text>Cut this</text></cm>",
    )
    document, segments = read_document("a.pptx", data)
    assert [segment.source.plain for segment in segments] == ["Shown"]
    kinds = [notice.kind for notice in document.notices]
    assert kinds == [NoticeKind.HIDDEN_TEXT, NoticeKind.HIDDEN_TEXT, NoticeKind.COMMENTS]
    assert "hidden slides (2)" in document.notices[0].message


def test_arabic_starts_at_the_right_unless_the_layout_centres_it():
    data = pptx(
        shape(words("Trade"), role='type="title"')
        + shape(words("Tax"))
        + TABLE.format(words("Cell")),
        slideLayout=shape(role='type="title"', style='<a:lvl1pPr algn="ctr"/>'),
    )
    slide = written(data, "تجارة", "ضريبة", "خلية", target_language="ar")
    assert slide.count('<a:pPr rtl="1"/>') == 1
    assert slide.count('<a:pPr algn="r" rtl="1"/>') == 2
    assert '<a:tblPr rtl="1"/>' in slide and 'lang="ar-SA"' in slide


def test_a_broken_slide_is_named():
    files = parts(pptx(shape(words("Hello"))))
    with pytest.raises(InputError, match=r"slide1\.xml, line 1.*PowerPoint"):
        read_document("a.pptx", zipped(files | {"slide1.xml": b"<sld><sp></sld>"}))
    with pytest.raises(InputError, match="not a PowerPoint Presentation"):
        read_document("a.pptx", docx())
