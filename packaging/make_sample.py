"""Writes the sample job: a short trade report on a country that does not exist.

Run it from the repository's root: python packaging/make_sample.py
"""

import re
from datetime import UTC, datetime
from pathlib import Path
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

OUTPUT = Path(__file__).parents[1] / "resources/assistant_resources/sample/trade-report.docx"

TITLE = "Trade policy review of Veldoria"
LINK = "https://example.org/veldoria/single-window"
FOOTNOTE = "The bound rate is the highest duty that a country has agreed to charge on a product."

# One paragraph a line, with its style's mark. Inside: **bold**, *italic*, [a link], ^ a footnote.
REPORT = f"""
! {TITLE}
~ Market access, customs reform and the outlook for exporters
# Summary
Veldoria is a small island economy that depends heavily on trade. Its exports of goods rose by 6.4% last year, led by seafood, timber and electrical parts. Imports grew more slowly, and the trade deficit fell to its lowest level in a decade.
This report examines three instruments that shape access to the market: **tariff-rate quotas**, **safeguard measures** and customs procedures. It finds that tariffs are low and predictable, but that small firms still face long delays at the border.
# Tariffs and quotas
Veldoria has set a bound rate for every agricultural product.^ The average bound rate is 24.5%, while the average applied rate is only 9.8%. This gap allows the Government to raise duties without breaking its commitments. Importers have asked for lower bound rates, which would make their costs easier to predict.
A tariff-rate quota allows a fixed quantity of a product to enter at a reduced duty. Veldoria maintains tariff-rate quotas on four groups of products. Each tariff-rate quota is opened in January, and licences are granted on a *first come, first served* basis.
= Table 1. Use of tariff-rate quotas last year
| Product | Quota (tonnes) | Imports (tonnes) | Fill rate | Bound rate
| Dairy products | 12,500 | 11,875 | 95% | 38.5%
| Poultry | 8,000 | 6,240 | 78% | 42.0%
| Raw sugar | 20,000 | 9,400 | 47% | 55.0%
| Wheat flour | 4,500 | 1,395 | 31% | 27.5%
The fill rate varies widely from one product to another. The tariff-rate quota for dairy products was almost exhausted by September. In contrast, the fill rate for wheat flour remained low because unused licences cannot be transferred to other importers.
# Safeguard measures
A safeguard measure is a temporary restriction that protects a domestic industry from a sudden rise in imports. Veldoria applied two safeguard measures during the period under review. The first safeguard measure concerned steel pipes and expired after eighteen months. The second, on ceramic tiles, **remains in force**.
Under the *Foreign Trade Act*, the Ministry must hold a public hearing before it imposes a safeguard measure. Trading partners have welcomed this rule. However, they consider that safeguard measures should be reviewed every year.
# Customs reform
## The single window
Since March, traders have been able to submit all their documents through a single window. The single window connects the customs service with eleven other agencies. It has reduced the average clearance time from five days to 36 hours. Forms and guidance are available on the [single window portal].
Large companies file their own declarations, but most small firms rely on a customs broker. There are only 85 licensed customs brokers in the country, and their fees are high. A customs broker must pass an examination and provide a financial guarantee.
## Relief for exporters
Manufacturers may store imported materials in a bonded warehouse for up to two years. No duty is paid until the goods leave the bonded warehouse. The six bonded warehouses near the main port are now almost full.
Exporters that have already paid duty on their materials may claim a duty drawback. In practice, duty drawbacks are paid after an average of 140 days. Many small firms do not claim the duty drawback because the procedure is too slow.
# Recommendations
The review recommends that the Government take the following steps:
- Publish the fill rate of each tariff-rate quota every month.
- Bring bound rates closer to applied rates.
- Set a clear end date for every safeguard measure.
- Accept claims for duty drawback through the single window.
- License more customs brokers and open two new bonded warehouses.
Together, these steps could lower the cost of trade by about 4%. The next review will take place in three years.
"""  # noqa: E501

STYLES = {
    "!": "Title",
    "~": "Subtitle",
    "#": "Heading 1",
    "##": "Heading 2",
    "=": "Caption",
    "-": "List Bullet",
}
NAVY, GREY = "1F3A5F", "667085"
TEXT_WIDTH = Cm(16)


def main() -> None:
    document = docx.Document()
    set_styles(document)
    set_page(document)
    for block in re.findall(r"(?:^\|.*\n)+|^.+", REPORT, re.MULTILINE):
        mark, _, text = block.partition(" ")
        if mark == "|":
            add_table(document, [line[2:].split(" | ") for line in block.splitlines()])
        elif mark in STYLES:
            add_text(document.add_paragraph(style=STYLES[mark]), text)
        else:
            paragraph = document.add_paragraph()
            add_text(paragraph, block)
            if paragraph._p.getprevious().tag.endswith("}tbl"):
                paragraph.paragraph_format.space_before = Pt(12)
    add_footnotes(document)
    properties = document.core_properties
    properties.title, properties.author, properties.comments = TITLE, "Foreword", ""
    properties.created = properties.modified = datetime(2027, 1, 1, tzinfo=UTC)
    document.save(str(OUTPUT))


