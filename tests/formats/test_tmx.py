import gzip
import tracemalloc
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats import records
from assistant.formats.memories import read_units
from assistant.formats.memories.files import write_units
from assistant.model.errors import InputError
from assistant.model.memory import Neighbours, Unit, Variant
from assistant.model.text import Tag, TagKind, Text
from assistant.workflow.exchange import export_memory, import_file
from corpora import DATA, needs_corpora
from formats.tmx_reader import contents

OPEN, CLOSE, OBJECT = TagKind

RICH = """<?xml version="1.0"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4" xmlns:q="urn:example"><header srclang="fr" q:mark="1" o-tmf="a&amp;b">
<note>A note</note><ude name="u"><map unicode="#xF8FF"/></ude></header><body>
<!-- <tu><tuv xml:lang="en"><seg>Withdrawn</seg></tuv></tu> -->
<tu tuid="7&#10;" creationid="first" changeid="second" changedate="20240531T093000Z" q:mark="2">
<prop type="x-client">A &amp; B</prop><note xml:lang="en">Checked</note>
<prop type="x-client" xml:lang="fr">C</prop><prop type="file">a.docx</prop>
<prop type="prev">Avant.</prop><q:extra/>
<tuv xml:lang="EN-gb" usagecount="3"><note>n</note><seg><bpt i="1">&lt;b></bpt>Big<ept i="1"
>&lt;/b></ept> <bpt i="2">{\\i </bpt>cat<ept i="2">}</ept><ph>&lt;img alt="<sub>a cat</sub>"></ph
> <hi type="term">sleeps <ut>\\x</ut></hi><it pos="begin">&lt;u></it>&#13;</seg></tuv>
<tuv lang="fr"><seg><bpt i="1">{\\i </bpt>Chat<ept i="1">}</ept> <bpt i="2">&lt;b></bpt
>gros<ept i="2">&lt;/b></ept><![CDATA[ </tu><tu> ]]></seg></tuv></tu>
<!-- <tu><tuv xml:lang="en"><seg>Withdrawn too</seg></tuv></tu> -->
</body></tmx>"""


def tu(source, target="Oui", inside=""):
    variants = f'<tuv xml:lang="en">{inside}<seg>{source}</seg></tuv>'
    return f'<tu>{variants}<tuv xml:lang="fr"><seg>{target}</seg></tuv></tu>\n'


def file_of(*units, opening='<?xml version="1.0"?>'):
    return f'{opening}\n<tmx version="1.4"><header/><body>\n{"".join(units)}</body></tmx>\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "memory.tmx"


def read(path, data=None, **languages):
    if data is not None:
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    problems = []
    return list(read_units(path, problems.append, **languages)), problems


def write(path, units):
    with path.open("wb") as output:
        write_units(output, path.name, units, ())


def sources(units):
    return [unit.variants[0].text.plain for unit in units]


def test_a_plain_unit_has_nothing_native(path):
    plain = Unit((Variant("en", Text("Yes")), Variant("fr", Text("Oui"))))
    assert read(path, file_of(tu("Yes"))) == ([plain], [])


def test_what_a_unit_says_is_understood(path):
    (unit,), problems = read(path, RICH)
    english, french = unit.variants
    assert not problems
    assert (unit.document, unit.author, unit.date) == ("a.docx", "second", "2024-05-31T09:30:00Z")
    assert ("x-client", "A & B") in unit.fields
    assert (english.language, english.text.plain) == ("en-GB", "Big cat sleeps \r")
    assert french.text.plain == "Chat gros </tu><tu> "
    assert (english.neighbours, french.neighbours) == (None, ("Avant.", ""))
    assert english.text.tags[:2] == (Tag(1, OPEN, 0, "bold"), Tag(1, CLOSE, 3, "bold"))
    assert english.text.tags[4] == Tag(3, OBJECT, 7, "image")
    assert [(tag.id, tag.label) for tag in french.text.tags[::2]] == [(2, "italic"), (1, "bold")]


def assert_round_trip(path, copy):
    done = import_file(path, "Main")
    assert export_memory("Main", copy) == done.imported > 0
    assert contents(copy) == contents(path)
    assert import_file(copy, "Main").imported == import_file(path, "Main").imported == 0


def test_nothing_is_lost_on_a_round_trip(path):
    path.write_text(RICH, encoding="utf-8")
    assert_round_trip(path, path.with_name("copy.tmx"))


@needs_corpora
@pytest.mark.parametrize("public", sorted(DATA.glob("formats/tmx/*")), ids=lambda path: path.name)
def test_public_files_round_trip(public, path):
    assert_round_trip(public, path)


def test_memoq_context_becomes_neighbours(path):
    context = '<prop type="x-context-post">&lt;seg>A &amp;amp; &lt;ph>x&lt;/ph>B&lt;/seg></prop>'
    (unit,), _ = read(path, file_of(tu("Yes", inside=context)))
    assert unit.variants[0].neighbours == ("", "A & B")
    write(path, [unit])
    assert path.read_text().count("x-context") == 1


words = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from('<&"\r\n\t'))


@given(words, words, words, st.sampled_from(["bold", "link", "bold, italic", "text box"]))
def test_our_own_units_come_back_the_same(tmp_path_factory, first, second, name, label):
    middle = len(first)
    pair = Tag(1, OPEN, 0, label), Tag(1, CLOSE, middle, label)
    source = Text(first + second, (*pair, Tag(2, OBJECT, middle, "footnote")))
    target = Text(first, (Tag(2, OBJECT, 0, "footnote"), *pair))
    variants = Variant("en", source, Neighbours(second, first)), Variant("fr-CA", target)
    unit = Unit(variants, name, name, "2024-05-31T09:30:00Z", ((name + "!", first),) * 2)
    path = tmp_path_factory.getbasetemp() / "own.tmx.gz"
    write(path, [unit])
    assert read(path) == ([unit], [])


