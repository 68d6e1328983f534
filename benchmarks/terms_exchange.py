"""Reading termbases, beside translate-toolkit's TBX reader; and importing, browsing and exporting.

    python benchmarks/terms_exchange.py [ENTRIES...]

Each job runs in a process of its own, for its CPU time and its peak memory.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from assistant.formats.listener import Listener
from assistant.formats.termbases.files import read_entries, write_entries
from assistant.model.term import Entry, Term, TermStatus
from assistant.workflow import term_exchange, termbases

SIZES = (20_000, 200_000)
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]


def made_up(count: int) -> Iterator[Entry]:
    """Two languages, a domain and a definition; one in four has a forbidden synonym."""
    rng = random.Random(1)

    def words(how_many: int) -> str:
        return " ".join("".join(rng.choices(SYLLABLES, k=3)) for _ in range(how_many))

    for number in range(count):
        terms = [Term(tag, words(2), part_of_speech="noun") for tag in ("en", "fr")]
        terms += [Term("fr", words(2), TermStatus.FORBIDDEN)] * (number % 4 == 0)
        yield Entry(tuple(terms), domain=words(1), definition=words(12))


def read(path: Path) -> int:
    return sum(1 for _ in read_entries(path, Listener()))


def peer_pairs(path: Path) -> int:
    """Its least: each entry's source and target."""
    from translate.storage.tbx import tbxfile

    return sum(bool(unit.source and unit.target) for unit in tbxfile.parsefile(str(path)).units)


def peer_details(path: Path) -> int:
    """With the definition, part of speech and status too."""
    from translate.storage.tbx import tbxfile

    units = tbxfile.parsefile(str(path)).units
    details = (
        (u.source, u.target, u.getnotes("definition"), u.getnotes("pos"), u.isobsolete())
        for u in units
    )
    return sum(all(each[:3]) for each in details)


def store(path: Path) -> int:
    return term_exchange.import_file(path, "Main").imported


def show_tab(path: Path) -> int:
    """Until the Termbases tab shows its first page. Loading Qt is on the clock."""
    from PySide6.QtWidgets import QApplication

    from assistant_ui.termbases.page import TermbasesPage

    application = QApplication(["benchmark", "-platform", "offscreen"])
    (page := TermbasesPage()).show()
    while not page.browser.table.current:
        application.processEvents()
        time.sleep(0.005)
    page.close_down()
    return page.browser.table.rows.rowCount()


def search_all(path: Path) -> int:
    return len([*termbases.entry_ids("Main", "no such term")])


def export(path: Path) -> int:
    return term_exchange.export_termbase("Main", path)


JOBS = (
    *((job, "a.tbx") for job in (read, peer_pairs, peer_details, store, show_tab, search_all)),
    *((job, f"b.{end}") for end in ("csv", "xlsx") for job in (export, read)),
    (export, "b.tbx"),
)


def measure(job: str, path: Path) -> None:
    start = time.process_time()
    count = globals()[job](path)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{job:<13}{path.suffix:<6}{count:>8,} entries{seconds:>9.3f} s{peak // 1024:>7} MB")


def main(size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "a.tbx").open("wb") as output:
            write_entries(output, "a.tbx", lambda: made_up(size), (), "Benchmark")
            print(f"{size:,} entries, {output.tell() // 2**20} MB of TBX", flush=True)
        for job, name in JOBS:
            command = [sys.executable, __file__, "--job", job.__name__, Path(folder, name)]
            subprocess.run(command, env=os.environ | {"FOREWORD_HOME": folder}, check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        measure(sys.argv[2], Path(sys.argv[3]))
    else:
        for each in map(int, sys.argv[1:] or SIZES):
            main(each)
