#!/usr/bin/env python3
"""Makes a frozen Foreword load each of its libraries, so that one left out is found.

    smoke.py PROGRAM

It needs t5-small: included, installed already, or to be downloaded.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from commands import check, run
from product import ROOT

PASSPHRASE = "only for this trial"
_SAMPLE = ROOT / "resources/assistant_resources/sample/trade-report.docx"
_PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Contents 4 0 R/Resources<</Font<</F
<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 51>>stream
BT /F 12 Tf 50 300 Td (The panel met in May.) Tj ET
endstream endobj trailer<</Root 1 0 R>>"""
_ENGLISH = "The panel met in May.\nThe café sold 12 kg of wheat in Germany.\n"
_FRENCH = "Le groupe s’est réuni en mai.\nLe café a vendu 12 kg de blé en Allemagne.\n"
_PAIR = "--from en --to fr"
# What is loaded, by which command, and what it must print.
_TRIALS = (
    ("ONNX Runtime", f"translate en.txt {_PAIR} -o note.foreword --json", "mai"),
    ("chardet", f"segments ansi.txt {_PAIR} --json", "s’est réuni"),
    ("PDFium", f"segments page.pdf {_PAIR} --json", "met in May"),
    ("SciPy", f"align en.txt fr.txt {_PAIR} -o pairs.tmx --json", "Allemagne"),
    ("the memories", "memory import pairs.tmx --json", '"imported": 2'),
    ("the matches", f"memory match en.txt {_PAIR} --json", "réuni"),
    ("Rich", "memory list", "Main"),
    ("the tagger and openpyxl", f"terms extract trade.docx {_PAIR} -o terms.xlsx --json", "quota"),
    ("sacreBLEU", "evaluate right.tsv --engine copy --json", "bleu"),
    ("scikit-learn", f"difficulty train edits.tsv {_PAIR} --engine none --json", '"held_out": {'),
    ("cryptography", "package make note.foreword --encrypt -o job.fwpackage --json", "job"),
    ("the doctor", "doctor --json", "t5-small"),
)


def exercise(console: Sequence[object], folder: Path) -> None:
    """`console` starts the program, in `folder`."""
    _write_inputs(folder)
    for library, command, expected in _TRIALS:
        printed = run(*console, *command.split(), cwd=folder, FOREWORD_PASSPHRASE=PASSPHRASE)
        check(expected in printed, f"{library}: foreword {command}", printed)
    found = run(*console, "check", "wrong.tsv", "--json", cwd=folder, status=1)
    check("grouppe" in found and "“Italie”" in found, "the checks, with Spylls and Babel", found)
    serving = [*map(str, console), "serve", "--port", "0", "--processes", "1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(serving, cwd=folder, text=True, **pipes) as server:
        try:
            address = next(filter(None, (re.search(r"http://[\d.:]+", s) for s in server.stderr)))
            with build_opener(ProxyHandler({})).open(f"{address[0]}/", timeout=120) as page:
                check(b"Foreword" in page.read(), "uvicorn: foreword serve")
        finally:
            server.terminate()


def _write_inputs(folder: Path) -> None:
    pairs = zip(_ENGLISH.splitlines(), _FRENCH.splitlines(), strict=True)
    chance, edits = random.Random(0), ["en\tmt\tpostedit"]
    for _ in range(300):
        words = chance.sample(sorted(set(re.findall("[a-z]+", _ENGLISH + __doc__))), 8)
        edited = (word if len(word) < 6 else word[::-1] for word in words)
        edits.append("\t".join(map(" ".join, (words, words, edited))))
    files = {
        "en.txt": _ENGLISH.encode(),
        "fr.txt": _FRENCH.encode(),
        "ansi.txt": (_FRENCH * 3).encode("cp1252"),
        "page.pdf": _PDF,
        "trade.docx": _SAMPLE.read_bytes(),
        "right.tsv": "\n".join(["en\tfr", *map("\t".join, pairs)]).encode(),
        "wrong.tsv": b"en\tfr\nThe panel is in Germany.\tLe grouppe est en Italie.\n",
        "edits.tsv": "\n".join(edits).encode(),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "library"))
        exercise([Path(sys.argv[1]).resolve()], Path(scratch))
