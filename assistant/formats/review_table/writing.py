"""Writes the table. It has no merged cells, so that Word can sort it."""

import re
from collections.abc import Sequence

from assistant.formats.reports import word_markup as markup
from assistant.formats.review_table.markers import marked
from assistant.formats.word.blank import new_document
from assistant.language.languages import language_name
from assistant.model.document import LanguagePair
from assistant.model.revision import Stamp
from assistant.model.segment import Segment, Status
from assistant.model.text import Text

_ADVICE = (
    "Correct the right-hand column, with or without Track Changes, and add comments as you like. "
    "Marks such as <1>…</1> and <2/> stand for formatting, links and notes: keep them with their "
    "words. Keep the grey numbers too."
)
_MARKER = re.compile(r"(</?[0-9]+/?>)")
_LONGEST_CONTEXT = 80
_WIDTH = markup.text_width(is_wide=True) // 2
_SMALL = '<w:noProof/><w:color w:val="6B7280"/><w:sz w:val="16"/>'
_MARK = '<w:noProof/><w:color w:val="7C3AED"/>'
_RELATED = {
    "styles": ("styles", markup.DEFAULTS),
    "settings": ("settings", f"<w:trackRevisions/>{markup.MODERN}"),
}


def write_table(
    name: str, files: Sequence[tuple[str, Sequence[Segment]]], languages: LanguagePair, stamp: Stamp
) -> bytes:
    source, target = (_line(language_name(language), "<w:b/>") for language in languages)
    # In the heading row, the stamp stays with a table that is copied into another document.
    headings = _cell(source + _line(str(stamp)), True), _cell(target, True)
    rows = []
    for file, segments in files:
        for segment in segments:
            label = _line(_label(segment, file if len(files) > 1 else ""))
            left = _cell(_paragraph(segment.source, languages.source) + label, True)
            right = _cell(_paragraph(segment.target, languages.target), segment.locked)
            rows.append(markup.row((left, right), len(segment.source.plain)))
    opening = _line(name, '<w:b/><w:sz w:val="30"/>') + _line(_ADVICE, '<w:lang w:val="en-GB"/>')
    table = markup.table((_WIDTH, _WIDTH), headings, rows)
    ending = _line(f"Foreword · {stamp}") + markup.page(is_wide=True)
    return new_document(f"<w:body>{opening}{table}{ending}</w:body>", _RELATED)


def _label(segment: Segment, file: str) -> str:
    state = "locked" if segment.locked else "draft" * (segment.status is Status.DRAFT)
    facts = (f"#{segment.number}", file, segment.context[:_LONGEST_CONTEXT], state)
    return " ".join(" · ".join(filter(None, facts)).split())


def _paragraph(text: Text | None, language: str) -> str:
    looks = markup.in_language(language), _MARK
    pieces = enumerate(_MARKER.split(marked(text)))
    runs = (markup.run(piece, looks[index % 2]) for index, piece in pieces if piece)
    return markup.paragraph("".join(runs), language)


def _cell(content: str, is_shaded: bool) -> str:
    return markup.cell(content, _WIDTH, markup.SHADE * is_shaded)


def _line(text: str, look: str = _SMALL) -> str:
    return f"<w:p>{markup.run(text, look)}</w:p>"
