"""A report as a Word document or as one web page."""

from assistant.model.errors import InputError
from assistant.model.report import Report

ENDINGS = (".docx", ".html", ".htm")


def check_ending(ending: str) -> None:
    if ending.lower() not in ENDINGS:
        raise InputError("End the name with .docx for Word, or with .html for a web page.")


def write_report(report: Report, ending: str) -> bytes:
    from assistant.formats.reports import web, word

    check_ending(ending)
    return word.write(report) if ending.lower() == ".docx" else web.write(report)
