from functools import partial

import pytest

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.question import Candidate, Occurrence, Provenance, Question
from assistant.model.text import Span
from assistant.questions.completion import completion
from assistant.simulation import effort, typist
from assistant.simulation.scoreboard import Scoreboard
from assistant.simulation.translator import Translator

OFFERED = (Candidate("acides tartariques", Provenance.DRAFTS), Candidate("sels", Provenance.ENGINE))
ACIDS = Question("tartaric acids", (), (), "acides tartariques", OFFERED, 1)
complete = partial(completion, ACIDS, language="fr")


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("Ac", "ides tartariques"),
        ("deux s", "els"),  # a candidate's word
        ("gouvern", "ement"),
        ("port", ""),  # whole as it stands
        ("zzq", ""),
    ],
)
def test_typing_completes(typed, rest):
    assert complete(typed) == rest


@pytest.mark.parametrize(
    ("wanted", "keys"),
    [
        ("", 1),  # Tab
        ("sels", 2),  # a digit, Enter
        ("tartaric acids", 2),
        ("xyz", 4),
        ("sel", 5),  # s, e, l, Delete for the "s" of the completion, Enter
        ("acides sels", 5),  # a, one key for the rest of its word, a space, s, Enter
    ],
)
def test_every_key_is_counted(wanted, keys):
    assert typist.given(ACIDS, wanted, complete) == (wanted, keys)


def test_a_rare_word_is_completed_if_it_looks_like_the_source():
    question = Question("tetrahedrons", (), (), "", (), 1)
    assert completion(question, "tét", "fr").startswith("raèdre")
    assert not complete("tét").startswith("raèdre")


def test_the_translator_gives_the_commonest_rendering_or_none():
    source, targets = "a duty", ("un droit", "une taxe", "un droit", "rien")
    links = [(Link(Span(2, 6), Span(text.find(" ") + 1, len(text)), 1),) for text in targets[:3]]
    references = list(map(Draft, targets, [*links, ()]))
    translator = Translator([source] * 4, references, LanguagePair("en", "fr"))
    everywhere = [Occurrence(number, Span(2, 6)) for number in range(1, 5)]
    assert translator.reply("duty", everywhere) == "droit"
    assert translator.reply("duty", everywhere[3:]) == ""


def test_post_editing_goes_by_the_papers_rule_and_the_ideal_editor_by_the_average():
    draft, reference = "le chat dort ici", "les chats dorment ici"
    assert effort.word_edits(draft, reference) == 3
    board = Scoreboard({1: reference}, {1: draft})
    assert board.ideal_rate == 3 / 5
    assert [(p.keystrokes, p.ter) for p in board.ideal_editor([0, 99])] == [(0, 75), (5, 0)]
    assert effort.corrections("le chat dort", "le chien dort longtemps") == [9, 3]
    board = Scoreboard({1: "le chien dort longtemps"}, {1: "le chat dort"})
    assert [p.ter for p in board.post_editing([8, 9, 12])] == [50, 25, 0]
