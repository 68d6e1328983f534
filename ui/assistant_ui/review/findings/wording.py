"""Findings in the language of the window. Their English comes from the checks themselves."""

from collections.abc import Iterable
from typing import Literal

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QTextCharFormat

from assistant.model.finding import Finding, Severity
from assistant_ui.text.highlights import Highlight, flagged
from assistant_ui.theme.colours import colour


def translated(english: str) -> str:
    return QCoreApplication.translate("Checks", english)


def said(finding: Finding) -> str:
    return translated(finding.template).format(*finding.arguments)


def severity_name(severity: Severity) -> str:
    return {
        Severity.SERIOUS: QCoreApplication.translate("Findings", "Serious"),
        Severity.MINOR: QCoreApplication.translate("Findings", "Minor"),
        Severity.OFF: QCoreApplication.translate("Findings", "Off"),
    }[severity]


def look_of(finding: Finding) -> tuple[str, str]:
    """Its glyph and tone."""
    return ("flag", "bad") if finding.severity is Severity.SERIOUS else ("warning", "caution")


def underlined(findings: Iterable[Finding], side: Literal["source", "target"]) -> list[Highlight]:
    spans = ((finding, getattr(finding, side)) for finding in findings)
    return [Highlight(span, _look(finding), said(finding)) for finding, span in spans if span]


def _look(finding: Finding) -> QTextCharFormat:
    look = flagged()
    if finding.severity is not Severity.SERIOUS:
        look.setBackground(colour("caution_soft"))
        look.setUnderlineColor(colour("caution"))
    return look
