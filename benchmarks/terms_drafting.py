"""Drafting with a glossary in dictionary forms, through the store and the recogniser.

python benchmarks/terms_drafting.py [FOLDER]

The folder keeps the drafts without a glossary for the next run.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import simplemma
from sacrebleu.metrics import TER

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.term import Entry, Term
from assistant.mt.engine import Request
from assistant.store import codec
from assistant.store.termbases import Termbases
from assistant.terms.constraints import term_rules
from assistant.terms.recognition import Recogniser
from corpora import Case, drafter, plain, rows

_BARE = str.maketrans("äöü", "aou", "-")

engine = cache(partial(drafter, threads=1))


class Trial(NamedTuple):
    language: str
    glossary: Sequence[Entry]
    cases: Sequence[Case]


class Outcome(NamedTuple):
    case: Case
    request: Request
    draft: str
    terms: Counter[tuple[str, ...]]  # the translations of each term found, and how often it was


def entry(source: str, target: str, language: str, part_of_speech: str = "") -> Entry:
    return Entry((Term("en", source, part_of_speech=part_of_speech), Term(language, target)))


def tico(glossary: str, text: str = "tico19-dev") -> Trial:
    terms = rows(f"terminology/tico19-glossary-{glossary}.en-fr.tsv")
    entries = [entry(t["source"], t["target"], "fr", t.get("pos", "")) for t in terms]
    cases = [Case(row["source"], row["target"]) for row in rows(f"parallel/{text}.en-fr.tsv")]
    return Trial("fr", entries, cases)


def marked(name: str) -> Trial:
    """All the terms of a set make one glossary, which holds for all its sentences."""
    found, language = rows(f"terminology/{name}.tsv"), name[-2:]
    pairs = dict.fromkeys(tuple(pair) for row in found for pair in json.loads(row["terms"]))
    cases = [Case(row["source"], row["target"]) for row in found]
    return Trial(language, [entry(source, target, language) for source, target in pairs], cases)


def free_drafts(sources: Sequence[str], language: str, folder: Path) -> dict[str, Draft]:
    path = folder / f"free.{language}.jsonl"
    lines = path.read_text().splitlines() if path.exists() else []
    drafts = {source: codec.draft(raw["free"]) for source, raw in map(json.loads, lines)}
    new = [source for source in dict.fromkeys(sources) if source not in drafts]
    with path.open("a") as file:
        for source, draft in zip(new, engine(language).draft([*map(Request, new)]), strict=True):
            drafts[source] = draft
            print(codec.encode([source, {"free": draft}]), file=file)
    return drafts


def outcomes(trial: Trial, folder: Path) -> list[Outcome]:
    languages = LanguagePair("en", trial.language)
    with TemporaryDirectory() as library, Termbases.open(Path(library)) as store:
        store.add("Glossary", trial.glossary)
        recogniser = Recogniser(store, languages)
        hits = {case: found for case in trial.cases if (found := recogniser.find(case.source))}
    free = free_drafts([case.source for case in hits], trial.language, folder)
    requests, terms = [], []
    for case, found in hits.items():
        constraints, forbidden = term_rules(case.source, found, languages)
        requests.append(Request(case.source, constraints, free[case.source], forbidden=forbidden))
        # Every hit counts, also one that the rules leave to the engine.
        terms.append(Counter(tuple(t.text for s in h.senses for t in s.targets) for h in found))
    drafts = [draft.text for draft in engine(trial.language).draft(requests)]
    return list(map(Outcome, hits, requests, drafts, terms))


def uses(targets: Sequence[str], text: str, language: str) -> list[str]:
    """The words that are a form of a target. Told apart here, not by the product's own grammar."""
    words, found = _words(text, language), {}
    for wanted in sorted((_words(target, language) for target in targets), key=len):
        for start in range(len(words) - len(wanted) + 1):
            run = words[start : start + len(wanted)]
            if all(_is_form(*pair, language) for pair in zip(wanted, run, strict=True)):
                found[start] = " ".join(run)
    return list(found.values())


