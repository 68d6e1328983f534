import re
from importlib.resources import files

import pytest

from assistant.formats import package
from assistant.formats.documents import read_document, write_document
from assistant.model.document import NoticeKind
from assistant.model.errors import InputError
from formats.word_builder import (
    BOLD,
    FOOTNOTE,
    IMAGE,
    ITALIC,
    OFFICE,
    docx,
    field,
    field_character,
    field_start,
    link,
    paragraph,
    run,
    sources,
    translate,
    zipped,
)
from formats.word_reader import accented, inventory, marks, parts, pseudo

TAB, BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
PLAIN = docx(paragraph(run("Hello.")))


def part(written, name="document"):
    return parts(written.data)[f"word/{name}.xml"].decode()


def outline(written, name="document"):
    """The text, with tabs and line breaks."""
    xml = part(written, name).replace("<w:tab/>", "\t").replace("<w:br/>", "\n")
    return re.sub(r"<[^>]*>", "", xml.partition("?>\n")[2])


def notices(data):
    return {notice.kind: notice.message for notice in read_document("a.docx", data)[0].notices}


def labels(data):
    tags = [tag for segment in read_document("a.docx", data)[1] for tag in segment.source.tags]
    return [tag.label for tag in tags if tag.kind != "close"]


def assert_round_trip(data):
    document, segments = read_document("a.docx", data, target_language="fr")
    assert marks(write_document(document, pseudo(segments)).data) == accented(marks(data))


def test_cosmetic_runs_are_merged():
    data = docx(
        paragraph(
            '<w:r w:rsidR="00A1"><w:rPr><w:b w:val="1"/></w:rPr><w:t>Ta</w:t></w:r>',
            '<w:proofErr w:type="spellStart"/>',
            run("ri", BOLD + '<w:lang w:val="en-US"/>'),
            run("ffs", '<w:rFonts w:hint="eastAsia"/>' + BOLD + "<w:noProof/>"),
            f"<w:r><w:rPr>{BOLD}</w:rPr><w:lastRenderedPageBreak/><w:t> fell.</w:t></w:r>",
        )
    )
    assert sources(data) == ["Tariffs fell."]
    assert_round_trip(data)


@pytest.mark.parametrize(
    ("properties", "label"),
    [
        (BOLD + ITALIC, "bold, italic"),
        ('<w:highlight w:val="yellow"/>', "highlight"),
        ("<w:smallCaps/>", "small capitals"),
        ('<w:color w:val="FF0000"/>', "colour"),
        ('<w:vertAlign w:val="subscript"/>', "subscript"),
        ('<w:spacing w:val="20"/>', "formatting"),
    ],
)
def test_every_run_property_survives_under_a_plain_name(properties, label):
    data = docx(paragraph(run("The rate is "), run("low", properties), run(" now.")))
    assert labels(data) == [label]
    assert_round_trip(data)


def test_the_dominant_formatting_is_no_tag_in_a_paragraph_or_a_link():
    styled = link(run("the portal", '<w:rStyle w:val="Hyperlink"/>'))
    data = docx(paragraph(run("Read all about it ", BOLD), run("on "), styled))
    assert sources(data) == ["Read all about it <1>on </1><2>the portal</2>"]
    assert labels(data) == ["not bold", "link"]


def test_a_break_inside_a_sentence_is_a_tag_that_parts_words():
    data = docx(paragraph(run("Rules of"), BREAK, run("origin "), TAB, run("apply")))
    assert sources(data) == ["Rules of<1/> origin <2/>apply"]
    assert outline(translate(data, "Les règles <1/>sont <2/>là")) == "Les règles\nsont \tlà"
    assert outline(translate(data, "Les règles sont<2/> là")).count("\n") == 1


def test_a_break_between_two_things_ends_a_segment():
    data = docx(paragraph(run("1."), TAB, run("Name"), TAB, run("Town"), BREAK, run("12")))
    assert sources(data) == ["Name", "Town", "12"]
    assert outline(translate(data, "Nom", "Vil\vle", "12")) == "1.\tNom\tVil\nle\n12"


def test_special_hyphens_are_characters():
    data = docx(paragraph("<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>ma</w:t><w:softHyphen/></w:r>"))
    assert sources(data) == ["e\u2011ma\u00ad"]
    assert_round_trip(data)


