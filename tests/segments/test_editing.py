import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.edit import EditKind
from assistant.model.errors import InputError
from assistant.model.filter import Side, Stage, Trait
from assistant.model.question import Answer, Occurrence, Reason, Risk
from assistant.model.segment import Origin, Status
from assistant.model.text import Span, Text
from assistant.workflow import recall, searching
from assistant.workflow.filtering import Filter, next_unconfirmed, renumbered, select
from assistant.workflow.searching import Search, preview, replace_all, with_replacements
from assistant.workflow.versions import milestones, restore
from formats.word_builder import shown, typed
from workflow.jobs import DUTIES, state, stored


def draft(job, number, words, *risks):
    job.receive({number: Proposal(Draft(words), Rules(), None, None, risks)})


def targets(job):
    return [target for target, _ in state(job)]


def test_repetitions_follow_in_one_step_but_for_the_exceptions(project, open_job):
    job = open_job(project(*["The duty."] * 7))
    draft(job, 2, "Le devoir.")
    job.type(3, Text("Ma taxe."))
    job.lock([4]), job.exempt(5)
    job.answer(Answer("duty", "service", (Occurrence(6, Span(4, 8)),)))
    before = state(job)
    change = job.confirm(1, Text("Le droit."), propagate=True)
    assert targets(job) == ["Le droit.", "Le droit.", "Ma taxe.", None, None, None, "Le droit."]
    assert (job.confirmed_count, change.confirmations) == (3, {1})

    job.confirm(5, Text("À part."), propagate=True)
    job.confirm(2, Text("La taxe."), propagate=True)
    assert targets(job) == ["Le droit.", "La taxe.", "Ma taxe.", None, "À part.", None, "La taxe."]
    job.undo(), job.undo(), job.undo()
    assert stored(job.path) == before


def test_a_locked_draft_stays_as_it_is_until_it_is_unlocked(project, open_job):
    job = open_job(project(*DUTIES))
    draft(job, 1, "Le devoir.")
    job.lock([1, 2])
    draft(job, 1, "Autre chose.")
    with pytest.raises(InputError, match=r"Segment 1 is locked\."):
        job.type(1, Text("Non."))
    job = open_job(job.path)
    assert (targets(job)[0], job.next_unconfirmed()) == ("Le devoir.", 3)
    job.undo()
    assert not any(segment.locked for segment in job.segments)


def test_filters(project, open_job):
    job = open_job(project(*DUTIES, "The duty rose.", "It was 12."))
    draft(job, 1, "Le devoir monte.", Risk(Span(4, 8), 0.7, Reason.UNSURE))
    job.confirm(2, Text("L’impôt est une taxe\u00a0: un DEVOIR."))
    job.type(6, Text("C’était 13."))
    job.comment(3, "Why?"), job.lock([4])
    job = open_job(job.path)
    for wanted, numbers in {
        Filter(Stage.UNCONFIRMED): [1, 3, 5, 6],
        Filter(Stage.UNTRANSLATED, trait=Trait.REPEATED): [5],
        Filter(origin=Origin.TRANSLATOR): [2, 6],
        Filter(trait=Trait.COMMENT): [3],
        Filter(trait=Trait.SERIOUS): [6],
        Filter(risk=0.6): [1],
        Filter(risk=0.8): [],
        Filter(search=Search("devoir")): [1, 2],
        Filter(search=Search("devoir", matches_case=True)): [1],
        Filter(search=Search("devoir"), side=Side.SOURCE): [],
        Filter(search=Search("tax", whole_words=True), side=Side.TARGET): [],
        Filter(search=Search("l'impôt est une taxe :")): [2],
        Filter(search=Search(r"\d+\.$", is_regex=True)): [6],
    }.items():
        assert select(job, wanted) == numbers, wanted
    assert [next_unconfirmed(job, [1, 2, 4, 5], after) for after in (1, 5)] == [5, 1]


def test_a_filter_follows_a_split_or_a_merge():
    assert renumbered([1, 3, 4, 9], 3, 1) == [1, 3, 4, 5, 10]
    assert renumbered([1, 3, 4, 9], 3, -1) == [1, 3, 8]


