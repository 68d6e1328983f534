"""XLIFF 1.2, and what all versions share."""

import pytest

from assistant.formats.documents import read_document
from assistant.model.errors import InputError
from assistant.model.segment import Note, Origin, Status
from formats.xliff_builder import marks, pairs, segments_of, unit, write, xliff, xml

DRAFT, EDITED, CONFIRMED = Status.DRAFT, Status.EDITED, Status.CONFIRMED


def test_only_the_target_is_added_and_every_other_byte_stays():
    source = "<![CDATA[Fish & chips]]>\r\n<x id='1' />&#233;"
    data = b"\xef\xbb\xbf" + xliff(
        "<!-- <trans-unit> --><?tool a>b?>",
        unit(source, "<own:a xmlns:own='x' b='>' />"),
        unit("Left alone"),
    )
    target = "<target state=\"translated\">Frites <x id='1' />é</target>"
    expected = data.replace(b"</source>", f"</source>{target}".encode(), 1)
    assert write(data, "Frites <1/>é", ...).data == expected
    assert write(data, ..., ...).data == data


@pytest.mark.parametrize(
    ("of_target", "of_unit", "status"),
    [
        ("", "", EDITED),
        ("", ' approved="yes"', CONFIRMED),
        (' state="new"', "", DRAFT),
        (' state="needs-translation"', "", DRAFT),
        (' state="needs-review-translation"', "", EDITED),
        (' state="needs-review-translation" state-qualifier="fuzzy-match"', "", DRAFT),
        (' state="translated" state-qualifier="mt-suggestion"', "", DRAFT),
        (' state="translated" state-qualifier="exact-match"', "", CONFIRMED),
        (' state="final" state-qualifier="leveraged-mt"', "", CONFIRMED),
        (' state="x-ours"', "", EDITED),
    ],
)
def test_a_target_loads_whatever_its_state(of_target, of_unit, status):
    inner = unit("Cat", f"<target{of_target}><![CDATA[<Chat>]]></target>", of_unit)
    [segment] = segments_of(xliff(f"<group><group>{inner}</group></group>"))
    assert (segment.target.plain, segment.status, segment.origin) == ("<Chat>", status, Origin.FILE)
    assert segment.is_protected


@pytest.mark.parametrize("status", [DRAFT, EDITED, CONFIRMED])
def test_a_status_comes_back_as_it_left(status):
    data = xliff(unit("Cat", '<target state="final">Chien</target>', ' approved="yes"'))
    written = write(data, "Chat", status=status).data
    assert [(s.target.plain, s.status) for s in segments_of(written)] == [("Chat", status)]
    assert (b'state-qualifier="mt-suggestion"' in written) == (status is DRAFT)
    assert b'approved="no"' in written


def test_confirming_changes_the_state_alone_and_emptying_takes_it_back():
    data = xliff(unit("Cat", "<target state='new'> <![CDATA[Chat]]></target>"))
    assert write(data, "Chat").data == data.replace(b"'new'", b'"translated"')
    assert '<target state="needs-translation"></target>' in xml(data, "")


def test_what_is_not_to_be_translated_is_no_segment():
    group = unit("No") + unit("Yes", attributes=' translate="yes"')
    data = xliff(
        f'<group translate="no">{group}</group>',
        unit('<ph id="1">code</ph> '),
        unit('Ask <mrk mtype="protected">ACME</mrk>'),
    )
    assert pairs(data) == [("Yes", None), ("Ask <1/>", None)]
    assert '>Voir <mrk mtype="protected">ACME</mrk></target>' in xml(data, ..., "Voir <1/>")


def test_xml_space_is_inherited():
    loose = unit("a \n b")
    data = xliff(
        loose,
        f'<group xml:space="preserve"><group>{loose}</group>'
        + unit("a \n b", attributes=' xml:space="default"')
        + "</group>",
    )
    assert [source for source, _ in pairs(data)] == ["a b", "a \n b", "a b"]
    assert pairs(xliff(loose, file=' xml:space="preserve"')) == [("a \n b", None)]


