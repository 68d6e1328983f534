import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.model.draft import Draft, Link
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.workflow.phrasing.board import Board
from assistant.workflow.phrasing.cutting import followed, phrased

SOURCE = "The safeguard measures rose."
DRAFT = "Les mesures de garantie ont augmenté."
LINKS = "The=Les,measures=mesures,safeguard=de,safeguard=garantie,rose=ont,rose=augmenté,.=."


def span(text, words):
    return Span(text.index(words), text.index(words) + len(words))


def phrasing():
    pairs = (pair.split("=") for pair in LINKS.split(","))
    return phrased(
        SOURCE, Draft(DRAFT, tuple(Link(span(SOURCE, s), span(DRAFT, t), 1) for s, t in pairs))
    )


def pairs(found):
    return [(link.source.of(SOURCE), link.target.of(found.text)) for link in found.links]


def board(text, language="fr"):
    text = text if isinstance(text, Text) else Text(text)
    return Board.of("a b c", phrased("a b c", Draft(text.plain)), text.tags, language)


def bold(plain, words):
    start, end = span(plain, words)
    return Text(plain, (Tag(1, TagKind.OPEN, start, "bold"), Tag(1, TagKind.CLOSE, end, "bold")))


def test_words_with_the_same_links_are_one_phrase():
    assert pairs(phrasing())[2:4] == [("safeguard", "de garantie"), ("rose", "ont augmenté")]


def test_links_follow_words_that_are_replaced_or_moved_and_not_those_that_are_added():
    found = followed(phrasing(), "Hier ont augmenté les mesures de sauvegarde.")
    assert pairs(found) == [
        ("rose", "ont augmenté"),
        ("The", "les"),
        ("measures", "mesures"),
        ("safeguard", "de sauvegarde"),
        (".", "."),
    ]


@pytest.mark.parametrize(
    ("text", "operation", "arguments", "expected"),
    [
        ("un grand droit.", Board.move, (1, 2), "un droit grand."),
        ("un grand droit.", Board.move, (2, 0), "droit un grand."),
        ("un grand droit.", Board.delete, (0,), "grand droit."),
        ("un grand droit\u202f!", Board.delete, (2,), "un grand\u202f!"),
        ("«\u00a0un droit\u00a0»", Board.delete, (1,), "«\u00a0droit\u00a0»"),
        ("de l’accord (bon)", Board.edit, (1, "cet"), "de cet accord (bon)"),
        ("de cet accord", Board.edit, (1, "l’"), "de l’accord"),
        ("l’accord (bon)", Board.add, (3, "très"), "l’accord (très bon)"),
        ("l’accord", Board.add, (1, "autre"), "l’autre accord"),
        ("un droit", Board.add, (2, "."), "un droit."),
        ("un\ndroit  élevé", Board.edit, (1, "taux"), "un\ntaux  élevé"),
        ("", Board.add, (0, "Oui"), "Oui"),
    ],
)
def test_spaces_are_put_right(text, operation, arguments, expected):
    assert operation(board(text), *arguments).written()[0] == Text(expected)


def test_chinese_gets_no_spaces():
    assert board("关税涨", "zh").move(2, 0).written()[0].plain == "涨关税"


def test_a_phrase_moves_in_and_out_of_tags_which_cannot_be_lost_or_crossed():
    before = board(bold("un grand droit", "grand"))
    assert before.move(4, 3).written()[0] == bold("un grand droit", "grand droit")
    assert before.move(4, 1).written()[0] == bold("un droit grand", "grand")
    assert before.delete(1) == before.move(1, 3) == before.join(0) == before


def test_source_phrases_are_joined_and_split_with_their_links():
    joined = Board.of(SOURCE, phrasing(), (), "fr").join_source(1).join(1)
    assert ("safeguard measures", "mesures de garantie") in pairs(joined.written()[1])
    assert ("measures", "garantie") in pairs(joined.split_source(1).split(1).written()[1])


TEXTS = st.text("ab é’'.(»-\n\u00a0字😀\u0301", max_size=14)
MOVES = st.tuples(
    st.sampled_from(["move", "edit", "add", "delete", "join", "split"]), st.integers(0, 30)
)


@given(TEXTS, TEXTS, st.integers(0, 14), st.integers(0, 14), st.lists(MOVES, max_size=4))
def test_any_text_and_its_tags_survive(plain, typed, start, end, moves):
    start, end = sorted(min(at, len(plain)) for at in (start, end))
    text = Text(plain, (Tag(1, TagKind.OPEN, start, "bold"), Tag(1, TagKind.CLOSE, end, "bold")))
    shown = board(text)
    assert shown.written()[0] == text
    for name, n in moves:
        at = n % len(shown.boxes)
        if not (name == "edit" and shown.boxes[at].tag):
            more = {"move": [n // 3], "edit": [typed], "add": [typed]}.get(name, [])
            text, cut = getattr(shown, name)(at, *more).written()
            assert [tag.kind for tag in text.tags] == [TagKind.OPEN, TagKind.CLOSE]
            assert Board.of("a b c", followed(cut, plain), (), "fr").written()[0].plain == plain
            shown = Board.of("a b c", cut, text.tags, "fr")
            assert shown.written()[0] == text
