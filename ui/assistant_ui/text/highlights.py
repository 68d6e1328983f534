"""How marked words look. Each has its own line as well as its own colour."""

from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QTextCharFormat

from assistant.model.text import Span
from assistant.workflow.marks import Marks
from assistant_ui.theme.colours import colour
from assistant_ui.wording import reason_name

_Line = QTextCharFormat.UnderlineStyle


@dataclass(frozen=True, slots=True)
class Highlight:
    span: Span
    format: QTextCharFormat
    tip: str = ""


def risky(level: float) -> QTextCharFormat:
    return _look("risk", 0.1 + 0.45 * level, "caution", _Line.DotLine)


def answered() -> QTextCharFormat:
    return _look("good_soft", 1, "good", _Line.SingleUnderline)


def flagged() -> QTextCharFormat:
    return _look("bad_soft", 1, "bad", _Line.WaveUnderline)


def asked() -> QTextCharFormat:
    return _look("accent_soft", 1, "accent", _Line.DashUnderline)


def added() -> QTextCharFormat:
    return _look("accent_soft", 1, "accent", _Line.SingleUnderline)


def removed() -> QTextCharFormat:
    look = _look("bad_soft", 1, "bad", _Line.NoUnderline)
    look.setFontStrikeOut(True)
    return look


def in_source(marks: Marks) -> list[Highlight]:
    left_out = QCoreApplication.translate("Highlights", "The draft may leave this out")
    follows = QCoreApplication.translate("Highlights", "Answer: {}")
    breaks = QCoreApplication.translate("Highlights", "The translation lacks the answer: {}")
    found = [Highlight(r.span, risky(r.level), reason_name(r.reason)) for r in marks.risks]
    found += [Highlight(span, flagged(), left_out) for span in marks.omitted]
    for constraint in marks.constraints:
        look, tip = (flagged(), breaks) if constraint in marks.broken else (answered(), follows)
        found.append(Highlight(constraint.span, look, tip.format(constraint.targets[0])))
    return found


def in_target(marks: Marks) -> list[Highlight]:
    tip = QCoreApplication.translate("Highlights", "Obeys your answer")
    return [Highlight(span, answered(), tip) for span in marks.answered]


def _look(ground: str, opacity: float, line: str, style: _Line) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(colour(ground, opacity))
    look.setUnderlineColor(colour(line))
    look.setUnderlineStyle(style)
    return look