def test_what_surrounds_the_whole_text_is_hidden_and_written_again():
    data = xliff(unit(' <g id="1"><bpt id="2">[</bpt>Cat <ept id="2">]</ept></g> '))
    assert pairs(data) == [("Cat", None)]
    assert '> <g id="1"><bpt id="2">[</bpt>Chat <ept id="2">]</ept></g> </t' in xml(data, "Chat")


def test_codes_are_tags_with_the_same_ids_on_both_sides():
    bold, count = '<g id="b" ctype="bold">{}</g>', '<ph id="n">%d</ph>'
    data = xliff(
        unit(f"{count} {bold.format('new')}", f"<target>{bold.format('neuf')} {count}</target>")
    )
    assert pairs(data) == [("<1/> <2>new</2>", "<2>neuf</2> <1/>")]
    assert [tag.label for tag in segments_of(data)[0].source.tags] == ["code: %d", "bold", "bold"]


@pytest.mark.parametrize(
    ("target", "expected", "repaired"),
    [
        ("un <2>deux</2> <3/>trois", "un <1>deux</1> <2/>trois", ()),
        ("un deux trois", "un <1>deux</1> <2/>trois", (1,)),
        ("<1>un <2>deux</1> <3/>trois</2>", "<1>un <2>deux</2></1> <3/>trois", (1,)),
        ("un </2>deux<2> <3/><3/>trois", "un <1>deux</1> <2/>trois", (1,)),
    ],
)
def test_only_formatting_can_be_lost(target, expected, repaired):
    data = xliff(unit('<g id="1" ctype="bold">on</g> <g id="2">deux</g> <x id="3"/>three'))
    written = write(data, target)
    as_source = written.data.replace(b"source>", b"old>").replace(b"target>", b"source>")
    assert pairs(as_source.replace(b"<target ", b"<source ")) == [(expected, None)]
    assert written.repaired == repaired


def test_ends_that_show_as_objects_keep_their_order():
    data = xliff(unit('a<bx id="1"/>b<bx id="2"/>c<ex id="1"/>d<ex id="2"/>e'))
    assert pairs(data) == [("a<1>b<2/>c</1>d<3/>e", None)]
    written = write(data, "v<3/>w<1>x</1>y<2/>z")
    assert (pairs(written.data)[0][1], written.repaired) == ("v<1>w<2/>x</1>y<3/>z", (1,))


def test_the_targets_own_codes_and_annotations_outlast_an_edit():
    target = '<ph id="1"><sub>aide</sub></ph>Le <mrk mtype="term">chat</mrk> <g id="9">noir</g>'
    data = xliff(unit('<ph id="1"><sub>help</sub></ph>The cat', f"<target>{target}</target>"))
    assert pairs(data) == [("<1/>The cat", "<1/>Le chat <2>noir</2>")]
    assert target.replace("Le", "Un") in xml(data, "<1/>Un chat <2>noir</2>")
    assert '"><mrk mtype="term"><ph id="1"><sub>aide</sub></ph>Félin</mrk>' in xml(
        data, "<1/>Félin"
    )
    assert "inside the tags" in read_document("a.xlf", data)[0].notices[0].message


def test_the_files_segments_are_kept_and_none_is_invented():
    segmented = f'<seg-source><g id="1">{marks("One. Two.", "Three.")}</g></seg-source>'
    data = xliff(unit("…", segmented + "<note>n</note>"), unit("Four. Five."))
    assert [source for source, _ in pairs(data)] == ["One. Two.", "Three.", "Four. Five."]
    target = f'<target state="needs-translation"><g id="1">{marks("", "Trois.")}</g></target>'
    assert xml(data, ..., "Trois.", ...) == data.decode().replace("<note>", f"{target}<note>")


def test_a_target_with_fewer_or_no_segments():
    segmented = f"<seg-source>{marks('A', 'B', 'C')}</seg-source>"
    fewer = xliff(unit("A B C", f'{segmented}<target><mrk mtype="seg" mid="2">b</mrk></target>'))
    assert pairs(fewer) == [("A", None), ("B", "b"), ("C", None)]
    assert marks("a", "b", "c") in xml(fewer, "a", ..., "c")
    assert pairs(xliff(unit("A B C", f"{segmented}<target>abc</target>"))) == [("A B C", "abc")]


