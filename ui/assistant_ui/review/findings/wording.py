"""Findings in the language of the window. Their English comes from the checks themselves."""

from PySide6.QtCore import QCoreApplication

from assistant.model.finding import Finding, Severity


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
