import random
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from assistant.formats.documents import BILINGUAL, CATALOGUES, read_document, write_document
from assistant.language.words import find_words
from assistant.model.draft import Draft, Proposal, Rules
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence
from assistant.model.revision import Outcome
from assistant.model.segment import Origin, Status
from assistant.model.text import Span, Text
from assistant.store.library import Library
from assistant.workflow import delivery, opening, recall
from assistant.workflow.reshaping import Reshaper
from assistant.workflow.revision import returning
from formats import word_builder as word
from formats.test_contract import FILES
from formats.word_builder import BOLD, FOOTNOTE, IMAGE, ITALIC, link, paragraph, run, shown, typed
from formats.word_reader import marks
from workflow.revisers import Reviser, send, take

RICH = word.docx(
    paragraph(
        *(run("The "), run("import duty rose. It fell", BOLD), run(" again."), FOOTNOTE),
        *(run(" See "), link(run("the "), run("annex", ITALIC), run(" now")), run(" and ")),
        *(IMAGE, word.bookmarked(run(" this map. Yes.")), run(" Yes.")),
    ),
    paragraph(run("Yes.")),
    paragraph(run("One line", ITALIC), "<w:r><w:br/></w:r>", run("Another duty, here.")),
)


@pytest.fixture
def rich(project, open_job, tmp_path):
    (tmp_path / "rich.docx").write_bytes(RICH)
    return open_job(project(document=tmp_path / "rich.docx"))


def split(job, number, words, target_offset=0):
    offset = job.segment(number).source.plain.index(words)
    return job.record(Reshaper(job).split(number, offset, target_offset))


def merge(job, number):
    return job.record(Reshaper(job).merge(number))


def shouted(text):
    return replace(text, plain=text.plain.upper())


def delivered(job):
    return write_document(job.project.document(0), job.segments)


def notes(segments):
    return [note for segment in segments for note in segment.notes]


def units():
    with Library.open() as library:
        return sorted(tuple(v.text.plain for v in each.unit.variants) for each in library.units())


def test_a_pair_of_tags_is_cut_and_made_whole_again(rich):
    rich.confirm(1, typed("Le <1>droit d’entrée monte.</1>"))
    change = split(rich, 1, "rose", len("Le droit d’entrée"))
    halves = [(shown(s.source), shown(s.target), s.status) for s in rich.segments[:2]]
    assert halves == [
        ("The <1>import duty</1>", "Le <1>droit d’entrée</1>", Status.EDITED),
        ("rose.", "monte.", Status.EDITED),
    ]
    assert (change.reshaped, change.at, rich.confirmed_count) == (True, 1, 0)
    merge(rich, 1)
    assert shown(rich.segment(1).target) == "Le <1>droit d’entrée monte.</1>"


def test_a_translation_that_is_not_cut_stays_whole_and_a_draft_is_made_again(rich):
    rich.type(1, Text("Le droit monte."))
    rich.receive({2: Proposal(Draft("Il baisse."), Rules(), None)})
    split(rich, 2, "again")
    split(rich, 1, "rose")
    assert [s.target for s in rich.segments[:4]] == [Text("Le droit monte."), None, None, None]
    rich.undo(), rich.undo()
    assert rich.segment(2).target.plain == "Il baisse."


def test_merging_keeps_the_draft_beside_a_persons_text(rich):
    rich.confirm(4, Text("Oui."))
    rich.receive({5: Proposal(Draft("Si."), Rules(), None)})
    merge(rich, 4)
    assert (rich.segment(4).source.plain, rich.segment(4).target.plain) == ("Yes. Yes.", "Oui. Si.")
    assert rich.repetitions(5) == []


def test_chinese_sentences_are_merged_with_no_space(project, open_job, tmp_path):
    (tmp_path / "a.txt").write_text("It rose. It fell.")
    job = open_job(project(document=tmp_path / "a.txt", target="zh"))
    job.type(1, Text("上升了。")), job.type(2, Text("下降了。"))
    merge(job, 1)
    assert job.segment(1).target.plain == "上升了。下降了。"


def test_what_cannot_be_done_is_refused_with_the_reason(rich):
    rich.answer(Answer("import duty", "droit", (Occurrence(1, Span(4, 15)),)))
    rich.lock([3])
    for reason, attempt in {
        "different paragraphs": lambda: merge(rich, 5),
        "last of its file": lambda: merge(rich, len(rich.segments)),
        "Segment 3 is locked": lambda: merge(rich, 2),
        "Put the cursor": lambda: split(rich, 1, "The"),
        "would cut “import duty”": lambda: split(rich, 1, "duty"),
    }.items():
        with pytest.raises(InputError, match=reason):
            attempt()
    assert len(rich.edits) == 2


