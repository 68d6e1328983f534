"""The documents on which adaptation is trained, developed and tested. None is in two."""

import html
import re
from itertools import accumulate
from pathlib import Path

import corpora
import difficulty_sets
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library
from corpora import Case

LONG = 8  # words of a sentence that no memory may share with its test
TESTED_WORDS, _DEVELOPED = 2500, 3000  # of a document
_TAG = re.compile(r"<x [^>]*>|(<[^>]*>)")


def document(name: str, title: str) -> list[Case]:
    return [
        Case(r["source"], r["target"]) for r in difficulty_sets.all_rows(name) if r["doc"] == title
    ]


def eurlex(part: str) -> list[Case]:
    """Without its tags. The file does not say where its documents end."""

    def plain(markup: str) -> str:
        return " ".join(html.unescape(_TAG.sub(lambda tag: "" if tag[1] else " ", markup)).split())

    rows = corpora.rows(f"parallel/eurlex-markup-{part}.en-fr.tsv")
    return [Case(plain(row["source"]), plain(row["target"])) for row in rows]


def opening(cases: list[Case], words: int) -> list[Case]:
    """The first segments, up to so many source words."""
    totals = accumulate(len(case.source.split()) for case in cases)
    return [case for case, total in zip(cases, totals, strict=True) if total <= words]


def training() -> dict[str, list[Case]]:
    """All of it is CC0, CC BY or CC BY-SA."""
    titles = {
        "mersenne": ["mersenne14", "mersenne17", "mersenne3"],
        "tico19-dev": ["wiki_13", "PubMed_9", "CMU_1"],
    }
    found = {title: document(name, title) for name, chosen in titles.items() for title in chosen}
    news = [Case(row["source"], row["target"]) for row in difficulty_sets.all_rows("ntrex")]
    found |= {"eurlex-a": eurlex("dev"), "ntrex": news}
    return {title: opening(cases, _DEVELOPED) for title, cases in found.items()}


def training_part(cases: list[Case]) -> list[Case]:
    """Of the theses that are held out for development, those that training may see."""
    return cases[len(opening(cases, _DEVELOPED)) :]


def development() -> dict[str, list[Case]]:
    titles = {"mersenne": "mersenne16", "tico19-dev": "wiki_5", "europarl-2009": "ep-09-10-08-008"}
    found = {title: document(name, title) for name, title in titles.items()}
    return found | {"eurlex-b": eurlex("dev")[1600:]}


def tested() -> dict[str, list[Case]]:
    longest = ((n, t) for n in difficulty_sets.TESTED for t in difficulty_sets.documents(n)[:3])
    return {title: document(name, title) for name, title in longest} | {"eurlex": eurlex("test")}


def split(name: str, is_test: bool) -> tuple[list[Case], list[Case]]:
    """A memory, and sentences of other documents. It has no document that shares a long one."""
    rows = difficulty_sets.all_rows(name)
    if name == "matos-theses":
        asked = [row for row in rows if row["doc"].startswith("test")]
    else:
        asked = corpora.rows("parallel/medline-2018.en-fr.tsv")
    kept = _apart_from(asked, rows)
    if not is_test:
        titles = list(dict.fromkeys(row["doc"] for row in rows))
        held = set(titles[:45] if name == "matos-theses" else titles[7::70])
        asked = [row for row in kept if row["doc"] in held]
        kept = _apart_from(asked, kept)
    memory, cases = ([Case(r["source"], r["target"]) for r in part] for part in (kept, asked))
    return memory, cases


def _apart_from(asked: list[dict[str, str]], rows: list[dict[str, str]]) -> list[dict[str, str]]:
    texts = (row[side] for row in asked for side in ("source", "target"))
    long = {text for text in texts if len(text.split()) >= LONG}
    held = {row["doc"] for row in rows if row["source"] in long or row["target"] in long}
    held |= {row["doc"] for row in asked}
    return [row for row in rows if row["doc"] not in held]


def library_of(memory: list[Case], folder: Path) -> Library:
    """With its lexicon."""
    from assistant.memory.lexicons import learn

    library = Library.open(folder)
    if memory and not library.count():
        units = (Unit((Variant("en", Text(s)), Variant("fr", Text(t)))) for s, t, _ in memory)
        library.add("Main", units)
        learn(library, difficulty_sets.EN_FR)
    return library
