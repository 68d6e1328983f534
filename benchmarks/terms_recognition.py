"""Term recognition: what it finds, how often it is right, and what it costs, beside two peers.

The glossary of a set is all its marked terms together. Times are CPU time on one thread.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from assistant.language.lemmas import lemma
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Term, TermHit
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from corpora import rows
from terms_peers import PEERS

DEVELOPMENT = ["eurlex-glossary.en-fr"]
TEST = [
    *(
        f"dinu-{name}.en-de"
        for name in ("iate-414", "iate-581", "wiktionary-727", "wiktionary-975")
    ),
    "sap.en-fr",
    "sap.en-de",
]
VERDICTS = Path(__file__).with_name("terms_verdicts.tsv")
SEED, SAMPLE = 4, 250
EN_FR = LanguagePair("en", "fr")


class Sentence(NamedTuple):
    text: str
    marked: list[str]
    hits: list[TermHit]


def recognised(name: str) -> list[Sentence]:
    """The development set marks terms as they stand, so its last words are put in their lemmas."""
    found, target = rows(f"terminology/{name}.tsv"), name[-2:]
    marked = [json.loads(row["terms"]) for row in found]
    if name in DEVELOPMENT:
        marked = [[(_lemma_last(a, "en"), _lemma_last(b, target)) for a, b in m] for m in marked]
    entries = (Entry((Term("en", a), Term(target, b))) for pairs in marked for a, b in pairs)
    with TemporaryDirectory() as folder, Termbases.open(Path(folder)) as store:
        store.add(name, entries)
        find = Recogniser(store, LanguagePair("en", target)).find
        return [
            Sentence(row["source"], [term for term, _ in pairs], find(row["source"]))
            for row, pairs in zip(found, marked, strict=True)
        ]


def _lemma_last(phrase: str, language: str) -> str:
    before, space, last = phrase.rpartition(" ")
    return before + space + lemma(last, language)


def terms_of(hits: list[TermHit]) -> list[str]:
    return [sense.term.text for hit in hits for sense in hit.senses]


def missed(sentence: Sentence, found: list[str]) -> list[str]:
    known = set(map(str.casefold, found))
    return [term for term in sentence.marked if term.casefold() not in known]


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--development", is_flag=True)
@click.option("--show", is_flag=True, help="Print what is missed.")
def recall(development: bool, show: bool) -> None:
    """A marked term is found if a hit in its sentence has it as a sense."""
    totals: Counter[str] = Counter()
    for name in DEVELOPMENT if development else TEST:
        sentences = recognised(name)
        glossary = sorted({term for sentence in sentences for term in sentence.marked})
        peers = {peer: build(glossary) for peer, build in PEERS.items()}
        counts: Counter[str] = Counter()
        for sentence in sentences:
            lost = missed(sentence, terms_of(sentence.hits))
            longer = [f" {term.casefold()} " for term in terms_of(sentence.hits)]
            bare = [term for term in lost if not any(f" {term.casefold()} " in t for t in longer)]
            counts.update(marked=len(sentence.marked), Foreword=len(lost))
            counts["or inside a longer term"] += len(bare)
            counts.update({p: len(missed(sentence, f(sentence.text))) for p, f in peers.items()})
            if show and bare:
                print("  ", bare, sentence.text)
        totals.update(counts)
        _report_recall(name, counts)
    _report_recall("all", totals)


def _report_recall(name: str, lost: Counter[str]) -> None:
    marked = lost.pop("marked")
    print(f"{name}: {marked} marked;", *(f"{who} {1 - n / marked:.1%};" for who, n in lost.items()))


@main.command()
@click.option("--development", is_flag=True)
def precision(development: bool) -> None:
    """A seeded sample of the hits that are not marked. Those with no verdict yet are printed."""
    others = {}
    for name in DEVELOPMENT if development else TEST:
        for number, sentence in enumerate(recognised(name), 1):
            for hit in sentence.hits:
                if len(missed(sentence, terms_of([hit]))) == len(sentence.marked):
                    place = f"{name}:{number}:{hit.span.start}-{hit.span.end}"
                    others.setdefault((sentence.text, hit.span), (place, sentence.text, hit))
    lines = VERDICTS.read_text("utf-8").splitlines()
    verdicts = dict(line.split("\t") for line in lines if not line.startswith("#"))
    drawn = sorted(others.values(), key=lambda other: sha256(f"{SEED}{other[0]}".encode()).digest())
    for place, text, ((start, end), senses) in drawn[:SAMPLE]:
        if place not in verdicts:
            context = f"{text[:start][-45:]}[{text[start:end]}]{text[end:][:35]}"
            print(
                place, senses[0].term.text, *{s.targets[0].text for s in senses}, context, sep="|"
            )
    counts = Counter(verdicts.get(place, "unread") for place, _, _ in drawn[:SAMPLE])
    print(f"{len(others)} other hits; of {counts.total()}:", dict(counts))


def phrases(side: str, language: str, count: int) -> list[str]:
    """The commonest phrases of one to four words that have content words at both ends."""
    seen: Counter[str] = Counter()
    for name in ("europarl-2009", "medline-train", "matos-theses"):
        for row in rows(f"parallel/{name}.en-fr.tsv.gz")[:45_000]:
            seen.update(_runs(row[side], language))
    return random.Random(SEED).sample([phrase for phrase, _ in seen.most_common(count)], count)


def _runs(text: str, language: str) -> Iterator[str]:
    words = [None if is_stop_word(span.of(text), language) else span for span in find_words(text)]
    for at, first in enumerate(words):
        for last in filter(None, words[at : at + 4] if first else ()):
            if "," not in (run := text[first.start : last.end]):
                yield run


def megabytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) >> 8


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


@main.command()
@click.argument("folder", type=Path)
@click.option("--terms", default=200_000)
def speed(folder: Path, terms: int) -> None:
    """Each contender runs in a new process. FOLDER keeps the terms for the next run."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (listed := folder / f"{terms}.json").exists():
        pairs = zip(phrases("source", "en", terms), phrases("target", "fr", terms), strict=True)
        texts = [row["source"] for row in rows("parallel/europarl-2010.en-fr.tsv.gz")]
        listed.write_text(json.dumps(list(pairs)))
        (folder / "texts.json").write_text(json.dumps(random.Random(SEED).sample(texts, 3000)))
    with TemporaryDirectory(dir=folder) as library:
        for step in (["store"], *(["find", who] for who in ("Foreword", *PEERS))):
            subprocess.run([sys.executable, __file__, *step, listed, library], check=True)