def test_fields():
    data = docx(
        paragraph(
            run("On page "),
            field("PAGEREF a", run("iv")),
            run(" of "),
            f'<w:fldSimple w:instr="NUMPAGES">{run("9")}</w:fldSimple>',
            field_character("begin") + '<w:r><w:instrText>XE "tax"</w:instrText></w:r>',
            field_character("end") + run(" see "),
            field('HYPERLINK "https://example.org"', run("the portal")),
            run(" and "),
            f'<w:fldSimple w:instr="REF b">{run("Annex A")}</w:fldSimple>',
        )
    )
    assert sources(data) == ["On page <1/> of <2/> see <3>the portal</3> and <4>Annex A</4>"]
    assert labels(data) == ["field", "field", "link", "field"]
    assert "index entries" in notices(data)[NoticeKind.LEFT_OUT]
    result = translate(data, "<4>Annexe A</4> et <3>portail</3>, page <1/> sur <2/>").data
    assert sources(result) == ["<1>Annexe A</1> et <2>portail</2>, page <3/> sur<4/>"]
    assert visible(result) == "Annexe A et portail, page iv sur 9"
    assert inventory(result) == inventory(data)


def visible(data):
    return "".join(re.findall("<w:t(?: [^>]*)?>([^<]*)", parts(data)["word/document.xml"].decode()))


def test_a_field_that_is_a_sentences_first_or_last_word_is_a_tag():
    page = field("PAGE", run("1"))
    data = docx(
        paragraph(run("Page "), page, run(" of "), page),
        paragraph(page, run(" shows why. "), page),
        paragraph(run("Date: "), page),
    )
    assert sources(data) == ["Page <1/> of<2/>", "<1/>shows why.", "Date:"]
    assert_round_trip(data)
    trimmed = translate(data, "Page <1/> sur<2/>", "<1/>dit pourquoi.", None).data
    assert visible(trimmed) == "Page 1 sur 11 dit pourquoi. 1Date: 1"
    assert (
        sources(translate(data, "第<1/>页，共<2/>页", None, None).data)[0] == "第<1/>页，共<2/>页"
    )


def test_a_table_of_contents_spans_paragraphs():
    def entry(title):
        return link(run("2.1"), TAB, run(title), TAB, field("PAGEREF a", run("3")))

    data = docx(
        paragraph(field_start("TOC"), entry("Summary")),
        paragraph(entry("Outlook"), field_character("end")),
    )
    assert sources(data) == ["Summary", "Outlook"]
    assert_round_trip(data)


def test_a_field_that_never_ends_hides_no_later_text():
    assert sources(docx(paragraph(field_character("begin")), paragraph(run("Seen")))) == ["Seen"]


def test_a_bound_control_keeps_its_translation():
    def control(content):
        binding = '<w:sdtPr><w:dataBinding w:xpath="/title"/><w:text/></w:sdtPr>'
        return f"<w:sdt>{binding}<w:sdtContent>{content}</w:sdtContent></w:sdt>"

    data = docx(control(paragraph(run("Report"))), paragraph(run("By "), control(run("staff"))))
    assert part(translate(data, "Rapport", "Par <1>nous</1>")).count("dataBinding") == 0
    assert part(translate(data, "Report", "Par <1>nous</1>")).count("dataBinding") == 1


def test_smart_tags_ruby_math_and_check_boxes():
    data = docx(
        paragraph(
            f"<w:sdt><w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>{run(' In ')}",
            f"<w:smartTag><w:smartTagPr/>{run('Paris')}</w:smartTag>{run(' if ')}",
            f"<m:oMath><m:r><m:t>a</m:t></m:r></m:oMath>{run(' say ')}",
            f"<w:r><w:ruby><w:rt>{run('kan')}</w:rt><w:rubyBase>{run('漢')}</w:rubyBase></w:ruby></w:r>",
        )
    )
    assert sources(data) == ["In <1>Paris</1> if <2/> say <3>漢</3>", "kan"]
    assert_round_trip(data)


def test_tracked_changes():
    data = docx(
        paragraph(
            run("Prices "),
            '<w:del w:id="1" w:author="A"><w:r><w:delText>fell</w:delText></w:r></w:del>',
            f'<w:ins w:id="2" w:author="A">{run("ro")}</w:ins>',
            f'<w:ins w:id="3" w:author="A">{run("se")}</w:ins>',
            f'<w:moveFrom w:id="4" w:author="A">{run(" today")}</w:moveFrom>{run(" here")}',
            f'<w:moveTo w:id="5" w:author="A">{run(" today")}</w:moveTo>',
        )
    )
    assert sources(data) == ["Prices <1>rose</1> here<2> today</2>"]
    assert list(notices(data)) == [NoticeKind.TRACKED_CHANGES]
    assert_round_trip(data)


def test_a_link_moved_into_an_insertion_is_written_as_the_schema_requires():
    insertion = f'<w:ins w:id="7" w:author="A">{run("new ")}</w:ins>'
    written = translate(docx(paragraph(insertion, link(run("site")))), "<1>le <2>site</2> neuf</1>")
    assert '<w:hyperlink w:anchor="top"><w:ins ' in part(written)
    assert len(set(re.findall(r'w:id="\d+"', part(written)))) == 3


