"""XLIFF 2.x, and its rules for those who change a file."""

import pytest

from assistant.model.segment import Note, Status
from formats.xliff_builder import pairs, segment2, segments_of, unit2, write, xliff2, xml


@pytest.mark.parametrize(
    ("status", "state"),
    [
        (Status.DRAFT, 'state="initial" subState="foreword:draft"'),
        (Status.EDITED, 'state="initial" subState="foreword:edited"'),
        (Status.CONFIRMED, 'state="translated"'),
    ],
)
def test_a_new_state_takes_the_place_of_the_old_and_its_substate(status, state):
    signed = ' state="final" subState="x:y"'
    data = xliff2(unit2(segment2("A", "a", signed), segment2("B", "b", signed), segment2("C")))
    written = write(data, "à", ..., ..., status=status).data
    expected = segment2("A", "à", f" {state}"), segment2("B", "b", signed), segment2("C")
    assert written == xliff2(unit2(*expected))
    assert [s.status for s in segments_of(written)] == [status, Status.CONFIRMED, Status.NEW]


def test_a_first_target_brings_its_language_and_the_sources_spacing():
    source = '<segment><source xml:space="preserve">A  b </source></segment>'
    data = xliff2(unit2(source, attributes=' xml:lang="en"'), root="")
    written = xml(data, "C  d")
    assert 'trgLang="fr"' in written
    assert '<target xml:lang="fr" xml:space="preserve">C  d </target>' in written
    assert write(data, ...).data == data


def test_annotations_say_what_is_translated_also_across_segments():
    data = xliff2(
        unit2(
            segment2("No"),
            segment2('<sm id="1" translate="yes"/>Yes'),
            segment2('Still<em startRef="1"/>'),
            segment2("Not"),
            attributes=' translate="no"',
        ),
        unit2(segment2('Ask <mrk id="1" translate="no">ACME</mrk>')),
    )
    assert [source for source, _ in pairs(data)] == ["Yes", "Still", "Ask <1/>"]


def test_notes_comments_and_original_data_are_shown():
    held = '<notes><note>Short</note></notes><originalData><data id="d">%s</data></originalData>'
    text = '<mrk id="m" type="comment" value="A pet">Cat</mrk><ph id="1" dataRef="d"/>'
    [segment] = segments_of(xliff2(unit2(held, segment2(text))))
    assert segment.notes == (Note("Short"), Note("A pet"))
    assert [tag.label for tag in segment.source.tags] == ["code: %s"]


def test_a_code_that_may_not_be_deleted_is_put_back():
    bold = '<pc id="{}" type="fmt" subType="xlf:b"{}>{}</pc>'
    kept = bold.format(2, ' canDelete="no"', "b")
    written = write(xliff2(unit2(segment2(f"{bold.format(1, '', 'a')} {kept}"))), "c b")
    assert (f"<target>c {kept}</target>" in written.data.decode(), written.repaired) == (True, (1,))


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("<3/>x<1/>y<2/>", "<3/>x<1/>y<2/>"),
        ("<2/>x<1/>y<3/>", "<1/>x<2/>y<3/>"),
        ("<1/>x<3/>y<2/>", "<1/>x<2/>y<3/>"),
    ],
)
def test_codes_that_may_not_be_reordered_stay_together(target, expected):
    codes = '<ph id="1" canReorder="firstNo"/>a<ph id="2" canReorder="no"/>b<ph id="3"/>'
    assert pairs(write(xliff2(unit2(segment2(codes))), target).data)[0][1] == expected


def test_a_code_that_was_moved_to_another_segment_is_there_once():
    data = xliff2(unit2(segment2('A<ph id="1"/>', "a"), segment2("B", 'b<ph id="1"/>')))
    assert pairs(write(data, "x<1/>", "y").data) == [("A<1/>", "x"), ("B", "y<1/>")]


def test_the_other_end_of_a_code_goes_into_the_target_too():
    between = '<ignorable><source><ec startRef="1"/></source></ignorable>'
    written = xml(xliff2(unit2(segment2('<sc id="1"/>A<cp hex="0001"/>'), between)), "<1/>a<2/>")
    assert '<target><sc id="1"/>a<cp hex="0001"/></target>' in written
    assert '<target><ec startRef="1"/></target></ignorable>' in written


def test_an_emptied_target_goes_with_its_state():
    data = xliff2(unit2(segment2("A", "a", ' state="final"')))
    assert write(data, "").data == xliff2(unit2(segment2("A", None, ' state="initial"')))
