from dataclasses import replace

import pytest

from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer, Comment, Occurrence
from assistant.model.scoring import Decision, Grade, Subject
from assistant.model.segment import Status
from assistant.model.text import Span, Text
from assistant.workflow import delivery, opening, recall
from assistant.workflow.comparing import comparing, earlier
from assistant.workflow.reshaping import Reshaper
from assistant.workflow.reviewing import reviewing
from assistant.workflow.revision import returning
from assistant.workflow.scoring.scoring import Scorer
from assistant.workflow.updating import updating
from comparison.versions import (
    NEW,
    PAIRS,
    SOURCES,
    TARGETS,
    A,
    B,
    C,
    D,
    E,
    F,
    confirm_all,
    remembered,
    word,
)
from formats.word_builder import shown, typed
from formats.xliff_builder import unit, xliff
from workflow.jobs import state
from workflow.revisers import Reviser, send, take

LATER = f"In any case, t{E[1:]}".replace("30", "60")


@pytest.fixture
def job(project, open_job, tmp_path):
    return open_job(project(document=word(tmp_path / "v1.docx", f"{A} {B}", C, D, E, F)))


@pytest.fixture
def update(open_job, tmp_path):
    def run(job, *paragraphs, chosen=None):
        chosen = chosen or word(tmp_path / "v2.docx", *paragraphs)
        return open_job(updating.update(job.path, updating.read_version(job, chosen)).path)

    return run


def at(job, number, phrase):
    start = job.segment(number).source.plain.index(phrase)
    return Occurrence(number, Span(start, start + len(phrase)))


def test_only_what_changed_is_left_to_do(job, update):
    before = confirm_all(job).path.read_bytes()
    new = update(job, NEW, F, f"{A} {B}", C, LATER)
    kept = [(PAIRS[source], Status.CONFIRMED) for source in (F, A, B, C)]
    assert state(new) == [(None, Status.NEW), *kept, (PAIRS[E], Status.EDITED)]
    (note,) = new.segment(6).notes
    assert all(words in note.text for words in ("“30” became “60”", "In any case", E))
    assert (new.path.name, new.can_undo) == ("v2.fr.foreword", False)
    assert job.path.read_bytes() == before
    assert earlier.of_job(new, comparing.of_job(new))[0].counts["edited"] == 1


def test_the_memory_neither_doubles_nor_loses_a_unit(job, update):
    second = update(confirm_all(job), B, A, LATER)
    third = update(second, NEW, B, A, LATER)
    recall.follow(third, third.confirm(3, Text("Autrement dit.")))
    recall.follow(third, third.confirm(4, Text("Soixante jours.")))
    assert remembered() == sorted(["Autrement dit.", *TARGETS[1:], "Soixante jours."])
    for _ in range(2):
        recall.follow(third, third.undo())
    assert remembered() == sorted(TARGETS)
    assert third.path.name == "v2 (2).fr.foreword"


@pytest.mark.parametrize("kept", [(), (A,)])
def test_making_it_confidential_withdraws_the_earlier_versions_units(job, update, kept):
    third = update(update(confirm_all(job), *kept, B, LATER), *kept, NEW, LATER)
    recall.follow(third, third.share(replace(third.sharing, confidential=True)))
    assert remembered() == []


def test_a_revisers_changes_and_the_marks_follow_unchanged_segments(job, update):
    job.receive({1: Proposal(Draft("Brouillon"), Rules(), None)})
    reviewing.set_revising(confirm_all(job), True)
    for number in (1, 2):
        job.confirm(number, Text(f"Or, {TARGETS[number - 1]}"))
    reviewing.decide(job, reviewing.survey(job).items[:1], Decision.ACCEPTED)
    scorer = Scorer(job, Subject.DRAFTS)
    scorer.mark(replace(scorer.card(1), given=list(Grade)[1]))
    new = update(update(job, C, f"{A} {B}"), NEW, C, f"{A} {B}")
    first, second = reviewing.survey(new).items
    assert [(i.number, i.decision) for i in (first, second)] == [
        (3, Decision.ACCEPTED),
        (4, Decision.OPEN),
    ]
    assert Scorer(new).card(3) == replace(scorer.card(1), number=3)
    reviewing.decide(new, [second], Decision.REJECTED)
    assert new.segment(4).target.plain == TARGETS[1]
    new.undo()
    assert reviewing.survey(new).items == [first, second]


