"""Glossaries as people keep them."""

import zipfile

import openpyxl
import pytest

from assistant.formats.memories.tables import LanguagesMissing
from assistant.formats.termbases.files import write_entries
from assistant.model.errors import InputError
from assistant.model.term import Entry, Term, TermStatus
from formats.test_term_files import read, written

PREFERRED, ADMITTED, FORBIDDEN = TermStatus
PAIR = ("en", "fr")
DUTY, DROIT = Term("en", "duty"), Term("fr", "droit")


def pairs(entries):
    return [tuple(term.text for term in entry.terms) for entry in entries]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "en,fr\nduty,droit\n"),
        ("a.csv", "Glossaire, 2024\nClient :;OMC\n\nFrançais;Anglais\ndroit;duty\n;\n"),
        ("a.csv", "English, French glossary\nen,fr\nduty,droit\n"),
        ("a.csv", "Terme anglais;Terme français\nduty;droit\n"),
        ("a.csv", "English term,French wording\nduty,droit\n"),
        ("a.csv", "Source (EN),Target (FR)\nduty,droit\n"),
        ("a.csv", "Term,Translation\nduty,droit\nTerm,Translation\n"),
        ("a.csv", "Source language,Target language\nduty,droit\n"),
        ("a.csv", "sourceLang,targetLang,sourceString,targetString\nen,fr_XX,duty,droit\n"),
        ("a.tsv", "target\tsource\ndroit\tduty\n"),
        ("a.csv", '"duty","droit"\n'),
        ("a.utf8", "# A comment, with a comma\nduty\tdroit\n"),
        ("a.txt", "\ufeff# -*- coding: utf-8 -*-\r\nduty \t droit\t\r\n".encode("utf-16-le")),
        ("a.tab", "duty    droit"),
    ],
)
def test_many_shapes_give_one_entry(tmp_path, name, content):
    entries, problems = read(tmp_path / name, content, PAIR)
    assert entries == [Entry((DUTY, DROIT))]
    assert not any(problem.is_skipped for problem in problems)


def test_a_glossary_is_in_the_encoding_that_it_names(tmp_path):
    content = "# -*- coding: iso-8859-15 -*-\nwork\tœuvre\t5 €\n".encode("iso-8859-15")
    [entry], _ = read(tmp_path / "a.tab", content, PAIR)
    assert (entry.terms[1].text, entry.note) == ("œuvre", "5 €")


def test_terms_that_look_like_headings_stay_terms(tmp_path):
    rows = [("English", "anglais"), ("source", "source"), ("target", "cible"), ("in", "en")]
    rows += [("#trade", "#commerce"), ("German", "French")]
    for first in (("de facto", "en fait"), ("French fries", "frites"), ("target", "but"), rows[0]):
        content = "\n".join(map("\t".join, [first, *rows]))
        assert pairs(read(tmp_path / "a.txt", content, PAIR)[0]) == [first, *rows]


def test_details_go_to_the_entry_or_to_a_language(tmp_path):
    content = (
        "Domaine;English;Abbreviation;Note;Français;Genre;Note;À éviter;Synonyme FR;"
        "Définition (FR);Nature;Ne pas traduire;Source;Client;Contexte\n"
        "Trade;duty;CD;Usual;droit;m;Usuel;devoir;taxe;Un impôt.;nom;non;GATT;WTO;A duty is due.\n"
    )
    noun = {"part_of_speech": "noun"}
    terms = (
        DUTY._replace(note="Usual", context="A duty is due.", **noun),
        Term("en", "CD", is_abbreviation=True, **noun),
        DROIT._replace(gender="masculine", note="Usuel", definition="Un impôt.", **noun),
        Term("fr", "devoir", FORBIDDEN, **noun),
        Term("fr", "taxe", ADMITTED, **noun),
    )
    wanted = Entry(terms, domain="Trade", source="GATT", fields=(("Client", "WTO"),))
    assert read(tmp_path / "a.csv", content) == ([wanted], [])


@pytest.mark.parametrize(
    ("content", "statuses"),
    [
        ("en,fr,status\nduty,devoir,Do not use!", [PREFERRED, FORBIDDEN]),
        ("en,status,fr\nduty,déconseillé,devoir", [PREFERRED, FORBIDDEN]),
        ("status,target,source\nforbidden,devoir,duty", [PREFERRED, FORBIDDEN]),
        ("fr,en,status\ndevoir,duty,forbidden", [PREFERRED, FORBIDDEN]),
        ("en,status,fr,status\ntoll,obsolete,droit,", [FORBIDDEN, PREFERRED]),
        ("en,fr,forbidden\nduty,devoir,x", [PREFERRED, FORBIDDEN]),
        ("en,fr-CA,À éviter (FR)\nduty,droit,devoir", [PREFERRED, PREFERRED, FORBIDDEN]),
        ("en,fr,fr\nduty,droit,taxe", [PREFERRED] * 3),
        ("en,fr,fr 2,fr status\nduty,droit,taxe,preferred", [PREFERRED, ADMITTED, PREFERRED]),
        ("en,fr\nduty,droit; devoir (à éviter)", [PREFERRED, PREFERRED, FORBIDDEN]),
        ("E_ID,L_CODE,T_TERM,Status\n7,en,duty,\n7,fr,devoir,obsolete", [PREFERRED, FORBIDDEN]),
    ],
)
def test_statuses(tmp_path, content, statuses):
    [entry], _ = read(tmp_path / "a.csv", content, PAIR)
    assert [term.status for term in entry.terms] == statuses


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["droit (m.) | taxe n.f.\nimpôt"], [("droit", "m"), ("taxe", "f"), ("impôt", "")]),
        (["taux (m)", "taxe (f)"], [("taux", "m"), ("taxe", "f")]),
        (["mètre (m)"], [("mètre (m)", "")]),
        (["volt (V)", "SIDA (sida; VIH)"], [("volt (V)", ""), ("SIDA (sida; VIH)", "")]),
        (["entrée / sortie, R&amp;D"], [("entrée / sortie, R&amp;D", "")]),
    ],
)
def test_a_cell_is_split_and_trimmed_only_where_that_is_safe(tmp_path, cells, wanted):
    entries, _ = read(tmp_path / "a.csv", "en,fr\n" + "".join(f'a,"{cell}"\n' for cell in cells))
    assert [(term.text, term.gender[:1]) for e in entries for term in e.terms[1:]] == wanted


