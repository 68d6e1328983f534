from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from assistant.formats.documents import read_document, write_document
from assistant.model.text import Text
from corpora import DATA, needs_corpora
from formats.word_builder import sources, translate
from formats.word_reader import ACCENTS, copied, pseudo


def read(page):
    return sources(page.encode(), "a.html", source_language="en")


def written(page, *targets, name="a.html", **options):
    options = {"source_language": "en"} | options
    return translate(page.encode(), *targets, name=name, **options).data.decode()


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            "<p>It <b>rose</b>\n  a lot. It&nbsp;fell &amp; won",
            ["It <1>rose</1> a lot.", "It\xa0fell & won"],
        ),
        ("<li><img src=a><a href=b><b>All of it</b></a>", ["All of it"]),
        ("<p>One<br>Two<br>\nthree", ["One", "Two<1/> three"]),
        ("<script>a<b; x='<p>no'</script><style>p{}</style><!-- no -->Yes", ["Yes"]),
        ("<p><code>a <b>b</b></code> runs <kbd>c</kbd> now", ["<1/>runs <2/> now"]),
        ("<pre><code><div>a</div> b</code></pre><svg><text>c</text></svg>", []),
        ('<p translate="no">A<p>B <span class="x notranslate">C <i>D</i></span> e', ["B <1/> e"]),
        ("<div translate=NO><img alt=A><p>B <i translate=yes>Yes</i> C</div>", ["Yes"]),
        ("<ul><li translate=no>A<ul><li>B</ul><li>C</ul>", ["C"]),
        ("<table><tr><td><code>A<td>B</table>", ["B"]),
        ("<title>A <b> B</title><textarea placeholder=Name></textarea>", ["A <b> B", "Name"]),
        ('<meta name=Description content="Sugar"><meta name=author content=Ito>', ["Sugar"]),
        ("<input type=submit value=Go><input value=x aria-label='A > b'>", ["Go", "A > b"]),
        ("<a href=a>Home</a> | <a href=b>News</a>", ["Home", "News"]),
        ("<p>Dear {{ name }}, see <?php echo '<b>' ?> now", ["Dear <1/>, see <2/> now"]),
        ("<p><b>One <i>two</b> three</i> a < b", ["<1>One two</1> three a < b"]),
    ],
)
def test_what_is_offered(page, expected):
    assert read(page) == expected


def test_only_the_text_changes():
    page = "<P CLASS=a>\r\n  It <B >rose</B>\r\n  a lot. <!-- x -->Then</P >&copy;<td>R&#38;D"
    assert written(page, "Il <1>monte</1> de beaucoup.", None, None) == (
        "<P CLASS=a>\r\n  Il <B >monte</B>\r\n  de beaucoup. <!-- x -->Then</P >&copy;<td>R&#38;D"
    )


def test_a_translation_stays_text_in_attributes_too():
    page = "<p>See <a href=a title=Map>this</a> <img alt='A cat'> now</p>"
    bad = "\"'><script>&amp; {{x}}"
    tree = html.fromstring(result := written(page, f"<2/><1>{bad}</1>", bad, bad))
    assert [(e.tag, e.text, dict(e.attrib)) for e in tree] == [
        ("img", None, {"alt": bad}),
        ("a", bad, {"href": "a", "title": bad}),
    ]
    assert "{{" not in result


def test_a_link_image_or_anchor_that_was_left_out_is_put_back():
    page = '<p>See <a href="a">this</a>, <b>a</b> <img src="b"> <i id="c">cat</i> now</p>'
    result = translate(page.encode(), "Voyez donc ce beau chat", name="a.html")
    assert {e.tag for e in html.fromstring(result.data)} == {"a", "img", "i"}
    assert result.repaired == (1,)


@pytest.mark.parametrize(
    ("page", "target", "expected"),
    [
        (
            "<html><head></head>A",
            "ar",
            '<html lang="ar" dir="rtl"><head><meta charset="utf-8"></head>é',
        ),
        ("<!DOCTYPE html><p>A", "fr", '<!DOCTYPE html><html lang="fr"><meta charset="utf-8"><p>é'),
        ("<p>A", "fr", "<p>é"),
        (
            "<html lang=en dir=ltr><meta charset=latin1>"
            "<p lang='en-GB' dir='ltr'>A<pre dir=ltr><q lang=de>",
            "he",
            '<html lang="he" dir="rtl"><meta charset=utf-8>'
            "<p lang='he' dir='rtl'>é<pre dir=ltr><q lang=de>",
        ),
    ],
)
def test_language_direction_and_charset(page, target, expected):
    assert written(page, "é", target_language=target) == expected


