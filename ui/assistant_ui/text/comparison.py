"""Two versions of a text in one."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtGui import QFont, QTextCharFormat

from assistant.model.report import Run, Style
from assistant.model.text import Span, Text
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour


def comparison(
    before: str, after: str, differences: Iterable[tuple[Span, Span]], language: str
) -> Passage:
    """The earlier one, with its own words struck out and the later one's put in."""
    text, marks, done = "", [], 0
    for old, new in differences:
        text += before[done : old.start]
        gone, come = old.of(before), new.of(after)
        for words, look in ((gone, highlights.removed), (come, highlights.added)):
            if words:
                text += " " * (text[-1:].isalnum() and words[0].isalnum())
                marks.append(Highlight(Span(0, len(words)).shifted(len(text)), look()))
                text += words
        done = old.end
        text += " " * (text[-1:].isalnum() and before[done : done + 1].isalnum() and not gone)
    return Passage(Text(text + before[done:]), language, marks)


def marked(runs: Sequence[Run], language: str) -> Passage:
    """Deleted, added and moved runs, as a report shows them."""
    text, marks, last = "", [], None
    for run in (run for run in runs if run.text):
        if (last, run.style) == (Style.DELETED, Style.ADDED):
            marks.append(Highlight(Span(len(text) - 1, len(text)), _gap()))
        last = run.style
        if look := _LOOKS.get(run.style):
            marks.append(Highlight(Span(0, len(run.text)).shifted(len(text)), look()))
        text += run.text
    return Passage(Text(text), language or "und", marks)


def _gap() -> QTextCharFormat:
    """Or 4.6 changed to 6.4 would read as one number. A space would seem part of the text."""
    look = QTextCharFormat()
    look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    look.setFontLetterSpacing(5)
    return look


def _moved(*, is_gone: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(colour("good_soft"))
    look.setFontItalic(True)
    look.setFontStrikeOut(is_gone)
    return look


_LOOKS: dict[Style, Callable[[], QTextCharFormat]] = {
    Style.DELETED: highlights.removed,
    Style.ADDED: highlights.added,
    Style.MOVED: _moved,
    Style.MOVED_AWAY: lambda: _moved(is_gone=True),
}
