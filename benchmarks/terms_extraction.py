"""Term extraction: whether the first translation is the reference's, and how long it takes.

Each set is extracted from its own rows alone, with an empty library. Times are CPU time.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import click

from assistant.language.lemmas import lemma
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words
from assistant.memory.lexicons import learn
from assistant.memory.renderings import Renderings
from assistant.model.document import LanguagePair
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library
from corpora import rows

DEVELOPMENT = ("sap.en-fr",)
TEST = ("eurlex-glossary.en-fr", "wmt21-dev.en-fr")
LEAST_OCCURRENCES = 3

Pairs = list[tuple[str, str]]

_YAKE = """
import sys, yake
text = open(sys.argv[1], encoding="utf-8").read()
yake.KeywordExtractor(lan="en", n=3, top=2000, dedup_lim=1).extract_keywords(text)
"""


def lemmas(phrase: str, language: str) -> tuple[str, ...]:
    """Every word counts, and their order; case, hyphens, apostrophes and inflection do not."""
    key = phrase_key(phrase)
    return tuple(lemma(word.of(key), language) for word in find_words(key))


def timed(*command: str | Path, home: str = "") -> tuple[str, float]:
    start = sum(os.times()[2:4])
    environment = os.environ | {"FOREWORD_HOME": home, "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    return done.stdout.decode(), sum(os.times()[2:4]) - start


def extract(pairs: Pairs) -> tuple[list[dict], float]:
    """By the command, as a user would."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "text.tsv")
        table.write_text("".join(f"{a}\t{b}\n" for a, b in [("en", "fr"), *pairs]), "utf-8")
        command = Path(sys.executable).with_name("foreword")
        output, seconds = timed(command, "terms", "extract", table, "--json", home=folder)
    return list(map(json.loads, output.splitlines())), seconds


def ask(pairs: Pairs, phrases: list[str]) -> list[str]:
    """The first rendering of each phrase, in a memory of these pairs."""
    languages = LanguagePair("en", "fr")
    with tempfile.TemporaryDirectory() as folder, Library.open(Path(folder)) as library:
        library.add("Main", (Unit(tuple(map(Variant, languages, map(Text, p)))) for p in pairs))
        learn(library, languages)
        return [
            found[0].text if found else "" for found in Renderings(library, languages).of(phrases)
        ]


def score(name: str, shows_misses: bool) -> None:
    table = rows(f"terminology/{name}.tsv")
    references: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    spelled, spellings = set(), {}
    pairs = [(row["source"], row["target"]) for row in table]
    for row in table:
        for source, target in json.loads(row["terms"]):
            references[lemmas(source, "en")][target] += 1
            spelled.add(phrase_key(source))
            spellings.setdefault(lemmas(source, "en"), source)
    offers = []
    for record in extract(pairs)[0]:
        offers += [(source, record["target"]) for source in (record["source"], *record["variants"])]
        offers.append((record["abbreviation"] or "", record["target_abbreviation"]))
    # Of "report" and "reporting", which have one lemma, the one that the set spells counts.
    proposed: dict[tuple[str, ...], str | None] = {}
    for source, target in sorted(offers, key=lambda offer: phrase_key(offer[0]) not in spelled):
        proposed.setdefault(lemmas(source, "en"), target)
    terms = {key: found for key, found in references.items() if found.total() >= LEAST_OCCURRENCES}
    listed = [key for key in terms if key in proposed]
    print(f"{name}: {len(table)} rows, {len(terms)} terms, {len(listed)} of them proposed")

    def report(way: str, level: Callable[[str], object]) -> list[tuple[str, ...]]:
        right = [key for key in listed if level(proposed[key] or "") in map(level, terms[key])]
        shares = f"{len(right) / len(listed):.1%} of those, {len(right) / len(terms):.1%} of all"
        print(f"  {len(right)} equal {way}: {shares}")
        return right

    right = report("but for inflection", lambda text: lemmas(text, "fr"))
    report("as written", phrase_key)
    asked = zip(terms.values(), ask(pairs, [spellings[key] for key in terms]), strict=True)
    count = sum(lemmas(text, "fr") in (lemmas(t, "fr") for t in found) for found, text in asked)
    print(f"  {count} equal but for inflection when each is asked for: {count / len(terms):.1%}")
    for key in terms if shows_misses else ():
        if key not in right:
            print(f"    {' '.join(key)}: {proposed.get(key, '(not proposed)')}; {dict(terms[key])}")


def speed(with_peers: bool) -> None:
    pairs = [(r["source"], r["target"]) for r in rows("parallel/medline-train.en-fr.tsv.gz")]
    for part in (pairs[: len(pairs) // 10], pairs):
        records, seconds = extract(part)
        print(f"{len(part):,} pairs: {seconds:.1f} s for {len(records):,} candidates")
    if with_peers:
        for name, other in peers(pairs).items():
            print(f"{name}: {other:.1f} s; Foreword takes {seconds / other:.2f} times that")


def peers(pairs: Pairs) -> dict[str, float]:
    """Neither aligns: poterminology translates only the terms that are a whole segment."""
    from translate.storage.po import pofile

    store = pofile()
    for number, (source, target) in enumerate(pairs):
        unit = store.addsourceunit(source)
        unit.target = target
        unit.addlocation(f"medline:{number}")
    with tempfile.TemporaryDirectory() as folder:
        po, text = Path(folder, "text.po"), Path(folder, "text.txt")
        po.write_bytes(bytes(store))
        text.write_text("\n".join(source for source, _ in pairs), "utf-8")
        poterminology = sys.executable, "-m", "translate.tools.poterminology"
        return {
            "poterminology": timed(*poterminology, po, "-o", Path(folder, "terms.pot"))[1],
            "YAKE": timed(sys.executable, "-c", _YAKE, text)[1],
        }


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(["development", "test", "speed"]))
@click.option("--misses", is_flag=True, help="List the terms that were not translated right.")
@click.option("--peers/--no-peers", "with_peers", default=True, help="Time them too.")
def main(part: str, misses: bool, with_peers: bool) -> None:
    if part == "speed":
        speed(with_peers)
    for name in {"development": DEVELOPMENT, "test": TEST}.get(part, ()):
        score(name, misses)


if __name__ == "__main__":
    main()
