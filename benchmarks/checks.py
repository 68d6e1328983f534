"""The checks on professional translations: planted errors found, alarms raised, and time taken.

Each set is one project in an empty library. The peer is translate-toolkit's pofilter.
"""

import os
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click

import checks_planting as planting
from assistant.model.document import Document, Heading
from assistant.model.finding import Finding, Severity
from assistant.model.segment import Origin, Place, Segment, Status
from assistant.model.text import Text
from assistant.workflow import opening, term_exchange
from assistant.workflow.checking.checking import Checker, checker
from assistant.workflow.reading import Part, Reading
from corpora import DATA, rows
from tags import parse

TEST_SETS = ("tico19-dev.en-fr", "ntrex.en-fr", "eurlex-markup-test.en-fr")
GLOSSARIES = [f"terminology/tico19-glossary-{name}.en-fr.tsv" for name in ("facebook", "google")]
FIGURES = {"number", "date", "time"}
# The checks that count as having found each kind of error.
FINDERS = {
    "number": FIGURES | {"symbol", "address", "placeholder", "unit", "empty"},
    "date": FIGURES,
    "symbol": {"symbol"},
    "tag": {"tag"},
    "clause": {"omission"},
    "term": {"term"},
    "negation": {"negation"},
    "country": {"country"},
    "unit": {"unit"},
}
# pofilter's tests of what Foreword also checks. Those of capitals and the like are left out.
PEER_TESTS = """
numbers brackets doublequoting doublespacing doublewords emails urls endpunc puncspacing
startwhitespace endwhitespace blank untranslated unchanged short long printf xmltags
"""
_SPOILED = 0.1  # at most, of a project's segments

Pairs = Sequence[tuple[Text, Text]]


def load(name: str) -> Pairs:
    """A name may end in the rows to take, as in "ntrex.en-de:200-"."""
    name, _, taken = name.partition(":")
    start, end = (int(edge) if edge else None for edge in (taken or "-").split("-"))
    (path,) = (DATA / "parallel").glob(f"{name}.tsv*")
    read = parse if "markup" in name else Text
    found = rows(f"parallel/{path.name}")[start:end]
    return [(read(row["source"]), read(row["target"])) for row in found]


def language_of(name: str) -> str:
    return name.partition(":")[0][-2:]


@contextmanager
def project(pairs: Pairs, language: str, *, has_terms: bool = False) -> Iterator[Checker]:
    segments = [
        Segment(n, source, Place(n, 0, 0), "", target, Status.CONFIRMED, Origin.FILE)
        for n, (source, target) in enumerate(pairs, 1)
    ]
    part = Part(Document("set.tsv", b"", "en", language), segments)
    with tempfile.TemporaryDirectory() as library:
        os.environ["FOREWORD_HOME"] = library
        for glossary in GLOSSARIES * has_terms:
            term_exchange.import_file(DATA / glossary, "Main", "en", "fr")
        with closing(opening.borrow_read(Reading((Path(),), Heading("set"), (part,)))) as job:
            yield checker(job)


def findings(pairs: Pairs, language: str, only: set[str] | None = None) -> list[Finding]:
    with project(pairs, language, has_terms=only == {"term"}) as checking:
        names = only or checking.levels.keys() - {"spelling"}
        return list(checking.sweep({name: checking.levels[name] for name in names}))


