"""A PDF's text as a plain Word document, which is then translated like any other."""

import re
from html import escape

from assistant.formats.encoding import writable
from assistant.formats.office.notices import some_of
from assistant.formats.office.scripts import reads_leftwards
from assistant.formats.pdf.breaks import BULLETS
from assistant.formats.pdf.paragraphs import Paragraph, PdfText
from assistant.formats.word.blank import new_document
from assistant.model.document import Notice, NoticeKind

_HEADING_SIZES = (16, 14, 12)
_BULLET = re.compile(rf"[{BULLETS}]\s*")
_TEXT = '<w:t xml:space="preserve">{}</w:t>'
_LEADER = '<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9000"/></w:tabs>'
_NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/>'
    '<w:lvlText w:val="•"/><w:pPr><w:ind w:left="567" w:hanging="283"/></w:pPr></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
_PAGE_NUMBER = (
    '<w:p><w:pPr><w:jc w:val="center"/></w:pPr>'
    '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>'
)


def as_word(name: str, data: bytes) -> tuple[bytes, list[Notice]]:
    pdf = PdfText(name, data)
    sizes = {round(each.size) for each in pdf.paragraphs if each.context == "heading"}
    levels = {size: min(level, 3) for level, size in enumerate(sorted(sizes, reverse=True), 1)}

    def story(*contexts: str) -> str:
        return "".join(
            _paragraph(each, levels[round(each.size)] if each.context == "heading" else 0)
            for each in pdf.paragraphs
            if each.context in contexts
        )

    width, height = (min(max(round(20 * side), 5_000), 31_000) for side in pdf.pages[0][:2])
    section = (
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/>'
        f'<w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        '<w:pgMar w:top="1418" w:right="1418" w:bottom="1418" w:left="1418" w:header="709" '
        'w:footer="709" w:gutter="0"/></w:sectPr>'
    )
    body = f"<w:body>{story('', 'heading')}{section}</w:body>"
    word = _package(body, story("header") or "<w:p/>", story("footer") + _PAGE_NUMBER)

    messages = [
        f"{name} is delivered as a Word document with its text alone: no pictures, columns or "
        "table grids. Check its paragraphs against the PDF."
    ]
    if scans := [
        str(n) for n, page in enumerate(pdf.pages, 1) if page.has_images and not page.lines
    ]:
        messages.append(f"Not translated in {name}: pages that are pictures ({some_of(scans)}).")
    return word, [Notice(NoticeKind.LEFT_OUT, message) for message in messages]


def _paragraph(paragraph: Paragraph, level: int) -> str:
    leftwards = reads_leftwards(paragraph.text)
    properties = f'<w:pStyle w:val="Heading{level}"/>' * bool(level)
    runs = paragraph.runs
    if bullet := _BULLET.match(runs[0].text):
        properties += '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
        runs = [runs[0]._replace(text=runs[0].text[bullet.end() :]), *runs[1:]]
    properties += _LEADER * ("\t" in paragraph.text) + "<w:bidi/>" * leftwards
    content = "".join(
        "<w:r><w:rPr>"
        + "<w:b/><w:bCs/>" * (style.bold and not level)
        + "<w:i/><w:iCs/>" * style.italic
        + '<w:vertAlign w:val="superscript"/>' * style.raised
        + "<w:rtl/>" * leftwards
        + "</w:rPr>"
        + "<w:tab/>".join(map(_TEXT.format, map(escape, writable(text).split("\t"))))
        + "</w:r>"
        for text, style in runs
    )
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def _styles() -> str:
    return (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" '
        'w:cs="Arial"/><w:sz w:val="22"/><w:szCs w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault>'
        '<w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault></w:docDefaults>'
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
        "</w:style>"
    ) + "".join(
        f'<w:style w:type="paragraph" w:styleId="Heading{level}"><w:name w:val="heading {level}"/>'
        '<w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/><w:pPr><w:keepNext/>'
        f'<w:spacing w:before="240"/><w:outlineLvl w:val="{level - 1}"/></w:pPr><w:rPr><w:b/>'
        f'<w:bCs/><w:sz w:val="{2 * size}"/><w:szCs w:val="{2 * size}"/></w:rPr></w:style>'
        for level, size in enumerate(_HEADING_SIZES, 1)
    )


def _package(body: str, header: str, footer: str) -> bytes:
    related = {
        "styles": ("styles", _styles()),
        "numbering": ("numbering", _NUMBERING),
        "header": ("hdr", header),
        "footer": ("ftr", footer),
    }
    return new_document(body, related)
