"""The planner on drafts made word for word from a small glossary, so that each test sets them."""

import re
from contextlib import ExitStack
from itertools import starmap

import pytest

from assistant.language.words import find_words
from assistant.memory.lexicons import learn
from assistant.memory.renderings import Renderings
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft, Link
from assistant.model.question import Answer, Provenance, Reason, Risk, Standing
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.text import Span
from assistant.questions.candidates import Advisers
from assistant.questions.planner import Planner
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from units import unit

FRENCH = LanguagePair("en", "fr")
VERBS = ("grew", "fell", "changed", "ended", "began", "mattered")


def drafted(marked):
    """In "The pathways=voies? grew", a question mark makes the engine unsure of the word."""
    source = re.sub(r"=\S+", "", marked)
    text, links, risks = "", [], []
    for span, token in zip(find_words(source), marked.split(), strict=True):
        word, is_unsure = token.rpartition("=")[2].rstrip("?"), token.endswith("?")
        links.append(Link(span, Span(len(text), len(text + word)), 0.3 if is_unsure else 0.99))
        risks.append(Risk(span, 0.85 if is_unsure else 0.05, Reason.UNSURE))
        text += f"{word} "
    return source, Draft(text.strip(), tuple(links)), risks


def about(phrase, count=5):
    return [f"The=Les {phrase} {verb}=vont" for verb in VERBS[:count]]


@pytest.fixture
def planner():
    def make(*lines):
        readings = list(map(drafted, lines))
        library, terms = (
            opened.enter_context(Library.open()),
            opened.enter_context(Termbases.open()),
        )
        learn(library, FRENCH)
        advisers = Advisers(FRENCH, Recogniser(terms, FRENCH), Renderings(library, FRENCH), None)
        made = Planner([source for source, _, _ in readings], FRENCH, advisers)
        for number, (_, draft, risks) in enumerate(readings, 1):
            made.add(number, draft, risks)
        return made

    with ExitStack() as opened:
        yield make


def asked(planner, *answers, skipped=()):
    return planner.plan(Standing(answers, frozenset(skipped)), 20).questions


def remember(*pairs):
    with Library.open() as library:
        library.add("Main", starmap(unit, pairs))


def test_a_risky_phrase_that_recurs_outranks_a_rare_one_and_a_safe_one(planner):
    made = planner(*about("slabs=dalles?", 2), *about("pathways=voies?"), *about("cats=chats"))
    first, second, *others = asked(made)
    assert (first.source, first.draft, first.segments) == ("pathways", "voies", [3, 4, 5, 6, 7])
    assert first.pays and first.reasons == (Reason.UNSURE,)
    assert second.source == "slabs" and not any(question.pays for question in others)


def test_a_whole_phrase_is_asked_before_its_piece_and_no_two_questions_overlap(planner):
    lines = about("climate=climats? changes=changements?", 6) + about("changes=changements?", 3)
    whole, piece = asked(planner(*lines))
    assert (whole.source, piece.source) == ("climate changes", "changes")
    assert (whole.segments, piece.segments) == ([1, 2, 3, 4, 5, 6], [7, 8, 9])


def test_a_common_word_does_not_close_the_question_of_a_rarer_compound(planner):
    lines = about("duty=devoir? drawbacks=défauts?", 3) + about("duty=devoir?", 6) * 4
    assert [question.source for question in asked(planner(*lines))] == ["duty drawbacks", "duty"]


def test_two_confident_senses_are_two_questions_each_for_its_own_occurrences(planner):
    made = planner(*about("banks=banques", 3), *about("banks=rives", 3))
    senses = made.past(["banks (banques)", "banks (rives)"])
    assert [[o.segment for o in question.limited_to] for question in senses] == [
        [1, 2, 3],
        [4, 5, 6],
    ]
    assert all(question.reasons[0] is Reason.SENSES for question in senses)


def test_two_unsure_translations_are_one_question(planner):
    (question,) = asked(planner(*about("banks=banques?", 3), *about("banks=rives?", 3)))
    assert question.limited_to == () and question.reasons[0] is Reason.INCONSISTENT


def test_an_answer_closes_its_question_and_corrects_the_candidates_of_the_next(planner):
    made = planner(*about("emission=émission? pathways=voies?"), *about("pathways=voies?", 2))
    (question,) = asked(made, Answer("emission pathways", "émission trajectoires"))
    assert question.source == "pathways" and question.reasons[0] is Reason.ANSWERED
    first = question.candidates[0]
    assert (first.text, first.provenance) == ("trajectoires", Provenance.ANSWERS)


def test_a_skipped_question_is_kept_apart(planner):
    made = planner(*about("pathways=voies?"))
    assert asked(made, skipped=["pathways"]) == []
    assert [question.draft for question in made.past(["pathways"])] == ["voies"]


@pytest.mark.parametrize(
    ("admitted", "offered"), [(["voie"], []), (["voie", "filière"], ["voies", "filières"])]
)
def test_a_term_is_asked_about_only_if_it_leaves_a_choice(planner, admitted, offered):
    with Termbases.open() as store:
        targets = (Term("fr", text, TermStatus.ADMITTED) for text in admitted)
        store.add("Main", [Entry((Term("en", "pathway"), *targets))])
    made = planner(*about("pathways=chemins?"))
    for number in range(1, 6):
        made.note_terms(number, [Constraint(Span(4, 12), tuple(admitted), ConstraintKind.TERM)])
    candidates = (candidate for question in asked(made) for candidate in question.candidates)
    assert [c.text for c in candidates if c.provenance is Provenance.TERMBASE] == offered


def test_the_memory_settles_what_it_is_sure_of_until_it_is_taken_back(planner):
    others = ("montent", "baissent", "changent", "finissent", "commencent")
    for english, french in (("pathways", "trajectoires"), ("prices", "prix")):
        remember(
            *(
                (f"Our {english} {a}.", f"Nos {french} {b}.")
                for a, b in zip(VERBS, others, strict=False)
            )
        )
    made = planner(*about("pathways=voies?"), *about("prices=prix?"))
    plan = made.plan(Standing(), 20)
    assert plan.settled == [Answer("pathways", "trajectoires")]
    assert [question.source for question in plan.questions] == ["prices"]
    assert made.plan(Standing(skipped=frozenset(["pathways"])), 20).settled == []
    first = made.past(["pathways"])[0].candidates[0]
    assert (first.text, first.provenance, first.count) == ("trajectoires", Provenance.MEMORY, 5)


def test_a_memory_of_two_minds_settles_nothing(planner):
    for word in ("trajectoires", "filières"):
        remember(*((f"Our pathways {verb}.", f"Nos {word} {verb}.") for verb in VERBS[:4]))
    assert planner(*about("pathways=voies?")).plan(Standing(), 20).settled == []
