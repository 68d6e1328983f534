from dataclasses import replace

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.revision import Caution, Outcome
from assistant.model.segment import Note, Status
from assistant.model.text import Text
from assistant.workflow import delivery, opening, recall
from assistant.workflow.reading_back.text import cut
from assistant.workflow.revision import returning
from comparison.versions import SOURCES, TARGETS, A, B, C, D, E, F, confirm_all, remembered, word
from formats.word_builder import shown, typed
from formats.xliff_builder import unit, xliff
from workflow.jobs import state
from workflow.revisers import take

T1, T2, T3, T4, T5, T6 = TARGETS
BETTER = T3.replace("a augmenté", "s’est accru")
ADDED = "Voir aussi notre annexe technique."


@pytest.fixture
def job(project, open_job, tmp_path):
    document = word(tmp_path / "a.docx", f"{A} {B} {C}", D, f"{E} {F}")
    return confirm_all(open_job(project(document=document)))


@pytest.fixture
def revised(job, tmp_path):
    """What a file with these paragraphs brings back."""
    return lambda *paragraphs: returning.compare(job, word(tmp_path / "back.docx", *paragraphs))


def changes(revision):
    return [(a.segment.number, a.target.plain, a.caution) for a in revision.amendments if a.target]


def comments(revision):
    return [(a.segment.number, note.text) for a in revision.amendments for note in a.comments]


def test_tracked_changes_reach_project_and_memory_as_one_step(job, tmp_path):
    delivery.deliver(job, path := tmp_path / "a.fr.docx")
    assert not returning.compare(job, path).amendments
    document, by = docx.Document(path), f'{nsdecls("w")} w:id="7" w:author="Jo"'
    first, _, last = document.paragraphs
    first.text, _, after = first.text.partition("a augmenté")
    first._p.append(parse_xml(f"<w:del {by}><w:r><w:delText>a augmenté</w:delText></w:r></w:del>"))
    first._p.append(parse_xml(f"<w:ins {by}><w:r><w:t>s’est accru</w:t></w:r></w:ins>"))
    first.add_run(after)
    last.text = T5.replace("formé", "déposé") + " "
    document.add_comment(last.add_run(T6), "Dépens ?", author="Jo")
    document.save(path)

    assert [a.author for a in returning.compare(job, path).amendments] == ["Jo", "", ""]
    recall.follow(job, take(job, path))
    after = [T1, T2, BETTER, T4, T5.replace("formé", "déposé"), T6]
    assert state(job) == [(text, Status.CONFIRMED) for text in after]
    assert (job.segment(3).target.tags, job.segment(6).notes) == ((), (Note("Dépens ?", "Jo"),))
    assert remembered() == sorted(after)
    assert not returning.compare(job, path).amendments
    recall.follow(job, job.undo())
    assert (remembered(), job.segment(6).notes) == (sorted(TARGETS), ())


def test_a_draft_redone_since_delivery_is_not_the_revisers_change(job, tmp_path):
    job.release([3, 4])
    job.receive({n: Proposal(Draft(TARGETS[n - 1]), Rules(), None) for n in (3, 4)})
    borrowed = opening.borrow(job.path, None, None)
    delivery.deliver(borrowed, path := tmp_path / "a.fr.docx")
    borrowed.close()
    job.receive({n: Proposal(Draft(f"Or, {TARGETS[n - 1]}"), Rules(), None) for n in (3, 4)})
    document = docx.Document(path)
    document.paragraphs[1].text = f"Donc, {T4}"
    document.save(path)
    revision = returning.compare(job, path)
    assert changes(revision) == [(4, f"Donc, {T4}", None)]
    assert "since the file was delivered" in revision.warnings[0]


def test_joined_sentences_are_cut_again_and_left_to_confirm(job, revised, tmp_path):
    paragraphs = f"{T1[:-1]}, puis i{T2[1:]} {T3}", T4, f"{T5} {T6}"
    assert changes(revised(*paragraphs)) == [
        (1, f"{T1[:-1]},", Caution.JOINED),
        (2, f"puis i{T2[1:]}", Caution.JOINED),
    ]
    recall.follow(job, take(job, tmp_path / "back.docx"))
    assert (job.confirmed_count, remembered()) == (4, sorted(TARGETS))
    delivery.deliver(job, again := tmp_path / "again.docx")
    assert tuple(paragraph.text for paragraph in docx.Document(again).paragraphs) == paragraphs


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["Gérer les licences", "Dès lors, agir."], ["Gestion des droits", "Ensuite, agir."]),
        (["Il pleut.", "On reste.", "Tant pis."], ["Il pleut", "et on reste,", "tant pis."]),
        (["会议结束了。", "大家回家。"], ["会议结束后，", "大家回家。"]),
    ],
)
def test_a_cut_falls_between_words(ours, theirs):
    text = (" " * (" " in theirs[0])).join(theirs)
    assert [part for part, _ in cut(ours, text)] == theirs


def test_split_added_and_rewritten_sentences_stay_with_their_segments(revised):
    split = "Le droit sur l’acier a augmenté. La hausse est de 12 pour cent."
    assert changes(
        revised(f"{T1} {T2} {split}", "Personne n’a protesté.", f"{T5} {ADDED} {T6}")
    ) == [
        (3, split, None),
        (4, "Personne n’a protesté.", Caution.REWRITTEN),
        (5, f"{T5} {ADDED}", Caution.EXTENDED),
    ]


