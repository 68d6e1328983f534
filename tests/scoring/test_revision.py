import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.replacing import apply_replacements
from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.scoring import Decision
from assistant.model.segment import Note, Origin, Status
from assistant.model.text import Replacement, Tag, TagKind, Text
from assistant.scoring.changes import changes
from assistant.store.library import Library
from assistant.workflow import opening, preferences, recall, reshaping
from assistant.workflow.reviewing import reviewing
from assistant.workflow.reviewing.report import write_revision

FIRST = "Le droit a monté en mai, dit le groupe."
REVISED = "La taxe a augmenté en mai, dit le comité."


@pytest.fixture
def job(project, open_job):
    job = open_job(project("The duty rose in May, says the panel.", "It fell.", "It fell."))
    recall.follow(job, job.confirm(1, Text(FIRST)))
    job.confirm(2, Text("Il a baissé."), propagate=True)
    reviewing.set_revising(job, True)
    return job


def listed(job):
    return [
        (number, old.of(tracked.before.target.plain), new.of(tracked.after.plain))
        for number, tracked, at in reviewing.survey(job).items
        for old, new in [tracked.differences[at]]
    ]


def decide(job, row, decision):
    change = reviewing.decide(job, [reviewing.survey(job).items[row]], decision)
    recall.follow(job, change)
    return job.segment(1).target.plain


def remembered(job):
    with Library.open():
        finder = recall.Recall(job.languages)
        (offer, *_) = finder.offers(recall.query(job, 1))
        finder.close()
        return offer.match.target.plain


def test_each_change_is_decided_alone_and_the_memory_follows(job):
    job.type(1, Text("La taxe a monté en mai, dit le groupe."))
    recall.follow(job, job.confirm(1, Text(REVISED)))
    assert listed(job) == [
        (1, "Le droit", "La taxe"),
        (1, "monté", "augmenté"),
        (1, "groupe", "comité"),
    ]
    kept = "La taxe a augmenté en mai, dit le groupe."
    assert decide(job, 2, Decision.REJECTED) == kept == remembered(job)
    assert decide(job, 1, Decision.VARIANT) == kept
    corrections = reviewing.survey(job).corrections
    assert (corrections.changes, corrections.words) == (2, 15)
    assert corrections.rate == pytest.approx(100 * (2 - 1) / 15)

    assert reviewing.survey(opening.borrow(job.path, None, None)) == reviewing.survey(job)
    job.undo()
    recall.follow(job, job.undo())
    assert remembered(job) == REVISED
    assert {item.decision for item in reviewing.survey(job).items} == {Decision.OPEN}
    job.redo()
    assert len(listed(job)) == 3
    assert decide(job, 2, Decision.ACCEPTED) == REVISED


def test_the_last_decision_gives_back_the_confirmation_that_typing_took(job):
    job.type(1, Text(REVISED))
    decide(job, 0, Decision.ACCEPTED)
    assert (job.segment(1).status, remembered(job)) == (Status.EDITED, FIRST)
    recall.follow(job, reviewing.decide(job, reviewing.survey(job).items, Decision.ACCEPTED))
    assert (job.segment(1).status, remembered(job)) == (Status.CONFIRMED, REVISED)


def test_rejecting_keeps_what_was_written_since_or_refuses(job):
    job.confirm(1, Text(REVISED))
    reviewing.set_revising(job, False)
    job.type(1, Text("Donc : La taxe a grimpé en mai, dit le comité."))
    with pytest.raises(InputError, match="edited since"):
        decide(job, 1, Decision.REJECTED)
    assert decide(job, 2, Decision.REJECTED) == "Donc : La taxe a grimpé en mai, dit le groupe."
    job.lock([1])
    with pytest.raises(InputError, match="locked"):
        decide(job, 2, Decision.ACCEPTED)


def test_tags_survive_and_a_change_of_tags_alone_is_listed(job):
    def bold(plain, start, end):
        return Text(
            plain, (Tag(1, TagKind.OPEN, start, "bold"), Tag(1, TagKind.CLOSE, end, "bold"))
        )

    job.confirm(1, bold(REVISED, 22, 25))
    decide(job, 0, Decision.REJECTED)
    assert job.segment(1).target == bold(REVISED.replace("La taxe", "Le droit"), 23, 26)
    job.confirm(2, bold("Il a baissé.", 0, 2))
    assert listed(job)[-1] == (2, "", "")
    decide(job, -1, Decision.REJECTED)
    assert job.segment(2).target == Text("Il a baissé.")


def test_repetitions_give_up_a_rejected_change(job):
    job.confirm(2, Text("Il a chuté."), propagate=True)
    assert listed(job) == [(2, "baissé", "chuté")]
    decide(job, 0, Decision.REJECTED)
    assert [s.target.plain for s in job.segments[1:]] == ["Il a baissé."] * 2
    assert job.segment(2).origin is Origin.TRANSLATOR


def test_revising_holds_for_one_user_and_changes_outlive_a_split_before_them(job):
    job.confirm(2, Text("Il a chuté."))
    preferences.remember_user_name("The translator")
    job.type(1, Text(REVISED))
    job.record(reshaping.Reshaper(job).split(1, len("The duty rose")))
    assert listed(job) == [(3, "baissé", "chuté")]


def test_a_revised_draft_is_shown_as_it_was_whatever_is_drafted_later(project, open_job):
    job = open_job(project("Yes.", "No."))
    job.receive({1: Proposal(Draft("Si."), Rules(), None)})
    revised = Translation(Text("Oui."), Status.EDITED, Origin.REVISER)
    job.revise({1: revised, 2: revised}, [])
    job.receive({1: Proposal(Draft("Bien."), Rules(), None)})
    assert listed(job) == [(1, "Si", "Oui")]


def test_the_report_has_the_changes_their_fate_and_the_comments(job, tmp_path):
    job.confirm(1, Text(REVISED))
    job.revise({}, [(2, Note("Voir <b>R&D</b>", "Anne"))])
    decide(job, 1, Decision.VARIANT)
    write_revision(job, tmp_path / "report.docx")
    report = docx.Document(tmp_path / "report.docx")
    _, changed, commented = ([cell.text for cell in row.cells] for row in report.tables[0].rows)
    assert "montéaugmenté[variant]" in changed[2]
    assert commented == ["2", "It fell.", "Il a baissé.", "Anne: Voir <b>R&D</b>"]
    assert any("13.33%" in paragraph.text for paragraph in report.paragraphs)


_TEXTS = st.lists(st.sampled_from([*"ab’-. \u00a0好", "mot", "12"]), max_size=12).map("".join)


@given(_TEXTS, _TEXTS)
def test_the_changes_make_the_one_text_into_the_other(old, new):
    found = changes(old, new)
    assert apply_replacements(old, [Replacement(a, b.of(new)) for a, b in found]) == new
    assert apply_replacements(new, [Replacement(b, a.of(old)) for a, b in found]) == old
