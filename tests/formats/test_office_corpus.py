"""Presentations, workbooks and texts from other projects' test suites, judged by second readers."""

import io
from collections import Counter
from dataclasses import replace

import openpyxl
import pytest

from assistant.formats.documents import read_document, write_document
from assistant.model.text import Text
from corpora import DATA, needs_corpora
from formats.office_reader import marks
from formats.word_reader import accented, copied, parts, pseudo

pytestmark = needs_corpora

PATHS = [
    path for kind in ("pptx", "xlsx", "odt") for path in sorted(DATA.glob(f"formats/{kind}/*"))
]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_round_trips(path):
    data = path.read_bytes()
    document, segments = read_document(path.name, data, target_language="fr")
    original = marks(path.name, data)
    assert write_document(document, segments).data == data

    copy = write_document(document, copied(segments))
    assert marks(path.name, copy.data) == original
    assert copy.repaired == ()
    required = {"META-INF/manifest.xml"} if path.suffix == ".odt" else set()
    assert set(parts(copy.data)) == set(parts(data)) | required
    assert marks(path.name, write_document(document, pseudo(segments)).data) == accented(original)

    untagged = [replace(segment, target=Text("Tout autre chose.")) for segment in segments]
    result = marks(path.name, write_document(document, untagged).data)
    assert not objects(original) - objects(result)
    assert links(result) == links(original)


def objects(found):
    return Counter(mark.content for row in found.values() for mark in row if mark.content[1:])


def links(found):
    every = [mark for row in found.values() for mark in row]
    on_slides = {each for mark in every for each in mark.formatting if "hlinkClick" in each}
    return on_slides | {address for mark in every for address in mark.wrappers}


@pytest.mark.parametrize("name", ["pptx/okapi-1009-1.pptx", "docx/okapi-chart.docx"])
def test_the_workbook_behind_a_chart_gets_the_same_labels(name):
    document, segments = read_document(name, (DATA / "formats" / name).read_bytes())
    written = parts(write_document(document, pseudo(segments)).data)
    cells = {
        cell
        for part, data in written.items()
        if part.endswith(".xlsx")
        for row in openpyxl.load_workbook(io.BytesIO(data)).active.values
        for cell in row
    }
    labels = {s.source.plain: s.target.plain for s in pseudo(segments) if s.context == "chart"}
    changed = {source: target for source, target in labels.items() if source != target}
    assert cells & {*changed.values()} and not cells & {*changed}
