"""The paragraphs, tables and pages of a Word file that Foreword writes itself."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from assistant.formats.markup import escaped
from assistant.formats.office.scripts import proofing_tag
from assistant.language.languages import is_right_to_left

SHADE = '<w:shd w:val="clear" w:color="auto" w:fill="F3F4F6"/>'
PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
DEFAULTS = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" '
    'w:cs="Arial"/><w:sz w:val="22"/><w:szCs w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault>'
    '<w:pPr><w:spacing w:before="40" w:after="40"/></w:pPr></w:pPrDefault></w:docDefaults>'
)
MODERN = (  # or Word opens it in compatibility mode
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)

_A4 = 11906, 16838  # in twentieths of a point, like every length here
_MARGIN = 1134
_MOST_ROWS = 500  # in one table: a word processor lays a longer one out very slowly
_SHORT = 600  # a row that stays on one page. Word would cut off one that is taller than a page
_SPACE = re.compile(r"([\n\t])")
_SPACES = {"\n": "<w:br/>", "\t": "<w:tab/>"}
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="C4C8D0"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)


def text_width(*, is_wide: bool) -> int:
    return _A4[is_wide] - 2 * _MARGIN


def page(*, is_wide: bool) -> str:
    turned = ' w:orient="landscape"' * is_wide
    margins = " ".join(f'w:{side}="{_MARGIN}"' for side in ("top", "right", "bottom", "left"))
    return (
        f'<w:sectPr><w:pgSz w:w="{_A4[is_wide]}" w:h="{_A4[not is_wide]}"{turned}/>'
        f'<w:pgMar {margins} w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>'
    )


def table(widths: Sequence[int], headings: Iterable[str], rows: Sequence[str]) -> str:
    """Its heading cells stand again on every page."""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    start = (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblBorders>{_BORDERS}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>'
        '<w:left w:w="110" w:type="dxa"/><w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>"
        f"<w:tr><w:trPr><w:tblHeader/></w:trPr>{''.join(headings)}</w:tr>"
    )
    parts = ("".join(rows[at : at + _MOST_ROWS]) for at in range(0, len(rows) or 1, _MOST_ROWS))
    return "<w:p/>".join(f"{start}{part}</w:tbl>" for part in parts)


def row(cells: Iterable[str], length: int) -> str:
    """The length is that of its longest text."""
    return f"<w:tr>{'<w:trPr><w:cantSplit/></w:trPr>' * (length < _SHORT)}{''.join(cells)}</w:tr>"


def cell(content: str, width: int, properties: str = "") -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'


def paragraph(content: str, language: str = "", style: str = "") -> str:
    named = style and f'<w:pStyle w:val="{style}"/>'
    direction = "<w:bidi/>" * bool(language and is_right_to_left(language))
    mark = f"<w:rPr>{in_language(language)}</w:rPr>"
    return f"<w:p><w:pPr>{named}{direction}{mark}</w:pPr>{content}</w:p>"


def run(text: str, look: str) -> str:
    content = "".join(
        _SPACES.get(piece) or f'<w:t xml:space="preserve">{escaped(piece)}</w:t>'
        for piece in _SPACE.split(text)
        if piece
    )
    return f"<w:r><w:rPr>{look}</w:rPr>{content}</w:r>"


@cache
def in_language(language: str) -> str:
    """The end of a run's look, so that Word checks its spelling and lays it out rightly."""
    if not language:
        return ""
    tag = proofing_tag(language)
    marks = f'<w:lang w:val="{tag}" w:eastAsia="{tag}" w:bidi="{tag}"/>'
    return "<w:rtl/>" * is_right_to_left(language) + marks
