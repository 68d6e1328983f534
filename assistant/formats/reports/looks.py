"""What Word and HTML share: each style's colours and line, and which links may be followed."""

import re
from typing import NamedTuple
from urllib.parse import quote

from assistant.model.report import Paragraph, Style, Table


class Look(NamedTuple):
    ink: str = ""
    ground: str = ""
    underline: str = ""  # by its name in Word
    strike: str = ""
    is_bold: bool = False


LOOKS = {
    Style.PLAIN: Look(),
    Style.STRONG: Look(is_bold=True),
    Style.MUTED: Look("5D6675"),
    Style.DELETED: Look("B93128", "FDE9E7", strike="single"),
    Style.ADDED: Look("2A57C4", "DFE8FB", "single"),
    Style.MOVED: Look("17734A", "D9F2E4", "double"),
    Style.MOVED_AWAY: Look("17734A", "D9F2E4", strike="double"),
    Style.HIGHLIGHTED: Look("", "FFF0A8", "dotted"),
    Style.DOUBTFUL: Look("", "FFD9B8", "wave"),
}
LINK = Look("2A57C4", underline="single")

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)


def address(link: str) -> str:
    """Empty unless it leads to a page or a file: an address may come from a user's document."""
    quoted = quote(link.strip(), safe="%/:?#@!$&()*+,;=~[]", errors="replace")
    scheme = _SCHEME.match(quoted)
    return "" if scheme and scheme[1].lower() not in ("http", "https", "file", "mailto") else quoted


def shares(table: Table) -> list[float]:
    widths = table.widths or [1] * len(table.headings)
    return [width / sum(widths) for width in widths]


def as_paragraph(cell: Paragraph | str) -> Paragraph:
    return Paragraph.of(cell) if isinstance(cell, str) else cell
