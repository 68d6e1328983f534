"""The public corpora as material for the difficulty model. No test document is ever part of it."""

import json
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora
from assistant.difficulty.examples import Example, Material
from assistant.difficulty.labels import tagged_labels
from assistant.difficulty.testimony import MOST_UNITS
from assistant.difficulty.witnesses import Witnesses
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.term import Entry, Term
from assistant.mt.engine import Request
from assistant.store import codec
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser

EN_FR, EN_DE = LanguagePair("en", "fr"), LanguagePair("en", "de")
FILES = {
    "mersenne": "parallel/mersenne.en-fr.tsv.gz",
    "tico19-dev": "parallel/tico19-dev.en-fr.tsv",
    "europarl-2010": "parallel/europarl-2010.en-fr.tsv.gz",
    "europarl-2009": "parallel/europarl-2009.en-fr.tsv.gz",
    "matos-theses": "parallel/matos-theses.en-fr.tsv.gz",
    "medline-train": "parallel/medline-train.en-fr.tsv.gz",
    "ntrex": "parallel/ntrex.en-fr.tsv",
    "eurlex": "terminology/eurlex-glossary.en-fr.tsv",
    "mlqe-pe-train": "postedit/mlqe-pe-train.en-de.tsv.gz",
    "mlqe-pe-dev": "postedit/mlqe-pe-dev.en-de.tsv",
}
TESTED = ("mersenne", "tico19-dev", "europarl-2010")


class Drafts:
    """t5-small's drafts, kept in a folder if one is given."""

    def __init__(self, folder: Path | None, target: str) -> None:
        self._path, self._target = folder and folder / f"drafts.{target}.json", target
        stored = json.loads(self._path.read_bytes()) if self._path and self._path.exists() else {}
        self._raw = stored

    def of(self, sources: list[str]) -> list[Draft]:
        if new := sorted(set(sources) - self._raw.keys(), key=len):
            drafts = corpora.drafter(self._target).draft(list(map(Request, new)))
            self._raw |= json.loads(codec.encode(dict(zip(new, drafts, strict=True))))
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(json.dumps(self._raw))
        return [codec.draft(self._raw[source]) for source in sources]


@cache
def all_rows(name: str) -> list[dict[str, str]]:
    found = corpora.rows(FILES[name])
    return [{"doc": f"{name} {at // 50}"} | row for at, row in enumerate(found)]


def documents(name: str) -> list[str]:
    """The longest first."""
    return [document for document, _ in Counter(r["doc"] for r in all_rows(name)).most_common()]


def rows(*names: str) -> list[dict[str, str]]:
    """Without the test documents."""
    tested = {document for name in names if name in TESTED for document in documents(name)[:3]}
    return [row for name in names for row in all_rows(name) if row["doc"] not in tested]


def examples(chosen: list[dict[str, str]], drafts: Drafts) -> list[Example]:
    made = zip(chosen, drafts.of([row["source"] for row in chosen]), strict=True)
    return [Example(r["source"], d, r.get("target") or r["postedit"], r["doc"]) for r, d in made]


def post_edits(name: str, drafts: Drafts | None) -> list[Example]:
    """Another engine's drafts with their published labels, and t5-small's as a second opinion."""
    chosen = rows(name)
    opinions = drafts.of([row["source"] for row in chosen]) if drafts else [None] * len(chosen)
    return [
        Example(
            row["source"],
            Draft(row["mt"]),
            row["postedit"],
            row["doc"],
            tagged_labels(row["source"], [tag == "BAD" for tag in row["source_tags"].split()]),
            opinion,
        )
        for row, opinion in zip(chosen, opinions, strict=True)
    ]


def memory(*names: str) -> Witnesses:
    units = [(row["source"], row["target"], row["doc"]) for row in rows(*names)]
    return Witnesses.of(units[:MOST_UNITS])


@cache
def french(cache_folder: Path | None) -> list[Material]:
    """All of it is CC0, CC BY or CC BY-SA."""
    drafts = Drafts(cache_folder, "fr")
    theses = list(dict.fromkeys(row["doc"] for row in rows("matos-theses")))[:150]
    science = rows("mersenne") + [row for row in rows("matos-theses") if row["doc"] in theses]
    health = [
        (row["source"], row["target"])
        for maker in ("facebook", "google")
        for row in corpora.rows(f"terminology/tico19-glossary-{maker}.en-fr.tsv")
    ]
    law = [tuple(term) for row in rows("eurlex") for term in json.loads(row["terms"])]
    large = memory("mersenne", "matos-theses", "ntrex", "tico19-dev", "eurlex")
    return [
        Material(examples(science, drafts), EN_FR, large),
        Material(examples(rows("tico19-dev"), drafts), EN_FR, large, _finder(health)),
        Material(examples(rows("ntrex"), drafts), EN_FR, memory("ntrex")),
        Material(examples(rows("eurlex"), drafts), EN_FR, None, _finder(law)),
    ]


def part_of(material: Material, step: int = 3) -> Material:
    """One hundred of its examples in so many hundreds."""
    kept = [example for at, example in enumerate(material.examples) if at // 100 % step == 0]
    return material._replace(examples=kept)


def _finder(terms: list[tuple[str, ...]]):
    with TemporaryDirectory() as folder, Termbases.open(Path(folder)) as store:
        store.add("Terms", (Entry((Term("en", one), Term("fr", other))) for one, other in terms))
        find = Recogniser(store, EN_FR).find
        return {row["source"]: find(row["source"]) for row in rows("tico19-dev", "eurlex")}.get


def line(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )
