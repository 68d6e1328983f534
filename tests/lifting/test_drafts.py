import json
import time
from contextlib import closing
from urllib.parse import unquote

import docx
import lxml.html
import pytest
from click.testing import CliRunner

from assistant.cli.documents import translate
from assistant.cli.lifting import find
from assistant.cli.questions import questions
from assistant.model.draft import ConstraintKind
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence, Provenance, Reason
from assistant.model.segment import Origin
from assistant.model.text import Span, Text
from assistant.workflow import batch, marks
from assistant.workflow.background import Background
from assistant.workflow.lifting import lifting
from assistant.workflow.reshaping import Reshaper
from lifting.earlier import (
    AGREEMENT,
    BAN,
    CLAUSES,
    DUTY,
    NOTICE,
    OTHER_NOTICE,
    inner,
    stock,
    stock_phrasebook,
)

QUOTING = f"The Panel recalled that “{inner(DUTY[0])}”."
NEGATED = DUTY[0].replace("shall", "shall not")


@pytest.fixture(autouse=True)
def agreement():
    stock("Agreement", AGREEMENT, symbol="WT/L/940")


@pytest.fixture
def drafted(project, open_job):
    def draft(*lines, engine="copy"):
        batch.draft(job := open_job(project(*lines, engine=engine)), lambda done, total: None)
        return job

    return draft


@pytest.fixture
def run(tmp_path):
    def run(command, lines, *arguments):
        (path := tmp_path / "new.txt").write_text("\n".join(lines), encoding="utf-8")
        given = [path, "--from", "en", "--to", "fr", "--lines", "--json", *arguments]
        done = CliRunner().invoke(command, list(map(str, given)), catch_exceptions=False)
        return list(map(json.loads, done.stdout.splitlines()))

    return run


def target(job, number=1):
    return (text := job.segment(number).target) and text.plain


def redraft(job):
    batch.draft(job, lambda done, total: None)
    return target(job)


def test_a_whole_sentence_needs_no_engine_and_a_negated_one_is_left_alone(drafted):
    job = drafted(f"2. “{NOTICE[0]}”", QUOTING, NEGATED, engine="none")
    assert target(job).replace("\u202f", "\u00a0") == f"2. «\u00a0{NOTICE[1]}\u00a0»"
    assert target(job, 2) is target(job, 3) is None
    assert job.segment(1).origin is Origin.QUOTATION


def test_an_article_loses_its_capital_in_the_middle_of_a_sentence(drafted):
    job = drafted(f"Chad said that {DUTY[0][:-1]} and left.", f"It reads: “{DUTY[0]}”")
    assert inner(DUTY[1]) in target(job)
    assert DUTY[1][:-1] in target(job, 2)


def test_the_engine_does_not_patch_a_changed_quotation(drafted, model):
    job = drafted(NOTICE[0].replace("importing", "exporting"), engine=model.name)
    assert job.segment(1).origin is Origin.ENGINE


def test_precedence(drafted):
    job = drafted(QUOTING, "Such goods are cheap.")
    job.answer(Answer("goods", "biens"))
    assert inner(DUTY[1]) in redraft(job)
    assert "biens" in target(job, 2)
    at = QUOTING.index("goods")
    job.answer(Answer("goods", "denrées", (Occurrence(1, Span(at, at + 5)),)))
    assert "denrées" in redraft(job)
    assert "marchandises" not in target(job)


def test_an_answer_inside_a_quotation_leaves_the_rest_of_it(drafted):
    stock("Minutes", [CLAUSES])
    stock_phrasebook()
    job, at = (
        drafted(CLAUSES[0], engine="none"),
        CLAUSES[0].index(clause := "the board lowers the wage often"),
    )
    job.answer(Answer(clause, "on paie moins", (Occurrence(1, Span(at, at + len(clause))),)))
    assert redraft(job) == CLAUSES[1].replace(
        "le conseil abaisse le salaire souvent", "on paie moins"
    )


def test_a_person_who_does_not_quote_is_flagged_and_kept(drafted):
    job = drafted(QUOTING)
    job.confirm(1, Text("À ma façon."))
    assert redraft(job) == "À ma façon."
    assert [c.kind for c in marks.marks(job, 1).broken] == [ConstraintKind.QUOTATION]


def test_the_chosen_documents_outrank_the_memory(run, tmp_path):
    stock("Later", [(NOTICE[0], OTHER_NOTICE)])
    for at, (arguments, official) in enumerate((
        (["--prefer", "WT/L/940"], NOTICE[1]),
        (["--prefer", "Later.en.txt"], OTHER_NOTICE),
        (["--exclude", "Later"], NOTICE[1]),
        (["--exclude", "Later", "--exclude", "Agreement"], None),
    )):  # fmt: skip
        output = tmp_path / f"{at}.txt"
        (record,) = run(translate, [NOTICE[0]], "--engine", "none", "-o", output, *arguments)
        assert record["target"] == official
    with pytest.raises(InputError, match="Nowhere"):
        run(find, [NOTICE[0]], "--prefer", "Nowhere")


def test_a_changed_quotation_is_a_question_with_its_difference(run, tmp_path):
    lines = [DUTY[0].replace("15", "25"), NEGATED]
    negated, renumbered = run(questions, lines, "--engine", "none", "-o", tmp_path / "q.tsv")
    assert "shall {+not+} impose" in negated["difference"]
    assert negated["provenance"] == [Provenance.BEFORE_CHANGE]
    assert renumbered["candidates"] == [DUTY[1].replace("15", "25"), DUTY[1]]
    sheet = (tmp_path / "q.tsv").read_text(encoding="utf-8")
    assert DUTY[0] in sheet
    filled = sheet.replace(f"\n{NEGATED}\t", f"\n{NEGATED}\tAucun droit.", 1)
    (tmp_path / "q.tsv").write_text(filled, encoding="utf-8")
    records = run(translate, lines, "--engine", "none", "--answers", tmp_path / "q.tsv")
    assert [r["target"] for r in records] == [renumbered["candidates"][0], "Aucun droit."]


def test_the_window_s_drafts_follow_the_archive_the_answer_and_a_split(project, open_job):
    job = open_job(project("Two things. To split.", NOTICE[0], engine="none"))

    def until(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            background.poll()
            time.sleep(0.005)

    with closing(Background(job)) as background:
        until(lambda: target(job, 2) == NOTICE[1])
        stock("Later", [(NOTICE[0], OTHER_NOTICE)])
        until(lambda: background.questions)
        background.notice(job.record(Reshaper(job).split(1, len("Two things."))))
        assert target(job, 3)
        until(lambda: background.questions)
        (question,) = background.questions
        assert (question.segments, question.reasons) == ([3], (Reason.SEVERAL_OFFICIALS,))
        other = ({NOTICE[1], OTHER_NOTICE} - {target(job, 3)}).pop()
        background.notice(job.answer(Answer(question.source, other, question.limited_to)))
        until(lambda: target(job, 3) == other)
        assert background.questions == []


def test_the_real_engine_quotes_a_long_passage_and_keeps_the_rest(drafted, model):
    english, french = (" and ".join(inner(pair[n]) for pair in AGREEMENT[1:]) for n in (0, 1))
    french = french.replace(" and ", " et, aux termes de l'œuvre «commune», ")
    stock("Long", [(f"{english}.", f"{french}.")])
    lines = f"“{english}”, said Mr Okafor.", f"In the view of Mr Okafor, {english}."
    job = drafted(*lines, engine=model.name)
    for number in (1, 2):
        rest = target(job, number).replace(french, "")
        assert "Okafor" in rest
        assert len(rest) < 40


def test_the_list_and_the_highlighted_copies(run, tmp_path):
    stock("<Note> & co", [(BAN[0], BAN[1], "Un Miembro no subirá.")], languages=("en", "fr", "es"))
    lines = [QUOTING, "See WT/L/940 <b>now</b>.", NEGATED, "So.", BAN[0]]
    records = run(find, lines, "-o", tmp_path / "copy.html")
    assert [(r["segment"], r["translation"]) for r in records] == [
        (1, inner(DUTY[1])), (3, None), (5, BAN[1])
    ]  # fmt: skip
    assert (records[0]["passage"], records[0]["document"]) == (inner(DUTY[0]), "Agreement.en.txt")
    page = lxml.html.parse(tmp_path / "copy.html").getroot()
    links = {a.text_content(): a.get("href") for a in page.iter("a") if a.get("href")}
    assert {inner(DUTY[0]), "WT/L/940", NEGATED} <= links.keys()
    assert {unquote(link[1:]) for link in links.values()} <= set(page.xpath("//@id"))
    for words in ("<b>now</b>", "<Note> & co", "Un Miembro no subirá.", DUTY[1]):
        assert words in page.text_content()
    run(find, lines, "-o", tmp_path / "copy.docx")
    assert QUOTING in [
        paragraph.text for paragraph in docx.Document(tmp_path / "copy.docx").paragraphs
    ]


def test_a_word_documents_copy_keeps_its_layout(tmp_path):
    document = docx.Document()
    paragraph = document.add_table(1, 2).cell(0, 1).paragraphs[0]
    paragraph.add_run(f"So.\t{QUOTING[:40]}").italic = True
    paragraph.add_run(QUOTING[40:])
    document.sections[0].footer.paragraphs[0].text = BAN[0]
    document.save(path := tmp_path / "new.docx")
    arguments = [str(path), "--from", "en", "--to", "fr", "-o", str(tmp_path / "copy.docx")]
    CliRunner().invoke(find, arguments, catch_exceptions=False)
    copy = docx.Document(tmp_path / "copy.docx")
    marked = copy.tables[0].cell(0, 1).paragraphs[0]
    assert marked.text == paragraph.text
    assert "".join(link.text for link in marked.hyperlinks) == inner(DUTY[0])
    assert [link.runs[0].italic for link in marked.hyperlinks] == [True, None]
    (link,) = copy.sections[0].footer.paragraphs[0].hyperlinks
    assert link.fragment in copy.element.xpath("//w:bookmarkStart/@w:name")
    assert DUTY[1] in copy.tables[2].cell(1, 1).text


def test_documents_are_ranked_by_share(drafted):
    stock("Note", [NOTICE])
    job = drafted(DUTY[0], NOTICE[0], "It is so.", engine="none")
    found = lifting.contributors([s.source.plain for s in job.segments], job.languages, job.sharing)
    assert [(c.reference.name, c.share) for c in found] == [
        ("Agreement", 27 / 30),
        ("Note", 13 / 30),
    ]


def test_a_damaged_archive_stops_a_command_with_a_message(run, home):
    (home / "references.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="damaged"):
        run(translate, [QUOTING], "--engine", "copy")
