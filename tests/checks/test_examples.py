"""Every check against its own examples."""

import re

import pytest

from assistant.checks.habits import Habits
from assistant.checks.pair import Pair, Side
from assistant.checks.running import all_checks, run
from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.finding import Severity
from assistant.model.text import Tag, TagKind, Text

CHECKS = all_checks().values()


def text(written):
    plain, tags = "", []
    for index, piece in enumerate(re.split(r"(</?\d/?>)", written)):
        if index % 2:
            kind = {"</": TagKind.CLOSE}.get(piece[:2], TagKind.OPEN)
            kind = TagKind.OBJECT if piece.endswith("/>") else kind
            tags.append(Tag(int(piece.strip("</>")), kind, len(plain), "bold"))
        else:
            plain += piece
    return Text(plain, tuple(tags))


def findings(check, example, target=None):
    languages = LanguagePair(*example.languages.split())
    sides = map(Side, (text(example.source), target or text(example.target)), languages)

    pair = Pair(*sides, default_typography(languages.target), Habits(), **example.facts)
    return run([pair], {check.name: Severity.MINOR})


def examples(kind):
    return [
        pytest.param(c, e, id=f"{c.name}: {e.target}") for c in CHECKS for e in getattr(c, kind)
    ]


@pytest.mark.parametrize("check", CHECKS, ids=all_checks())
def test_a_check_has_examples_of_both_kinds(check):
    assert check.title and check.good and check.bad


@pytest.mark.parametrize(("check", "example"), examples("good"))
def test_a_good_example_passes(check, example):
    assert [finding.message for finding in findings(check, example)] == []


@pytest.mark.parametrize(("check", "example"), examples("bad"))
def test_a_bad_example_is_found_and_its_fix_mends_it(check, example):
    first, *_ = findings(check, example)
    assert first.message
    if example.fixed:
        assert first.fix == text(example.fixed)
    if first.fix:
        assert not findings(check, example, first.fix)
