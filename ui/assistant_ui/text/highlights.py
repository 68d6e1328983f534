"""How marked words look. Each has its own line as well as its own colour."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QTextCharFormat

from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.term import TermHit
from assistant.model.text import Span
from assistant.workflow.marks import Marks
from assistant_ui.theme.colours import colour
from assistant_ui.wording import risk_name, term_status_name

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


def term() -> QTextCharFormat:
    return _look("term_soft", 1, "term", _Line.DashDotLine)


def settled() -> QTextCharFormat:
    return _look("good_soft", 0.5, "good", _Line.DashUnderline)


def lifted(*, is_changed: bool = False) -> QTextCharFormat:
    line = _Line.DashDotDotLine if is_changed else _Line.SingleUnderline
    return _look("chip_soft", 0.45, "chip", line)


def cited() -> QTextCharFormat:
    return _look("chip_soft", 0, "chip", _Line.DashUnderline)


def flagged() -> QTextCharFormat:
    return _look("bad_soft", 1, "bad", _Line.WaveUnderline)


def misspelt() -> QTextCharFormat:
    return _look("bad_soft", 0, "bad", _Line.WaveUnderline)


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
    breaks = QCoreApplication.translate("Highlights", "The translation lacks “{}”")
    found = [*_from_references(marks)]  # first, for the shorter marks to show on them
    found += [Highlight(r.span, risky(r.level), risk_name(r)) for r in marks.risks]
    found += [Highlight(span, flagged(), left_out) for span in marks.omitted]
    for hit in marks.terms:
        if not any(constraint.span.overlaps(hit.span) for constraint in marks.constraints):
            found.append(Highlight(hit.span, term(), _known_as(hit)))
    for constraint in marks.constraints:
        if constraint in marks.broken:
            found.append(
                Highlight(constraint.span, flagged(), breaks.format(constraint.targets[0]))
            )
        else:
            found.append(_held(constraint.span, constraint))
    return found


def in_target(marks: Marks) -> list[Highlight]:
    tip = QCoreApplication.translate("Highlights", "A forbidden term")
    found = [_held(placed.target, placed.constraint) for placed in marks.obeyed]
    return found + [Highlight(span, flagged(), tip) for span in marks.forbidden]


def _from_references(marks: Marks) -> Iterator[Highlight]:
    same = QCoreApplication.translate("Highlights", "Lifted from {}")
    changed = QCoreApplication.translate("Highlights", "Lifted from {}, with changes")
    cites = QCoreApplication.translate("Highlights", "Cites {}, which is in the library")
    for passage in marks.passages:
        tip = (changed if passage.is_changed else same).format(passage.document)
        yield Highlight(passage.span, lifted(is_changed=passage.is_changed), tip)
    for citation in marks.citations:
        yield Highlight(citation.span, cited(), cites.format(citation.document))


def _held(span: Span, constraint: Constraint) -> Highlight:
    if constraint.kind is ConstraintKind.TERM:
        look, tip = term(), QCoreApplication.translate("Highlights", "Term: {}")
    elif constraint.kind is ConstraintKind.MEMORY:
        look, tip = settled(), QCoreApplication.translate("Highlights", "Settled by the memory: {}")
    elif constraint.kind is ConstraintKind.QUOTATION:
        look, tip = lifted(), QCoreApplication.translate("Highlights", "Official translation: {}")
    else:
        look, tip = answered(), QCoreApplication.translate("Highlights", "Answer: {}")
    return Highlight(span, look, tip.format(constraint.targets[0]))


def _known_as(hit: TermHit) -> str:
    terms = (f"{t.text} ({term_status_name(t.status)})" for t in hit.senses[0].targets)
    return QCoreApplication.translate("Highlights", "Term, not forced here: {}").format(
        ", ".join(terms)
    )


def _look(ground: str, opacity: float, line: str, style: _Line) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(colour(ground, opacity))
    look.setUnderlineColor(colour(line))
    look.setUnderlineStyle(style)
    return look
