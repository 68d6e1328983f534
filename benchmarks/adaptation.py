"""What adaptation gains and costs: documents replayed with their references as corrections, and
drafts steered by a memory alone. Every segment is scored before it is learned from.

    python benchmarks/adaptation.py FOLDER replay|memory|speed [--dev] [--words N] [--only TITLE]
"""

import argparse
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import adaptation_sets as sets
import corpora
from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.language.phrases import noun_phrases
from assistant.language.typography import default_typography
from assistant.learning.corrections import occurrences, rule_id
from assistant.learning.lessons import Lessons, study
from assistant.learning.tutor import RECENT
from assistant.memory.lexicons import WordAligner
from assistant.model.draft import Draft, Rules
from assistant.model.learning import Lesson, Scope
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.mt.embedded.facts import lapses
from assistant.store.learned import Studied
from assistant.store.library import Library
from assistant.workflow.desk import Desk
from assistant.workflow.orders import Brief, Order
from corpora import Case
from difficulty_sets import EN_FR, Drafts, all_rows, documents, line
from lockstep import together

_MANY = 100_000
NO_MATCH = 102  # a score that none has: the engine drafts every segment


def desk_in(folder: Path, scope: Scope | None) -> Desk:
    os.environ["FOREWORD_HOME"] = str(folder)
    typography = default_typography("fr")
    return Desk(Brief([], EN_FR, "t5-small", typography, None, None, scope=scope))


def drafted(desk: Desk, cases: list[Case]) -> list[Draft]:
    orders = [
        Order(n, Text(case.source), Neighbours("", ""), Rules(), None, None, None, (), NO_MATCH)
        for n, case in enumerate(cases, 1)
    ]
    return [proposal.draft for proposal in desk.propose(orders, analyse=False).values()]


def replayed(desk: Desk, cases: list[Case]) -> list[Draft]:
    drafts = []
    for number, case in enumerate(cases):
        drafts += drafted(desk, [case])
        desk.learn({str(number): Lesson(str(number), case.source, drafts[-1], case.reference)})
    return drafts


def terms(cases: list[Case], drafts: list[Draft], static: list[Draft]) -> list[tuple[bool, ...]]:
    """For each noun phrase, or part of one, that was corrected and comes again: whether the next
    reference, adapted draft and static draft have the correction."""
    found, seen, aligner = [], set(), Aligner(Lexicon())
    for at, (case, draft) in enumerate(zip(cases, drafts, strict=True)):
        nouns = [span.of(case.source) for span in noun_phrases(case.source, "en")]
        for made in study(
            Lesson("", case.source, draft, case.reference), aligner, EN_FR
        ).corrections:
            is_term = any(any(occurrences(made.source, noun)) for noun in nouns)
            if is_term and made.drafted and (key := made.source.lower()) not in seen:
                seen.add(key)
                later = (
                    n for n in range(at + 1, len(cases)) if any(occurrences(key, cases[n].source))
                )
                if n := next(later, None):
                    texts = cases[n].reference, drafts[n].text, static[n].text
                    found.append(tuple(any(occurrences(made.target, text)) for text in texts))
    return found


def report(title: str, cases: list[Case], static: list[Draft], drafts: list[Draft]) -> float:
    """The last cells count the drafts, static and adapted, that have lost or gained a number, or
    lost a negation, unlike their reference."""
    both = [[draft.text for draft in each] for each in (static, drafts)]
    before, after = (corpora.ter(texts, cases) for texts in both)
    faulty = (
        sum(
            bool(lapses(source, text, EN_FR) - lapses(source, reference, EN_FR))
            for text, (source, reference, _) in zip(texts, cases, strict=True)
        )
        for texts in both
    )
    line(title, len(cases), *(f"{ter:.1f}" for ter in (before, after, before - after)), *faulty)
    return before - after


def replay(folder: Path, documents: dict[str, list[Case]]) -> None:
    gains, corrected, cache = [], [], Drafts(folder, "fr")
    with tempfile.TemporaryDirectory() as empty:  # lessons stay in memory, each document's apart
        Library.open(Path(empty)).close()
        found = together(
            lambda c: replayed(desk_in(Path(empty), Scope(None)), c), documents.values()
        )
    for (title, cases), drafts in zip(documents.items(), found, strict=True):
        static = cache.of([case.source for case in cases])
        gains.append(report(title, cases, static, drafts))
        corrected += terms(cases, drafts, static)
    kept = [rest for is_kept, *rest in corrected if is_kept]
    adapted, unadapted = (sum(each[n] for each in kept) / max(len(kept), 1) for n in (0, 1))
    print(f"Mean gain {sum(gains) / len(gains):.2f}. {len(corrected)} corrected terms recur, and")
    print(f"the reference keeps {len(kept)}: right in {adapted:.1%}, static {unadapted:.1%}.")


