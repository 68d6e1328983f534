import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from assistant.formats.documents import read_document, write_document
from formats.word_builder import sources, translate
from formats.word_reader import pseudo

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def read(text):
    return sources(text.encode(), "a.md", source_language="en")


def written(text, *targets):
    return translate(text.encode(), *targets, name="a.md", source_language="en").data.decode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\ntitle: A\n---\n# B #\n\nC\n===\n", ["B", "C"]),
        ("---\nNo front matter\n\n---\n", ["No front matter"]),
        ("```\na\n```\n\n    b\n\n<div>\nc\n</div>\n\n[d]: e\n\n$$\nf_g\n$$", []),
        (
            "> 1. It *rose*\n>    a **lot**. ~~So~~ be it",
            ["It <1>rose</1> a <2>lot</2>.", "<1>So</1> be it"],
        ),
        ("- [ ] Run `a *b*` at <http://c> or http://d/e_f_ now", ["Run <1/> at <2/> or <3/>_ now"]),
        (
            'See [the map](a_b "Roads") ![A *cat*](c) too',
            ["See <1>the map</1> <2/> too", "A <1>cat</1>", "Roads"],
        ),
        ("| A | B \\| C |\n|--|--|\n| `d` | A |", ["A", "B | C", "A"]),
        ("It rose.[^1]\n\n[^1]: Twice\n[^2]: Once", ["It rose.<1/>", "Twice", "Once"]),
        (
            "A <b>big</b> <kbd>Key</kbd> <i translate=no>x</i> \\*&amp;",
            ["A <1>big</1> <2/> <3/> *&"],
        ),
        ("From $5 to $6, if $a_b$ {{< x >}} holds {#id}", ["From $5 to $6, if <1/> <2/> holds"]),
        ("A NUL\0 costs no text", ["A NUL\ufffd costs no text"]),
        ("Write to a_b@c.org or www.c.org now", ["Write to <1/> or <2/> now"]),
        ("One  \nTwo\\\nthree", ["One", "Two<1/> three"]),
    ],
)
def test_what_is_offered(text, expected):
    assert read(text) == expected


def test_lines_and_their_containers_are_kept():
    text = "> - The tariff on\r\n>   raw *sugar* is high\r\n"
    assert written(text, "Le droit sur le <1>sucre</1> brut est élevé") == (
        "> - Le droit sur le\r\n>   *sucre* brut est élevé\r\n"
    )


def test_a_link_named_by_its_words_keeps_its_target():
    text = "See [the map] and ![cat][].\n\n[the map]: a\n[cat]: b\n"
    result = written(text, "Voir <1>la carte</1> et <2/>.", "chat")
    assert result == "Voir [la carte][the map] et ![chat][cat].\n\n[the map]: a\n[cat]: b\n"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Un<1> grand </1>chat", "Un _grand_ chat"),
        ("这是<1>大</1>猫", "这是<em>大</em>猫"),
        ("2 * 3 [sic] a_b <1>x</1> R&D", "2 * 3 [sic] a_b _x_ R&D"),
        ("1. <1>a</1> *b*", "1\\. _a_ \\*b\\*"),
        ("<1>a</1> $x$ [^1] ~b~", "_a_ \\$x$ \\[^1\\] \\~b~"),
    ],
)
def test_the_plainest_spelling_that_reads_right(target, expected):
    assert written("A _big_ cat", target) == expected


SIGNS = [*'*_`[]()<>#|\\!&~-+=:." \n', "a", "1", "amp;", "b>", "    ", "---", "[x]"]
PLACES = ["A", "# A", "A\n---", "- A", "> A b\n> c d", "|A|\n|-|", "[A](u)", "**A**", "`c`A`d`"]


@settings(max_examples=150)
@given(st.sampled_from(PLACES), st.lists(st.sampled_from(SIGNS), min_size=1, max_size=8))
def test_a_translation_cannot_turn_into_markup(place, signs):
    target, text = "".join(signs).strip() or "a", place + "\n\n[x]: y"
    before, after = (
        html.fromstring(f"<div>{render(t)}</div>") for t in (text, written(text, target))
    )
    assert [e.tag for e in after.iter()] == [e.tag for e in before.iter()]
    expected = re.sub(r"A b\sc d|A", lambda _: target, before.text_content())
    assert after.text_content().split() == expected.split()


def test_titles_and_descriptions_stay_text():
    bad = '"a]*b*\\'
    image = html.fromstring(render(written('![A](u "B")', bad, bad)))[0]
    assert image.get("title") == bad and image.get("src") == "u"


def test_what_is_left_out_is_named():
    text = b"+++\na = 1\n+++\n# A\n\n[B](#a)\n\n<p>C</p>"
    messages = " ".join(notice.message for notice in read_document("a.md", text)[0].notices)
    assert all(words in messages for words in ("front matter", "HTML", "headings"))


PARTS = [
    "Go ",
    "on.",
    " ",
    "\n",
    "\n\n",
    "*",
    "**",
    "`",
    "> ",
    "- ",
    "# ",
    "[",
    "](u)",
    "|",
    "\t",
    "<b>",
]


@given(st.lists(st.sampled_from(PARTS), max_size=25))
def test_only_the_words_of_any_text_change(parts):
    text = "".join(parts)
    document, segments = read_document("a.md", text.encode(), source_language="en")
    result = (
        write_document(document, pseudo(segments)).data.decode().translate({243: "o", 250: "u"})
    )
    assert render(result).split() == render(text).split()


@pytest.mark.parametrize("unit", ["*a ", "[a", "`a ``", "<b>a", "$a", "> ", "a\n"])
def test_a_text_of_endless_markup_is_read(unit):
    _, segments = read_document("a.md", f"Go.\n\na {unit * 3000}".encode())
    assert segments[0].source.plain == "Go."
