import json

import openpyxl
import pytest
from click.testing import CliRunner

from assistant.cli.analysis import analyse
from assistant.difficulty.profile.ratings import find_cases, rate_factors
from assistant.model.difficulty_profile import Basis, Factor
from assistant.model.errors import InputError

EDITED = ["The committee met in May, and its members agreed on a new budget for the year."] * 9
CHATTY = [
    "omg i think its a graet place!!! :)",
    "They dont care,realy , and the the staff is sooooper rude..",
    "We was gonna go- uh, leave early becuase of it.",
    "I wa- was like whatevs, it's craptastic, isn't it??",
    "Worst hotel ever!",
]


@pytest.mark.parametrize(
    ("factor", "text", "cases"),
    [
        (Factor.UNSTRUCTURED, "We don't know :) See http://a.org/?q", ["don't", ":)"]),
        (Factor.VOCABULARY, "Mr Zorblat finds it craptastic.", ["craptastic"]),
        (Factor.PUNCTUATION, "It rose,fell and rose!! By 1,500.", ["rose,fell", "!!"]),
        (Factor.GRAMMAR, "He said that that was a error in in it.", ["a error", "in in"]),
        (Factor.SYNTAX, "A very nice hotel.", ["A very nice hotel."]),
        (Factor.SYNTAX, "A very nice hotel", []),
        (Factor.MISSPELLINGS, "The goverment fell.", ["goverment"]),
        (Factor.PARTIAL_WORDS, "The pre- and post-war gov- government.", ["gov-"]),
        (
            Factor.AMBIGUITY,
            "It needs a water quality report.",
            ["It needs", "water quality report"],
        ),
    ],
)
def test_the_signs_of_a_factor(factor, text, cases):
    assert [case.text for case in find_cases({1: text}, "en")[factor]] == cases


def ratings(lines, language="en"):
    return {r.factor: r for r in rate_factors(dict(enumerate(lines, 1)), language)}


def test_careless_text_scores_high_and_edited_text_low():
    assert {rating.score for rating in ratings(EDITED).values()} == {-1, None}
    found = ratings([*EDITED, *CHATTY])
    high = {factor for factor, rating in found.items() if rating.score == 1}
    assert high >= {Factor.UNSTRUCTURED, Factor.PUNCTUATION, Factor.GRAMMAR, Factor.MISSPELLINGS}
    assert found[Factor.MISSPELLINGS].examples[0] == (10, "graet")


def test_it_says_what_it_cannot_judge():
    assert ratings(CHATTY[:1])[Factor.GRAMMAR].basis is Basis.TOO_SHORT
    chinese = ratings(["委员会在五月举行会议，成员们就今年的新预算达成了一致。"] * 9, "zh")
    assert chinese[Factor.SYNTAX].score == -1
    assert chinese[Factor.MISSPELLINGS].basis is Basis.LANGUAGE
    assert chinese[Factor.OVERLAP].basis is Basis.UNSEEN


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("\n".join(EDITED + CHATTY))

    def run(*more, target="fr"):
        common = ["a.txt", "--from", "en", "--to", target, "--lines", "--json"]
        done = CliRunner().invoke(analyse, [*common, *more], catch_exceptions=False)
        return json.loads(done.stdout)

    return run


def test_analyse_takes_the_users_scores_and_pace(run, tmp_path):
    plain = run()["difficulty"]
    assert 0 < plain["edit_rate"] < 1 and not plain["from_drafts"]
    own = run("--factor", "overlap=+1", "--pace", "100", "-o", "a.xlsx")["difficulty"]
    assert (own["total"], own["factors"]["overlap"]["basis"]) == (plain["total"] + 1, "set by you")
    assert own["hours"] == pytest.approx(4 * plain["hours"], abs=0.03)
    rows = openpyxl.load_workbook(tmp_path / "a.xlsx")["Difficulty"].values
    assert ("overlap", 1) in [row[1:3] for row in rows]
    with pytest.raises(InputError, match="not a score"):
        run("--factor", "overlap=2")


def test_with_no_engine_there_is_no_edit_rate_and_the_time_is_the_full_one(run):
    found = run(target="ja")
    assert found["difficulty"]["edit_rate"] is None
    assert found["difficulty"]["hours"] == round(found["weighted"] / 400, 2)