def test_hidden_text_stays_hidden_and_untranslated():
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>'
    )
    data = docx(
        paragraph(
            run("Open "),
            run("one ", "<w:vanish/>"),
            run("two ", '<w:rStyle w:val="Heir"/>'),
            run("door"),
        ),
        paragraph(
            '<w:pPr><w:pStyle w:val="Secret"/></w:pPr>',
            run("no"),
            run("Shown", '<w:vanish w:val="0"/>'),
        ),
        styles=styles,
    )
    assert sources(data) == ["Open door", "Shown"]
    assert list(notices(data)) == [NoticeKind.HIDDEN_TEXT]
    written = translate(data, "Porte ouverte", "Vu")
    assert outline(written) == "Porte one two ouvertenoVu"
    assert sources(written.data) == ["Porte ouverte", "Vu"]


def test_comments_survive_unseen():
    commented = (
        f'<w:commentRangeStart w:id="0"/>{run("low")}<w:commentRangeEnd w:id="0"/>'
        '<w:r><w:commentReference w:id="0"/></w:r>'
    )
    data = docx(
        paragraph(run("A "), commented, run(" rate")),
        comments=f"<w:comment>{paragraph(run('Is it?'))}</w:comment>",
    )
    assert sources(data) == ["A low rate"]
    assert list(notices(data)) == [NoticeKind.COMMENTS]
    assert_round_trip(data)


def test_a_text_box_is_offered_once_and_written_twice():
    box = f"<w:txbxContent>{paragraph(run('Inside'))}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    both += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    data = docx(
        paragraph(f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>", run("Out"))
    )
    assert outline(translate(data, "Dehors", "Dedans")) == "DedansDedansDehors"


def test_parts_are_found_by_relationship_and_give_the_context():
    category = "<c:strCache><c:pt><c:v>Sugar</c:v></c:pt></c:strCache>"
    runs = '<a:r><a:t>Fair </a:t></a:r><a:r><a:rPr b="1"/><a:t>aid</a:t></a:r>'
    drawn = f"<a:p>{runs}<a:endParaRPr/></a:p>"
    data = docx(
        paragraph('<w:pPr><w:outlineLvl w:val="0"/></w:pPr>', run("Head")),
        f"<w:tbl><w:tr><w:tc>{paragraph(run('4.5'))}</w:tc></w:tr></w:tbl>",
        main="other",
        footer=paragraph(run("Foot")),
        header=paragraph('<w:r><w:pict><v:textpath string="DRAFT"/></w:pict></w:r>'),
        endnotes=paragraph("<w:r><w:endnoteRef/></w:r>", run(" End")),
        footnotes=paragraph(run("Note")),
        chart=category * 2 + "<c:numCache><c:pt><c:v>7</c:v></c:pt></c:numCache>",
        diagramData=drawn,
        diagramDrawing=drawn,
    )
    assert [segment.context for segment in read_document("a.docx", data)[1]] == [
        "heading", "table", "footnote", "endnote", "watermark", "footer", "chart", "diagram"
    ]  # fmt: skip
    targets = ["Tête", "4,5", None, "Fin", "PROJET", "Pied", "Sucre", "<1>Aide</1> équitable"]
    written = translate(data, *targets)
    assert sources(written.data) == [target or "Note" for target in targets]
    assert part(written, "diagramDrawing").endswith("<a:endParaRPr/></a:p></w:diagramDrawing>")
    assert parts(written.data)["word/footnotes.xml"] == parts(data)["word/footnotes.xml"]


def test_alternative_text_is_offered_once_and_a_file_name_is_not():
    picture = '<w:r><w:drawing><a:docPr descr="{0}"/><a:cNvPr descr="{0}"/></w:drawing></w:r>'
    data = docx(paragraph(picture.format("A map"), picture.format("C:/logo.PNG"), run("Hello")))
    assert sources(data) == ["Hello", "A map"]
    assert part(translate(data, None, "Une carte")).count('descr="Une carte"') == 2


