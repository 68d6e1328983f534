import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.replacing import apply_replacements
from assistant.memory.differences import redline, replacements
from assistant.model.report import Style
from assistant.references.comparison import chains
from assistant.references.comparison.listing import pair
from comparison.versions import NEW, SOURCES, A, B, C, D, E, F

LATER = E.replace("30 days", "60 working days")
SENTENCES = st.lists(st.sampled_from([*SOURCES, LATER, f"{A} {B}", "Yes", "1", "2", "12", "*"]))
TEXTS = st.text(" \u00a0ab.,1é会", max_size=14)


def outline(old, new):
    """Kinds by their initials: a capital for a move, and a dash where it left."""
    initials = ((p, p.kind[0]) for p in pair(old, new))
    return "".join("-" if p.is_departure else k.upper() if p.move else k for p, k in initials)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([], [], ""),
        ([A], [], "d"),
        ([A, B, E], [A, NEW, LATER], "sdae"),
        ([A, B, C, D], [B, C, D, A], "-sssM"),
        ([E, A, B, C], [A, B, C, LATER], "-sssE"),
        (["Notes", "See above", A, B, C], [A, B, C, "Notes", "See it above"], "--sssME"),
        ([A, "é  b"], [A, "e\u0301\u00a0b"], "ss"),
        (["It is."], ["It is!"], "e"),
        ([A, "Colour", B], [A, "Color", B], "ses"),
        ([A, "12.5", B], [A, "13", B], "ses"),
        (["1", "2"], ["12"], "ed"),
        (["会议在日内瓦举行。"], ["会议在巴黎举行。"], "e"),
        ([f"{A} {B}", C], [A, B, C], "ss"),
        ([A, B, C], [f"{A[:-1]}, and i{B[1:]}", C], "es"),
        (  # renumbered, not moved
            ["Article 1", A, B, "Article 2", C, D],
            ["Article 1", NEW, "Article 2", A, B, "Article 3", C, D],
            "saassess",
        ),
        (  # a stock heading goes with its own section
            ["Results", A, B, "Results", C, D, E],
            ["Results", A, B, D, E, "Results", NEW],
            "sssddssaa",
        ),
    ],
)
def test_changes_are_classed(old, new, expected):
    assert outline(old, new) == expected


def test_a_repeated_sentence_moves_with_its_neighbours():
    old = ["Yes", A, B, C, D, "Yes", E, F]
    moved = [p for p in pair(old, ["Yes", E, "Yes", A, B, C, D, F]) if p.move]
    assert {(p.old.start, p.new.start, p.move) for p in moved} == {(5, 0, 1), (6, 1, 1)}


@given(SENTENCES, SENTENCES)
def test_both_versions_can_be_read_from_the_list(old, new):
    found = pair(old, new)
    assert [i for p in found if p.is_departure or not p.move for i in p.old] == [*range(len(old))]
    assert [j for p in found if not p.is_gone for j in p.new] == [*range(len(new))]


def test_long_versions_go_in_parts(monkeypatch):
    monkeypatch.setattr(chains, "_MOST_CELLS", 100)
    old = [f"{A} Item {n} is {'odd' if n % 2 else 'even'}." for n in range(900)]
    assert outline(old, [*old[1:500], old[0], *old[500:]]) == f"-{'s' * 499}M{'s' * 400}"
    assert outline(old, [text.replace("May", "June") for text in old]) == "e" * 900


@given(TEXTS, TEXTS)
def test_differences_lose_nothing(old, new):
    assert apply_replacements(old, replacements(old, new)) == new
    runs = redline(old, new)
    assert "".join(run.text for run in runs if run.style is not Style.DELETED) == new
    before = "".join(run.text for run in runs if run.style is not Style.ADDED)
    assert "".join(before.split()) == "".join(old.split())
