"""The public corpora in ../shared/data, as sentences with a reference and answers."""

import gzip
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sacrebleu.metrics import BLEU, TER

from assistant.language.phrase_search import find_phrase
from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint
from assistant.mt.catalogue import find_model
from assistant.mt.drafter import Drafter
from assistant.mt.embedded.engine import EmbeddedEngine

DATA = Path(__file__).parents[2] / "shared/data"

# References mix straight and curly marks, and kinds of space, so no side is scored on them.
_PLAIN = str.maketrans("’‘“”„«»\u00a0\u202f", '\'\'"""""  ')


class Case(NamedTuple):
    source: str
    reference: str
    answers: tuple[Constraint, ...] = ()


def rows(name: str) -> list[dict[str, str]]:
    opener = gzip.open if name.endswith(".gz") else open
    with opener(DATA / name, "rt", encoding="utf-8", newline="\n") as file:
        header, *lines = (line.rstrip("\n").split("\t") for line in file)
    return [dict(zip(header, line, strict=True)) for line in lines]


def longest_documents(name: str, count: int) -> dict[str, list[Case]]:
    found = rows(name)
    return {
        document: [Case(row["source"], row["target"]) for row in found if row["doc"] == document]
        for document, _ in Counter(row["doc"] for row in found).most_common(count)
    }


def with_terms(name: str) -> list[Case]:
    """A terminology set. Each term is an answer for its first occurrence that is still free."""
    cases = []
    for row in rows(f"terminology/{name}.tsv"):
        answers: list[Constraint] = []
        for source, target in sorted(json.loads(row["terms"]), key=lambda term: -len(term[0])):
            for span in find_phrase(source, row["source"]):
                if not any(span.overlaps(answer.span) for answer in answers):
                    answers.append(Constraint(span, (target,)))
                    break
        if answers:
            ordered = tuple(sorted(answers, key=lambda answer: answer.span))
            cases.append(Case(row["source"], row["target"], ordered))
    return cases


def drafter(target: str = "fr", threads: int | None = None, model: str = "t5-small") -> Drafter:
    languages = LanguagePair("en", target)
    engine = EmbeddedEngine(find_model(model), languages, threads)
    return Drafter(engine, languages, default_typography(target))


def plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN).split())


def bleu(drafts: list[str], cases: list[Case]) -> float:
    return _score(BLEU(), drafts, cases)


def ter(drafts: list[str], cases: list[Case]) -> float:
    return _score(TER(normalized=True), drafts, cases)


def _score(metric: BLEU | TER, drafts: list[str], cases: list[Case]) -> float:
    references = [plain(case.reference) for case in cases]
    return metric.corpus_score(list(map(plain, drafts)), [references]).score
