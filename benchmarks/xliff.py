"""Reading XLIFF, beside translate-toolkit's reader; and writing it, and listing its segments.

    python benchmarks/xliff.py PLAIN.tsv TAGGED.tsv [UNITS...]

The tables have the columns source and target; the second holds XLIFF's inline tags. Both readers
give the source and target text of every unit. Times are of the CPU, and the best of five turns.
"""

import csv
import gc
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from translate.storage.xliff import xlifffile

from assistant.formats.documents import read_document, write_document
from assistant.formats.markup import escaped
from assistant.formats.xliff.document import Xliff
from assistant.model.segment import Status

SIZES = (5_000, 50_000)
TURNS = 5


def made_from(table: Path, count: int, *, is_tagged: bool) -> bytes:
    with table.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    as_xml = str if is_tagged else escaped
    rows = [row for row in rows if row["source"].strip() and row["target"].strip()]
    units = (
        f'<trans-unit id="{number}">\n<source>{as_xml(row["source"])}</source>\n'
        f'<target state="translated">{as_xml(row["target"])}</target>\n</trans-unit>\n'
        for number, row in zip(range(count), cycle(rows))
    )
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2"><file original="a" '
        'source-language="en" target-language="fr" datatype="plaintext">'
        f"<body>{''.join(units)}</body></file></xliff>"
    ).encode()


def ours(data: bytes) -> list[tuple[str, str | None]]:
    blocks = Xliff("a.xlf", data).blocks
    return [(block.text.plain, block.target and block.target.plain) for block in blocks]


def peer(data: bytes) -> list[tuple[str, str | None]]:
    return [(unit.source, unit.target) for unit in xlifffile.parsestring(data).units]


def spaced(units: list[tuple[str, str | None]]) -> Counter[str]:
    return Counter(" ".join(f"{source} | {target}".split()) for source, target in units)


def seconds(job: Callable[..., object], *arguments: object) -> float:
    gc.collect()
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def writing(data: bytes) -> float:
    """With a new target for every segment."""
    document, segments = read_document("a.xlf", data)
    drafts = [replace(s, target=s.source, status=Status.DRAFT) for s in segments]
    return seconds(write_document, document, drafts)


def listing(data: bytes) -> float:
    """The whole command, with its start."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.xlf")).write_bytes(data)
        command = [str(Path(sys.executable).with_name("foreword")), "segments", str(path), "--json"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(plain: str, tagged: str, *sizes: str) -> None:
    print("text\tunits\tsame\tours\tpeer\tratio\twriting\tsegments")
    for kind, table in (("plain", plain), ("tagged", tagged)):
        for count in map(int, sizes or SIZES):
            data = made_from(Path(table), count, is_tagged=kind == "tagged")
            same = (spaced(ours(data)) & spaced(peer(data))).total()
            turns = [(seconds(ours, data), seconds(peer, data)) for _ in range(TURNS)]
            own, other = map(min, zip(*turns, strict=True))
            times = own, other, other / own, writing(data), listing(data)
            print(kind, count, same, *(f"{figure:.2f}" for figure in times), sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
