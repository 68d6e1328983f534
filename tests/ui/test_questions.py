"""With the real model, on the sample."""

import docx
import pytest

from assistant.model.segment import Status
from assistant_resources import SAMPLE


@pytest.fixture
def page(model, user):
    user.click("Try the sample")
    user.wait(lambda: user.workspace)
    user.wait_for_engine()
    return user.workspace.questions


def test_the_sample_job_from_opening_to_delivery(model, user, documents_folder):
    user.click("Try the sample")
    user.wait(lambda: user.workspace and user.workspace.questions.subject)
    page = user.workspace.questions
    first = page.subject
    user.type("zone")
    user.wait_for_engine()
    assert page.subject is first  # however the list has been ranked since
    offered = [candidate.text for candidate in page.card.candidates.candidates]
    assert offered[: len(first.candidates)] == [candidate.text for candidate in first.candidates]
    user.type(" franche")
    user.press("Return")
    assert page.subject.source != first.source
    user.wait(lambda: "obey" in page.outcome.progress.text())
    assert all("franche" in draft.text.plain for draft in page.outcome.drafts)
    assert all(draft.highlights for draft in page.outcome.drafts)

    user.press("Alt+3")
    user.press(*["Ctrl+Return"] * len(user.job.segments))
    assert all(segment.status is Status.CONFIRMED for segment in user.job.segments)
    assert all("franche" in user.targets()[number - 1] for number, _ in first.occurrences)
    user.press("Alt+5", "Return")
    user.wait_for_text("Delivered as")

    original, delivered = map(
        docx.Document, (SAMPLE, documents_folder / "Foreword" / "trade-report.fr.docx")
    )
    assert [p.style.name for p in delivered.paragraphs] == [
        p.style.name for p in original.paragraphs
    ]
    assert any("franche" in paragraph.text for paragraph in delivered.paragraphs)


def test_the_keys_of_a_card(page, user):
    skipped = page.subject
    user.press("Tab")
    assert page.subject.source != skipped.source
    assert page.ranking.entries.entries[-1].detail == "Skipped"
    user.press("Ctrl+Z")
    assert page.subject.source == skipped.source

    picked = user.job.typeset(page.card.candidates.candidates[1].text)
    user.press("2", "Return")
    kept = page.subject.source
    user.press("Ctrl+K")
    assert [(a.source, a.target) for a in user.job.answers] == [
        (skipped.source, picked),
        (kept, kept),
    ]
    assert "About" in page.gains.saved.text()

    user.press("Ctrl+Z", "Ctrl+Z")
    assert (user.job.answers, page.subject.source) == ([], skipped.source)
    user.type("zone d'essai")
    user.press("Ctrl+L", "Down", "Space", "Return", "Return")
    assert user.job.answers[0].occurrences == (page.subject.occurrences[1],)
    assert user.job.answers[0].target == "zone d’essai"
    user.wait(lambda: "zone d’essai" in page.card.contexts.passages(1)[1].text.plain.lower())
    assert "essai" not in page.card.contexts.passages(0)[1].text.plain.lower()

    user.press("Escape")
    assert user.focus() is not page.card.field


def test_changing_an_answer_lists_what_now_breaks_it(page, user):
    asked = page.subject
    number = asked.occurrences[0].segment
    user.type("zone franche")
    user.press("Return")
    user.wait_for_engine()
    user.workspace.jump_to(number)
    user.press("Ctrl+Return", "Alt+2")

    page.ranking.tabs.setFocus()
    user.press("Right", "Tab", "Home", "Return")
    assert page.card.field.text() == "zone franche"
    user.type("port franc")
    user.press("Return")
    assert page.outcome.breaking.links.numbers == [number]
    assert "franche" in user.targets()[number - 1]

    user.press("Ctrl+Shift+Del")
    assert (user.job.answers, page.subject.source) == ([], asked.source)
