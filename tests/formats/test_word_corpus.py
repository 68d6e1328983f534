"""Word files from other projects' test suites, judged by the independent reader."""

from dataclasses import replace

import pytest

from assistant.formats.documents import read_document, write_document
from assistant.model.text import Text
from corpora import DATA, needs_corpora
from formats.word_reader import accented, copied, inventory, marks, parts, pseudo

pytestmark = needs_corpora


@pytest.mark.parametrize("path", sorted(DATA.glob("formats/docx/*.docx")), ids=lambda p: p.stem)
def test_round_trips(path):
    data = path.read_bytes()
    document, segments = read_document(path.name, data, target_language="fr")
    original = marks(data)
    assert write_document(document, segments).data == data

    copy = write_document(document, copied(segments))
    assert marks(copy.data) == original
    assert copy.repaired == ()
    before, after = parts(data), parts(copy.data)
    assert list(after) == list(before)
    changed = {name for name in before if after[name] != before[name]}
    assert all(name in original or name.endswith(".xlsx") for name in changed)  # a chart's data

    assert marks(write_document(document, pseudo(segments)).data) == accented(original)

    untagged = [replace(segment, target=Text("Tout autre chose.")) for segment in segments]
    lost = inventory(data) - inventory(write_document(document, untagged).data)
    # A smart tag counts as formatting, and a paragraph's direction follows its new script.
    assert all(content.startswith(("<smartTag", "<attr", "<bidi")) for _, content in lost)
