from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor, QTextDocument

from assistant.model.text import Span, Tag, TagKind, Text
from assistant_ui.text import documents

AWKWARD = "a é\u00a0\u202f\u00ad\t\n\r\u2028\u2029\ufffc\ufdd0\u200e\u200f𝒳😀ن<&"


@st.composite
def texts(draw):
    plain = draw(st.text(AWKWARD, max_size=12))
    offsets = sorted(draw(st.lists(st.integers(0, len(plain)), max_size=4)))
    kinds = st.sampled_from(TagKind)
    return Text(plain, tuple(Tag(n, draw(kinds), at, "bold") for n, at in enumerate(offsets, 1)))


def laid_out(text):
    document = QTextDocument()
    documents.prepare(document, "fr")
    documents.insert(QTextCursor(document), text)
    documents.hold_chips(document, text)
    return document


@given(text=texts())
def test_text_comes_back_from_a_document_unchanged(qapp, text):
    document = laid_out(text)
    assert documents.selected(documents.stretch(document)) == text


@given(text=texts(), data=st.data())
def test_a_span_covers_its_own_characters(qapp, text, data):
    span = Span(*sorted(data.draw(st.integers(0, len(text.plain))) for _ in range(2)))
    document = laid_out(text)
    cursor = documents.covering(document, text, span)
    assert documents.selected(cursor).plain == span.of(text.plain)
    assert documents.offset_at(document, cursor.selectionStart()) == span.start