def peer_alarms(pairs: Pairs, language: str) -> list[tuple[int, str]]:
    from translate.filters.checks import CheckerConfig, StandardChecker
    from translate.storage.po import pounit

    peer = StandardChecker(CheckerConfig(targetlanguage=language), limitfilters=PEER_TESTS.split())
    alarms = []
    for number, (source, target) in enumerate(pairs, 1):
        unit = pounit(source.plain)
        unit.target = target.plain
        alarms += [(number, name) for name in peer.run_filters(unit)]
    return alarms


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("sets", nargs=-1)
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(FINDERS)))
@click.option("--show", default=0, help="Print so many of the errors that were missed.")
@click.option("--seed", default=1)
def planted(sets: Sequence[str], kinds: Sequence[str], show: int, seed: int) -> None:
    """An error is found if it brings a finding of its kind that the untouched text did not have."""
    glossary = {row["source"]: row["target"] for name in GLOSSARIES for row in rows(name)}
    for name, kind in ((name, kind) for name in sets or TEST_SETS for kind in kinds or FINDERS):
        pairs, chance = load(name), random.Random(seed)
        plant = partial(planting.term, glossary) if kind == "term" else getattr(planting, kind)
        errors = {n: wrong for n, pair in enumerate(pairs, 1) if (wrong := plant(*pair, chance))}
        before = {(f.segment, f.message) for f in findings(pairs, "fr", FINDERS[kind])}
        if kind == "term":  # these translators had no glossary: spoil only what follows it
            errors = {n: errors[n] for n in errors.keys() - {number for number, _ in before}}
        chosen = set(chance.sample(sorted(errors), min(len(errors), int(_SPOILED * len(pairs)))))
        if not chosen:
            continue
        spoiled = [errors[n] if n in chosen else pair for n, pair in enumerate(pairs, 1)]

        after = findings(spoiled, "fr", FINDERS[kind])
        missed = chosen - {f.segment for f in after if (f.segment, f.message) not in before}
        found = len(chosen) - len(missed)
        print(f"{name:34} {kind:8} {found:4} of {len(chosen):4}  {found / len(chosen):.1%}")
        for n in sorted(missed)[:show]:
            print(*(text.plain for text in (*pairs[n - 1], errors[n][1])), "", sep="\n")


@main.command()
@click.argument("sets", nargs=-1)
@click.option("--show", default=0, help="Print a random sample of so many alarms.")
@click.option("--check", "shown", multiple=True, help="Take the sample from these checks.")
def alarms(sets: Sequence[str], show: int, shown: Sequence[str]) -> None:
    """On the untouched translations, spelling aside."""
    for name in sets or TEST_SETS:
        pairs = load(name)
        ours, theirs = findings(pairs, language_of(name)), peer_alarms(pairs, language_of(name))
        figures = len({f.segment for f in ours if f.check in FIGURES})
        peers = sum(test == "numbers" for _, test in theirs)
        serious = sum(f.severity is Severity.SERIOUS for f in ours)
        print(
            f"{name}: {len(pairs)} segments; number and date alarms on {figures / len(pairs):.2%}"
            f" (pofilter {peers / len(pairs):.2%}); {len(ours)} alarms, {serious} serious"
            f" (pofilter {len(theirs)})\n  {dict(Counter(f.check for f in ours).most_common())}"
            f"\n  {dict(Counter(test for _, test in theirs).most_common())}"
        )
        due = [f for f in ours if f.check in shown or not shown]
        for f in random.Random(1).sample(due, min(show, len(due))):
            print(f"{f.segment} {f.check}: {f.message}")
            for text, span in zip(pairs[f.segment - 1], (f.source, f.target), strict=True):
                print(
                    "   ",
                    text.plain[max(0, span.start - 90) : span.end + 90] if span else text.plain,
                )


@main.command()
@click.option("--size", default=50_000)
@click.option("--terms", "has_terms", is_flag=True, help="With the two TICO-19 glossaries.")
def speed(size: int, has_terms: bool) -> None:
    """CPU time on Europarl, spelling aside."""
    pairs = load(f"europarl-2010.en-fr:0-{size}")
    with project(pairs, "fr", has_terms=has_terms) as checking:
        start = time.process_time()
        count = len(list(checking.sweep(checking.levels | {"spelling": Severity.OFF})))
        print(f"Foreword: {time.process_time() - start:.1f} s, {count} alarms")
        times = []
        for number in random.Random(0).sample(range(1, size + 1), 1000):
            typed = Text(f"A{pairs[number - 1][1].plain}")
            start = time.process_time()
            checking.findings(number, typed)
            times.append(1000 * (time.process_time() - start))
    middle, *_, high = statistics.quantiles(times, n=20)[9:]
    print(f"While typing: median {middle:.2f} ms, 95th percentile {high:.2f} ms")
    start = time.process_time()
    count = len(peer_alarms(pairs, "fr"))
    print(f"pofilter: {time.process_time() - start:.1f} s, {count} alarms")


if __name__ == "__main__":
    main()
