"""TBX and MultiTerm XML, the public files, and the round trip through every export."""

import random

import pytest
from lxml import etree

from assistant.formats.listener import Listener
from assistant.formats.termbases.facts import in_order
from assistant.formats.termbases.files import read_entries, write_entries
from assistant.model.errors import InputError
from assistant.model.term import Entry, Term, TermStatus
from corpora import DATA

PREFERRED, ADMITTED, FORBIDDEN = TermStatus
PUBLIC = [p for kind in ("tbx", "glossary", "multiterm") for p in DATA.glob(f"formats/{kind}/*")]
DUTY = Entry(
    (
        Term("en", "duty", part_of_speech="noun", definition="A tax."),
        Term("fr-CA", "droit", gender="masculine", note="Usuel"),
        Term("fr-CA", "devoir", FORBIDDEN),
        Term("fr-CA", "DD", ADMITTED, is_abbreviation=True),
    ),
    domain="Trade",
    fields=(("client", "WTO"),),
)
DIALECTS = {
    "2008": """<martif><text><body><termEntry><descrip type="subjectField">Trade</descrip>
<admin type="client">WTO</admin><langSet xml:lang="FR_ca"><ntig><termGrp><term>droit</term>
<termNote type="normativeAuthorization">preferredTerm</termNote>
<termNoteGrp><termNote type="grammaticalGender">masculine</termNote></termNoteGrp></termGrp>
<note>Usuel</note></ntig><tig><term>devoir</term>
<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig>
<tig><term>DD</term><termNote type="termType">acronym</termNote></tig></langSet>
<langSet xml:lang="en"><descripGrp><descrip type="definition">A
    tax.</descrip></descripGrp><tig><term> <hi>du</hi>ty
</term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
</termEntry></body></text></martif>""",
    "2019": """<tbx style="dct" xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="urn:m"><text><body>
<conceptEntry><m:subjectField>Trade</m:subjectField><m:client>WTO</m:client>
<langSec xml:lang="en"><m:definition>A tax.</m:definition>
<termSec><term>duty</term><m:partOfSpeech>noun</m:partOfSpeech></termSec></langSec>
<langSec xml:lang="fr-CA"><termSec><term>droit</term><m:usageStatus>preferred</m:usageStatus>
<m:grammaticalGender>masculine</m:grammaticalGender><note>Usuel</note></termSec>
<termSec><term>devoir</term><termNote type="usageStatus">deprecated</termNote></termSec>
<termSec><term>DD</term><m:termType>abbreviation</m:termType></termSec></langSec>
</conceptEntry></body></text></tbx>""",
    "min": """<TBX dialect="TBX-Min"><header/><body><termEntry><subjectField>Trade</subjectField>
<client>WTO</client><langSet xml:lang="en"><tig><term>duty</term><partOfSpeech>noun</partOfSpeech>
<definition>A tax.</definition></tig></langSet><langSet xml:lang="fr-CA"><tig><term>droit</term>
<termStatus>preferred</termStatus><gender>m</gender>
<noteGrp><note><noteValue>Usuel</noteValue></note></noteGrp></tig>
<tig><term>devoir</term><termStatus>notRecommended</termStatus></tig>
<tig><term>DD</term><termType>acronym</termType></tig></langSet></termEntry></body></TBX>""",
    "multiterm": """<mtf><conceptGrp>
<descripGrp><descrip type="Subject">Trade</descrip></descripGrp>
<descripGrp><descrip type="client">WTO</descrip></descripGrp>
<languageGrp><language type="English"/><descripGrp><descrip type="Definition">A tax.</descrip>
</descripGrp><termGrp><term>duty</term>
<descripGrp><descrip type="Part of Speech">Noun</descrip></descripGrp></termGrp></languageGrp>
<languageGrp><language type="Québec" lang="FR-CA"/><termGrp><term>droit</term>
<descripGrp><descrip type="Statut">Privilégié</descrip></descripGrp>
<descripGrp><descrip type="Genre">m.</descrip></descripGrp>
<descripGrp><descrip type="Note">Usuel</descrip></descripGrp></termGrp>
<termGrp><term>devoir</term><descripGrp><descrip type="Status">obsolete</descrip></descripGrp>
</termGrp><termGrp><term>DD</term><descripGrp><descrip type="Term type">Acronym</descrip>
</descripGrp></termGrp></languageGrp></conceptGrp></mtf>""",
}


def read(path, content=None, asked=(None, None)):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    problems = []
    return list(read_entries(path, Listener(problems.append), asked)), problems


def written(path, entries):
    with path.open("wb") as output:
        write_entries(output, path.name, lambda: entries, ["fr-FR", "en"], "<A & B>")
    return path


def martif(*terms, opening=""):
    entry = '<termEntry><langSet xml:lang="en"><tig><term>{}</term></tig></langSet></termEntry>\n'
    return (
        f"{opening}<martif><text><body>\n{''.join(map(entry.format, terms))}</body></text></martif>"
    )


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_entry(tmp_path, dialect):
    assert read(tmp_path / "a.xml", DIALECTS[dialect].encode("utf-16")) == ([DUTY], [])


