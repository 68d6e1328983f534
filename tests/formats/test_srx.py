import pytest
import regex

from assistant.formats import srx as module
from assistant.formats.java_regex import from_java
from assistant.formats.splitter import Splitter
from assistant.formats.srx import Srx
from assistant.model.errors import InputError
from corpora import DATA, needs_corpora
from formats.srx_builder import rule, srx

STOP = rule(r"\.", r"\s")


def split(text, data=None, language="en", abbreviations=None):
    splitter = Splitter(language, abbreviations, data and Srx("a.srx", data))
    return "¦".join(span.of(text) for span in splitter(text))


def test_the_first_rule_that_matches_decides():
    exception = rule(r"\bNo\.", r"\s", "no")
    assert split("See No. Two. Then", srx(exception + STOP)) == "See No. Two.¦Then"
    assert split("See No. Two. Then", srx(STOP + exception)) == "See No.¦Two.¦Then"


@pytest.mark.parametrize(("cascade", "expected"), [("yes", "a;¦b.¦c"), ("no", "a;¦b. c")])
def test_rules_cascade_if_the_file_says_so(cascade, expected):
    data = srx({"EN.*": rule(";", ""), ".*": STOP}, cascade)
    assert split("a; b. c", data, "en-GB") == expected
    assert split("a; b. c", data, "fr") == "a; b.¦c"


def test_a_language_with_no_rule_that_breaks_keeps_the_usual_breaks():
    data = srx({"en": rule(r"Tab\.", "", "no")})
    assert split("In the Tab. Then. Go", data) == "In the Tab. Then.¦Go"
    assert split("Il pleut. Il part.", data, "fr") == "Il pleut.¦Il part."


def test_a_closing_mark_stays_with_its_sentence():
    assert split('He said "Go."', srx(rule(r"\.", ""))) == 'He said "Go."'


@pytest.mark.parametrize("data", [None, srx(STOP), srx(rule(r"\.\s", ""))])
def test_the_users_abbreviations_end_no_sentence(data):
    words = {"en": ["wto.", "Sched. Cit."], "fr": ["rose."]}
    text = "Wto. The Sched. Cit. The Owto. It rose. End"
    assert split(text, data, "en-GB", words) == "Wto. The Sched. Cit. The Owto.¦It rose.¦End"


@pytest.mark.parametrize(
    ("pattern", "matched", "unmatched"),
    [
        (r"\Qa.b\E+", "a.bb", "axb"),
        (r"[a-z&&[^aeiou]]", "b", "a"),
        (r'[\p{Po}"-[,;]]', "!", ","),
        (r"((?iu)é)t", "Ét", "ÉT"),
        (r"\p{javaLowerCase}\p{IsLatin}\p{InGreek}\p{Punct}", "aBα$", "ABα$"),
        (r"\uD83D\uDE00\x{1F600}\0101\cI\e", "😀😀A\t\x1b", ""),
        (r"(?<n>a|b)\k<n>\h\z", "aa\u00a0", "ab "),
        (r"[]||a]", "|", "b"),
    ],
)
def test_java_patterns(pattern, matched, unmatched):
    compiled = regex.compile(from_java(pattern), regex.VERSION1)
    assert compiled.fullmatch(matched) and not compiled.fullmatch(unmatched)


@pytest.mark.parametrize("breaks", ["yes", "no"])
def test_a_pattern_that_runs_away_is_stopped_and_named(monkeypatch, breaks):
    monkeypatch.setattr(module, "_SECONDS", 0.1)
    with pytest.raises(InputError, match=r"a\.srx, line 3: .* takes too long"):
        split("a" * 60 + ". B", srx(rule(r"\d(a|aa)+\.|(a|aa)+\d", "", breaks) + STOP))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not an SRX file"),
        (b"<tmx/>", "not an SRX file"),
        (srx(STOP)[:-9], "damaged.*line"),
        (srx(rule("a", "", "no") + rule("(a", "", "no")), "line 4: the rule’s pattern"),
        (srx(rule("((a{999}){999}){999}", "")), "repeats too often"),
        (b'<!DOCTYPE srx [<!ENTITY e "x">]>' + srx(rule("&e;", "")), "entity &e;"),
        (srx(STOP).replace(b'<languagerule languagerulename="', b'<languagerule x="'), "no rules"),
    ],
)
def test_a_bad_file_gets_a_message(data, message):
    with pytest.raises(InputError, match=message):
        Srx("a.srx", data).check()


@needs_corpora
@pytest.mark.parametrize("path", sorted(DATA.glob("formats/srx/*")), ids=lambda path: path.stem)
def test_other_tools_rules(path):
    data = path.read_bytes()
    assert Srx(path.name, data).check() == regex.sub(rb"(?s)<!--.*?-->", b"", data).count(b"<rule ")
    language = "de" if "german" in path.name else "en"
    assert split("Die Lampe brennt. Wir gehen.", data, language) == "Die Lampe brennt.¦Wir gehen."
