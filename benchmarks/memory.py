"""Times matches, opening and import, in CPU time, and checks the index against a full scan.

    python benchmarks/synthetic.py 276000 LIBRARY
    python benchmarks/memory.py matches LIBRARY [--peers scan fts5 whoosh] [--sample 100]
    python benchmarks/memory.py agreement LIBRARY [--queries 1000]
    python benchmarks/memory.py opening LIBRARY
    python benchmarks/memory.py import [--units 276000]

Queries are a seeded sample of Europarl 2010, which no synthetic memory holds. The figures for
memory need Linux.
"""

import argparse
import gc
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from assistant.formats.memories.files import write_units
from assistant.memory.matching import Matcher
from assistant.model.document import LanguagePair
from assistant.model.text import Text
from assistant.store.library import Library
from memory_peers import PEERS, best_score
from synthetic import europarl, synthetic_units

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from full_scan import FullScan

LANGUAGES = LanguagePair("en", "fr")

OPENING = """
import time
started = time.process_time()
from assistant.memory.matching import LanguagePair, Library, Matcher, Text
imported = time.process_time()
matcher = Matcher(Library.open(), LanguagePair("en", "fr"))
matcher.matches(Text(input()))
print(imported - started, time.process_time() - imported)
for line in __import__("sys").stdin:
    matcher.matches(Text(line))
"""
IMPORTING = """
import time
from pathlib import Path
from assistant.workflow.exchange import import_file
started = time.process_time()
print(import_file(Path(input()), "Main").imported, time.process_time() - started)
"""


def queries(count: int) -> list[Text]:
    return [unit.variants[0].text for unit in random.Random(0).sample(europarl(2010), count)]


def timed(find: Callable[[Text], object], texts: list[Text]) -> tuple[list, list[float]]:
    gc.freeze()  # or the collector would walk the corpus, and the peers' data, on the clock
    found, times = [], []
    for text in texts:
        started = time.thread_time()
        found.append(find(text))
        times.append(1000 * (time.thread_time() - started))
    return found, times


def report(name: str, times: list[float], more: str = "") -> None:
    middle, high = np.percentile(times, [50, 95])
    print(f"{name:9} median {middle:8.2f} ms, p95 {high:8.2f} ms, {len(times):5} queries  {more}")


def matches(library: Library, texts: list[Text], peers: list[str], sample: int) -> None:
    matcher = Matcher(library, LANGUAGES)
    timed(matcher.matches, texts[::-1])  # maps the files; every peer's data is in memory too
    found, times = timed(matcher.matches, texts)
    print(f"{library.count():,} units; {sum(map(bool, found))} queries have a match")
    report("Foreword", times)
    matched = [(text, best[0].score) for text, best in zip(texts, found, strict=True) if best]
    matched = matched[:sample]
    sources = [
        plain for (plain,) in library.select("SELECT plain FROM variants WHERE language = 'en'")
    ]
    for name in peers:
        with TemporaryDirectory() as folder:
            find = PEERS[name](sources, Path(folder))
            _, theirs = timed(find, texts[:sample])
            same = sum(best_score(find(text), text) == score for text, score in matched)
        ratio = median(theirs) / median(times[:sample])
        report(name, theirs, f"{ratio:.0f}x; best match found for {same} of {len(matched)}")


def agreement(library: Library, texts: list[Text]) -> bool:
    matcher, scan = Matcher(library, LANGUAGES), FullScan(library)
    ours = [[(match.score, match.unit) for match in matcher.matches(text)] for text in texts]
    same = sum(found == scan.top(text) for found, text in zip(ours, texts, strict=True))
    print(
        f"{library.count():,} units: the same top 5 for {same} of {len(texts)} queries, "
        f"of which {sum(map(bool, ours))} have a match"
    )
    return same == len(texts)


def in_new_process(script: str, home: Path, lines: list[str]) -> tuple[list[float], dict[str, int]]:
    """The numbers that it prints, and its memory in MB."""
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{script}\nprint(open('/proc/self/status').read())"],
        input="\n".join(lines),
        # NumPy's idle BLAS threads spin at first, which would count as work.
        env=os.environ | {"FOREWORD_HOME": str(home), "OPENBLAS_NUM_THREADS": "1"},
        encoding="utf-8",
    )
    sizes = {name: int(size) // 1000 for name, size in re.findall(r"(\w+):\s+(\d+) kB", printed)}
    return list(map(float, printed.partition("\n")[0].split())), sizes


def opening(library: Library, texts: list[Text]) -> None:
    (imports, first), sizes = in_new_process(OPENING, library.folder, [t.plain for t in texts])
    print(
        f"{library.count():,} units: {imports:.2f} s of imports, {first:.3f} s to the first match; "
        f"{sizes['RssAnon']} MB private after {len(texts)} queries"
    )


def importing(size: int) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "synthetic.tmx")
        with path.open("wb") as output:
            write_units(output, path.name, synthetic_units(size), LANGUAGES)
        (count, seconds), sizes = in_new_process(IMPORTING, Path(folder, "library"), [str(path)])
    print(f"{count:,.0f} units in {seconds:.1f} s: {count / seconds:,.0f} a second, ", end="")
    print(f"{sizes['VmHWM']} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["matches", "agreement", "opening", "import"])
    parser.add_argument("library", type=Path, nargs="?")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=["scan"])
    parser.add_argument("--queries", type=int, default=1000)
    parser.add_argument("--sample", type=int, default=100, help="queries for each peer")
    parser.add_argument("--units", type=int, default=276_000)
    asked = parser.parse_args()
    if asked.what == "import":
        importing(asked.units)
        return
    if not asked.library or not asked.library.is_dir():
        parser.error("name a library that benchmarks/synthetic.py has made")
    with Library.open(asked.library) as library:
        texts = queries(asked.queries)
        if asked.what == "matches":
            matches(library, texts, asked.peers, asked.sample)
        elif asked.what == "opening":
            opening(library, texts)
        elif not agreement(library, texts):
            sys.exit(1)


if __name__ == "__main__":
    main()
