from unicodedata import normalize
from xml.etree import ElementTree

import openpyxl
import pytest
from sacrebleu.metrics import BLEU, CHRF, TER

from assistant.model.errors import InputError
from assistant.model.evaluation import Kind, Metric, System, Trial
from assistant.model.text import Text
from assistant.workflow import batch, exchange, term_exchange
from assistant.workflow.evaluating import evaluating
from assistant.workflow.evaluating.export import write_evaluation
from assistant.workflow.evaluating.measured import DRAFTS

SOURCES = [f"The duty rose by {n} points in the spring." for n in range(12)]
REFERENCES = [f"Le droit a monté de {n} points à l’automne." for n in range(12)]
GOOD = [text.replace("monté", "grimpé") if n % 2 else text for n, text in enumerate(REFERENCES)]
POOR = [f"Une taxe grimpe par {n} unités." for n in range(12)]


def table(path, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def evaluate(path, *systems, target="fr", **choices):
    return evaluating.evaluate(Trial(path, "en", target, systems, **choices), quiet, quiet)


def quiet(*_):
    pass


def column(name):
    return System(Kind.COLUMN, name)


@pytest.fixture
def test_set(tmp_path):
    outputs = {"good": GOOD, "poor": POOR, "twin": GOOD, "poor_postedit": POOR}
    return table(tmp_path / "set.tsv", source=SOURCES, target=REFERENCES, **outputs)


def test_accents_count_the_same_however_they_are_encoded(tmp_path):
    apart = [normalize("NFD", text) for text in REFERENCES]
    path = table(tmp_path / "set.tsv", source=SOURCES, target=REFERENCES, mt=apart)
    assert evaluate(path, column("mt")).figures["mt"][Metric.TER].score == 0


def test_the_figures_are_sacrebleus_and_only_a_real_difference_is_significant(test_set, tmp_path):
    found = evaluate(test_set, column("good"), column("poor"), column("twin"))
    good, poor, twin = found.figures.values()
    for metric, scorer in {Metric.BLEU: BLEU(), Metric.CHRF: CHRF(), Metric.TER: TER()}.items():
        assert good[metric].score == scorer.corpus_score(GOOD, [REFERENCES]).score
        assert good[metric].margin > 0
        assert (good[metric].p, poor[metric].is_significant, twin[metric].p) == (None, True, 1)
    assert "seed:12345" in found.signatures[Metric.BLEU]
    assert (Metric.HTER in good, poor[Metric.HTER].score) == (False, 0)
    assert evaluate(test_set, column("good")).figures["good"] == good

    write_evaluation(found._replace(figures={"<a&b>": good}), tmp_path / "chart.svg")
    assert "<a&b>" in ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    write_evaluation(found, tmp_path / "figures.xlsx")
    book = openpyxl.load_workbook(tmp_path / "figures.xlsx")
    assert book["Figures"]["C2"].value == round(good[Metric.BLEU].score, 2)


def test_chinese_is_scored_by_characters(tmp_path):
    texts = {"source": ["The duty rose in May."], "target": ["关税在五月上涨了。"]}
    found = evaluate(table(tmp_path / "zh.tsv", **texts, mt=["关税在六月上涨了。"]), target="zh")
    assert "tok:zh" in found.signatures[Metric.BLEU]
    assert found.figures["mt"][Metric.TER].score == pytest.approx(100 / 9)


def test_an_engine_gets_no_memory_and_terms_only_when_asked(test_set, tmp_path):
    exchange.import_file(test_set, "Own", "en", "fr", quiet)
    glossary = table(tmp_path / "terms.tsv", en=["duty"], fr=["droit"])
    term_exchange.import_file(glossary, "Terms", "en", "fr")
    found = evaluate(test_set, System(Kind.ENGINE, "copy"), System(Kind.WITH_TERMS, "copy"))
    assert [row[3] for row in found.rows] == SOURCES
    assert [own[Metric.TERMS].score for own in found.figures.values()] == [0, 100]
    assert found.figures["copy"][Metric.REUSABLE].score == 0


def test_files_of_output_are_matched_to_the_segments_or_refused(test_set, tmp_path):
    lines = tmp_path / "lines.txt"
    lines.write_bytes("\r\n".join([*GOOD, "", ""]).replace("’", "'").encode("utf-16"))
    shuffled = table(tmp_path / "other.tsv", source=SOURCES[::-1], target=GOOD[::-1])
    systems = column("good"), *(System(Kind.FILE, str(path)) for path in (lines, shuffled))
    assert "lines.txt and the references write" in evaluate(test_set, *systems[:2]).notes[-1]
    found = evaluate(test_set, *systems, ignores_typography=True, limit=7)
    assert (found.segments, len({own[Metric.CHRF][:2] for own in found.figures.values()})) == (7, 1)

    lines.write_text("\n".join(GOOD[1:]) + "\n", encoding="utf-8")
    table(shuffled, source=SOURCES[1:], target=GOOD[1:])
    faults = "has no column", "has 11 lines", "lacks the source of segment 1"
    for system, fault in zip((column("god"), *systems[1:]), faults, strict=True):
        with pytest.raises(InputError, match=fault):
            evaluate(test_set, system)


def test_a_projects_drafts_are_measured_as_its_translator_found_them(project, open_job):
    job = open_job(project("One two three four", "Five", "Six", engine="copy"))
    batch.draft(job, quiet)
    with pytest.raises(InputError, match="no translations"):
        evaluate(job.path, DRAFTS)
    job.confirm(1, Text("One two three quatre"))
    job.confirm(2, Text("Five"))
    assert evaluate(job.path, DRAFTS).figures["drafts"][Metric.HTER].score == 20
