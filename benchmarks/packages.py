"""A package for 10,000 words from a large library: its time, its size, and its matches offline.

    python benchmarks/synthetic.py 3000000 FOLDER
    python benchmarks/packages.py FOLDER

The job is from debates that the library was not made of. Its drafts are kept in FOLDER, so a
second run spends no time on them. It needs t5-small installed and ../shared/data.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import docx

from assistant.workflow import lookups, opening
from assistant.workflow.job import Job
from assistant.workflow.packages import making, unpacking
from assistant.workflow.packages.wishes import Wishes
from corpora import rows

WORDS = 10_000


def unseen(done: int, total: int) -> None:
    pass


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s of CPU)")


def make_project(folder: Path) -> Path:
    document, words = docx.Document(), 0
    for row in rows("parallel/europarl-2010.en-fr.tsv.gz"):
        document.add_paragraph(row["source"])
        if (words := words + len(row["source"].split())) >= WORDS:
            break
    document.save(folder / "debates.docx")
    with closing(opening.start_project(opening.read(folder / "debates.docx", "en", "fr"))) as job:
        job.draft_with("t5-small", job.typography)
        with timed("Drafting"):
            making.draft(job, Wishes(), unseen)
    return job.path


def pack_without_drafts(project: Path, path: Path) -> None:
    with closing(opening.borrow(project, None, None)) as job:
        job.draft_with("none", job.typography)
        making.confine(job, Wishes())
        making.write(making.pack(job, Wishes(), [], unseen)[0], path, None)


def matches(job: Job) -> list[list[tuple]]:
    found = lookups.matches(job, 50, 5, unseen)
    return [[(o.match.source, o.match.target, o.match.score) for o in own] for own in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("library", type=Path)
    library = parser.parse_args().library
    os.environ["FOREWORD_HOME"] = str(library)
    (folder := library / "package-benchmark").mkdir(exist_ok=True)
    if not (project := folder / "debates.fr.foreword").exists():
        make_project(folder)
        print("Run it again to time a process that has loaded nothing yet.")
    with tempfile.TemporaryDirectory() as scratch:
        path, wishes = Path(scratch, "debates.fwpackage"), Wishes()
        with timed("Without drafting: matches, terms, passages and the file"):
            pack_without_drafts(project, path)
        with timed("In all, from a project that has its drafts"):
            job = opening.borrow(project, None, None)
            making.confine(job, wishes)
            with timed(
                "  loading the engine, pre-translating, and finding questions and candidates"
            ):
                questions = making.draft(job, wishes, unseen)
            with timed("  gathering and writing"):
                (parcel,) = making.pack(job, wishes, questions, unseen)
                making.write(parcel, path, None)
        came = parcel.package.enclosure
        counts = {
            name: len(getattr(came, name)) for name in ("units", "entries", "passages", "questions")
        }
        print(f"{path.stat().st_size / 1e6:.2f} MB, {len(job.segments)} segments, {counts}")
        office = matches(job)
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "empty"))
        with timed("Opening it"):
            there = unpacking.open_package(path)
        with closing(there):
            same = sum(one == other for one, other in zip(office, matches(there), strict=True))
        matched = sum(map(bool, office))
        print(
            f"The same five best matches in {same} of {len(office)} segments ({matched} have any)"
        )


if __name__ == "__main__":
    main()
