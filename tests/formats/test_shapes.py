import io

import docx
import pytest

from assistant.model.document import Document
from assistant.model.shape import Shape
from assistant.workflow.preview import read_shapes

HTML = """<h2>Prices</h2><ol start=3><li>One<ul><li>Inner</ul><li>Two</ol>
<table><tr><th>Good<th>Price<tr><td>Tea<td>High</table><p>End"""
MARKDOWN = """## Prices\n\n3. One\n   - Inner\n4. Two

| Good | Price |\n|--|--|\n| Tea | High |\n\nEnd\n"""


def shapes(name, data):
    return [Shape(*each) for each in read_shapes(Document(name, data, "en", "fr"))]


def grid(found):
    rows = sorted({shape.cell[1] for shape in found if shape.cell})
    return [(rows.index(shape.cell[1]), shape.cell[2]) for shape in found if shape.cell]


@pytest.mark.parametrize(("name", "text"), [("a.html", HTML), ("a.md", MARKDOWN)])
def test_headings_lists_and_tables_in_markup(name, text):
    found = shapes(name, text.encode())
    assert found[:4] == [Shape(2), Shape(0, 1, "3."), Shape(0, 2, "•"), Shape(0, 1, "4.")]
    assert grid(found) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert found[-1] == Shape()


def test_word_counts_empty_items_and_merged_cells():
    document = docx.Document()
    document.add_heading("Prices", 2)
    for words, style in (("One", "Number"), ("", "Number"), ("Three", "Number"), ("Dot", "Bullet")):
        document.add_paragraph(words, f"List {style}")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Both"
    table.cell(0, 2).text, table.cell(1, 1).text = "Last", "Middle"
    document.save(data := io.BytesIO())
    found = shapes("a.docx", data.getvalue())
    assert found[:4] == [Shape(2), Shape(0, 1, "1."), Shape(0, 1, "3."), Shape(0, 1, "•")]
    assert grid(found) == [(0, 0), (0, 2), (1, 1)]
