from pathlib import PurePath

import pytest

from assistant.model.reference import NewVersion
from assistant.references.pairing_clues import name_clues
from assistant.references.pairing_facts import facts_of, named_language


def place(name, language):
    return name_clues(PurePath(name), language, "")[0]


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("report_en.docx", "report_fr.pdf"),
        ("report.docx", "report.fr.docx"),
        ("EN report 2.docx", "FR report 2.docx"),
        ("reportEN.docx", "reportFR.docx"),
        ("TPR235E.docx", "TPR235F.docx"),
        ("a (en-GB).docx", "a (fr-CA).docx"),
        ("English/2020/a.docx", "Français/2020/a.docx"),
        ("annex_e_eng.docx", "annex_e_fra.docx"),
    ],
)
def test_names_that_differ_in_language_alone(english, french):
    assert place(english, "en") == place(french, "fr")
    assert place(english, "en") != place(f"other/{french}", "fr")


def test_a_language_is_read_from_a_name_or_a_folder():
    names = ("report_pl.docx", "Czech/a.docx", "report.docx", "notes to self.docx")
    assert [named_language(PurePath(name)) for name in names] == ["pl", "cs", None, None]


@pytest.mark.parametrize(
    ("name", "line", "symbol"),
    [
        ("a.docx", "WT/DS267/AB/R 3 March 2005", "WT/DS267/AB/R"),
        ("a.docx", "REGULATION (EU) 2016/679 OF THE EUROPEAN PARLIAMENT", "2016/679"),
        ("a.docx", "Comments on WT/DS267/AB/R", ""),
        ("a.docx", "WT/DS267/AB/R was adopted in March.", ""),
        ("WT_DS267_AB_R_en.docx", "Report", "WT/DS267/AB/R"),
        ("REPORT_2020_03.docx", "Report", ""),
    ],
)
def test_a_symbol_is_its_own_and_not_one_that_it_cites(name, line, symbol):
    assert facts_of(NewVersion(name, name, [line]), "en").symbol == symbol


def test_title_and_date():
    lines = ["A/RES/70/1", "21 octobre 2015", "Transformer notre monde"]
    assert facts_of(NewVersion("a", "a", lines), "fr")[1:] == (lines[2], "2015-10-21")
