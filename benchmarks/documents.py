"""Checks that office files round-trip, and times reading and writing them.

    uv run benchmarks/documents.py [round-trip | speed | pdf] [--runs 3]

It needs ../shared/data, and LibreOffice with Calc and Impress for `round-trip` and `pdf`.
"""

import argparse
import gzip
import io
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from html import escape
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
from click.testing import CliRunner
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from assistant.cli.main import foreword
from assistant.formats.documents import read_document, write_document
from assistant.formats.pdf.paragraphs import PdfText

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from formats import office_builder, office_reader, word_reader  # noqa: E402
from formats.word_reader import ACCENTS, accented, pseudo  # noqa: E402

DATA = ROOT.parent / "shared/data"
CORPUS = DATA / "parallel/europarl-2010.en-fr.tsv.gz"
# Named, a filter keeps LibreOffice from falling back on reading a file as plain text.
FILTERS = {
    "docx": "MS Word 2007 XML",
    "xlsx": "Calc MS Excel 2007 XML",
    "pptx": "Impress MS PowerPoint 2007 XML",
    "odt": "writer8",
}
WORDS_A_PAGE = 500
WORDS_A_RUN = 8  # Word starts a new run wherever someone has edited


def round_trip() -> bool:
    print("| Files | Engine | Exactly as expected | Converted to PDF by LibreOffice |")
    is_whole = True
    for kind in FILTERS:
        originals = sorted(DATA.glob(f"formats/{kind}/*.{kind}"))
        for engine in ("copy", "pseudo"):
            with TemporaryDirectory() as name:
                found = {path: fault_in(path, engine, Path(name)) for path in originals}
                opened = {path.stem for path in to_pdf(Path(name), kind)}
            exact = sum(not fault for fault in found.values())
            print(f"| {len(originals)} .{kind} | {engine} | {exact} | {len(opened)} |")
            for path, fault in found.items():
                if fault := fault or (path.stem not in opened and "LibreOffice refuses it"):
                    print(f"{engine}: {path.name}: {fault}")
            is_whole &= 0 < exact == len(opened) == len(originals)
    return is_whole


def fault_in(path: Path, engine: str, folder: Path) -> str | None:
    """Translates with the real command, and judges the result with the tests' own readers."""

    def marks(data: bytes) -> dict:
        is_word = path.suffix == ".docx"
        return word_reader.marks(data) if is_word else office_reader.marks(path.name, data)

    output = folder / path.name
    options = ["--from", "en", "--to", "fr", "--engine", engine, "-o", str(output)]
    run = CliRunner().invoke(foreword, ["translate", str(path), *options])
    if run.exit_code:
        return run.output.strip() or repr(run.exception)
    original = marks(path.read_bytes())
    expected = accented(original) if engine == "pseudo" else original
    return None if marks(output.read_bytes()) == expected else "text or formatting differs"


def to_pdf(folder: Path, kind: str) -> list[Path]:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ["--headless", f"--infilter={FILTERS[kind]}", "--convert-to", "pdf"]
    files = sorted(folder.glob(f"*.{kind}"))
    subprocess.run(["soffice", profile, *options, *files], cwd=folder, capture_output=True)
    return sorted(folder.glob("*.pdf"))


def pdf() -> None:
    """How many paragraphs come back word for word from the PDF that LibreOffice prints."""
    texts = list(islice(paragraphs(), 20_000, 20_500))
    layouts = {"One column": 1, "Two columns, justified, hyphenated": 2, "Three, likewise": 3}
    with TemporaryDirectory() as name:
        for columns in layouts.values():
            laid_out(texts, columns).save(Path(name) / f"{columns}.docx")
        print("| Layout | Pages | Paragraphs word for word | Sentences whole | ms a page |")
        for layout, path in zip(layouts, to_pdf(Path(name), "docx"), strict=True):
            start = time.process_time()
            read = PdfText(path.name, path.read_bytes())
            seconds, pages = time.process_time() - start, len(read.pages)
            found = [paragraph.text for paragraph in read.paragraphs]
            exact = (Counter(map(" ".join, texts)) & Counter(found)).total()
            whole = "\n".join(found)
            kept = [sentence in whole for text in texts for sentence in text]
            print(
                f"| {layout} | {pages} | {exact / len(texts):.1%} | {sum(kept) / len(kept):.1%} | "
                f"{1000 * seconds / pages:.0f} |"
            )


