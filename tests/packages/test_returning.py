import zipfile

import pytest

from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from assistant.workflow import batch
from assistant.workflow.packages import importing
from assistant.workflow.packages.unpacking import Locked
from assistant.workflow.reshaping import Reshaper
from assistant.workflow.term_adding import add_term, new_entry
from assistant.workflow.updating import updating
from packages.parties import (
    LINES,
    away,
    compare,
    define,
    opened,
    remember,
    send,
    send_back,
    take,
)
from workflow.jobs import state


@pytest.fixture
def office(project, open_job):
    return open_job(project(*LINES))


def translated(office, *targets, **wishes):
    with opened(*send(office.path, **wishes), wishes.get("passphrase")) as job:
        for number, target in enumerate(targets, 1):
            job.confirm(number, Text(target))
        return send_back(job)


def outcomes(intake):
    return {a.segment.number: a.outcome for a in intake.revision.amendments}


def test_all_the_work_comes_back_as_one_step_and_twice_is_harmless(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        job.type(2, Text("Deux, à moitié"))
        job.comment(3, "Which town?")
        job.answer(Answer("single window", "guichet unique"))
        add_term(job, new_entry("bound rate", "taux consolidé", job.languages))
        back = send_back(job)
    before, edits = state(office), len(office.edits)
    assert compare(office, back).returned.statement == (("new", 100, 23, 5),)
    assert state(office) == before
    intake = take(office, back)
    assert state(office)[:2] == [("Un.", Status.CONFIRMED), ("Deux, à moitié", Status.EDITED)]
    assert office.segment(1).origin is Origin.TRANSLATOR
    assert [note.text for note in office.segment(3).notes] == ["Which town?"]
    assert office.answers == [Answer("single window", "guichet unique")]
    importing.accept_terms(office, intake.terms, "Main")
    office.confirm(1, Text("Un, revu."))
    assert take(office, back).is_empty
    assert len(office.edits) == edits + 2
    office.undo()
    office.undo()
    assert (state(office), office.answers, office.segment(3).notes) == (before, [], ())
    assert outcomes(compare(office, back)) == {1: "changed", 2: "changed", 3: "commented"}


def test_nothing_of_the_freelancers_library_goes_back(office, tmp_path):
    with away(tmp_path / "freelancer"):
        remember("Zorglub", (LINES[0], "Zorglub un."), (LINES[1], "Deux."), document="Zorglub")
        define(("single window", "Zorglub"))
    with opened(*send(office.path)) as job:
        batch.draft(job, lambda *_: None)
        assert job.segment(1).target.plain == "Zorglub un."
        job.confirm(2, job.segment(2).target)
        with zipfile.ZipFile(back := send_back(job)) as file:
            said = file.read("contents.json").decode()
    assert "Deux." in said
    assert not any(word in said for word in ("Zorglub", "memory", "Staff"))
    assert [count.band for count in importing.read(back, None).statement] == ["new"]


def test_a_conflict_keeps_both_versions(office):
    back = translated(office, "Un.", "Deux.")
    office.confirm(1, Text("Le nôtre."))
    assert outcomes(take(office, back)) == {1: "conflict", 2: "changed"}
    assert office.segment(1).target.plain == "Le nôtre."
    assert office.segment(1).notes[0].text == "The returned version, not taken: Un."
    assert take(office, back).is_empty


def test_a_later_return_corrects_an_earlier_one_and_not_the_reverse(office):
    with opened(*send(office.path)) as job:
        job.confirm(1, Text("Un."))
        first = send_back(job, "first.fwreturn")
        job.confirm(1, Text("Un, mieux."))
        second = send_back(job, "second.fwreturn")
    take(office, first)
    assert outcomes(take(office, second)) == {1: "changed"}
    assert take(office, first).is_empty
    assert office.segment(1).target.plain == "Un, mieux."


def test_parts_merge_and_their_answers_do_not_overrule_each_other(office):
    backs = []
    for package, number, word in zip(send(office.path, parts=2), (1, 4), "AB", strict=True):
        with opened(package, who=word) as job:
            job.confirm(number, Text(word))
            job.answer(Answer("Quuxville", word))
            backs.append(send_back(job, f"{word}.fwreturn"))
    take(office, backs[0])
    (warning,) = take(office, backs[1]).revision.warnings
    assert "Your answer, “A”, stays" in warning
    assert [target for target, _ in state(office)] == ["A", None, None, "B"]


def test_a_changed_source_is_reported_and_its_translation_kept_as_a_note(office, open_job):
    back = translated(office, "Un.", "Deux.", "Trois.")
    notes = office.path.with_name("notes.txt")
    notes.write_text("\n".join(["New.", LINES[0], LINES[1].replace("rose", "fell"), LINES[3]]))
    assert "notes.txt has been changed" in compare(office, back).revision.warnings[0]
    newer = open_job(updating.update(office.path, updating.read_version(office, notes)).path)
    warnings = " ".join(take(newer, back).revision.warnings)
    assert [target for target, _ in state(newer)] == [None, "Un.", None, None]
    assert "Deux." in newer.segment(3).notes[0].text
    assert "source has changed" in warnings
    assert "Trois." in warnings + "".join(n.text for s in newer.segments for n in s.notes)


def test_a_segment_split_meanwhile_loses_nothing(office):
    back = translated(office, "Un.", "Deux.")
    office.record(Reshaper(office).split(1, len("The panel ")))
    take(office, back)
    assert [target for target, _ in state(office)][:3] == [None, None, "Deux."]
    assert "Un." in office.segment(1).notes[0].text


def test_tags_come_back(project, letter, open_job):
    office = open_job(project(document=letter, engine="pseudo"))
    with opened(*send(office.path)) as job:
        job.confirm(1, target := job.segment(1).target)
        back = send_back(job)
    take(office, back)
    assert len(target.tags) == 2
    assert (office.segment(1).target, office.segment(1).status) == (target, Status.CONFIRMED)


def test_another_projects_return_is_refused(office, project, open_job):
    back = translated(office, "Un.")
    with pytest.raises(InputError, match="another project"):
        compare(open_job(project("Other words.")), back)


def test_a_sealed_package_has_a_sealed_return(office):
    back = translated(office, "Un.", passphrase="café on the moon")
    for path in (back, *office.path.parent.glob("*.fwpackage")):
        assert path.read_bytes().startswith(b"Foreword sealed")
        assert b"contents.json" not in path.read_bytes()
    with pytest.raises(Locked, match="does not open"):
        compare(office, back, "cafe on the moon")
    assert outcomes(compare(office, back, "cafe\u0301 on the moon")) == {1: "changed"}
