"""What questions save for a key, on the three longest documents of three corpora.

    python benchmarks/questions.py planner|strategies|time [DOCUMENT ...] [--cache FOLDER]

`planner` replays each document with and without a memory of its field, `strategies` compares all
ways of working, and `time` sets marking and planning beside drafting.
"""

import argparse
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import difficulty_sets as sets
from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.language.phrase_search import phrase_key
from assistant.memory.lexicons import learn
from assistant.model.draft import Proposal, Rules
from assistant.model.memory import DEFAULT_MEMORY, Unit, Variant
from assistant.model.simulation import Strategy
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import batch, opening
from assistant.workflow.desk import Desk
from assistant.workflow.job import Job
from assistant.workflow.orders import Brief, Order, standing
from assistant.workflow.simulation import Replay
from replays import lexicon_of

BUDGETS = (0.25, 1, 2, 5)
LONG = 1000  # segments; a document so long is replayed to one key a segment
FIRST = 50  # questions
FIELDS = {
    "mersenne": ("mersenne", "matos-theses"),
    "tico19-dev": ("tico19-dev", "medline-train"),
    "europarl-2010": ("europarl-2009",),
}
CORPUS = {name: corpus for corpus in FIELDS for name in sets.documents(corpus)[:3]}


def rows_of(name: str) -> list[dict[str, str]]:
    return [row for row in sets.all_rows(CORPUS[name]) if row["doc"] == name]


def fixed_aligner(cache: Path) -> Aligner:
    """The replayed translator's: the same in every run, and never seen by the planner."""
    if not (path := cache / "translator.npz").exists():
        rows = sets.rows("europarl-2009")[:40_000]
        rows += sets.rows("medline-train", "matos-theses", "mersenne", "tico19-dev")
        rows += [row for name in CORPUS for row in rows_of(name)]
        np.savez(path, **lexicon_of(rows).arrays())
    return Aligner(Lexicon.from_arrays(np.load(path)))


@contextmanager
def job_of(name: str, cache: Path, *, remembers: bool) -> Iterator[Job]:
    """In a library that is empty, or holds the rest of the document's field."""
    os.environ["FOREWORD_HOME"] = str(cache / (CORPUS[name] if remembers else "empty"))
    with Library.open() as library:
        if remembers and not library.memories():
            library.add(DEFAULT_MEMORY, map(_unit, sets.rows(*FIELDS[CORPUS[name]])))
            learn(library, sets.EN_FR)
    lines = (f"{row['source']}\t{row['target']}\n" for row in rows_of(name))
    (path := cache / f"{name}.tsv").write_text("source\ttarget\n" + "".join(lines), "utf-8")
    job = opening.borrow(path, *sets.EN_FR)
    yield job
    job.close()


def _unit(row: dict[str, str]) -> Unit:
    sides = (Text(row["source"]), Text(row["target"]))
    return Unit(tuple(map(Variant, sets.EN_FR, sides)), row["doc"])


def replay_of(job: Job, cache: Path) -> Replay:
    free = sets.Drafts(cache, "fr").of([segment.source.plain for segment in job.segments])
    job.receive({number: Proposal(draft, Rules(), draft) for number, draft in enumerate(free, 1)})
    return Replay(job, lambda done, total: None, fixed_aligner(cache))


def planner(name: str, cache: Path) -> Iterator[str]:
    for remembers in (False, True):
        with job_of(name, cache, remembers=remembers) as job:
            replay = replay_of(job, cache)
            budgets = BUDGETS[:2] if len(job.segments) > LONG else BUDGETS
            baseline, *points = replay.run({Strategy.BASELINE, Strategy.PLANNER}, budgets)
        first = [reply for reply in replay.replies[:FIRST] if reply.answer]
        offered = sum(
            phrase_key(answer) in (phrase_key(c.text) for c in question.candidates)
            for question, answer, _ in first
        )
        ters = " → ".join(f"{point.ter:.2f}" for point in (baseline, *points))
        gains = " | ".join(f"{point.gain:.2f} ({point.keystrokes:.2f})" for point in points[1:])
        yield f"{len(job.segments)} | {remembers} | {ters} | {gains} | {offered} of {len(first)}"


def strategies(name: str, cache: Path) -> Iterator[str]:
    with job_of(name, cache, remembers=False) as job:
        points = replay_of(job, cache).run(list(Strategy), (1, 5))
    for strategy in Strategy:
        if found := [p for p in points if p.strategy is strategy and p.gain is not None]:
            yield f"{strategy} | " + " | ".join(f"{p.gain:.2f} ({p.ter:.2f})" for p in found)


def timing(name: str, cache: Path) -> Iterator[str]:
    """Processor time, with everything that marking and planning have to load."""
    for remembers in (False, True):
        with job_of(name, cache, remembers=remembers) as job:
            numbers = range(1, len(job.segments) + 1)
            job.release(numbers)
            desk, clock = Desk(Brief.of(job)), [time.process_time()]
            batch.propose(job, desk, numbers, lambda done, total: None, analyse=False)
            orders = [Order.of(job, number) for number in numbers]
            clock.append(time.process_time())
            desk.read(orders := [o for o in orders if o.free], {o.number: o.free for o in orders})
            clock.append(time.process_time())
            desk.plan(standing(job), FIRST)
            clock.append(time.process_time())
        drafting, marking, planning = np.diff(clock)
        share = (marking + planning) / drafting
        yield f"{remembers} | {drafting:.1f} s | {marking:.1f} s | {planning:.1f} s | {share:.0%}"


def main() -> None:
    parts = {"planner": planner, "strategies": strategies, "time": timing}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("documents", nargs="*", default=list(CORPUS))
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        (cache := arguments.cache or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for name in arguments.documents:
            for line in parts[arguments.part](name, cache):
                print(f"| {name} | {line} |", flush=True)


if __name__ == "__main__":
    main()