def test_a_page_in_a_code_page_is_read_as_it_says_and_written_in_utf_8():
    page = (
        '<html lang="lv"><meta http-equiv="Content-Type" content="text/html; charset=cp1257">māja'
    )
    document, segments = read_document("a.htm", page.encode("cp1257"), target_language="fr")
    assert (document.source_language, segments[0].source.plain) == ("lv", "māja")
    expected = page.replace("lv", "fr").replace("cp1257", "utf-8").replace("māja", "mājá")
    assert write_document(document, pseudo(segments)).data.decode() == expected


def test_xhtml_stays_well_formed():
    page = "<html><head/><body><span>One <b>two</b> <i>x<div>Three</div></i></span></body></html>"
    etree.fromstring(written(page, "<1>Deux\xa0</1> un", "y", "Trois", name="a.xhtml"))


@pytest.mark.parametrize(
    ("page", "told"), [("<pre>A poem</pre>", "Preformatted"), ("A\n<a href='b>C<p>D", "line 2")]
)
def test_what_is_left_out_is_named(page, told):
    (notice,) = read_document("a.html", page.encode())[0].notices
    assert told in notice.message


@pytest.mark.parametrize(
    "unit", ["<b>a ", "</b>a", "<a ", "<!--", "{{", "<li><div>", "<title>", "&a"]
)
def test_a_page_of_endless_markup_is_read(unit):
    _, segments = read_document("a.html", f"<p>Go.</p>{unit * 10_000}".encode())
    assert segments[0].source.plain == "Go."


PARTS = [
    "Go ",
    "on.",
    " ",
    "\n",
    "<b>",
    "</b>",
    "<p>",
    "<br>",
    "<code>",
    "</code>",
    "<a title=x>",
    "</a>",
]


@given(st.lists(st.sampled_from(PARTS), max_size=25))
def test_only_the_words_of_any_tag_soup_change(parts):
    page = "".join(parts)
    document, segments = read_document("a.html", page.encode(), source_language="en")
    result = write_document(document, pseudo(segments))
    assert (result.data.decode().replace("ó", "o"), result.repaired) == (page, ())


def outline(data, encoding=None):
    """What libxml2 reads: each element but <meta>, with the attributes that are not text."""
    root = html.document_fromstring(data, html.HTMLParser(encoding=encoding))
    kept = ("href", "src", "class", "id", "name", "style", "onclick")
    elements = [e for e in root.iter(etree.Element) if e.tag not in ("meta", "head")]
    code = ["".join(e.itertext()) for e in root.iter("script", "style", "code", "pre")]
    etree.strip_elements(
        root, "script", "style", "code", "pre", "tt", "rt", "noframes", with_tail=False
    )
    words = "".join(root.text_content().split())
    return [(e.tag, *map(e.get, kept)) for e in elements], code, words


@needs_corpora
@pytest.mark.parametrize("path", sorted(DATA.glob("formats/html/*")), ids=lambda path: path.stem)
def test_round_trips(path):
    data = path.read_bytes()
    document, segments = read_document(path.name, data, source_language="en", target_language="fr")
    assert write_document(document, segments).data == data
    elements, code, words = outline(
        data, "cp1252" if "home.htm" in path.name else None if "BOM" in path.name else "utf-8"
    )
    assert outline(write_document(document, copied(segments)).data, "utf-8") == (
        elements,
        code,
        words,
    )
    result = write_document(document, pseudo(segments))
    assert outline(result.data, "utf-8") == (elements, code, words.translate(ACCENTS))
    assert result.repaired == ()

    untagged = [replace(segment, target=Text("Tout autre chose.")) for segment in segments]
    after = outline(write_document(document, untagged).data, "utf-8")[0]
    assert {e for e in elements if e[0] in ("a", "img")} <= set(after)