def _words(text: str, language: str) -> list[str]:
    """A German compound is one word, with a hyphen or without."""
    return re.findall(
        r"\w[\w-]*" if language == "de" else r"\w+", plain(text).lower().replace("œ", "oe")
    )


@cache
def _lemmas(word: str, language: str) -> set[str]:
    return {word, *(simplemma.lemmatize(w, language).lower() for w in (word, word.capitalize()))}


def _is_form(term: str, word: str, language: str) -> bool:
    is_inside = len(term) > 3 and term.translate(_BARE) in word.translate(_BARE)
    is_compound = language == "de" and (is_inside or term in word.split("-"))
    is_plural = len(term) > 2 and word in (f"{term}s", f"{term}e", f"{term}es")
    return is_compound or is_plural or bool(_lemmas(term, language) & _lemmas(word, language))


def _is_whole(form: str, term: str) -> bool:
    return len(form) <= len(term) + 3 and form.count("-") == term.count("-")


def tallies(outcome: Outcome, draft: str, language: str) -> Iterator[Counter[str]]:
    """For each term that the reference uses.

    Inflection is scored where the glossary has one translation, and the reference no compound.
    """
    for targets, times in outcome.terms.items():
        theirs, ours = (uses(targets, text, language) for text in (outcome.case.reference, draft))
        wanted = min(times, len(theirs))
        given = [" ".join(_words(target, language)) for target in targets]
        whole = [f for f in theirs if language != "de" or _is_whole(f, given[0])]
        scored = min(wanted, len(whole)) if len(set(given)) == 1 else 0
        yield Counter(
            wanted=wanted,
            used=min(wanted, len(ours)),
            scored=scored,
            inflected=min(scored, (Counter(whole) & Counter(ours)).total()),
            inserted=min(scored, sum(form in given for form in whole)),
        )


def ter(drafts: Sequence[str], cases: Sequence[Case]) -> float:
    """By segment, since it is slow and most drafts are the same with the glossary."""
    edits, lengths = zip(*map(_edits, drafts, (case.reference for case in cases)), strict=True)
    return 100 * sum(edits) / sum(lengths)


@cache
def _edits(draft: str, reference: str) -> tuple[float, float]:
    score = TER(normalized=True).sentence_score(plain(draft), [plain(reference)])
    return score.num_edits, score.ref_length


def report(name: str, language: str, found: list[Outcome]) -> None:
    cases, drafts = [o.case for o in found], [o.draft for o in found]
    free = [o.request.free.text for o in found if o.request.free]
    before, after = (
        sum(
            (t for o, d in zip(found, texts, strict=True) for t in tallies(o, d, language)),
            Counter(),
        )
        for texts in (free, drafts)
    )
    print(
        f"| {name} | {len(found):,} | {after['wanted']:,} "
        f"| {before['used'] / before['wanted']:.1%} | {after['used'] / after['wanted']:.1%} "
        f"| {ter(free, cases):.2f} | {ter(drafts, cases):.2f} "
        f"| {after['inserted'] / after['scored']:.1%} "
        f"| {after['inflected'] / after['scored']:.1%} |",
        flush=True,
    )


def main() -> None:
    print(
        "| Glossary | Segments | Occurrences | Used, no glossary | with | TER, no glossary | with "
        "| Reference's inflection, dictionary form | drafted |\n" + "|---" * 9 + "|"
    )
    trials = {f"TICO-19, {name.title()}": tico(name) for name in ("facebook", "google")}
    trials |= {name: marked(f"{name}.en-de") for name in ("dinu-iate-581", "dinu-wiktionary-975")}
    with TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        for name, trial in trials.items():
            report(name, trial.language, outcomes(trial, folder))


if __name__ == "__main__":
    main()
