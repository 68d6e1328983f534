"""The workbook behind a chart on a page or slide. Editing the chart takes its labels from there."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from assistant.formats.package import Package
from assistant.formats.spreadsheet.workbook import Workbook
from assistant.model.document import Document
from assistant.model.errors import InputError
from assistant.model.text import Text


def relabel(package: Package, charts: Iterable[str], labels: Mapping[Text, Text]) -> None:
    for part in package.related(charts, {"package": ""}):
        with suppress(InputError):  # the chart shows its translation all the same
            book = Workbook(Document(part, package.raw(part)))
            known = ((index, labels.get(block.text)) for index, block in enumerate(book.blocks))
            package.replace(part, book.write({index: label for index, label in known if label}))