def test_what_a_project_cannot_hold_becomes_a_note(revised):
    revision = revised(f"{T2} {BETTER}", ADDED, f"{T5} {T6} {T4}")
    assert changes(revision) == [(3, BETTER, None)]
    said = dict(comments(revision))
    assert ("dropped" in said[1], ADDED in said[3], "moved" in said[4]) == (True, True, True)


def test_later_work_is_not_taken_for_the_revisers(job, revised):
    job.confirm(1, Text("Le groupe spécial a siégé à Genève en mai."))
    job.confirm(3, Text("Le droit de douane sur l’acier est monté de 12 pour cent."))
    revision = revised(f"{T1} {T2} {BETTER}", T4, f"{T5} {T6}")
    assert [(a.segment.number, a.outcome) for a in revision.amendments] == [(3, Outcome.CONFLICT)]
    assert "since the file was delivered, and left as they are: segment 1." in revision.warnings[0]


def test_a_return_to_an_earlier_wording_is_a_change(job, revised):
    job.confirm(3, Text(BETTER))
    for number, text in ((1, T1.replace("mai", "juin")), (2, T2.replace("Il", "On"))):
        job.confirm(number, Text(text))
    first = " ".join([*(segment.target.plain for segment in job.segments[:2]), T3])
    assert changes(revised(first, T4, f"{T5} {T6}")) == [(3, T3, None)]


def test_a_target_of_several_sentences_or_of_half_a_one_is_no_change(job, revised):
    job.confirm(1, Text("Oui. Non. Peut-être en mai, à Genève,"))
    job.confirm(2, Text("il les a entendues."))
    first = f"Oui. Non. Peut-être en mai, à Genève, il les a entendues. {T3}"
    assert changes(revised(first, T4, f"{T5} {T6}")) == []
    assert changes(revised(first.replace("mai", "juin"), T4, f"{T5} {T6}")) == [
        (1, "Oui. Non. Peut-être en juin, à Genève,", None)
    ]


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("Le *tarif* a monté *hier* soir.", "Le <2>tarif</2> a monté <1>hier</1> soir."),
        ("Le droit a *monté* *hier* soir.", "Le droit a <2>monté</2> <1>hier</1> soir."),
        ("Le tarif a bien monté hier soir.", "Le <2>tarif</2> a bien monté <1>hier</1> soir."),
    ],
)
def test_tags_keep_their_numbers(project, open_job, tmp_path, theirs, expected):
    job = open_job(project(document=word(tmp_path / "a.docx", "*Last* night the *duty* rose.")))
    target = typed("Le <2>droit</2> a monté <1>hier</1> soir.")
    labels = {tag.id: tag.label for tag in job.segment(1).source.tags}
    tags = (replace(t, label=labels[t.id]) for t in target.tags)
    job.confirm(1, Text(target.plain, tuple(tags)))
    (amendment,) = returning.compare(job, word(tmp_path / "b.docx", theirs)).amendments
    assert shown(amendment.target) == expected


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv", "a.xlf", "a.po"])
def test_other_formats_come_back(project, open_job, tmp_path, name):
    (tmp_path / name).write_text(
        {
            "a.html": "".join(f"<p>{text}</p>" for text in SOURCES),
            "a.csv": "\n".join(["source", *SOURCES]),
            "a.xlf": xliff(*map(unit, SOURCES)).decode(),
            "a.po": "".join(f'msgid "{text}"\nmsgstr ""\n\n' for text in SOURCES),
        }.get(name, "\n\n".join(SOURCES))
    )
    job = confirm_all(open_job(project(document=tmp_path / name)))
    delivery.deliver(job, path := tmp_path / f"back-{name}")
    path.write_text(path.read_text("utf-8").replace("formé", "déposé"), "utf-8")
    assert changes(returning.compare(job, path)) == [(5, T5.replace("formé", "déposé"), None)]


def test_a_folder_comes_back_whole_or_file_by_file(project, open_job, tmp_path):
    word(tmp_path / "job/a.docx", A, B)
    word(tmp_path / "job/b.docx", C, D)
    job = confirm_all(open_job(project(document=tmp_path / "job")))
    delivery.deliver(job, folder := tmp_path / "job.fr")
    (folder / "b.docx").unlink()
    renamed = word(folder / "b (Jo).docx", BETTER, T4)
    word(folder / "c.docx", ADDED)
    for path in (renamed, folder):
        assert changes(revision := returning.compare(job, path)) == [(3, BETTER, None)]
    assert "c.docx" in revision.warnings[0]


def test_a_wrong_file_is_refused(job, revised, tmp_path):
    for paragraphs in (SOURCES, [T1, ADDED, "Tout autre chose, dite ailleurs par un autre."], []):
        with pytest.raises(InputError, match="does not hold the segments"):
            revised(*paragraphs)
    (text := tmp_path / "table.txt").write_text("\n".join([f"FW{'0' * 20}", *TARGETS]), "utf-8")
    with pytest.raises(InputError, match="was a table"):
        returning.compare(job, text)
    with pytest.raises(InputError, match="is the original"):
        returning.compare(job, tmp_path / "a.docx")
