import pytest

from assistant.formats.documents import read_document
from assistant.formats.pdf.glyphs import Glyph, Style
from assistant.formats.pdf.lines import find_lines
from assistant.formats.pdf.paragraphs import PdfText
from assistant.model.errors import InputError
from formats.office_builder import PICTURE, lines, pdf
from formats.word_builder import sources

LEFT = (
    "The members agreed that the tariff",
    "on sugar would fall by one half in",
    "the first year and that the rest of",
)
RIGHT = ("it would go within five years. They", "did not agree on the duty on wheat", "or on rice.")


def paragraphs(*pages):
    return [paragraph.text for paragraph in PdfText("a.pdf", pdf(*pages)).paragraphs]


def test_lines_become_paragraphs_by_their_length_and_indentation():
    page = lines("Trade", top=120, size=16) + lines(
        "The tariff on sugar is high in the",
        "European Union, and it is to stay.",
        "It was so.",
        "Exports of wheat rose in the year.",
    )
    page += lines("Rice did not rise at all in", left=90, top=198) + lines("that year.", top=210)
    assert paragraphs(page) == [
        "Trade",
        "The tariff on sugar is high in the European Union, and it is to stay. It was so.",
        "Exports of wheat rose in the year.",
        "Rice did not rise at all in that year.",
    ]
    assert [s.context for s in read_document("a.pdf", pdf(page))[1]][:2] == ["heading", ""]


def test_a_hyphen_goes_only_where_the_line_alone_called_for_it():
    page = lines(
        "The committee said that the govern-",
        "ment of the country has a very well-",
        "known rule on trade with the Asia-",
        "Pacific states, and that their co-",
        "operation is the co-operation of all.",
    )
    (text,) = paragraphs(page)
    assert all(word in text for word in ("government", "well-known", "Asia-Pacific", "their co-op"))


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_read_one_after_the_other_in_whatever_order_they_are_drawn(row_by_row):
    left, right = lines(*LEFT), lines(*RIGHT, left=320)
    page = (
        [each for row in zip(left, right, strict=True) for each in row]
        if row_by_row
        else right + left
    )
    title = lines("A report on the talks about farm goods", top=100, size=16)
    assert paragraphs(page + title)[1:] == [" ".join(LEFT + RIGHT)]


def test_a_table_is_read_row_by_row():
    page = lines("Sugar", "Wheat") + lines("High", "Low", left=300)
    assert paragraphs(page) == ["Sugar", "High", "Wheat", "Low"]


def test_a_sentence_runs_on_past_footnotes_page_numbers_and_running_headers():
    def furniture(number):
        return lines(f"WT/L/7, page {number}", top=50) + lines(f"- {number} -", top=800)

    note = lines("1 See the annex.", top=700, size=8)
    pages = furniture(1) + lines(*LEFT) + note, furniture(2) + lines(*RIGHT)
    assert paragraphs(*pages) == [" ".join(LEFT + RIGHT), "1 See the annex.", "WT/L/7, page 1"]
    assert read_document("a.pdf", pdf(*pages))[1][-1].context == "header"


def test_bold_words_are_tags_and_bullets_and_leaders_are_in_no_segment():
    page = lines("• It is") + lines("not", left=120, font="Courier-Bold") + lines("so.", left=144)
    page += lines(
        "Goods and their origin . . . . . . 3", "Services and their use . . . . . . 9", top=300
    )
    assert sources(pdf(page), "a.pdf") == [
        *("It is <1>not</1> so.", "Goods and their origin", "3", "Services and their use", "9")
    ]


def test_a_page_that_is_turned_is_read_upright():
    turned = ["0 1 -1 0 842 0 cm", *lines(*LEFT, top=400)]
    assert paragraphs(turned) == [" ".join(LEFT)]


def test_pages_that_are_pictures_are_named():
    document, _ = read_document("a.pdf", pdf(lines(*LEFT), PICTURE, []))
    assert "pictures (2)" in document.notices[1].message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE), "scan"),
        (
            pdf(
                lines("Tax"),
                trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>",
            ),
            "password",
        ),
        (pdf(lines("Tax"))[:60], "damaged"),
        (b"", "empty"),
    ],
    ids=["scan", "password", "cut short", "empty"],
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=f"a.pdf.*{cause}"):
        read_document("a.pdf", data)


def test_wide_spaces_part_the_cells_of_a_table_but_not_the_words_of_a_justified_line():
    def spread(*words):
        return [
            "BT /Courier 10 Tf 72 600 Td [" + " -3000 ".join(f"({w})" for w in words) + "] TJ ET"
        ]

    assert paragraphs(spread("Names", "of", "members")) == ["Names of members"]
    assert paragraphs(spread("Raw sugar", "High duty")) == ["Raw sugar", "High duty"]


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ([*"ص", "ال", *"خ"], "خلاص"),
        (")WTO 2.5( باب", "باب (WTO 2.5)"),
        ("17-15 نم", "من 15-17"),
        ("15-17 ליג", "גיל 15-17"),
    ],
)
def test_arabic_and_hebrew_are_read_from_the_right_and_their_numbers_from_the_left(seen, read):
    glyphs = [
        Glyph(letter, 5 * index, 5 * index + 5, 100, 10, Style(), False, False)
        for index, shape in enumerate(seen)
        for letter in shape.strip()
    ]
    assert [line.text for line in find_lines(0, glyphs)] == [read]