def test_an_edited_unit_keeps_the_codes_of_the_tags_that_are_left(path):
    (unit,), _ = read(path, RICH)
    english = unit.variants[0]
    left = tuple(
        tag for tag in english.text.tags if tag.id != 2 and (tag.id, tag.kind) != (4, OPEN)
    )
    edited = english._replace(text=Text(english.text.plain, left))
    write(path, [unit._replace(variants=(edited,), author="third")])
    written = ElementTree.parse(path)
    assert [code.text for code in written.iter("bpt")] == ["<b>"]
    assert written.find("body/tu").attrib.items() >= {
        ("changeid", "third"),
        ("creationid", "first"),
    }


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("UTF-8", "utf-8-sig", "é€"),
        ("UTF-16", "utf-16", "é€😀"),
        ("UTF-16", "utf-16-be", "é€"),
        ("UTF-32", "utf-32", "é€"),
        ("ISO-8859-1", "latin-1", "é"),
        ("windows-1251", "cp1251", "книга"),
        ("Shift_JIS", "shift_jis", "会議"),
        ("GB18030", "gb18030", "会议"),
        ("UTF-16", "utf-8", "é€"),  # as .NET programs mislabel it
    ],
)
def test_encodings(path, declared, encoding, text):
    opening = f'<?xml version="1.0" encoding="{declared}"?>'
    assert sources(read(path, file_of(tu(text), opening=opening).encode(encoding))[0]) == [text]


@pytest.mark.parametrize(
    ("bad", "cleaned"),
    [("a&#x0B;b", "a b"), ("a\x01b", "ab"), ("a&#0;b", "ab"), ("a&#xD83D;", "a")],
)
def test_a_forbidden_character_is_cleaned_with_a_note(path, bad, cleaned):
    units, (problem,) = read(path, file_of(tu("One"), tu(bad), tu("&#xD83D;&#xDE00;")))
    assert sources(units) == ["One", cleaned, "😀"]
    assert (problem.place, problem.is_skipped) == ("unit 2, line 4", False)


@pytest.mark.parametrize(
    "bad",
    [
        tu("a & b"),
        tu("<b>open"),
        tu("<![CDATA[open"),
        tu("<!-- open"),
        tu("a").replace("</tu>", ""),
        tu("a").replace(' xml:lang="en"', ""),
        tu("<hi>" * 300 + "</hi>" * 300),
        tu("\udce9"),
        "<tu/>",
    ],
)
def test_a_broken_unit_is_skipped_and_the_rest_is_read(path, bad):
    many = [tu(f"Unit {n}") for n in range(1500)]
    data = file_of(*many, bad, *many, "<!-- end -->").encode(errors="surrogateescape")
    units, (problem,) = read(path, data)
    assert sources(units) == [f"Unit {n}" for n in range(1500)] * 2
    assert (problem.place, problem.is_skipped) == ("unit 1501, line 1503", True)


def test_a_unit_without_its_start_tag_is_not_lost_in_silence(path):
    units, (problem,) = read(path, file_of(tu("One"), tu("Two")[4:], tu("<![CDATA[<3]]>")))
    assert (sources(units), problem.is_skipped) == (["One", "<3"], True)


def test_entities_are_never_expanded(path):
    secret = path.with_name("secret.txt")
    secret.write_text("secret")
    opening = f'<!DOCTYPE tmx [<!ENTITY a "aaa"><!ENTITY s SYSTEM "{secret.as_uri()}">]>'
    units, problems = read(path, file_of(tu("&a;"), tu("&s;"), tu("Yes"), opening=opening))
    assert (sources(units), len(problems)) == (["Yes"], 2)


def test_a_file_that_is_cut_short_gives_what_it_has(path):
    units, problems = read(path, file_of(tu("One"), tu("Two"))[:-40])
    assert sources(units) == ["One"]
    assert "ends too early" in problems[-1].message


@pytest.mark.parametrize("data", [b"", b"<html><body/></html>", bytes(range(256)) * 9])
def test_another_kind_of_file_is_refused(path, data):
    with pytest.raises(InputError, match="not a TMX file"):
        read(path, data)


def test_a_damaged_archive_and_an_endless_unit_are_refused(path, monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        read(path.with_suffix(".tmx.gz"), gzip.compress(file_of(tu("a")).encode())[:-12])
    monkeypatch.setattr(records, "MAX_RECORD_CHARACTERS", 100_000)
    with pytest.raises(InputError, match="over 100,000 characters"):
        read(path, file_of(tu("a" * 500_000)))


def test_languages_given_must_be_in_the_file_in_either_direction(path):
    assert read(path, RICH, source="FR_fr", target="en")[0]
    with pytest.raises(InputError, match="has no German"):
        read(path, source="en", target="de")


def test_a_control_character_does_not_spoil_an_export(path):
    write(
        path, [Unit((Variant("en", Text("a\vb\0")),), "\x01", "\x02x", fields=(("\x03", "\x04"),))]
    )
    assert ElementTree.parse(path).find("body/tu/tuv/seg").text == "a b"


def test_a_file_is_not_held_in_memory(path):
    read(path, file_of(tu("Yes")))  # loads the libraries
    path.write_text(file_of(*[tu("word " * 400)] * 5000))
    tracemalloc.start()
    count = sum(1 for _ in read_units(path, print))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < path.stat().st_size / 5