@main.command(hidden=True)
@click.argument("listed", type=Path)
@click.argument("library", type=Path)
def store(listed: Path, library: Path) -> None:
    entries = [Entry((Term("en", a), Term("fr", b))) for a, b in json.loads(listed.read_text())]
    with Termbases.open(library) as own:
        for name, work in {
            "import": lambda: own.add("Main", entries),
            "import again": lambda: own.add("Main", entries),
            "add one": lambda: own.add("Main", [Entry((Term("en", "zero-rating"),))]),
            "list all ids": lambda: list(own.ids("Main")),
            "search": lambda: list(own.ids("Main", containing="dumping")),
        }.items():
            print(f"{name}: {timed(work):,.1f} ms")
    print(f"file: {sum(path.stat().st_size for path in library.iterdir()) >> 20} MB")


@main.command(hidden=True)
@click.argument("who")
@click.argument("listed", type=Path)
@click.argument("library", type=Path)
def find(who: str, listed: Path, library: Path) -> None:
    texts = json.loads(listed.with_name("texts.json").read_text())
    terms = [term for term, _ in json.loads(listed.read_text())] if who in PEERS else []
    memory, start = megabytes(), time.process_time()
    own = PEERS[who](terms) if terms else Recogniser(Termbases.open(library), EN_FR).find
    print(f"{who}: open {(time.process_time() - start) * 1000:.0f} ms;", end=" ")
    print(f"first segment {timed(lambda: own(texts[0])):.0f} ms;", end=" ")
    for name, part in {
        "next 200": texts[1:201],
        "unseen": texts[201:],
        "again": texts[-500:],
    }.items():
        print(f"{name} {sum(timed(lambda t=t: own(t)) for t in part) / len(part):.3f} ms;", end=" ")
    grown = megabytes() - memory
    print(f"{sum(len(own(text)) for text in texts[-500:]) / 500:.1f} hits a segment; {grown} MB")


if __name__ == "__main__":
    main()