def test_answers_comments_locks_drafts_and_preferences_follow(job, update):
    job.answer(
        Answer("panel", "groupe spécial"),
        Answer("appeal", "recours", (at(job, 5, "appeal"),)),
        Answer("30 days", "un mois", (at(job, 5, "30 days"),)),
        Answer("report", "rapport", (at(job, 4, "report"),)),
        comments=[Comment("duty", "Customs?", (at(job, 3, "duty"),))],
    )
    job.skip("steel")
    job.comment(2, "Ask Ann.")
    job.receive({n: Proposal(Draft(f"Brouillon {n}"), Rules(), None) for n in (1, 3, 5)})
    job.lock([3])
    job.exempt(6)
    job.share(replace(job.sharing, write_memory=None))
    job.draft_with("pseudo", job.typography)
    job.project.prefer(ignored_words=["ann"], ignored=[["3", "number"], ["4", "number"]])

    new = update(job, NEW, LATER, f"{A} {B}", C, F)
    assert new.answers == [job.answers[0], Answer("appeal", "recours", (at(new, 2, "appeal"),))]
    assert new.comments == [Comment("duty", "Customs?", (at(new, 5, "duty"),))]
    assert [text for text, _ in state(new)] == [
        None,
        None,
        "Brouillon 1",
        None,
        "Brouillon 3",
        None,
    ]
    assert (new.segment(4).notes, new.skipped) == (job.segment(2).notes, {"steel"})
    assert [(s.locked, s.is_exempt) for s in new.segments[4:]] == [(True, False), (False, True)]
    assert (new.sharing, new.engine) == (job.sharing, "pseudo")
    stored = new.project.preferences()
    assert (stored["ignored_words"], stored["ignored"]) == (["ann"], [["5", "number"]])


def test_tags_follow_the_new_source(project, open_job, update, tmp_path):
    texts = "The *duty* rose.", "The *tax* fell.", "Geneva is far.", "The *fee* rose by 5."
    job = open_job(project(document=word(tmp_path / "v1.docx", *texts)))
    targets = (
        "Le <1>droit</1> monte.",
        "La <1>taxe</1> baisse.",
        "Geneva est loin.",
        "<1>Frais</1>.",
    )
    for number, target in enumerate(targets, 1):
        job.confirm(number, typed(target))
    new = update(job, texts[0], "The tax fell.", "*Geneva* is far.", "The *fee* rose by 6.")
    assert [(shown(s.target), s.status) for s in new.segments] == [
        (targets[0], Status.CONFIRMED),
        ("La taxe baisse.", Status.CONFIRMED),
        ("<1>Geneva</1> est loin.", Status.EDITED),
        (targets[3], Status.EDITED),
    ]


def test_the_translators_splits_and_merges_hold(job, update, tmp_path):
    job.record(Reshaper(job).merge(1))
    job.record(Reshaper(job).split(2, C.index("rose")))
    for number, target in enumerate(["Un et deux.", "Le droit", "monte."], 1):
        job.confirm(number, Text(target))
    new = update(job, f"{NEW} {A} {B}", f"{D} {C}")
    assert [text for text, _ in state(new)] == [None, "Un et deux.", None, "Le droit", "monte."]
    assert (new.confirmed_count, new.can_undo) == (3, False)
    delivery.deliver(new, out := tmp_path / "out.docx")
    assert opening.read(out).segments[-1].source.plain == "Le droit monte."


def test_a_loose_file_replaces_its_own_in_a_folder(project, open_job, update, tmp_path):
    word(tmp_path / "job/a.docx", A, B)
    word(tmp_path / "job/b.docx", C, D, E)
    job = confirm_all(open_job(project(document=tmp_path / "job")))
    chosen = word(tmp_path / "mail/b-rev.docx", C, D, LATER), word(tmp_path / "mail/c.docx", NEW)
    new = update(job, chosen=chosen)
    assert [file.name for file in new.files] == ["a.docx", "b-rev.docx", "c.docx"]
    assert [status for _, status in state(new)] == [*[Status.CONFIRMED] * 4, "edited", "new"]


def test_a_new_bilingual_file_overrules_the_old_one_but_not_the_translator(
    project, open_job, update, tmp_path
):
    for name, word_ in (("v1.xlf", "Vieux"), ("v2.xlf", "Neuf")):
        (tmp_path / name).write_bytes(
            xliff(*(unit(s, f"<target>{word_}</target>") for s in (A, B)))
        )
    job = open_job(project(document=tmp_path / "v1.xlf"))
    job.confirm(1, Text("Mien"))
    assert [text for text, _ in state(update(job, chosen=tmp_path / "v2.xlf"))] == ["Mien", "Neuf"]


def test_a_table_sent_before_the_update_can_come_back_after_it(job, update):
    with Reviser(table := send(confirm_all(job))) as reviser:
        reviser.retype(3, "Le droit a crû.")
        reviser.retype(4, "Nul ne dit mot.")
    new = update(job, NEW, C, F, "Nothing else was said.")
    assert "Nul ne dit mot." in " ".join(returning.compare(new, table).warnings)
    take(new, table)
    assert [text for text, _ in state(new)] == [None, "Le droit a crû.", PAIRS[F], None]


def test_no_project_is_written_over(job, tmp_path):
    reading = updating.read_version(job, word(tmp_path / "v2.docx", *SOURCES))
    with pytest.raises(InputError, match="exists"):
        updating.update(job.path, reading, job.path)
    with pytest.raises(InputError, match="is a project"):
        updating.read_version(job, job.path)
    other = updating.read_version(job, word(tmp_path / "other.docx", NEW))
    assert [updating.is_unrelated(updating.compare_with(job, r)) for r in (reading, other)] == [
        0,
        1,
    ]