@pytest.mark.parametrize("ending", [ending for ending in FILES if ending != ".pdf"])
def test_every_format_delivers_the_halves_or_refuses(ending, tmp_path):
    (file := tmp_path / f"a{ending}").write_bytes(FILES[ending])
    with closing(opening.borrow(file, "en", "fr")) as job:
        if ending in (*BILINGUAL, *CATALOGUES):
            with pytest.raises(InputError, match="came already segmented"):
                split(job, 1, "is high")
            return
        split(job, 1, "is high")
        job.type(1, Text("Le droit")), job.type(2, Text("est élevé.")), job.type(3, Text("Hausse"))
        _, segments = read_document(file.name, delivered(job).data)
    assert [(s.target or s.source).plain for s in segments[:2]] == ["Le droit est élevé.", "Hausse"]


def test_the_files_of_a_folder_keep_their_own_segments(project, open_job, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in "abc":
        (folder / f"{name}.txt").write_text(f"File {name} begins. It ends here.")
    job = open_job(project(document=folder))
    merge(job, 1), split(job, 2, "begins"), split(job, 4, "here")
    for segment in (job := open_job(job.path)).segments:
        job.type(segment.number, shouted(segment.source))
    assert [len(file.numbers) for file in job.files] == [1, 4, 2]
    delivery.deliver(job, tmp_path / "out")
    assert (tmp_path / "out/b.txt").read_text() == "FILE B BEGINS. IT ENDS HERE."


def test_a_revisers_file_finds_its_segments_after_a_split(project, open_job):
    job = open_job(project("It rose, and it fell.", "Yes.", "Yes."))
    for number, target in enumerate(("Il monte et baisse.", "Oui.", "Oui."), 1):
        job.confirm(number, Text(target))
    with Reviser(path := send(job)) as reviser:
        reviser.retype(1, "Il a monté, puis baissé.")
        reviser.retype(3, "Si.")
    split(job, 1, "and")
    outcomes = {a.segment.number: a.outcome for a in returning.compare(job, path).amendments}
    assert outcomes == {1: Outcome.COMMENTED, 4: Outcome.CHANGED}
    take(job, path)
    assert [s.target and s.target.plain for s in job.segments][1:] == [None, "Oui.", "Si."]
    assert job.segment(1).notes[0].text.endswith("Il a monté, puis baissé.")


def act(job, reshaper, chance):
    """Whatever is written is the source in capitals, so that it can be checked anywhere."""
    number = chance.randint(1, len(job.segments))
    source = job.segment(number).source
    at = chance.choice(find_words(source.plain))
    answer = Answer(at.of(source.plain), f"mot {chance.random()}", (Occurrence(number, at),))
    return chance.choice(
        [
            lambda: job.type(number, shouted(source)),
            lambda: job.confirm(number, shouted(source), propagate=True),
            lambda: job.answer(answer),
            lambda: job.comment(number, f"Note {chance.random()}"),
            lambda: job.lock([number], locked=chance.random() < 0.3),
            lambda: job.exempt(number),
            *[lambda: job.record(reshaper.split(number, at.start, at.start))] * 2,
            *[lambda: job.record(reshaper.merge(number))] * 4,
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_splits_merges_and_undos(rich, seed):
    job, reshaper, chance = rich, Reshaper(rich), random.Random(seed)
    job.project._database.execute("PRAGMA synchronous = OFF")

    def seen(job):
        return list(job.segments), set(job.answers), job.files, job.confirmed_count

    for segment in job.segments:
        job.type(segment.number, shouted(segment.source))
    expected, past, future = marks(delivered(job).data), [], []
    with closing(recall.Recall(job.languages)) as memory:
        for _ in range(120):
            before, turn, change = seen(job), chance.random(), None
            if turn < 0.2 and past:
                change = job.undo()
                future.append(before)
                assert seen(job) == past.pop()
            elif turn < 0.4 and future:
                change = job.redo()
                past.append(before)
                assert seen(job) == future.pop()
            else:
                with suppress(InputError):
                    change = act(job, reshaper, chance)
                past, future = ([*past, before], []) if change else (past, future)
                assert change or seen(job) == before
            if change:
                memory.store(recall.confirmations(job, change.confirmations))
            if change and change.reshaped:
                assert notes(job.segments) == notes(before[0])
                assert len(job.answers) == len(before[1])
            assert all(s.target == shouted(s.source) for s in job.segments)
            assert [s.number for s in job.segments] == list(job.files[0].numbers)
            for answer in job.answers:
                ((number, span),) = answer.occurrences
                assert span.of(job.segment(number).source.plain) == answer.source
                assert any(c.span.overlaps(span) for c in job.rulebook.answered(number))

    assert any(edit.reshaping for edit in job.edits)
    assert (marks(delivered(job).data), delivered(job).repaired) == (expected, ())
    own = (s for s in job.confirmed_segments() if s.origin is not Origin.REPETITION)
    assert units() == sorted((s.source.plain, s.target.plain) for s in own)
    with closing(opening.borrow(job.path, None, None)) as again:
        assert seen(again) == seen(job)
        for state in reversed(past):
            again.undo()
            assert seen(again) == state
