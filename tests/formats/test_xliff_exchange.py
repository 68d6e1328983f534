"""A project as XLIFF and back, and bilingual files as a memory."""

from dataclasses import replace

import pytest

from assistant.formats.memories.files import read_units
from assistant.formats.xliff.exchange import VERSIONS, read_xliff, write_xliff
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.memory import Neighbours
from assistant.model.segment import Note, Origin, Place, Segment, Status
from formats.word_builder import shown, typed
from formats.xliff_builder import marks, unit, xliff

EN_FR = LanguagePair("en", "fr")


def segment(number, source, target=None, status=Status.NEW, **more):
    translated = target and typed(target)
    return Segment(
        number, typed(source), Place(0, 0, 0), "", translated, status, Origin.ENGINE, **more
    )


SEGMENTS = [
    segment(4, "<2>A & b</2>", "<2>a  <\nb</2> ", Status.DRAFT),
    segment(5, "C<1/> <3>d</3>", "<3>d</3> c<1/>", Status.CONFIRMED, notes=(Note("Short"),)),
    segment(6, "E", "e", Status.EDITED),
    segment(7, "F"),
]


@pytest.mark.parametrize("version", VERSIONS)
def test_segments_come_back_as_they_went(version):
    files = [("a&b.docx", SEGMENTS[:2]), ("empty.txt", []), ("c/d.txt", SEGMENTS[2:])]
    data = write_xliff(files, EN_FR, version)
    back = read_xliff("a.xlf", data, EN_FR)
    assert [(u.file, u.id) for u in back] == [(n, str(s.number)) for n, own in files for s in own]
    for sent, (_, _, read) in zip(SEGMENTS, back, strict=True):
        assert replace(read, number=sent.number, place=sent.place, origin=sent.origin) == sent
    assert data.count(b"<target") == 3
    with pytest.raises(InputError, match="into French, not"):
        read_xliff("a.xlf", data, LanguagePair("en", "de"))


@pytest.mark.parametrize("version", VERSIONS)
def test_faulty_tags_and_locks(version):
    faulty = segment(1, "<1>a</1><2>b</2><3/>", "</2><1>x<2>y</1><3/><3/>\x02</2>", Status.EDITED)
    data = write_xliff([("a", [faulty, segment(2, "Fixed", locked=True)])], EN_FR, version)
    assert [shown(u.segment.target) for u in read_xliff("a", data, EN_FR)] == ["<1>xy</1><3/>"]
    assert b'translate="no"' in data


def test_a_unit_that_another_tool_has_split_is_one_again():
    split = f"<seg-source>{marks('A.', 'B.')}</seg-source><target>{marks('a.', 'b.')}</target>"
    [returned] = read_xliff("a.xlf", xliff(unit("A. B.", split)), EN_FR)
    assert returned.segment.target.plain == "a. b."


def test_a_memory_takes_translations_and_no_drafts(tmp_path):
    path = tmp_path / "a.xlf"
    german = f"<body>{unit('Dog', '<target>Hund</target>')}</body>"
    path.write_bytes(
        xliff(
            unit("One", '<target state-qualifier="mt-suggestion">Un</target>'),
            unit("Two", '<target state="translated">Deux</target>'),
            unit("Three"),
            before=f'<file source-language="en" target-language="de">{german}</file>',
        )
    )
    problems = []
    units = list(read_units(path, problems.append))
    assert [[(v.language, v.text.plain) for v in u.variants] for u in units] == [
        [("en", "Dog"), ("de", "Hund")],
        [("en", "Two"), ("fr", "Deux")],
    ]
    assert units[1].variants[0].neighbours == Neighbours("One", "Three")
    assert [(p.place, p.is_skipped) for p in problems] == [("segment 1", True), ("segment 3", True)]
    with pytest.raises(InputError, match="not into Polish"):
        list(read_units(path, problems.append, target="pl"))
