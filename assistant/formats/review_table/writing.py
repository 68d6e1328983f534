"""Writes the table. It has no merged cells, so that Word can sort it."""

import re
from collections.abc import Sequence

from assistant.formats.markup import escaped
from assistant.formats.office.scripts import proofing_tag
from assistant.formats.review_table.markers import marked
from assistant.formats.word.blank import new_document
from assistant.language.languages import is_right_to_left, language_name
from assistant.model.document import LanguagePair
from assistant.model.revision import Stamp
from assistant.model.segment import Segment, Status

_ADVICE = (
    "Correct the right-hand column, with or without Track Changes, and add comments as you like. "
    "Marks such as <1>…</1> and <2/> stand for formatting, links and notes: keep them with their "
    "words. Keep the grey numbers too."
)
_PIECES = re.compile(r"(</?[0-9]+/?>|[\n\t])")
_MOST_ROWS = 500  # in one table: a word processor lays a longer one out very slowly
_SHORT = 600  # a row that stays on one page. Word would cut off one that is taller than a page
_LONGEST_CONTEXT = 80
_WIDTH = 7280  # of a column, in twentieths of a point
_SPACES = {"\n": "<w:br/>", "\t": "<w:tab/>"}
_SMALL = '<w:noProof/><w:color w:val="6B7280"/><w:sz w:val="16"/>'
_MARK = '<w:noProof/><w:color w:val="7C3AED"/>'
_SHADE = '<w:shd w:val="clear" w:color="auto" w:fill="F3F4F6"/>'
_STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" '
    'w:cs="Arial"/><w:sz w:val="22"/><w:szCs w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault>'
    '<w:pPr><w:spacing w:before="40" w:after="40"/></w:pPr></w:pPrDefault></w:docDefaults>'
)
_SETTINGS = (
    '<w:trackRevisions/><w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="C4C8D0"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_TABLE = (
    f'<w:tblPr><w:tblW w:w="{2 * _WIDTH}" w:type="dxa"/><w:tblBorders>{_BORDERS}</w:tblBorders>'
    '<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="110" w:type="dxa"/>'
    '<w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>'
    f'<w:tblGrid><w:gridCol w:w="{_WIDTH}"/><w:gridCol w:w="{_WIDTH}"/></w:tblGrid>'
)
_PAGE = (
    '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/><w:pgMar w:top="1134" '
    'w:right="1134" w:bottom="1134" w:left="1134" w:header="709" w:footer="709" w:gutter="0"/>'
    "</w:sectPr>"
)


def write_table(
    name: str, files: Sequence[tuple[str, Sequence[Segment]]], languages: LanguagePair, stamp: Stamp
) -> bytes:
    source, target = map(_Column, languages)
    # In the heading row, the stamp stays with a table that is copied into another document.
    heading = (
        "<w:tr><w:trPr><w:tblHeader/></w:trPr>"
        + _cell(_line(language_name(languages.source), "<w:b/>") + _line(str(stamp)), _SHADE)
        + _cell(_line(language_name(languages.target), "<w:b/>"), _SHADE)
        + "</w:tr>"
    )
    rows = []
    for file, segments in files:
        for segment in segments:
            label = _line(_label(segment, file if len(files) > 1 else ""))
            left = _cell(source.paragraph(marked(segment.source)) + label, _SHADE)
            right = _cell(target.paragraph(marked(segment.target)), _SHADE * segment.locked)
            whole = "<w:trPr><w:cantSplit/></w:trPr>" * (len(segment.source.plain) < _SHORT)
            rows.append(f"<w:tr>{whole}{left}{right}</w:tr>")
    opening = _line(name, '<w:b/><w:sz w:val="30"/>') + _line(_ADVICE, '<w:lang w:val="en-GB"/>')
    parts = ("".join(rows[at : at + _MOST_ROWS]) for at in range(0, len(rows), _MOST_ROWS))
    table = "<w:p/>".join(f"<w:tbl>{_TABLE}{heading}{part}</w:tbl>" for part in parts)
    body = f"<w:body>{opening}{table}{_line(f'Foreword · {stamp}')}{_PAGE}</w:body>"
    return new_document(body, {"styles": ("styles", _STYLES), "settings": ("settings", _SETTINGS)})


def _label(segment: Segment, file: str) -> str:
    state = "locked" if segment.locked else "draft" * (segment.status is Status.DRAFT)
    facts = (f"#{segment.number}", file, segment.context[:_LONGEST_CONTEXT], state)
    return " ".join(" · ".join(filter(None, facts)).split())


class _Column:
    """Marks its language, so that Word checks spelling in it."""

    def __init__(self, language: str) -> None:
        tag, is_leftward = proofing_tag(language), is_right_to_left(language)
        marks = f'<w:lang w:val="{tag}" w:eastAsia="{tag}" w:bidi="{tag}"/>'
        self._look = "<w:rtl/>" * is_leftward + marks
        self._start = f"<w:p><w:pPr>{'<w:bidi/>' * is_leftward}<w:rPr>{self._look}</w:rPr></w:pPr>"

    def paragraph(self, text: str) -> str:
        pieces = enumerate(_PIECES.split(text))
        runs = (_run(piece, _MARK if index % 2 else self._look) for index, piece in pieces if piece)
        return f"{self._start}{''.join(runs)}</w:p>"


def _cell(content: str, properties: str) -> str:
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{_WIDTH}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'
    )


def _line(text: str, look: str = _SMALL) -> str:
    return f"<w:p>{_run(text, look)}</w:p>"


def _run(text: str, look: str) -> str:
    content = _SPACES.get(text) or f'<w:t xml:space="preserve">{escaped(text)}</w:t>'
    return f"<w:r><w:rPr>{look}</w:rPr>{content}</w:r>"
