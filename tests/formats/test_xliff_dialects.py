"""Trados, memoQ and Phrase."""

import io
import re
import zipfile

import pytest

from assistant.formats.documents import delivered_ending, read_document
from assistant.model.errors import InputError
from assistant.model.segment import Note, Origin, Status
from formats.word_builder import zipped
from formats.xliff_builder import (
    MEMOQ,
    PHRASE,
    SDL,
    package,
    pairs,
    segments_of,
    trados_unit,
    unit,
    write,
    xliff,
    xml,
)

DRAFT, EDITED, CONFIRMED = Status.DRAFT, Status.EDITED, Status.CONFIRMED


def trados(definition, source="Cat", target="Chat", **parts):
    return xliff(trados_unit([source], [target], definition), root=SDL, **parts)


def memoq(attributes, source="Cat", rest=""):
    return xliff(unit(source, f"<target>Chat</target>{rest}", f" {attributes}"), root=MEMOQ)


def phrase(attributes, source="Cat", rest=""):
    return xliff(unit(source, f"<target>Chat</target>{rest}", f" {attributes}"), root=PHRASE)


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("tool", "attributes", "expected"),
    [
        (trados, 'conf="Draft" origin="tm" percent="87"', (DRAFT, 87, False)),
        (trados, 'conf="Draft" origin="interactive"', (EDITED, None, False)),
        (trados, 'conf="RejectedTranslation" origin="interactive"', (DRAFT, None, False)),
        (trados, 'conf="ApprovedSignOff" locked="true" percent="100"', (CONFIRMED, 100, True)),
        (memoq, 'mq:status="PreTranslated" mq:percent="101"', (DRAFT, 101, False)),
        (memoq, 'mq:status="PartiallyEdited" mq:percent="0"', (EDITED, None, False)),
        (memoq, 'mq:status="Proofread" mq:locked="locked" translate="no"', (CONFIRMED, None, True)),
        (phrase, 'm:confirmed="0" m:trans-origin="tm" m:score="1.01"', (DRAFT, 101, False)),
        (phrase, 'm:confirmed="1" m:trans-origin="mt" m:score="90.0"', (EDITED, 90, False)),
        (phrase, 'm:confirmed="2" m:locked="true" m:score="NaN"', (CONFIRMED, None, True)),
    ],
)
def test_their_status_score_and_lock(tool, attributes, expected):
    data = tool(attributes)
    assert [(s.status, s.score, s.locked) for s in segments_of(data)] == [expected]
    assert write(data, ...).data == data


@pytest.mark.parametrize(
    ("tool", "status", "origin", "expected"),
    [
        (trados, DRAFT, Origin.ENGINE, 'conf="Draft" origin="mt" origin-system="Foreword"/>'),
        (
            trados,
            DRAFT,
            Origin.MEMORY,
            'conf="Draft" origin="tm" origin-system="Foreword" percent="100"',
        ),
        (trados, EDITED, Origin.TRANSLATOR, 'conf="Draft" origin="interactive"'),
        (trados, CONFIRMED, Origin.ENGINE, 'conf="Translated" origin="interactive"'),
        (memoq, DRAFT, Origin.ENGINE, 'mq:status="MachineTranslated"'),
        (memoq, DRAFT, Origin.MEMORY, 'mq:status="PreTranslated" mq:percent="101"'),
        (memoq, EDITED, Origin.TRANSLATOR, 'mq:status="PartiallyEdited"'),
        (memoq, CONFIRMED, Origin.ENGINE, 'mq:status="ManuallyConfirmed"'),
        (phrase, DRAFT, Origin.ENGINE, 'm:confirmed="0" m:trans-origin="mt"'),
        (phrase, EDITED, Origin.TRANSLATOR, 'm:confirmed="0" m:level-edited="true"'),
        (phrase, CONFIRMED, Origin.ENGINE, 'm:confirmed="2"'),
    ],
)
def test_our_status_in_their_words(tool, status, origin, expected):
    signed = {
        trados: 'conf="ApprovedSignOff"',
        memoq: 'mq:status="Proofread"',
        phrase: 'm:confirmed="3"',
    }
    written = xml(tool(signed[tool]), "Matou", status=status, origin=origin, score=101)
    assert expected in written
    assert [(s.target.plain, s.status) for s in segments_of(written.encode())] == [
        ("Matou", status)
    ]


def test_trados_keeps_the_match_that_an_edit_replaces():
    match = 'origin="tm" origin-system="Main" percent="87"'
    data = trados(f'conf="Draft" {match}')
    assert f'<sdl:seg id="1" conf="Translated" {match}/>' in xml(data, "Chat")
    edited = write(data, "Matou").data
    assert (
        f'"interactive" percent="87"><sdl:prev-origin {match}></sdl:prev-origin>' in edited.decode()
    )
    history = f'<sdl:prev-origin origin="interactive" percent="87"><sdl:prev-origin {match}>'
    assert history in xml(edited, "Minou", status=DRAFT)


def test_trados_comments_and_tracked_changes():
    comment = '<cmt-def id="c"><Comments><Comment user="Ann">Why?</Comment></Comments></cmt-def>'
    info = f"<doc-info {SDL.replace(':sdl', '')}><cmt-defs>{comment}</cmt-defs></doc-info>"
    anchor = '<mrk mtype="x-sdl-comment" sdl:cid="c">'
    target = (
        f'{anchor}<mrk mtype="x-sdl-deleted">Chien</mrk><mrk mtype="x-sdl-added">Chat</mrk></mrk>'
    )
    data = trados('conf="Draft"', target=target, before=info)
    assert [(s.target.plain, s.notes) for s in segments_of(data)] == [
        ("Chat", (Note("Why?", "Ann"),))
    ]
    assert f'mid="1">{anchor}Matou</mrk></mrk></target>' in xml(data, "Matou")