def test_tables_and_sections_are_mirrored_with_their_words():
    table = "<w:tbl><w:tblPr><w:tblW/></w:tblPr><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>"
    tables = (table.format(paragraph(run(text))) for text in ("Tax", "WTO"))
    data = docx(*tables, paragraph(run("It says שלום")), "<w:sectPr><w:docGrid/></w:sectPr>")
    hebrew = translate(data, "מסים", None, "הוא אומר שלום", target_language="he")
    assert part(hebrew).count('<w:tblPr><w:bidiVisual w:val="1"/><w:tblW/>') == 1
    assert part(hebrew).count('<w:pPr><w:bidi w:val="1"/>') == 2
    assert '<w:sectPr><w:bidi w:val="1"/><w:docGrid/>' in part(hebrew)
    assert '<w:lang w:bidi="he-IL"/>' in part(hebrew)
    back = translate(hebrew.data, "Tax", None, "It says שלום", target_language="en")
    assert 'w:val="1"' not in part(back).replace('<w:rtl w:val="1"/>', "")
    assert "bidi" not in part(translate(data, "Taxe", None, "Il dit שלום"))


def test_a_path_that_leads_outside_the_archive_is_refused():
    data = zipped(parts(docx(paragraph(run("Hello")))) | {"word/../../note.txt": "x"})
    with pytest.raises(InputError, match="leads outside"):
        read_document("a.docx", data)


def test_what_is_left_out_is_named():
    data = docx(
        paragraph('<w:hyperlink w:tooltip="A map"/>'),
        aFChunk="",
        numbering='<w:lvlText w:val="Article %1"/>',
    )
    message = notices(data)[NoticeKind.LEFT_OUT]
    assert all(what in message for what in ("screen tips", "another file", "numbering"))


def test_strict_files_stay_strict():
    strict = b"http://purl.oclc.org/ooxml"
    data = docx(paragraph(run("A "), run("low", BOLD), run(" rate"), FOOTNOTE, IMAGE))
    old = f"{OFFICE}/wordprocessingml/2006".encode()
    data = zipped(
        {k: v.replace(old, strict + b"/wordprocessingml") for k, v in parts(data).items()}
    )
    written = translate(data, "Un taux <1>bas</1><2/>")
    assert sources(written.data) == ["Un taux <1>bas</1><2/>"]
    assert old.decode() not in part(written)


@pytest.mark.parametrize(
    ("language", "mark"),
    [("fr", 'w:val="fr-FR"'), ("fr-CA", 'w:val="fr-CA"'), ("zh-Hant", 'w:eastAsia="zh-TW"')],
)
def test_translated_text_is_marked_with_its_language(language, mark):
    data = docx(paragraph(run("Tax", BOLD + "<w:specVanish/>")))
    written = translate(data, "Taxe", target_language=language)
    assert f"<w:b/><w:lang {mark}/><w:specVanish/>" in part(written)


def test_direction_follows_the_translation():
    data = docx(paragraph('<w:pPr><w:jc w:val="both"/></w:pPr>', run("The WTO report", BOLD)))
    arabic = translate(data, "تقرير WTO الجديد", target_language="ar")
    assert '<w:bidi w:val="1"/><w:jc' in part(arabic)
    assert re.findall(r'<w:bCs/><w:rtl w:val="(.)"/>', part(arabic)) == ["1", "1"]
    english = part(translate(arabic.data, "A report", target_language="en"))
    assert '<w:bidi w:val="0"/>' in english
    assert '<w:rtl w:val="1"/>' not in english


def test_the_sample():
    data = (files("assistant_resources") / "sample/trade-report.docx").read_bytes()
    assert set(labels(data)) == {"bold", "italic", "link", "footnote", "field"}
    assert notices(data) == {}
    assert_round_trip(data)


def with_document(xml):
    return zipped(parts(PLAIN) | {"word/document.xml": xml})


def with_damaged_image():
    data = zipped(parts(PLAIN) | {"word/image.png": bytes(range(256))})
    return data.replace(bytes(range(100, 110)), bytes(10))


COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
BAD_FILES = {
    "empty": (b"", "is empty"),
    "cut short": (PLAIN[:-30], "damaged"),
    "another archive": (zipped({"a.txt": "a"}), "damaged"),
    "broken XML": (with_document("<document>"), "damaged"),
    "a workbook": (with_document("<workbook/>"), "is not a Word Document"),
    "damaged image": (with_damaged_image(), "damaged"),
    "too deep": (with_document(f"<document>{'<a>' * 2000}{'</a>' * 2000}</document>"), "256"),
    "entities": (
        with_document('<!DOCTYPE d [<!ENTITY e "x">]><document>&e;</document>'),
        "damaged",
    ),
    "old": (COMPOUND + "WordDocument".encode("utf-16-le"), "old Word format"),
    "encrypted": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
}


@pytest.mark.parametrize(("data", "message"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_file_that_cannot_be_read_gets_one_message(data, message):
    with pytest.raises(InputError, match=f"^report.docx .*{message}"):
        read_document("report.docx", data)


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_UNPACKED_BYTES", "MAX_PARTS"])
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(package, limit, 2)
    with pytest.raises(InputError, match="Split it"):
        read_document("a.docx", PLAIN)
