import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.model.draft import Draft, Link, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence
from assistant.model.segment import Origin, Status
from assistant.model.text import Span, Text
from assistant.workflow import batch, marks, opening
from workflow.jobs import DUTIES, state


@pytest.fixture
def job(project, open_job):
    return draft(open_job(project(*DUTIES, engine="copy")))


def draft(job):
    batch.draft(job, lambda done, total: None)
    return job


def targets(job):
    return [target for target, _ in state(job)]


def test_undo_restores_status_with_text_even_after_reopening(job, open_job):
    job.type(1, Text("Le droit"))
    job.confirm(1, Text("Le droit monte."))
    job = open_job(job.path)
    job.undo()
    assert state(job)[0] == ("Le droit", Status.EDITED)
    job.undo()
    assert (*state(job)[0], job.can_undo) == (DUTIES[0], Status.DRAFT, False)
    job = open_job(job.path)
    job.redo()
    job.redo()
    assert (*state(job)[0], job.can_redo) == ("Le droit monte.", Status.CONFIRMED, False)


def test_undo_brings_back_the_answer_that_was_replaced(job):
    job.answer(first := Answer("duty", "devoir"))
    job.answer(second := Answer("duty", "droit"))
    assert job.answers == [second]
    assert job.undo().segments == {1, 2, 3}
    assert job.answers == [first]
    assert targets(draft(job))[0] == "The devoir rose."
    job.skip("tax")
    assert not job.can_redo


def test_a_batch_is_undone_in_one_step(job):
    for number in (1, 2):
        job.confirm(number, Text("Fait."))
    job.release([1, 2, 3])
    assert targets(job) == list(DUTIES)
    job.undo()
    assert job.confirmed_count == 2


def test_targets_that_came_with_the_file_are_kept_and_cannot_be_undone(project, open_job, tmp_path):
    (table := tmp_path / "pairs.tsv").write_text("source\ttarget\nOne.\tUn.\nTwo.\t\n")
    job = draft(open_job(project(document=table, engine="copy")))
    assert (targets(job), job.can_undo) == (["Un.", "Two."], False)
    assert job.segment(1).origin is Origin.FILE


NUMBERS = st.integers(1, len(DUTIES))
WORDS = st.sampled_from(["droit", "taxe"])
OPERATIONS = st.one_of(
    st.tuples(st.sampled_from(["type", "confirm"]), NUMBERS, WORDS.map(Text)),
    st.tuples(st.just("release"), st.lists(NUMBERS, unique=True)),
    st.tuples(st.just("answer"), st.builds(Answer, st.sampled_from(["duty", "tax"]), WORDS)),
    st.tuples(st.just("skip"), WORDS),
    st.tuples(st.sampled_from(["undo", "redo"])),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(operations=st.lists(OPERATIONS, max_size=12))
def test_any_work_can_be_undone_redone_and_replayed(job, operations):
    def all_of(job):
        return list(job.segments), set(job.answers), job.skipped

    job = opening.borrow(job.path, None, None)
    start = all_of(job)
    for name, *arguments in operations:
        getattr(job, name)(*arguments)
    end, steps = all_of(job), 0
    while job.can_undo:
        job.undo()
        steps += 1
    assert all_of(job) == start
    for _ in range(steps):
        job.redo()
    assert all_of(job) == end == all_of(type(job)(job.project))
    job.close()


def test_a_persons_text_outranks_an_occurrence_which_outranks_the_project(job):
    job.confirm(1, Text("Le devoir monte."))
    job.answer(Answer("duty", "taxe", (Occurrence(2, Span(2, 6)),)))
    job.answer(Answer("duty", "droit"))
    assert targets(draft(job))[:3] == ["Le devoir monte.", "A taxe is a tax.", "No droit was paid."]
    assert marks.breaking_answers(job) == [1]
    job.type(1, Text("Le droit monte."))
    assert marks.breaking_answers(job) == []


def test_within_a_rank_the_longer_span_wins(job):
    job.answer(Answer("no duty", "Aucun impôt"))
    job.answer(Answer("duty", "droit"))
    assert targets(draft(job))[1:3] == ["A droit is a tax.", "Aucun impôt was paid."]


def test_the_machine_spares_typed_emptied_and_held_segments(job):
    job.type(1, Text("À moi."))
    job.type(2, Text(""))
    job.hold(3)
    job.receive(dict.fromkeys(range(1, 5), Proposal(Draft("Machine."), Rules(), None)))
    assert targets(job) == ["À moi.", "", DUTIES[2], "Machine."]
    assert job.hold(4).segments == {3}
    assert targets(job)[2] == "Machine."


def test_the_held_draft_is_redone_for_an_answer_given_there(job):
    job.hold(1)
    job.answer(Answer("duty", "droit"))
    assert job.is_outdated(1)
    assert targets(draft(job))[0] == "The droit rose."
    assert [placed.target for placed in marks.marks(job, 1).obeyed] == [Span(4, 9)]


def test_confirming_keeps_who_wrote_it_and_needs_a_text(job):
    job.confirm(1, job.segment(1).target)
    job.confirm(2, Text("À moi."))
    assert [job.segment(n).origin for n in (1, 2)] == [Origin.ENGINE, Origin.TRANSLATOR]
    with pytest.raises(InputError, match="Segment 3 has no translation"):
        job.confirm(3, Text(" "))


def test_typed_words_take_the_projects_typography(job):
    assert job.typeset('l\'accord "cadre"') == "l’accord «\u00a0cadre\u00a0»"


@pytest.mark.parametrize(("source", "rendering"), [(Span(4, 8), "impôt"), (Span(0, 8), "L’impôt")])
def test_a_rendering_has_an_article_only_if_its_source_has(job, source, rendering):
    links = (Link(Span(4, 8), Span(0, 2), 1), Link(Span(4, 8), Span(2, 7), 1))
    job.receive({1: Proposal(Draft("L’impôt monte.", links), Rules(), None)})
    assert marks.rendering(job, 1, source) == rendering
