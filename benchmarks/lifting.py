"""Lifted passages: planted and changed quotations, the noise in real new documents, and speed.

    python benchmarks/lifting.py accuracy FOLDER [--test]
    python benchmarks/lifting.py speed FOLDER

The library in FOLDER is made if there is none. Without --test it holds the development data.
"""

import os
import random
import re
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path

import lifting_sets as sets
from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.lifting import Lifted
from assistant.model.profile import Sharing
from assistant.model.reference import NewVersion
from assistant.references.lifting.index import FOLDER, Index
from assistant.store.references import Archive
from assistant.workflow.lifting.lifting import Survey, survey, update_indexes
from assistant.workflow.lifting.quotations import Quotations
from corpora import rows
from synthetic import synthetic_units

LANGUAGES = LanguagePair("en", "fr")
COUNT = 300
SIZES = (750_000, 1_500_000, 3_000_000)
HUNDRED_PAGES = 33_000  # words
BETWEEN = "Zanzibar's quokkas nibble marzipan."


def searched(sources: Sequence[str]) -> Survey:
    with closing(Quotations(sources, LANGUAGES, Sharing())) as quotations:
        return survey(quotations)


def passages_of(cases: Sequence[sets.Planted]) -> list[list[tuple[str, Lifted]]]:
    sources = [text for case in cases for text in (*case.segments, BETWEEN)]
    owners = [at for at, case in enumerate(cases) for _ in range(len(case.segments) + 1)]
    found: list[list[tuple[str, Lifted]]] = [[] for _ in cases]
    for number, passage in searched(sources).passages:
        found[owners[number - 1]].append((passage.span.of(sources[number - 1]), passage))
    return found


def words(text: str | None) -> list[str]:
    return re.findall(r"\w+", (text or "").lower())


def is_found(case: sets.Planted, found: list[tuple[str, Lifted]]) -> bool:
    """All its words are marked."""
    return not Counter(words(case.words)) - Counter(w for text, _ in found for w in words(text))


def is_right(case: sets.Planted, found: list[tuple[str, Lifted]]) -> bool:
    """The first translation has exactly the expected words, in order."""
    return [w for _, passage in found for w in words(passage.translation)] == words(
        case.translation
    )


def accuracy(is_test: bool) -> None:
    seed = 2027 if is_test else 1
    print("planted | cases | found | right words | forced | right when forced")
    for name, cases in sets.planted(is_test, COUNT, seed).items():
        every = list(zip(cases, passages_of(cases), strict=True))
        forced = [(c, found) for c, found in every if found and all(p.is_forced for _, p in found)]
        shares = [sum(is_found(*pair) for pair in every) / len(every), len(forced) / len(every)]
        right = [sum(is_right(*pair) for pair in own) / max(len(own), 1) for own in (every, forced)]
        texts = [f"{share:.1%}" if cases[0].translation else "-" for share in right]
        print(
            name, len(every), f"{shares[0]:.1%}", texts[0], f"{shares[1]:.1%}", texts[1], sep=" | "
        )
    print("\nchanged | cases | a question | old translation forced | a part forced")
    for name, cases in sets.changed(is_test, COUNT, seed).items():
        asked = whole = part = 0
        for case, found in zip(cases, passages_of(cases), strict=True):
            forced = [words(passage.translation) for _, passage in found if passage.is_forced]
            asked += any(passage.is_changed and passage.is_question for _, passage in found)
            whole += words(case.translation) in forced
            part += bool(forced)
        print(name, len(cases), f"{asked / len(cases):.1%}", whole, part - whole, sep=" | ")
    print("\nnew text | words | passages, forced and questions in 1,000 words | lifted")
    for name, sources in new_texts(is_test).items():
        found = searched(sources)
        kinds = [(1, p.is_forced, p.is_question) for _, p in found.passages] or [(0, 0, 0)]
        rates = (f"{1000 * sum(kind) / found.words:.2f}" for kind in zip(*kinds, strict=True))
        print(name, found.words, ", ".join(rates), f"{found.share:.1%}", sep=" | ")


def new_texts(is_test: bool) -> dict[str, list[str]]:
    """None of them is in the archive. The debates are those of its other year."""
    debates = rows(f"parallel/europarl-{2009 if is_test else 2010}.en-fr.tsv.gz")
    documents = [[row["source"] for row in own] for _, own in groupby(debates, lambda r: r["doc"])]
    chosen = random.Random(is_test).sample(documents, 40)
    others = ("newstest2013.en-fr", "tico19-dev.en-fr") if is_test else ("newstest2012.en-fr",)
    found = {name: [row["source"] for row in rows(f"parallel/{name}.tsv")] for name in others}
    return {"debates": [text for document in chosen for text in document], **found}


def speed(folder: Path) -> None:
    """The development archive grows with synthetic documents, which repeat its phrases."""
    new, size = [], 0
    for text in new_texts(False)["debates"]:
        new += [text] * ((size := size + len(text.split())) <= HUNDRED_PAGES)
    cases = sets.planted(False, 50, 3)
    quoting = [case for name in cases for case in cases[name] if not name.startswith("part")]
    old = [row["source"] for row in sets.archive_rows(False)[50_000:]][: len(new)]
    texts = {"new": new, "quoting": new[: -len(quoting)] + [case.segments[0] for case in quoting]}
    filler = islice(synthetic_units(SIZES[-1]), len(sets.archive_rows(False)), None)
    documents = (list(own) for _, own in groupby(filler, lambda unit: unit.document))
    print("segments | indexing s | index MB | new s | quoting s | all lifted s | found | peak MB")
    with Archive.open() as archive:
        for wanted in (0, *SIZES):
            size = sum(len(v.sentences) for v in archive.versions(archive.version_ids("en")))
            with archive.together():
                while size < wanted and (units := next(documents, None)):
                    sides = [[unit.variants[at].text.plain for unit in units] for at in (0, 1)]
                    name, size = units[0].document, size + len(units)
                    beads = [Bead(range(n, n + 1), range(n, n + 1), 1) for n in range(len(units))]
                    versions = [NewVersion(name, "", side) for side in sides]
                    archive.add(
                        name, "", dict(zip(LANGUAGES, versions, strict=True)), {"fr": beads}
                    )
            indexing = timed(lambda: Index(archive, "en").parts(anew=True))
            megabytes = sum(p.stat().st_size for p in (folder / FOLDER / "en").iterdir()) >> 20
            times = [timed(lambda t=text: searched(t)) for text in (*texts.values(), old)]
            found = sum(map(is_found, quoting, passages_of(quoting))) / len(quoting)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
            print(size, indexing, megabytes, *times, f"{found:.1%}", peak, sep=" | ", flush=True)


def timed(work: Callable[[], object]) -> str:
    start = time.process_time()
    work()
    return f"{time.process_time() - start:.2f}"


if __name__ == "__main__":
    os.environ["FOREWORD_HOME"], is_test = sys.argv[2], "--test" in sys.argv
    if not Path(sys.argv[2]).exists():
        sets.build_archive(is_test)
    update_indexes()
    speed(Path(sys.argv[2])) if sys.argv[1] == "speed" else accuracy(is_test)