@pytest.mark.parametrize(
    ("before", "pattern", "new", "after"),
    [
        (
            "Le <1>droit</1> et le droit<2/>.",
            "droit",
            "droits",
            "Le <1>droits</1> et le droits<2/>.",
        ),
        ("<1>12</1> kg", r"(\d+) (kg)", "\\1\u00a0\\2", "<1>12</1>\u00a0kg"),
        ("le <1>grand</1> droit", "le grand droit", "une taxe", "<1>une taxe</1>"),
        ("a<1/>b", "ab", "", "<1/>"),
    ],
)
def test_replacing_keeps_the_tags(before, pattern, new, after):
    text = typed(before)
    replacements = Search(pattern, is_regex=True).replacements(text.plain, new)
    assert shown(with_replacements(text, replacements)) == after


@given(st.sampled_from(["a", "a*", "b a", ".", "^", r"\b", ".+"]), st.text("ab ", max_size=4))
def test_no_replacement_loses_or_disorders_a_tag(pattern, new):
    text = typed("<1>ab</1> a<2><3/>b a</2><4/>")
    made = with_replacements(text, Search(pattern, True).replacements(text.plain, new))
    offsets = [0, *(tag.offset for tag in made.tags), len(made.plain)]
    assert (len(made.tags), offsets) == (len(text.tags), sorted(offsets))


def test_replacing_is_one_step_and_the_memory_follows(project, open_job):
    job = open_job(project(*DUTIES))
    for number in (1, 3, 4):
        draft(job, number, "Un devoir.")
    job.confirm(2, Text("Le devoir."))
    job.lock([3])
    found = preview(job.segments, Search("devoir"), r"droit\1")
    draft(job, 4, "Un autre devoir.")
    before = state(job)
    change = replace_all(job, found)
    assert state(job)[:2] == [(r"Un droit\1.", Status.EDITED), (r"Le droit\1.", Status.CONFIRMED)]
    assert state(job)[2:] == before[2:]
    ((_, unit),) = recall.confirmations(job, change.confirmations).values()
    assert unit.variants[1].text.plain == r"Le droit\1."
    job.undo()
    assert state(job) == before


@pytest.mark.parametrize(
    ("pattern", "new", "complaint"),
    [
        ("(a|aa)+$", "", "takes too long"),
        ("(a", "", "cannot be read"),
        ("(a{9999}){9999}", "", "repeats too often"),
        ("a", r"\3", "replacement cannot be used"),
    ],
)
def test_a_faulty_pattern_is_explained(pattern, new, complaint, monkeypatch):
    monkeypatch.setattr(searching, "PATIENCE", 0.02)
    with pytest.raises(InputError, match=complaint):
        Search(pattern, is_regex=True).replacements("a" * 80 + "!", new)


def test_history_goes_from_the_draft_and_any_version_comes_back(project, open_job):
    job = open_job(project(*DUTIES))
    draft(job, 1, "Le devoir.")
    for words in ("Le", "Le droit", "La"):
        job.type(1, Text(words))
    job.confirm(1, Text("La taxe."))
    versions = milestones(job := open_job(job.path), 1)
    assert [v.translation.target.plain for v in versions] == ["Le devoir.", "Le droit", "La taxe."]
    assert (versions[-1].kind, versions[-1].time >= versions[1].time > 0) == (
        EditKind.CONFIRM,
        True,
    )
    restore(job, 1, versions[1])
    assert (state(job)[0], job.last_confirmed(1)) == (("Le droit", Status.EDITED), Text("La taxe."))


@pytest.mark.parametrize(
    ("search", "new", "wanted"),
    [
        (Search("devoir"), "droit", "droit, Droit, DROIT"),
        (Search("Devoir"), "droit", "droit, droit, DROIT"),
        (Search("devoir"), "Devoir", "Devoir, Devoir, Devoir"),
        (Search("devoir"), "iPhone", "iPhone, iPhone, IPHONE"),
        (Search("devoir", matches_case=True), "droit", "droit, Devoir, DEVOIR"),
        (Search(r"de(?<end>\w+)", True), r"re\g<end>", "revoir, Revoir, REVOIR"),
        (Search(r"\w+", True), "x", "x, x, x"),
    ],
)
def test_a_search_that_ignores_case_passes_on_capitals(search, new, wanted):
    text = Text("devoir, Devoir, DEVOIR")
    assert with_replacements(text, search.replacements(text.plain, new)).plain == wanted
