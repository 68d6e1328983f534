from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.literals import find_literals
from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import ConstraintKind


def literals(text, source="en", target="fr"):
    """Each literal's text and its targets, with _ for a no-break space."""
    found = find_literals(text, LanguagePair(source, target), default_typography(target))
    return [(c.span.of(text), [t.replace("\u00a0", "_") for t in c.targets]) for c in found]


def plain_forms(text, source="en", target="fr"):
    return " ".join(targets[0] for _, targets in literals(text, source, target))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exports reached 1,250 tonnes.", "1_250"),
        ("Prices rose by 3.5%.", "3,5_%"),
        ("The dose was 1,250.5 µg.", "1_250,5_µg"),
        ("The plant yields 5 MW, the sensor 5 mW.", "5_MW 5_mW"),
        ("Give 2.5mg/kg/day at 37°C over 100km2.", "2,5_mg/kg 37_°C 100_km2"),
        ("It holds 1.5 GB, and 3 in 4 agree.", "1,5 3 4"),
        ("It cost $5.5 million, $7.5m, US$2bn, EUR3.5 or $1,250.", "5,5 7,5 2 3,5 1_250"),
        ("It fell by 1.5-2.5% to -0.5, with p < .05.", "1,5 2,5_% -0,5 0,05"),
        ("3.5", "3,5"),
        ("3.5 MW were added.", "3,5_MW"),
        ("In Table 4.1, 3.5% is the target 2.5 million missed.", "4.1 3,5_% 2,5"),
        ("It paid 40 000 and then 2.815,70.", "40_000 2_815,70"),
    ],
)
def test_quantities_take_the_target_s_format(text, expected):
    assert plain_forms(text) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "This follows from Article [3.5] of the Agreement.",
        "See Articles [3.5](a), [3.6] and [3.7], Art. [2.2] and § [4.1].",
        "The duty covers HS [8703.21] only, under section [2.1.3] of version [2.0].",
        "[3.5] Tariffs",
        "It was adopted in [2019], in mid-[2020] or in the EU-[27].",
        "See [WT/DS58/AB/R], [A/RES/70/1], Directive [2001/83]/EC and Article [XIX:1].",
        "A post-[COVID-19] study of [H1N1]-related [CO2] and strain [229E] under Article [4g].",
        "Call [+41 22 739 51 11] or [(202) 555-0123] from [192.168.0.1].",
        "Write to [info@example.org] (see [https://example.org/a_(1.5)]) or [www.example.org/a.b].",
        r"Open [report_v2.docx], [C:\Data\1.5\x] or [/usr/share/doc].",
        "Hello [{name}], [%s] of [%1$d] and [%(count)d] are [{{left}}].",
        "It ran on [2020-03-04] and [03/04/2020].",
    ],
)
def test_references_codes_and_addresses_keep_their_form(marked):
    expected = [part.partition("]")[0] for part in marked.split("[")[1:]]
    found = literals(marked.replace("[", "").replace("]", ""))
    assert [source for source, _ in found] == expected
    assert [targets[0] for _, targets in found] == expected


@pytest.mark.parametrize(
    ("text", "accepted", "refused"),
    [
        ("the 10th session", ["10e", "dixième"], "10"),
        ("the 1st session", ["1er", "1re"], "1e"),
        ("on 1 January", ["1er", "1"], "un"),
        ("on March 10th", ["10"], "10e"),
        ("the 21st century", ["21e", "XXIe"], "21er"),
        ("in the 1990s", ["1990"], "1990s"),
        ("at 3:30 p.m. sharp", ["15_h_30"], "3"),
        ("from 3 to 5 pm", ["17_h", "17_heures"], "5"),
        ("at 12 a.m.", ["0_h"], "12_h"),
        ("at 15.05 today", ["15_h_05", "15,05"], "15_h_45"),
        ("at 15:30", ["15:30", "15_h_30"], "15"),
        ("on 12/25/2020", ["25/12/2020"], "12/25/2020"),
        ("a 5-year plan", ["5", "cinq"], "5-year"),
        ("only 1 member", ["1"], "un"),
        ("under Article 1", ["1", "premier"], "un"),
        ("it needs Python 3.11", ["3.11"], "3"),
        ("some 2500 ships", ["2500", "2_500"], "2,500"),
        ("in 2019", ["2019"], "2_019"),
    ],
)
def test_every_form_that_a_sentence_may_need_is_accepted(text, accepted, refused):
    [(_, targets)] = literals(text)
    assert set(accepted) <= set(targets)
    assert refused not in targets


@pytest.mark.parametrize(
    "text", ["in Q1 and 2H", "open 24/7", "in their 20s", "at 3 o'clock", "and/or U.S.", "a % sign"]
)
def test_what_a_translator_changes_is_left_free(text):
    assert literals(text) == []


@pytest.mark.parametrize(
    ("source", "target", "text", "expected"),
    [
        ("en", "de", "On 3 May 1,250.5 t, 3.5%, the 10th, the 1990s.",
         "3. 1.250,5_t 3,5_% 10. 1990er"),
        ("en", "ro", "It rose 3.5% to 1,250.", "3,5_% 1.250"),
        ("en", "zh", "It has 5 million people and 1,250 towns.", "1,250"),
        ("fr", "en", "À 15 h 30, 1 250,5 kg, 3,5 %, la 2e, l’article 3.5.",
         "3:30_p.m. 1,250.5_kg 3.5% 2nd 3.5"),
        ("fr", "en", "Dans les années 1990, 2 l’ont dit.", "1990s 2"),
        ("de", "en", "Am 3. Oktober kamen zur 10. Sitzung 1.250.000 Gäste.", "3 10th 1,250,000"),
        ("es", "en", "Subió un 3,5 % hasta 1.250.", "3.5% 1,250"),
        ("zh", "en", "2019年有500万人。", "2019"),
    ],
)  # fmt: skip
def test_other_language_pairs(source, target, text, expected):
    assert plain_forms(text, source, target) == expected


def test_the_separators_are_the_typography_s():
    typography = replace(default_typography("fr"), group_separator=".", percent_space="")
    [literal] = find_literals("by 1,250.5%", LanguagePair("en", "fr"), typography)
    assert literal.targets == ("1.250,5%",)
    assert literal.kind is ConstraintKind.LITERAL


PIECES = [*" .,:-/%$(){}@T", "1", "20", "250", "km2", "th", " pm", "Article ", "May", "www.", "s"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["en", "fr", "de"]))
def test_literals_are_in_order_apart_and_trimmed(text, source):
    found = find_literals(text, LanguagePair(source, "es"), default_typography("es"))
    assert all(a.span.end <= b.span.start for a, b in pairwise(found))
    assert all(c.span.of(text) == c.span.of(text).strip() != "" and all(c.targets) for c in found)
