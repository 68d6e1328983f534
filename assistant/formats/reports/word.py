"""A report as a Word document. Its looks are named styles, which Word can search for."""

from collections import defaultdict
from itertools import count

from assistant.formats.markup import attributes, escaped
from assistant.formats.reports import word_markup as markup
from assistant.formats.reports.looks import LINK, LOOKS, Look, address, as_paragraph, shares
from assistant.formats.word.blank import new_document
from assistant.model.report import Paragraph, Report, Run, Style, Table

_SIZES = {"Title": 36, "Heading1": 28, "Heading2": 24, "Heading3": 22}  # in half points
_NORMAL = (
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
    "</w:style>"
)


def write(report: Report) -> bytes:
    blocks = Writer(markup.text_width(is_wide=report.is_wide)).report(report)
    body = f"<w:body>{blocks}{markup.page(is_wide=report.is_wide)}</w:body>"
    every = markup.DEFAULTS + _NORMAL + styles()
    related = {"styles": ("styles", every), "settings": ("settings", markup.MODERN)}
    return new_document(body, related)


class Writer:
    def __init__(self, width: int, prefix: str = "", first_bookmark: int = 1) -> None:
        """The prefix is that of its `styles`."""
        self._width, self._prefix = width, prefix.strip()
        # Word allows few characters in a bookmark's name, so they go by number.
        self._bookmarks: dict[str, int] = defaultdict(count(first_bookmark).__next__)

    def report(self, report: Report) -> str:
        title = markup.paragraph(markup.run(report.title, ""), style=f"{self._prefix}Title")
        return title + "".join(
            self.table(block) if isinstance(block, Table) else self.paragraph(block, "BodyText")
            for block in report.blocks
        )

    def table(self, table: Table) -> str:
        widths = [int(share * self._width) for share in shares(table)]
        headings = (
            markup.cell(self.paragraph(Paragraph.of(heading, Style.STRONG)), width, markup.SHADE)
            for heading, width in zip(table.headings, widths, strict=True)
        )
        rows = []
        for row in table.rows:
            cells = list(map(as_paragraph, row))
            length = max(sum(len(run.text) for run in cell.runs) for cell in cells)
            rows.append(markup.row(map(markup.cell, map(self.paragraph, cells), widths), length))
        return markup.table(widths, headings, rows) + "<w:p/>"

    def paragraph(self, paragraph: Paragraph, style: str = "") -> str:
        content = self._bookmark(paragraph.anchor) + "".join(
            self._bookmark(run.anchor) + self._run(run, paragraph.language)
            for run in paragraph.runs
            if run.text
        )
        style = f"Heading{paragraph.level}" if paragraph.level else style
        return markup.paragraph(content, paragraph.language, style and self._prefix + style)

    def link_within(self, run: Run, content: str) -> str:
        facts = {"w:anchor": f"_place{self._bookmarks[run.link[1:]]}", "w:tooltip": run.tip}
        return f"<w:hyperlink{attributes(facts)}>{content}</w:hyperlink>"

    def _bookmark(self, anchor: str) -> str:
        if not anchor:
            return ""
        id = self._bookmarks[anchor]
        return f'<w:bookmarkStart w:id="{id}" w:name="_place{id}"/><w:bookmarkEnd w:id="{id}"/>'

    def _run(self, run: Run, language: str) -> str:
        link = run.link and address(run.link)
        style = "Hyperlink" * bool(link) if run.style is Style.PLAIN else run.style
        named = style and f'<w:rStyle w:val="{self._prefix}{style}"/>'
        written = markup.run(run.text, named + markup.in_language(language))
        if link.startswith("#"):
            return self.link_within(run, written)
        return _field(link, run.tip, written) if link else written


def _field(link: str, tip: str, shown: str) -> str:
    tip = " ".join(tip.replace('"', "'").replace("\\", "/").split())
    order = escaped(f'HYPERLINK "{link}"' + (tip and f' \\o "{tip[:250]}"'))
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{order}</w:instrText></w:r>{separate}{shown}{end}"


def styles(prefix: str = "") -> str:
    def style(kind: str, id: str, name: str, look: str) -> str:
        start = f'<w:style w:type="{kind}" w:styleId="{prefix.strip()}{id}">'
        return f'{start}<w:name w:val="{prefix}{name}"/>{look}</w:style>'

    every = [
        style("paragraph", "BodyText", "Body Text", '<w:pPr><w:spacing w:after="120"/></w:pPr>'),
        style("character", "Hyperlink", "Hyperlink", f"<w:rPr>{settings(LINK)}</w:rPr>"),
    ]
    for level, (id, size) in enumerate(_SIZES.items()):
        outline = f'<w:outlineLvl w:val="{level - 1}"/>' * bool(level)
        look = (
            f'<w:pPr><w:keepNext/><w:spacing w:before="240" w:after="120"/>{outline}</w:pPr>'
            f'<w:rPr><w:b/><w:bCs/><w:sz w:val="{size}"/><w:szCs w:val="{size}"/></w:rPr>'
        )
        every.append(style("paragraph", id, f"heading {level}" if level else id, look))
    for id, shown in LOOKS.items():
        name = f"{id.replace('-', ' ').capitalize()} text"
        every.append(style("character", id, name, f"<w:rPr>{settings(shown)}</w:rPr>"))
    return "".join(every)


def settings(look: Look) -> str:
    """In the order that the schema sets."""
    parts = (
        "<w:b/><w:bCs/>" * look.is_bold,
        {"single": "<w:strike/>", "double": "<w:dstrike/>"}.get(look.strike, ""),
        look.ink and f'<w:color w:val="{look.ink}"/>',
        look.underline and f'<w:u w:val="{look.underline}"/>',
        look.ground and f'<w:shd w:val="clear" w:color="auto" w:fill="{look.ground}"/>',
    )
    return "".join(parts)