def laid_out(texts: list[list[str]], columns: int):
    document = docx.Document()
    section = document.sections[0]
    section._sectPr.find(qn("w:cols")).attrib.update(
        {qn("w:num"): str(columns), qn("w:space"): "360"}
    )
    section.header.paragraphs[0].text = "Debates of the European Parliament"
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    for text in map(" ".join, texts):
        if columns > 1:  # soft hyphens, which need no dictionary and print as hyphens
            words = text.split(" ")
            text = " ".join(f"{w[:4]}\u00ad{w[4:]}" if w.isalpha() and w[7:] else w for w in words)
        document.add_paragraph(text).alignment = 3 if columns > 1 else 0
    return document


def speed(runs: int) -> None:
    print("| File | Pages | Open, s | Export, s | python-docx, both, s |")
    for kind, build in {"docx": report, "odt": text, "pptx": slides, "xlsx": workbook}.items():
        for pages in (100, 1_000):
            time_file(f"report.{kind}", build(of_pages(pages)), pages, runs)


def time_file(name: str, data: bytes, pages: int, runs: int) -> None:
    def read():
        return read_document(name, data, source_language="en", target_language="fr")

    document, segments = read()
    segments = pseudo(segments)
    work = [read, lambda: write_document(document, segments)]
    work += [lambda: with_python_docx(data)] * name.endswith(".docx")
    print(f"| {name} | {pages:,} |", *(f"{fastest(each, runs):.2f} |" for each in work))


def paragraphs() -> Iterator[list[str]]:
    """Of three sentences each."""
    with gzip.open(CORPUS, "rt", encoding="utf-8") as lines:
        column = next(lines).rstrip("\n").split("\t").index("source")
        supply = cycle([" ".join(line.rstrip("\n").split("\t")[column].split()) for line in lines])
    while True:
        yield list(islice(supply, 3))


def of_pages(pages: int) -> Iterator[list[str]]:
    """Paragraphs, each as its runs. The second is one word, for bold."""
    left = pages * WORDS_A_PAGE
    for sentences in paragraphs():
        words = [f"{word} " for word in " ".join(sentences).split()]
        rest = (words[start:][:WORDS_A_RUN] for start in range(2, len(words), WORDS_A_RUN))
        yield [*words[:2], *map("".join, rest)]
        if (left := left - len(words)) <= 0:
            return


def report(texts: Iterator[list[str]]) -> bytes:
    document = docx.Document()
    model = document.add_paragraph()
    run = model.add_run()
    run.font.name, run.font.size = "Arial", Pt(11)
    run._r.rPr.append(OxmlElement("w:lang", {qn("w:val"): "en-GB"}))
    model._p.remove(run._r)
    for runs in texts:
        paragraph = model.insert_paragraph_before()
        for index, words in enumerate(runs):
            paragraph._p.append(copy := deepcopy(run._r))
            copy.add_t(words)
            if index == 1:
                paragraph.runs[1].bold = True
    return saved(document)


def text(texts: Iterator[list[str]]) -> bytes:
    span = '<text:span text:style-name="{}">{}</text:span>'
    return office_builder.odt(
        *(f"<text:p>{formatted(runs, span, 'Emphasis', 'Plain')}</text:p>" for runs in texts)
    )


def slides(texts: Iterator[list[str]]) -> bytes:
    run = '<a:r><a:rPr b="{}"/><a:t>{}</a:t></a:r>'
    shapes = [office_builder.shape(formatted(runs, run, "1", "0")) for runs in texts]
    return office_builder.pptx(*("".join(shapes[n : n + 7]) for n in range(0, len(shapes), 7)))


def workbook(texts: Iterator[list[str]]) -> bytes:
    run = '<r><rPr><b val="{}"/></rPr><t>{}</t></r>'
    strings = [formatted(runs, run, "1", "0") for runs in texts]
    rows = (office_builder.row(index + 1, index) for index in range(len(strings)))
    return office_builder.xlsx(*rows, strings=strings)


def formatted(runs: list[str], form: str, bold: str, plain: str) -> str:
    return "".join(
        form.format(bold if n == 1 else plain, escape(run)) for n, run in enumerate(runs)
    )


def with_python_docx(data: bytes) -> bytes:
    """Run by run: it finds no sentences, and reads the body alone."""
    document = docx.Document(io.BytesIO(data))
    for paragraph in document.paragraphs:
        for run in paragraph.runs:
            run.text = run.text.translate(ACCENTS)
    return saved(document)


def saved(document) -> bytes:
    document.save(output := io.BytesIO())
    return output.getvalue()


def fastest(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks and times round trips of office files.")
    parser.add_argument("part", nargs="?", choices=("round-trip", "speed", "pdf"))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.part in (None, "speed"):
        speed(arguments.runs)
    if arguments.part in (None, "pdf"):
        pdf()
    if arguments.part in (None, "round-trip") and not round_trip():
        sys.exit(1)


if __name__ == "__main__":
    main()
