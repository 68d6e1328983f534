"""Checks that Word files round-trip, and times reading and writing them beside python-docx.

    uv run --with python-docx benchmarks/documents.py [round-trip | speed] [--runs 5]

It needs ../shared/data, and LibreOffice for the round trip.
"""

import argparse
import gzip
import io
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx

from assistant.formats.documents import read_document, write_document

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from formats.word_reader import ACCENTS, accented, marks, parts, pseudo  # noqa: E402

DATA = ROOT.parent / "shared/data"
CORPUS = DATA / "parallel/europarl-2010.en-fr.tsv.gz"
FOREWORD = Path(sys.executable).with_name("foreword")
PARAGRAPHS = (10, 100, 1_000, 10_000)


def round_trip() -> bool:
    originals = sorted(DATA.glob("formats/docx/*.docx"))
    faults = 0
    for engine in ("copy", "pseudo"):
        with TemporaryDirectory() as name:
            folder = Path(name)
            found = {path.name: fault_in(path, engine, folder) for path in originals}
            opened = opened_by_libreoffice(folder)
        for path in originals:
            if fault := found[path.name] or (path.stem not in opened and "LibreOffice refuses it"):
                print(f"{engine}: {path.name}: {fault}")
                faults += 1
        exact = sum(not fault for fault in found.values())
        print(f"{engine}: {exact} of {len(originals)} as expected; LibreOffice opens {len(opened)}")
    return bool(originals) and not faults


def fault_in(path: Path, engine: str, folder: Path) -> str | None:
    """Translates with the real command, and judges the result with the tests' own reader."""
    output = folder / path.name
    options = ["--from", "en", "--to", "fr", "--engine", engine, "-o", output]
    run = subprocess.run([FOREWORD, "translate", path, *options], capture_output=True, text=True)
    if run.returncode:
        return run.stderr.strip()
    source, result = path.read_bytes(), output.read_bytes()
    expected = accented(marks(source)) if engine == "pseudo" else marks(source)
    if marks(result) != expected:
        return "text or formatting differs"
    others = [{k: v for k, v in parts(d).items() if k not in expected} for d in (source, result)]
    return "a part without text differs" if others[0] != others[1] else None


def opened_by_libreoffice(folder: Path) -> set[str]:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    # Named, the filter keeps LibreOffice from falling back on reading a file as plain text.
    options = ["--headless", "--infilter=MS Word 2007 XML", "--convert-to", "pdf"]
    files = sorted(folder.glob("*.docx"))
    subprocess.run(["soffice", profile, *options, *files], cwd=folder, capture_output=True)
    return {path.stem for path in folder.glob("*.pdf")}


def speed(runs: int) -> None:
    print("| Paragraphs | Words | Foreword: read, ms | Read and write, ms | python-docx, ms |")
    print("|--:|--:|--:|--:|--:|")
    for count in PARAGRAPHS:
        data, words = report(count)
        times = [fastest(work, data, runs) for work in (read, read_and_write, with_python_docx)]
        print(f"| {count:,} | {words:,} |", *(f"{1000 * seconds:,.0f} |" for seconds in times))


def report(paragraphs: int) -> tuple[bytes, int]:
    """Paragraphs of three sentences, with one word in bold."""
    document, supply, words = docx.Document(), cycle(sentences()), 0
    for _ in range(paragraphs):
        text = " ".join(islice(supply, 3))
        first, second, rest = text.split(" ", 2)
        paragraph = document.add_paragraph(first + " ")
        paragraph.add_run(second).bold = True
        paragraph.add_run(" " + rest)
        words += len(text.split())
    return saved(document), words


def sentences() -> Iterator[str]:
    with gzip.open(CORPUS, "rt", encoding="utf-8") as lines:
        column = next(lines).rstrip("\n").split("\t").index("source")
        yield from (line.rstrip("\n").split("\t")[column] for line in lines)


def read(data: bytes) -> object:
    return read_document("report.docx", data, source_language="en")


def read_and_write(data: bytes) -> bytes:
    document, segments = read_document(
        "report.docx", data, source_language="en", target_language="fr"
    )
    return write_document(document, pseudo(segments)).data


def with_python_docx(data: bytes) -> bytes:
    """Run by run: it finds no sentences, and reads the body alone."""
    document = docx.Document(io.BytesIO(data))
    for paragraph in document.paragraphs:
        for run in paragraph.runs:
            run.text = run.text.translate(ACCENTS)
    return saved(document)


def saved(document) -> bytes:
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def fastest(work: Callable[[bytes], object], data: bytes, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work(data)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks and times Word round trips.")
    parser.add_argument("part", nargs="?", choices=("round-trip", "speed"))
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    if arguments.part != "round-trip":
        speed(arguments.runs)
    if arguments.part != "speed" and not round_trip():
        sys.exit(1)


if __name__ == "__main__":
    main()