def test_notes_of_a_file_or_group_go_with_its_first_segment():
    units = unit("A", '<note from="Ann">Short</note>') + unit("B")
    data = xliff(f"<group><note>Menu</note>{units}</group>", header="<note>Be formal</note>")
    notes = (Note("Be formal"), Note("Menu"), Note("Short", "Ann"))
    assert [segment.notes for segment in segments_of(data)] == [notes, ()]


def test_languages_come_from_the_file_and_a_flag_may_only_add_to_them():
    data = xliff(unit("Cat"), file=' source-language="EN-us" target-language="fr_CA"')
    document, _ = read_document("a.xlf", data)
    assert (document.source_language, document.target_language) == ("en-US", "fr-CA")
    assert segments_of(data, source_language="en", target_language="fr")
    for flag in ({"target_language": "fr-FR"}, {"source_language": "de"}):
        with pytest.raises(
            InputError, match=r"a.xlf is from English .* into French \(Canada\), not"
        ):
            read_document("a.xlf", data, **flag)
    assert 'target-language="fr"' in xml(xliff(unit("Cat"), file=' source-language="en"'), "Chat")


def test_files_in_other_languages_are_named_and_left_alone():
    german = '<file source-language="en" target-language="de"><body>{}</body></file>'
    data = xliff(unit("Cat"), before=german.format("") + german.format(unit("Dog")))
    document, segments = read_document("a.xlf", data)
    assert ([s.source.plain for s in segments], document.target_language) == (["Dog"], "de")
    assert "into French stays" in document.notices[0].message
    assert xml(data, "Chat").count("<target") == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "iso-8859-1", "shift_jis"])
def test_the_encoding_is_kept(encoding):
    data = xliff(unit("§ Cat")).decode().replace("UTF-8", encoding).encode(encoding)
    written = write(data, "Œ 😀").data
    assert (pairs(written), written[:60]) == ([("§ Cat", "Œ 😀")], data[:60])


def test_a_prefix_or_no_namespace_at_all():
    body = '<x:file><x:body><x:trans-unit><x:source xml:lang="en">Cat</x:source></x:trans-unit>'
    prefixed = f'<x:xliff xmlns:x="urn:x">{body}</x:body></x:file></x:xliff>'.encode()
    assert '<x:target xml:lang="fr" state="translated">Chat</x:target>' in xml(prefixed, "Chat")
    old = b'<!DOCTYPE xliff SYSTEM "absent.dtd" [<!-- it\'s -->]>' + prefixed.replace(b"x:", b"")
    assert pairs(write(old, "Chat").data) == [("Cat", "Chat")]


def test_an_embedded_original_may_be_larger_than_other_text():
    data = xliff(unit("Cat"), header=f"<internal-file>{'A' * 10_100_000}</internal-file>")
    assert pairs(data) == [("Cat", None)]


def test_control_characters_are_read_past_and_left_in_the_source():
    data = xliff(unit("co&#x1E;op\x03"))
    assert pairs(data) == [("co\u2011op", None)]
    assert "<source>co&#x1E;op\x03</source><target" in xml(data, "coop")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xliff(unit("a\n<b")), "line 3, column"),
        (xliff(unit("a"))[:-30], "line 2, column"),
        (xliff(unit("é")).replace(b"\xc3", b""), "line 2: this is not text in UTF-8"),
        (xliff("\n<trans-unit/>"), "line 3 cannot be read: a unit has no source"),
        (xliff(unit("<g>" * 1500 + "a" + "</g>" * 1500)), "nested over 256 deep"),
        (b'<!DOCTYPE xliff [<!ENTITY a "b">]><xliff>&a;</xliff>', "declares entities"),
        (b'<!DOCTYPE xliff SYSTEM "absent.dtd"><xliff>&a;</xliff>', "&a; is not defined"),
        (b"<tmx/>", "not XLIFF"),
        (b"", "line 1"),
    ],
    ids=range(9),
)
def test_a_broken_file_gets_a_message_with_the_place(data, message):
    with pytest.raises(InputError, match=rf"^a\.xlf.*{message}"):
        read_document("a.xlf", data)