def memory(folder: Path, name: str, is_test: bool, words: int) -> None:
    units, cases = sets.split(name, is_test)
    home, cases = folder / (name + "-test" * is_test), sets.opening(cases, words)
    sets.library_of(units, home).close()
    static = Drafts(folder, "fr").of([case.source for case in cases])
    report(f"{name}, {len(units)} units", cases, static, drafted(desk_in(home, Scope()), cases))


def speed(folder: Path, count: int) -> None:
    """CPU time on one Europarl debate, beside 100,000 units and lessons of Europarl 2009."""
    units = [Case(row["source"], row["target"]) for row in all_rows("europarl-2009")[:_MANY]]
    cases, home = sets.document("europarl-2010", documents("europarl-2010")[3]), folder / "large"
    with sets.library_of(units, home) as library:
        fill(library, units, Drafts(folder, "fr"))
    for title, place in (("Nothing before", folder / "none"), ("100,000 lessons", home)):
        shutil.rmtree(folder / "none", ignore_errors=True)
        static, adaptive, clock = desk_in(place, None), desk_in(place, Scope()), Clock()
        for desk, name in ((static, "warm"), (adaptive, "first draft")):
            with clock.timing(name):
                drafted(desk, cases[-1:])
        for number, case in enumerate(cases[:count]):
            with clock.timing("alone, static"):
                drafted(static, [case])
            with clock.timing("alone"):
                (draft,) = drafted(adaptive, [case])
            with clock.timing("learning"):
                adaptive.learn(
                    {str(number): Lesson(str(number), case.source, draft, case.reference)}
                )
        for start in range(count, 3 * count, 32):
            for desk, name in ((static, "batch, static"), (adaptive, "batch")):
                with clock.timing(name):
                    drafted(desk, cases[start : start + 32])
        adaptive.learn(dict.fromkeys(map(str, range(count))))
        slower = (clock[name] / clock[f"{name}, static"] - 1 for name in ("alone", "batch"))
        print(
            f"| {title} | {1000 * clock['learning'] / count:.0f} ms |",
            *(f"{share:.0%} |" for share in slower),
            f"{clock['first draft'] - clock['warm']:.1f} s |",
            flush=True,
        )


class Clock(Counter):
    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        self[name] += time.process_time() - start


def fill(library: Library, cases: list[Case], drafts: Drafts) -> None:
    """To save hours, the lessons have no drafts, and all take the corrections of 110 that do."""
    lessons, aligner = Lessons(library, EN_FR, Scope()), WordAligner(library, EN_FR)
    if lessons.lesson(f"old {len(cases) - 1}"):
        return
    some = sets.opening(sets.development()["ep-09-10-08-008"], 3000)
    made = zip(some, drafts.of([case.source for case in some]), strict=True)
    models = [study(Lesson("", c.source, d, c.reference), aligner, EN_FR) for c, d in made]
    aligned = aligner.align([case[:2] for case in cases[-RECENT:]])
    file, shelf = lessons._destination()
    file.database.execute("PRAGMA synchronous = OFF")
    for number, (source, final, _) in enumerate(cases):
        links = aligned[number - len(cases)].links if len(cases) - number <= RECENT else ()
        found = tuple(c._replace(spans=()) for c in models[number % len(models)].corrections)
        studied = Studied(source, final, "", links, found, ())
        rules = [rule_id(c.source, c.target) for c in found]
        file.add(shelf, Lesson(f"old {number}", source, None, final), studied, rules)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=["replay", "memory", "speed"])
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--words", type=int, default=sets.TESTED_WORDS)
    parser.add_argument("--only", nargs="*")
    given = parser.parse_args()
    if given.part == "replay":
        every = sets.development() if given.dev else sets.tested()
        replay(given.folder, {t: sets.opening(every[t], given.words) for t in given.only or every})
    elif given.part == "memory":
        for name in given.only or ("medline-train", "matos-theses"):
            memory(given.folder, name, not given.dev, given.words)
    else:
        speed(given.folder, 48)
