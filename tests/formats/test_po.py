import io
import shutil
import subprocess
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po

from assistant.formats.documents import read_document, write_document
from assistant.formats.memories.files import read_units
from assistant.model.errors import InputError
from assistant.model.segment import Status
from corpora import DATA, needs_corpora
from formats.word_builder import shown, sources, translate, typed
from formats.word_reader import copied, pseudo

HEADER = 'msgid ""\nmsgstr "Language: fr\\n"\n\n'
FILES = '#, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'


def entry(source, flag="", target=""):
    return f"#, {flag}\n" * bool(flag) + f'msgid "{source}"\nmsgstr "{target}"\n'


def messages(data):
    return [message for message in read_po(io.BytesIO(data)) if message.id]


def complaints(data, *options):
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    done = subprocess.run(
        ["msgfmt", *options, "-f", "-o", "-", "-"], input=data, capture_output=True
    )
    return done.stderr.decode(errors="replace") if done.returncode else ""


@pytest.mark.parametrize(
    ("source", "flag", "offered", "target", "expected"),
    [
        (
            "%s has %d%% left\\n",
            "c-format",
            "<1/> has <2/>% left",
            "<2/> % à <1/>",
            "%2$d %% à %1$s\n",
        ),
        ("Copy %s to %s", "c-format", "Copy <1/> to <2/>", "De %s à %s, %n", "De %s à %s, %%n"),
        ("%(a)s of %(b)d", "python-format", "<1/> of <2/>", "<2/> de <1/>", "%(b)d de %(a)s"),
        ("%s of %d", "python-format", "<1/> of <2/>", "<2/> de <1/>", "%s de %d"),
        ("{} of {:d} {{x}}", "python-brace-format", "<1/> of <2/> {x}", "<2/>{<1/>", "{1:d}{{{0}"),
        ("Hi %1, 100% sure {n}", "", "Hi <1/>, 100% sure <2/>", "<1/> 9% <2/>", "%1 9% {n}"),
        ("50%s off", "no-c-format", "50%s off", "50%", "50%"),
        ("A <b>big</b> <file>", "", "A <1>big</1> <file>", '<1>"Gros\\"</1>', '<b>"Gros\\"</b>'),
        (" Open %s ", "c-format", "Open <1/>", "Ouvrir ", " Ouvrir %s "),
    ],
)
def test_placeholders(source, flag, offered, target, expected):
    data = entry(source, flag).encode()
    assert sources(data, "a.po") == [offered]
    written = translate(data, target, name="a.po").data
    assert messages(written)[0].string == expected
    assert complaints(written, "--check") == ""


def test_an_existing_translation_gets_the_sources_tags():
    data = entry("%s has %d%%", "c-format", "%2$d %% à %1$s").encode()
    assert shown(read_document("a.po", data)[1][0].target) == "<2/> % à <1/>"


@pytest.mark.parametrize(
    ("language", "offered"),
    [("ja", "n"), ("fr", "1n"), ("ru", "nnn"), ("pl", "1nn"), ("ar", "n1nnnn"), ("es", "1n")],
)
def test_a_segment_for_each_plural_form_of_the_target(language, offered):
    document, segments = read_document("a.pot", FILES.encode(), target_language=language)
    assert "".join("n" if s.source.tags else "1" for s in segments) == offered
    written = write_document(document, copied(segments)).data
    assert written.count(b"msgstr[") == len(segments)
    assert complaints(written, "--check") == ""


def test_a_form_for_one_number_may_do_without_it():
    written = translate(FILES.encode(), *"abcdef", name="a.pot", target_language="ar")
    assert written.repaired == (4, 5, 6)


def test_the_rule_of_a_catalogue_in_use_is_kept():
    rule = "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;"
    data = (HEADER.replace("fr", f"fr\\n{rule}") + FILES).encode()
    assert rule.encode() in translate(data, "a", "b", "c", name="a.po").data


def test_status_comments_and_obsolete_entries():
    old = '#, fuzzy\n#~ msgid "Gone"\n#~ msgstr "Parti"\n\n'
    doubtful = '# Mine\n#. A verb\n#, fuzzy, c-format\n#| msgid "Opens"\nmsgctxt "menu"\n'
    rest = "\n" + entry("Close", target='Fer"\n"mer') + "\n" + entry("Quit") + "\n" + old
    text = HEADER + old + doubtful + entry("Open", target="Ouvre") + rest
    document, (first, second, third) = read_document("a.po", text.replace("\n", "\r\n").encode())
    assert [s.status for s in (first, second, third)] == [
        Status.DRAFT,
        Status.CONFIRMED,
        Status.NEW,
    ]
    assert [note.text for note in first.notes] == ["menu", "A verb", "Mine", 'msgid "Opens"']

    first = replace(first, status=Status.CONFIRMED)
    third = replace(third, target=typed("Quitter"), status=Status.DRAFT)
    written = write_document(document, [first, second, third]).data.decode()
    expected = text.removeprefix(HEADER).replace("fuzzy, ", "").replace('#| msgid "Opens"\n', "")
    expected = expected.replace(entry("Quit"), entry("Quit", "fuzzy", "Quitter"))
    assert written.endswith(expected.replace("\n", "\r\n"))


def test_a_plural_with_a_form_missing_is_fuzzy():
    document, (one, many) = read_document("a.po", (HEADER + FILES).encode())
    done = replace(one, target=typed("Un"), status=Status.CONFIRMED)
    assert messages(write_document(document, [done, many]).data)[0].fuzzy


def test_another_language_contradicts_a_catalogue_but_not_a_template():
    assert read_document("a.po", (HEADER + entry("A")).encode(), target_language="de")
    with pytest.raises(InputError, match="states French where German"):
        read_document("a.po", (HEADER + entry("A", target="B")).encode(), target_language="de")


@pytest.mark.parametrize("broken", ['msgid "A\nmsgstr ""', 'msgstr "A"', "Hello"])
def test_a_broken_file_gets_its_line(broken):
    with pytest.raises(InputError, match=r"a\.po, line 4: "):
        read_document("a.po", (HEADER + broken).encode())


def test_what_is_not_fuzzy_imports_into_a_memory(tmp_path):
    text = (
        HEADER + entry("Open", target="Ouvrir") + entry("Shut", "fuzzy", "Ouvrir") + entry("Quit")
    )
    (tmp_path / "a.po").write_text(text)
    units = read_units(tmp_path / "a.po", lambda problem: None, source="en")
    assert [[(v.language, v.text.plain) for v in unit.variants] for unit in units] == [
        [("en", "Open"), ("fr", "Ouvrir")]
    ]


@needs_corpora
@pytest.mark.parametrize("path", sorted(DATA.glob("formats/po/*")), ids=lambda path: path.stem)
def test_round_trips(path):
    data = path.read_bytes()
    document, segments = read_document(path.name, data, source_language="en", target_language="fr")
    assert write_document(document, segments).data == data
    for translated in (copied(segments), pseudo(segments)):
        written = write_document(document, translated)
        again = read_document(path.name, written.data, target_language="fr")[1]
        assert [(s.source, s.target) for s in again] == [(s.source, s.target) for s in translated]
        assert written.repaired == ()
        if written.data != data and not complaints(data):
            assert complaints(written.data, "--check-format") == ""
            obsolete = [
                [line[:3] for line in d.splitlines()].count(b"#~ ") for d in (data, written.data)
            ]
            assert obsolete[0] == obsolete[1]
