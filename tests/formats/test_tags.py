"""Which tags a segment shows, and what happens when a translation moves or spoils them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.word_builder import (
    BOLD,
    FOOTNOTE,
    IMAGE,
    ITALIC,
    bookmarked,
    docx,
    field,
    link,
    paragraph,
    run,
    sources,
    translate,
)
from formats.word_reader import inventory, marks, parts

RICH = docx(
    paragraph(
        run("The "),
        run("new", BOLD),
        run(" rules are on the "),
        link(run("trade portal")),
        run(" from today."),
        FOOTNOTE,
    )
)


def xml(written):
    return parts(written.data)["word/document.xml"].decode()


def test_tags_are_numbered_from_one_and_a_pair_is_reopened_in_the_next_sentence():
    data = docx(
        paragraph(run("Prices in the shops "), run("rose. They", BOLD), run(" fell again."))
    )
    assert sources(data) == ["Prices in the shops <1>rose.</1>", "<1>They</1> fell again."]


def test_a_link_over_two_sentences_is_one_link_again():
    data = docx(paragraph(run("See "), link(run("this. And that")), run(" too.")))
    written = translate(data, "Voir <1>ceci.</1>", "<1>Et cela</1> aussi.")
    assert xml(written).count("<w:hyperlink") == 1
    written = translate(data, "<1>Ceci</1> est à voir.", "Et <1>cela</1>.")
    assert sources(written.data) == ["<1>Ceci</1> est à voir.", "Et <1>cela</1>."]


def test_formatting_of_a_whole_segment_is_no_tag_and_survives():
    data = docx(paragraph(run("Take note.", ITALIC), FOOTNOTE, run(" The rest is plain text.")))
    assert sources(data) == ["Take note.<1/>", "The rest is plain text."]
    row = marks(translate(data, "À noter<1/>.", "Fin.").data)["word/document.xml"]
    assert "".join(mark.content for mark in row if mark.formatting) in ("À noter.",)


def test_a_footnote_mark_stays_out_of_the_link_before_it():
    written = translate(docx(paragraph(link(run("Portal")), FOOTNOTE)), "Portail<1/>")
    assert xml(written).index("</w:hyperlink>") < xml(written).index("<w:footnoteReference")


def test_objects_at_an_edge_are_no_tags_and_survive():
    data = docx(paragraph(IMAGE, run("A map."), IMAGE), paragraph(IMAGE), paragraph(run("— * —")))
    assert sources(data) == ["A map."]
    assert inventory(translate(data, "Une carte.").data) == inventory(data)


@pytest.mark.parametrize(
    ("target", "result", "repaired"),
    [
        ("Sur <2>le site</2>, du <1>neuf</1><3/>.", "Sur <1>le site</1>, du <2>neuf</2><3/>.", ()),
        ("Du neuf sur <2>le site</2>.<3/>", "Du neuf sur <1>le site</1>.<2/>", ()),
        ("Du neuf sur <2>le site</2>.", "Du neuf sur <1>le site</1>.<2/>", (1,)),
        ("Le trade portal a du neuf.<3/>", "Le <1>trade portal</1> a du neuf.<2/>", (1,)),
        ("Du<3/> neuf<3/> sur <2>le site</2>.", "Du<1/> neuf sur <2>le site</2>.", (1,)),
        ("Du neuf sur </2>le site<2>.<3/>", "Du neuf sur <1>le site</1>.<2/>", (1,)),
        (
            "Du neuf sur <2>le site dès demain.<3/>",
            "Du neuf sur <1>le site</1> dès demain.<2/>",
            (1,),
        ),
        ("<2></2>Ici.<3/>", "Ici.<1/>", (1,)),
        ("Voici <1>du <2>neuf</1> ici</2>.<3/>", "Voici <1>du </1><2>neuf ici</2>.<3/>", (1,)),
    ],
)
def test_tags_are_followed_or_mended(target, result, repaired):
    assert sources(RICH) == ["The <1>new</1> rules are on the <2>trade portal</2> from today.<3/>"]
    written = translate(RICH, target)
    assert (sources(written.data), written.repaired) == ([result], repaired)
    assert "<w:hyperlink" in xml(written)


def test_a_bookmark_is_no_tag_and_follows_the_tag_that_it_touches():
    number = field("SEQ Table", run("1"))
    data = docx(paragraph(bookmarked(run("Table ") + number), run(": imports of sugar by year")))
    assert sources(data) == ["Table <1/>: imports of sugar by year"]
    result = xml(translate(data, "Le grand tableau <1/> : sucre"))
    assert result.index("<w:bookmarkStart") < result.index("Le grand")
    assert '"end"/></w:r><w:bookmarkEnd' in result


def test_a_bookmark_does_not_cut_a_word():
    data = docx(paragraph(run("The ta"), bookmarked(run("riff on")), run(" sugar")))
    result = xml(translate(data, "Les droits frappant le sucre"))
    assert all(word in result for word in ("Les", "droits", "frappant", "sucre"))


TANGLE = docx(
    paragraph(
        run("One "),
        bookmarked(run("two", BOLD)),
        f'<w:ins w:id="1" w:author="A">{run(" three")}{FOOTNOTE}</w:ins>',
        field("HYPERLINK x", run(" four"), run(" five", ITALIC)),
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run(' six')}{IMAGE}</w:sdtContent></w:sdt>",
        run(" seven"),
    )
)
TOKENS = [form.format(id) for id in range(1, 9) for form in ("<{}>", "</{}>", "<{}/>")]


@given(st.lists(st.sampled_from([*TOKENS, *["mot ", "中"] * 6]), max_size=25))
def test_no_arrangement_of_tags_loses_text_or_objects(tokens):
    written = translate(TANGLE, "".join(tokens) + "fin")
    row = marks(written.data)["word/document.xml"]
    words = "".join(token for token in tokens if token not in TOKENS) + "fin"
    assert "".join(mark.content for mark in row if mark.translatable) == words
    assert inventory(written.data) == inventory(TANGLE)
    assert xml(written).index("<w:bookmarkStart") < xml(written).index("<w:bookmarkEnd")
