"""Sets the difficulty profile's thresholds, and measures its predicted edit rate.

    python benchmarks/difficulty_profile.py norms [--write]
    python benchmarks/difficulty_profile.py edit-rate [--cache FOLDER]

Both read development documents only. --cache keeps t5-small's drafts, which take most of the time.
"""

import argparse
import gzip
import os
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import corpora
import difficulty_sets as sets
from assistant.difficulty.labels import ter_words
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.profile.edit_rate import edit_rate, mean_risk
from assistant.difficulty.profile.ratings import NORMS, UNIVERSAL, find_cases
from assistant.difficulty.profile.signs import length
from assistant.difficulty.ter import ter_alignment
from assistant.store.library import Library
from assistant.workflow.difficulty.profile import spread

STRETCH = 40  # segments: a thousand words or so, which stand for a short document
STRETCHES = 20  # of each corpus
PERCENTILES = (33, 85)
FLOORS = (0.5, 1.0)  # a stretch cannot tell less than one case from none
FALSE_ALARMS = 5  # more "misspellings" in edited text mean that the dictionary misses inflections
EDITED = ("mersenne", "tico19-dev", "europarl-2009", "matos-theses", "medline-train", "ntrex")
DOCUMENTS, SEGMENTS, LEAST_SEGMENTS = 8, 80, 12


def column(name: str, side: str) -> list[str]:
    return [row[side] for row in (sets.rows(name) if name in sets.FILES else corpora.rows(name))]


def treebank(name: str) -> list[str]:
    with gzip.open(corpora.DATA / f"tagged/{name}.conllu.gz", "rt", encoding="utf-8") as lines:
        return [line[9:].strip() for line in lines if line.startswith("# text = ")]


def texts() -> dict[str, dict[str, list[str]]]:
    """By language and corpus. Of TICO-19, the rows of the test documents are left out."""
    kept = {row["source"] for row in sets.rows("tico19-dev")}
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for name in (*EDITED, "postedit/sap.en-fr.tsv"):
        found["en"][Path(name).name] = column(name, "source")
    web = treebank("ewt.en")
    found["en"] |= {"web, 1": web[: len(web) // 2], "web, 2": web[len(web) // 2 :]}
    found["fr"] = {name: column(name, "target") for name in EDITED}
    for language in ("es", "ar", "ru", "zh"):
        rows = corpora.rows(f"parallel/tico19-dev.en-{language}.tsv")
        found[language]["tico19-dev"] = [row["target"] for row in rows if row["source"] in kept]
    found["es"]["gsd"] = treebank("gsd.es")
    for language in ("de", "ja"):
        found[language]["ntrex"] = column(f"parallel/ntrex.en-{language}.tsv", "target")
    return found


def rates(sources: list[str], language: str) -> dict[str, list[float]]:
    found = defaultdict(list)
    for start in spread(range(0, len(sources) - STRETCH + 1, STRETCH), STRETCHES):
        stretch = dict(enumerate(sources[start : start + STRETCH]))
        words = sum(length(text, language) for text in stretch.values())
        for factor, cases in find_cases(stretch, language).items():
            if language == "en" or factor not in UNIVERSAL:
                found[factor].append(1000 * len(cases) / words)
    return found


def norms(write: bool) -> None:
    lines = ["# Cases in 1,000 words: -1 up to the first figure, +1 above the second."]
    for language, by_corpus in texts().items():
        pooled = defaultdict(list)
        for name, sources in by_corpus.items():
            measured = rates(sources, language)
            medians = (f"{factor} {np.median(found):.1f}" for factor, found in measured.items())
            print(f"{language} {name}: {', '.join(medians)}", flush=True)
            for factor, found in measured.items():
                pooled[factor] += found
        if np.median(pooled.get("misspellings", 0)) > FALSE_ALARMS:
            del pooled["misspellings"], pooled["vocabulary"]
        lines += ["", f"[{language}]  # {max(map(len, pooled.values()))} stretches"]
        lines += (
            f"{factor} = {np.percentile(found, PERCENTILES).clip(FLOORS).round(1).tolist()}"
            for factor, found in pooled.items()
        )
    print(text := "\n".join(lines))
    if write:
        NORMS.write_text(f"{text}\n", encoding="utf-8")


def measure(rows: list[dict[str, str]], drafts: sets.Drafts, library: Library) -> list[float]:
    """The real edit rate, and the mean risk from the source alone and with drafts."""
    sources = [row["source"] for row in rows]
    made = drafts.of(sources)
    pairs = [(ter_words(d.text), ter_words(r["target"])) for d, r in zip(made, rows, strict=True)]
    real = sum(ter_alignment(*pair).edits for pair in pairs) / sum(len(r) for _, r in pairs)
    views = (dict(enumerate(given, 1)) for given in ([None] * len(made), made))
    risks = (Predictor(library, sets.EN_FR, sources).risks(view).values() for view in views)
    return [real, *map(mean_risk, risks)]


def fit(risk: np.ndarray, real: np.ndarray) -> np.ndarray:
    power, scale = np.polyfit(np.log(risk), np.log(real), 1)
    return np.array([np.exp(scale), power])


def edit_rates(cache: Path | None) -> None:
    drafts, names, found = sets.Drafts(cache, "fr"), [], []
    with TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        with Library.open() as library:
            for name in EDITED:
                for rows in development_documents(name):
                    names.append(name)
                    found.append(measure(rows, drafts, library))
    corpus, (real, *views) = np.array(names), np.array(found).T
    print(f"{len(real)} documents, TER {real.min():.0%} to {real.max():.0%}")
    predictions = {"a constant": np.array([real[corpus != name].mean() for name in names])}
    for view, risk in zip(("source alone", "with drafts"), views, strict=True):
        correlation = np.corrcoef(real, risk)[0, 1]
        print(f"  {view}: r {correlation:.2f}; scale and power {fit(risk, real).round(2)}")
        others = np.array([fit(risk[corpus != name], real[corpus != name]) for name in names])
        predictions[f"{view}, fitted without its corpus"] = others[:, 0] * risk ** others[:, 1]
        predictions[f"{view}, as shipped"] = np.array(list(map(edit_rate, risk)))
    print("Mean error in points:")
    for view, predicted in predictions.items():
        errors = 100 * abs(predicted - real)
        each = (f"{name} {errors[corpus == name].mean():.1f}" for name in dict.fromkeys(names))
        print(f"  {view}: {errors.mean():.1f} ({', '.join(each)})")


def development_documents(name: str) -> list[list[dict[str, str]]]:
    by_document = defaultdict(list)
    for row in sets.rows(name):
        by_document[row["doc"]].append(row)
    if name == "europarl-2009":  # debates of about 400 segments
        return [by_document[document][:SEGMENTS] for document in sets.documents(name)[110:115]]
    long_enough = (rows[:SEGMENTS] for rows in by_document.values() if len(rows) >= LEAST_SEGMENTS)
    return list(long_enough)[:DOCUMENTS]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["norms", "edit-rate"])
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    norms(options.write) if options.what == "norms" else edit_rates(options.cache)
