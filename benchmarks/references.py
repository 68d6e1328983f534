"""Reference documents: how well versions are paired, and what adding them costs.

    references.py pairing [dev]   documents of the corpora, written out as Word files
    references.py fit             the weights of the verdict, from the development sets
    references.py table           Europarl as one table
    references.py catalogue       adding and listing among 400,000 entries
    references.py growth          whether a document costs more in a larger archive

Each document is written in paragraphs of one to five rows. In a translation, 2% of the rows are
left out. One version in seven is missing, so that its fellows have nothing to be paired with.
"""

import gzip
import os
import random
import resource
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from xml.sax.saxutils import escape

from assistant.formats.markup import cleaned
from assistant.formats.word.blank import new_document
from assistant.references import pairing_verdict
from assistant.store.references import Archive
from assistant.workflow.archive import matching
from assistant.workflow.archive.adding import add_references
from assistant.workflow.archive.archive import Wanted, stock
from corpora import DATA, rows

Document = dict[str, list[str]]  # rows by language

# A corpus, its other languages, how many documents are taken, and into how many rows they are cut.
DEVELOPMENT = [
    ("europarl-2009.en-{}.tsv.gz", "fr", 150, 0),
    ("medline-train.en-{}.tsv.gz", "fr", 200, 0),
    ("tico19-dev.en-{}.tsv", "fr es ar ru zh", 60, 16),
]
TEST = [
    ("europarl-2010.en-{}.tsv.gz", "fr", 150, 0),
    ("matos-theses.en-{}.tsv.gz", "fr", 300, 0),
    ("mersenne.en-{}.tsv.gz", "fr", 23, 0),
    ("ntrex.en-{}.tsv", "fr de ja", 123, 0),
]
NAMINGS = ["helpful", "unhelpful", "misleading"]
SHORTEST = 3  # rows; Europarl repeats hundreds of one-line items word for word


def documents(name: str, languages: str, count: int, cut: int) -> list[Document]:
    found: dict[tuple[str, int], Document] = defaultdict(dict)
    for language in languages.split():
        grouped = defaultdict(list)
        for at, row in enumerate(rows(f"parallel/{name.format(language)}")):
            grouped[row["doc"], at // cut if cut else 0].append(row)
        for key, own in grouped.items():
            found[key] |= {"en": [r["source"] for r in own], language: [r["target"] for r in own]}
    distinct = {tuple(d["en"]): d for d in found.values() if len(d["en"]) >= SHORTEST}
    return random.Random(1).sample([*distinct.values()], min(count, len(distinct)))


def write_out(texts: list[Document], folder: Path, naming: str) -> dict[str, int]:
    """Which document each file is. "misleading" names are alike for different documents."""
    chance, truth = random.Random(2), {}
    folder.mkdir()
    by_size = sorted(range(len(texts)), key=lambda number: len(texts[number]["en"]))
    neighbour = dict(zip(by_size, [*by_size[1:], by_size[0]], strict=True))
    for number, document in enumerate(texts):
        paragraph = [0]
        for _ in range(max(map(len, document.values()))):
            paragraph.append(paragraph[-1] + (chance.random() < 1 / 3))
        for language, lines in document.items():
            if chance.random() < 1 / 7:
                continue
            kept = defaultdict(list)
            for at, line in enumerate(lines):
                if language == "en" or chance.random() > 0.02:
                    kept[paragraph[at]].append(escape(cleaned(line)))
            body = "".join(f"<w:p><w:r><w:t>{' '.join(p)}</w:t></w:r></w:p>" for p in kept.values())
            stem = {
                "helpful": f"doc{number}_{language}",
                "unhelpful": f"{chance.getrandbits(40):013}",
                "misleading": f"doc{number if language == 'en' else neighbour[number]}_{language}",
            }[naming]
            (folder / f"{stem}.docx").write_bytes(new_document(f"<w:body>{body}</w:body>", {}))
            truth[f"{stem}.docx"] = number
    return truth


def add(scratch: Path, *paths: Path) -> float:
    os.environ["FOREWORD_HOME"] = str(scratch / "library")
    start = time.process_time()
    add_references(paths, processes=1)
    return time.process_time() - start


def megabytes(scratch: Path, pattern: str = "*") -> float:
    return sum(file.stat().st_size for file in (scratch / "library").rglob(pattern)) / 1e6


def pairing(sets: list[tuple[str, str, int, int]], namings: list[str]) -> None:
    for name, languages, count, cut in sets:
        texts = documents(name, languages, count, cut)
        for naming in namings:
            with tempfile.TemporaryDirectory() as temporary:
                scratch = Path(temporary)
                truth = write_out(texts, scratch / "files", naming)
                seconds, again = add(scratch, scratch / "files"), add(scratch, scratch / "files")
                with Archive.open() as archive:
                    made = [p for r in archive.references() for p in combinations(r.versions, 2)]
                    sentences = archive.last_sentence()
                right = sum(truth[one.name] == truth[other.name] for one, other in made)
                true = sum(n * (n - 1) // 2 for n in Counter(truth.values()).values())
                print(
                    f"{name.split('.')[0]}, {naming}: {len(truth)} files, {sentences} sentences; "
                    f"{right} of {true} pairs found, {len(made) - right} wrong; {seconds:.1f} s, "
                    f"again {again:.2f} s; {megabytes(scratch):.1f} MB",
                    flush=True,
                )


def fit() -> None:
    """On the proposals that pairing really meets. None is accepted, so that all are tried."""
    from sklearn.linear_model import LogisticRegression

    seen, signs, labels, truth = set(), [], [], dict[str, int]()
    real = matching.try_pair

    def noting(languages, source, target):  # type: ignore[no-untyped-def]
        trial = real(languages, source, target)
        if (key := (source.path, target.path)) not in seen:
            seen.add(key)
            signs.append(pairing_verdict.signs(source.sentences, target.sentences, trial.beads))
            labels.append(truth[source.name] == truth[target.name])
        return trial._replace(odds=-100)

    matching.try_pair = noting
    for corpus in DEVELOPMENT:
        with tempfile.TemporaryDirectory() as temporary:
            truth = write_out(documents(*corpus), Path(temporary, "files"), "misleading")
            add(Path(temporary), Path(temporary, "files"))
    model = LogisticRegression(C=3, fit_intercept=False, class_weight="balanced", max_iter=2000)
    print(len(labels), "pairs:", tuple(model.fit(signs, labels).coef_[0].round(2).tolist()))


def table() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        years = [DATA / f"parallel/europarl-{year}.en-fr.tsv.gz" for year in (2009, 2010)]
        bodies = [gzip.decompress(year.read_bytes()).partition(b"\n")[2] for year in years]
        (path := scratch / "europarl.tsv").write_bytes(b"".join([b"doc\ten\tfr\n", *bodies]))
        seconds, again = add(scratch, path), add(scratch, path)
        with Archive.open() as archive:
            print(f"{len(archive.references())} documents, {archive.last_sentence()} sentences")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"{seconds:.1f} s, again {again:.2f} s, {peak:.0f} MB of memory")
        own = megabytes(scratch, "references.*")
        print(f"{own:.0f} MB in the archive, {megabytes(scratch):.0f} in all")


def growth() -> None:
    """Abstracts under unhelpful names, added in equal lots."""
    texts = documents("medline-train.en-{}.tsv.gz", "fr", 1200, 0)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        for start in range(0, len(texts), 400):
            truth = write_out(texts[start : start + 400], scratch / str(start), "unhelpful")
            seconds = add(scratch, scratch / str(start))
            print(
                f"after {start} documents: {1000 * seconds / len(truth):.1f} ms a file", flush=True
            )


def catalogue() -> None:
    """The entries are made up, in three languages, and have no text."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        texts = documents(*DEVELOPMENT[1][:2], 151, 0)
        for name, start in (("warm", 0), ("before", 50), ("after", 100)):
            write_out(texts[start : start + 50], scratch / name, "unhelpful")
        add(scratch, scratch / "warm")
        print(f"50 documents into a small archive: {add(scratch, scratch / 'before'):.2f} s")
        with Archive.open() as stored:
            stored.database.executescript(_MADE_UP)
        write_out(texts[150:], scratch / "indexing", "helpful")
        add(scratch, scratch / "indexing")  # the index of passages takes in the entries
        print(f"50 more among 400,000: {add(scratch, scratch / 'after'):.2f} s")
        for wanted in (Wanted(), Wanted(doubtful=True), Wanted("absent")):
            start = time.process_time()
            stock(wanted, 200)
            print(f"{wanted}: {1000 * (time.process_time() - start):.0f} ms")


_MADE_UP = """
BEGIN;
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS
    (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT 400000) SELECT i FROM n;
INSERT INTO documents SELECT i, i || '.docx', 'A/' || i, 'A/' || i, 'Report ' || i, '', i % 2, 0
    FROM n;
INSERT INTO versions SELECT 100 * i + key, 0, random(), i, key, value, i || value, '/' || i || value
    FROM n, json_each('["it", "pt", "nl"]');
INSERT INTO clues SELECT random() AS clue, v.id FROM versions v, json_each('[1, 2, 3]') ORDER BY 1;
UPDATE counter SET next_sentence = 50000000;
COMMIT;
"""

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pairing", "dev", *namings]:
            pairing(DEVELOPMENT, namings or NAMINGS)
        case ["pairing", *namings]:
            pairing(TEST, namings or NAMINGS)
        case ["fit" | "table" | "growth" | "catalogue" as name]:
            globals()[name]()
        case _:
            print(__doc__)