def xml(name: str, content: str = "", attributes: str = "") -> BaseOxmlElement:
    return parse_xml(f"<w:{name} {nsdecls('w', 'r')} {attributes}>{content}</w:{name}>")


def set_styles(document: Document) -> None:
    styles = document.styles
    styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    for name, size, colour, before, after in [
        ("Normal", 11, "1D2939", 0, 8),
        ("Title", 28, NAVY, 24, 8),
        ("Subtitle", 14, GREY, 0, 18),
        ("Heading 1", 16, NAVY, 20, 6),
        ("Heading 2", 12.5, NAVY, 12, 4),
        ("Caption", 10, NAVY, 8, 6),
        ("Header", 9, GREY, 0, 0),
        ("Footer", 9, GREY, 0, 0),
        ("footnote text", 9, GREY, 0, 0),
    ]:
        style = styles[name]
        style.element.remove(style.element.get_or_add_rPr())  # the template's theme fonts
        style.font.name, style.font.size = "Calibri", Pt(size)
        style.font.color.rgb = RGBColor.from_string(colour)
        style.font.bold = colour == NAVY or None
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
    styles["Caption"].paragraph_format.keep_with_next = True
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True)
    link.font.color.rgb, link.font.underline = RGBColor.from_string("175CD3"), True
    mark = styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    mark.font.superscript = True
    # The template is from Word 2010, and would open in compatibility mode.
    for setting in document.settings.element.xpath("//*[@w:name='compatibilityMode']"):
        setting.set(f"{{{setting.nsmap['w']}}}val", "15")


def set_page(document: Document) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = Cm(2.5)
    section.top_margin = section.bottom_margin = Cm(2)  # two pages, even in a wider stand-in font
    section.header_distance = section.footer_distance = Cm(1)
    section.header.paragraphs[0].text = TITLE
    footer = section.footer.paragraphs[0]
    footer.style.paragraph_format.tab_stops.clear_all()
    footer.paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run("Sample document: the country and all figures are fictional.\tPage ")
    footer._p.append(xml("fldSimple", "<w:r><w:t>1</w:t></w:r>", 'w:instr="PAGE"'))


def add_text(paragraph: Paragraph, text: str) -> None:
    for part in filter(None, re.split(r"(\*\*.+?\*\*|\*.+?\*|\[.+?\]|\^)", text)):
        if part == "^":
            mark = paragraph.add_run(style="footnote reference")
            mark._r.append(xml("footnoteReference", attributes='w:id="1"'))
        elif part.startswith("["):
            id = paragraph.part.relate_to(LINK, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            link = xml("hyperlink", attributes=f'r:id="{id}"')
            link.append(paragraph.add_run(part[1:-1], "Hyperlink")._r)
            paragraph._p.append(link)
        else:
            run = paragraph.add_run(part.strip("*"))
            run.bold = part.startswith("**") or None
            run.italic = (part.startswith("*") and not run.bold) or None


def add_table(document: Document, rows: list[list[str]]) -> None:
    table = document.add_table(len(rows), len(rows[0]))
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        fill = NAVY if number == 0 else "EEF2F7" if number % 2 == 0 else "FFFFFF"
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            shading = xml("shd", attributes=f'w:val="clear" w:fill="{fill}"')
            cell._tc.get_or_add_tcPr().append(shading)
            paragraph = cell.paragraphs[0]
            layout = paragraph.paragraph_format
            layout.space_before = layout.space_after = Pt(3)
            layout.keep_with_next = number < len(rows) - 1
            layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column else None
            font = paragraph.add_run(text).font
            font.size = Pt(10)
            if number == 0:
                font.bold, font.color.rgb = True, RGBColor.from_string("FFFFFF")


def add_footnotes(document: Document) -> None:
    """python-docx has no footnotes, so their part is written out."""
    styles = document.styles
    separators = "".join(
        f'<w:footnote w:type="{kind}" w:id="{id}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for id, kind in ((-1, "separator"), (0, "continuationSeparator"))
    )
    notes = (
        f'<w:footnotes {nsdecls("w")}>{separators}<w:footnote w:id="1"><w:p>'
        f'<w:pPr><w:pStyle w:val="{styles["footnote text"].style_id}"/></w:pPr>'
        f'<w:r><w:rPr><w:rStyle w:val="{styles["footnote reference"].style_id}"/></w:rPr>'
        f'<w:footnoteRef/></w:r><w:r><w:t xml:space="preserve"> {escape(FOOTNOTE)}</w:t></w:r>'
        "</w:p></w:footnote></w:footnotes>"
    )
    name = PackURI("/word/footnotes.xml")
    part = Part(name, CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)


if __name__ == "__main__":
    main()