def test_trados_tags_are_named_from_their_definitions():
    tags = (
        '<tag id="1"><bpt>&lt;cf bold=False italic=True></bpt></tag><tag id="2"><ph>%s</ph></tag>'
    )
    header = f"<tag-defs {SDL.replace(':sdl', '')}>{tags}</tag-defs>"
    [segment] = segments_of(trados("", '<g id="1">A</g><x id="2"/>', '<x id="2"/>', header=header))
    assert [tag.label for tag in segment.source.tags] == ["italic", "italic", "code: %s"]
    assert (segment.target, segment.status) == (None, Status.NEW)


def test_trados_locked_content_is_copied_for_the_target():
    held = '<trans-unit id="lockTU_a" translate="no"><source>ACME</source></trans-unit>'
    data = xliff(held, trados_unit(['Ask <x id="locked1" xid="lockTU_a"/>'], [""], ""), root=SDL)
    written = xml(data, "Voir <1/>")
    [id] = re.findall(r'Voir <x id="locked1" xid="([^"]+)"/>', written)
    assert held + held.replace("lockTU_a", id) in written
    assert xml(written.encode(), "Lire <1/>").count("ACME") == 2


def test_memoq_comments_and_pairs_that_end_together():
    comments = (
        '<mq:comment creatoruser="Ann">Why?</mq:comment><mq:comment deleted="true">x</mq:comment>'
    )
    starts = '<bpt id="1" ctype="bold">{}</bpt><bpt id="2">&lt;hlnk></bpt>'
    source = f'{starts}A<ept id="1"/><ept id="2"/> b'
    data = memoq(
        'mq:status="Edited"', source, f"<note>Why?</note><mq:comments>{comments}</mq:comments>"
    )
    assert pairs(data)[0][0] == "<1><2>A</2></1> b"
    assert segments_of(data)[0].notes == (Note("Why?", "Ann"),)


def test_phrase_writes_its_codes_as_text():
    data = phrase(
        'm:confirmed="0"', "{1}A {b&gt;b&lt;b} {2&gt;c&lt;2} {d}", "<m:comment>Why?</m:comment>"
    )
    assert pairs(data)[0][0] == "<1/>A <2>b</2> <3>c</3> {d}"
    assert segments_of(data)[0].notes == (Note("Why?"),)
    assert "<target>{2&gt;x&lt;2}{1} {b&gt;y&lt;b}</target>" in xml(data, "<3>x</3><1/> <2>y</2>")


def test_a_package_returns_with_only_its_type_and_its_translated_files_changed():
    german = trados("", target="", file=' source-language="en" target-language="de"')
    files = {
        "en/a.sdlxliff": trados("", target=""),
        "fr/A.sdlxliff": trados("", target=""),
        "fr/more/b.sdlxliff": trados("", "Dog", ""),
        "fr/logo.png": "png",
        "de/a.sdlxliff": german,
        "Tm/Main.sdltm": "memory",
    }
    data = package(files, "fr", "de", comment="By Friday")
    document, segments = read_document("a.sdlppx", data)
    assert [[note.text for note in segment.notes] for segment in segments] == [
        ["By Friday", "A.sdlxliff starts here."],
        ["b.sdlxliff starts here."],
    ]
    told = " ".join(notice.message for notice in document.notices)
    assert all(words in told for words in ("into German", "fr/logo.png", "Tm/Main.sdltm"))
    assert len(segments_of(data, "a.sdlppx", target_language="de")) == 1

    before, after = unzipped(data), unzipped(write(data, ..., "Chien", name="a.sdlppx").data)
    assert pairs(after.pop("fr/more/b.sdlxliff")) == [("Dog", "Chien")]
    del before["fr/more/b.sdlxliff"]
    before["Job.sdlproj"] = before["Job.sdlproj"].replace(b'"ProjectPackage"', b'"ReturnPackage"')
    assert (after, delivered_ending("a.sdlppx")) == (before, ".sdlrpx")


def test_a_memoq_archive_keeps_its_skeleton():
    data = zipped({"document.mqxliff": memoq('mq:status="Edited"'), "skeleton.xml": "<a />"})
    after = unzipped(write(data, "Matou", name="a.mqxlz").data)
    assert (pairs(after["document.mqxliff"]), after["skeleton.xml"]) == (
        [("Cat", "Matou")],
        b"<a />",
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"fr/a.sdlxliff": "<xliff>\n<"}, r"fr/a.sdlxliff in a.sdlppx, line 2"),
        ({"fr/a.docx": ""}, "no bilingual file in its folder fr"),
        ({"fr/../../a.sdlxliff": trados("")}, "leads outside"),
    ],
)
def test_a_faulty_package_says_where(files, message):
    with pytest.raises(InputError, match=message):
        read_document("a.sdlppx", package(files, "fr"))


def test_a_memoq_lock_holds_without_a_status():
    (segment,) = segments_of(memoq('mq:locked="locked"'))
    assert (segment.locked, segment.status) == (True, Status.EDITED)