def test_a_bad_entry_is_reported_and_no_entity_is_read(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    opening = f'<!DOCTYPE martif [<!ENTITY s SYSTEM "{secret.as_uri()}"><!ENTITY a "aaa">]>'
    content = martif("first", "&s;", "&a;", "A & B", "", "soft&#x1F;ware", "last", opening=opening)
    entries, problems = read(tmp_path / "a.tbx", content)
    assert [entry.terms[0].text for entry in entries] == ["first", "software", "last"]
    assert [(p.place, p.is_skipped) for p in problems] == [
        (f"entry {n}, line {n + 1}", n != 6) for n in range(2, 7)
    ]


def test_a_language_is_never_guessed_from_its_place(tmp_path):
    entries, [problem] = read(tmp_path / "a.tbx", martif("duty").replace(' xml:lang="en"', ""))
    assert not entries
    assert "no language code" in problem.message


def test_a_file_that_is_cut_short_gives_what_it_has(tmp_path):
    entries, problems = read(tmp_path / "a.tbx", martif("first", "second")[:-45])
    assert len(entries) == 1
    assert "ends too early" in problems[-1].message


@pytest.mark.parametrize(
    ("name", "content", "asked", "words"),
    [
        ("a.xdt", "", (), "termbase definition"),
        ("a.xml", "<Output><Object><Tree/></Object></Output>", (), "termbase definition"),
        ("a.xml", '<tmx version="1.4"></tmx>', (), "into a memory"),
        ("a.tbx", "", (), "neither TBX nor MultiTerm"),
        ("a.tbx", "<martif>\n<text>", (), "before its first entry, at line 2"),
        ("a.sdltb", "", (), "In MultiTerm, export"),
        ("a.tbx", martif("duty"), ("en", "de"), "has no German"),
    ],
)
def test_a_refusal_says_why(tmp_path, name, content, asked, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path / name, content, asked)


@pytest.mark.parametrize("public", sorted(PUBLIC), ids=lambda path: path.name)
def test_public_files_load_and_come_back_the_same(tmp_path, public):
    if public.suffix == ".xdt":
        with pytest.raises(InputError, match="termbase definition"):
            read(public)
        return
    is_omegat = public.suffix in (".txt", ".tab")
    entries, problems = read(public, asked=("en", "fr") if is_omegat else (None, None))
    if "poorly_formed" in public.name:
        assert (len(entries), [p.place for p in problems]) == (44, ["entry 2, line 36"])
    elif public.suffix in (".tbx", ".xml"):
        terms = (
            " ".join("".join(t.itertext()).split()) for t in etree.parse(public).iter("{*}term")
        )
        assert sorted(t.text for e in entries for t in e.terms) == sorted(filter(None, terms))
    else:
        text = public.read_text("utf-16" if "UTF16" in public.name else "utf-8-sig")
        lines = [line for line in text.splitlines() if not line.startswith("#")]
        assert len(entries) == len(lines) - (not is_omegat)
    assert not problems or public.name.endswith(("_bad.tbx", "formed_xml.tbx"))
    for name in ("a.tbx", "a.xlsx"):
        assert read(written(tmp_path / name, entries[:40]))[0] == entries[:40]


PIECES = (
    *("duty", "é", "中文", "حق", "😀", " ", "  ", "\u00a0", "\t", "\n", "\n  ", "\r", "\r\n", "\0"),
    *("\x01", "\v", "\x1f", "\x85", "\uffff", "=", "=1+1", "'", "-", "@", '"', ",", ";", "|", "&"),
    *("&amp;", "<b>", "]]>", "?>", "_x0041_", "_x005F_", "_x0041", " (m.)", "[", "]", "%41", "#"),
    *("DNT", "yes", "007", "<?foreword-character 0041?>"),
)
NAMES = ("client", "id", "status", "Definition", "termType", "en", "x-field-a", "source", "", "a]")
LANGUAGES = ("en", "fr-FR", "fr-CA", "fr", "mt", "id", "zh-Hant", "es-419", "gsw")


def random_entry(rng):
    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 4))).strip() or "=x"

    def maybe():
        return text() if rng.random() < 0.3 else ""

    def fields():
        names = (
            rng.choice(NAMES) + maybe() * (rng.random() < 0.2) for _ in range(rng.randint(0, 2))
        )
        return tuple((name, rng.choice([text(), "preferred", "acronym"])) for name in names)

    def term(language):
        flags = (rng.random() < 0.2 for _ in range(2))
        grammar = rng.choice(["", "noun", "proper noun", "=idiom"]), rng.choice(["", "neuter", "c"])
        details = (maybe() for _ in range(4))
        return Term(
            language, text(), rng.choice([*TermStatus]), *flags, *grammar, *details, fields()
        )

    terms = tuple(map(term, rng.choices(rng.sample(LANGUAGES, 3), k=rng.randint(1, 5))))
    return in_order(Entry(terms, rng.random() < 0.2, *(maybe() for _ in range(4)), fields()))


@pytest.mark.parametrize("ending", ["tbx", "xlsx", "csv"])
@pytest.mark.parametrize("seed", range(8))
def test_an_export_loses_nothing(tmp_path, ending, seed):
    rng = random.Random(seed)
    entries = [random_entry(rng) for _ in range(rng.choice([1, 2, 40, 40]))]
    path = written(tmp_path / f"a.{ending}", entries)
    again, problems = read(path)
    assert again == entries
    assert not any(problem.is_skipped for problem in problems)
    if ending == "tbx":
        etree.parse(path)  # well-formed to anyone


def test_an_exported_table_reads_like_a_glossary(tmp_path):
    entry = Entry((Term("en", "duty"), Term("fr-FR", "droit"), Term("fr-FR", "taxe", ADMITTED)))
    assert written(tmp_path / "a.tsv", [entry._replace(note="A\tB")]).read_text().splitlines() == [
        "fr-FR\tfr-FR status\tfr-FR\tfr-FR status\ten\ten status\tnote",
        "droit\tpreferred\ttaxe\tadmitted\tduty\tpreferred\tA B",
    ]