@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        ("value-added tax (VAT),taxe", ("value-added tax", "VAT", "taxe")),
        ("central bank (UK),banque", ("central bank (UK)", "banque")),
        ("to waive,renoncer à", ("waive", "renoncer à")),
        ("waive (to),renoncer à", ("waive", "renoncer à")),
        ("to date,à ce jour", ("to date", "à ce jour")),
    ],
)
def test_an_acronym_or_to_does_not_hide_a_term(tmp_path, row, wanted):
    assert pairs(read(tmp_path / "a.csv", f"en,fr\n{row}\n")[0]) == [wanted]


@pytest.mark.parametrize("text", ["to waive", "value-added tax (VAT)"])
def test_an_export_keeps_such_a_term_as_written(tmp_path, text):
    entries = [Entry((Term("en", text), Term("fr", "renoncer")))]
    with (tmp_path / "a.csv").open("wb") as output:
        write_entries(output, "a.csv", lambda: entries, PAIR, "Main")
    assert read(tmp_path / "b.csv", (tmp_path / "a.csv").read_bytes()) == (entries, [])


def test_a_memoq_export_gives_its_terms_definitions_and_bans(tmp_path):
    content = (
        "Entry_ID,Entry_Domain,English_United_States_Def,English_United_States,Term_Info,"
        "Term_Example,French_Def,French,Term_Info,Term_Example,French,Term_Info,Term_Example\n"
        "0,Trade,A tax.,duty,,A duty is due.,,droit,,,devoir,HalfPrefix;NonTerm,\n"
    )
    terms = (
        Term("en-US", "duty", definition="A tax.", context="A duty is due."),
        DROIT,
        Term("fr", "devoir", FORBIDDEN, fields=(("Term_Info", "HalfPrefix"),)),
    )
    [entry], problems = read(tmp_path / "a.csv", content)
    assert (entry.terms, entry.domain, problems) == (terms, "Trade", [])


def test_bad_rows_are_reported_by_number_and_the_rest_is_kept(tmp_path):
    rows = ["en,fr,status", "duty,droit", "a,b,c,d", "lonely,", ",,admitted", "", "Euratom,DNT"]
    rows += ["tax,taxe,maybe", "fee,frais,maybe", ",digital,forbidden", '"open,ouvert', "end,fin"]
    entries, problems = read(tmp_path / "a.csv", "\n".join(rows))
    assert [p[0] for p in pairs(entries)] == ["duty", "Euratom", "tax", "fee", "digital", "end"]
    assert entries[1] == Entry((Term("en", "Euratom"),), do_not_translate=True)
    assert entries[3].terms[1].fields == (("status", "maybe"),)
    assert [(p.place, p.is_skipped) for p in problems] == [
        (f"row {n}", n != 8) for n in (3, 4, 5, 8, 11)
    ]


def test_a_workbook_is_read_from_the_sheet_with_a_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About", "This glossary"])
    sheet = book.create_sheet("Terms")
    for row in (["Glossary"], [], [None, "EN", "FR", "DNT"], [None, 1918, "=", True]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    [entry], [problem] = read(tmp_path / "a.xlsx")
    assert (pairs([entry]), entry.do_not_translate) == ([("1918", "=")], True)
    assert problem.place == 'sheet "Sheet"'


def test_a_workbook_with_entities_is_refused(tmp_path):
    plain = zipfile.ZipFile(written(tmp_path / "a.xlsx", [Entry((DUTY, DROIT))]))
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as changed:
        for name in plain.namelist():
            doctype = b'<!DOCTYPE worksheet [<!ENTITY a "b">]><worksheet'
            changed.writestr(name, plain.read(name).replace(b"<worksheet", doctype))
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path / "b.xlsx")


def test_languages_are_asked_for_and_checked(tmp_path):
    for content in ("source,target\nduty,droit", "duty,droit"):
        with pytest.raises(LanguagesMissing, match="--from en --to fr"):
            read(tmp_path / "a.csv", content)
    for content in ("en,de\nduty,Zoll", "Language,Term\nen,duty"):
        with pytest.raises(InputError, match="has no French"):
            read(tmp_path / "a.csv", content, PAIR)
