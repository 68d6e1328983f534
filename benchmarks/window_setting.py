"""What the window is timed on: a library with terms and references, and the files to open."""

import json
import subprocess
import sys
from functools import cache
from itertools import cycle, groupby, islice
from pathlib import Path

import docx

from assistant.language.words import find_words
from assistant.memory.lexicons import is_usable, learn
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link, Proposal, Rules
from assistant.model.memory import DEFAULT_MEMORY
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.workflow import opening
from corpora import rows

LANGUAGES = LanguagePair("en", "fr")
WORDS = 5_000
SEGMENTS = 50_000
ENGINE = "t5-small"
_REFERENCES = 20  # debates; the projects hold them too, so that there are passages to show


def prepare(folder: Path) -> None:
    """Makes what is lacking, in this folder and in the library that FOREWORD_HOME names."""
    folder.mkdir(exist_ok=True)
    makers = {
        "terms.tsv": _add_terms,
        "references.tsv": _add_references,
        "debate.docx": _write_document,
        "pairs.json": lambda path: path.write_text(json.dumps(_pairs())),
        "new.foreword": lambda path: _write_project(path, is_begun=False),
        "begun.foreword": lambda path: _write_project(path, is_begun=True),
    }
    for name, make in makers.items():
        if not (folder / name).exists():
            print(f"Making {name}", flush=True)
            make(folder / name)
    with Library.open() as store:
        if not is_usable(store, LANGUAGES):
            print("Learning the lexicon", flush=True)
            learn(store, LANGUAGES)


def forget_confirmations() -> None:
    """Or one run would find exact matches that the last has left."""
    with Library.open() as store:
        if any(memory.name == DEFAULT_MEMORY for memory in store.memories()):
            store.delete(list(store.ids(DEFAULT_MEMORY)))


@cache
def _rows() -> list[dict[str, str]]:
    found = rows("parallel/europarl-2010.en-fr.tsv.gz")
    return [row for row in found if row["source"].strip() and row["target"].strip()]


def _pairs() -> list[tuple[str, str]]:
    return [(row["source"], row["target"]) for row in islice(cycle(_rows()), SEGMENTS)]


def _add(path: Path, table: list[tuple[str, ...]], *command: str) -> None:
    path.write_text("".join("\t".join(cells) + "\n" for cells in table), encoding="utf-8")
    program = Path(sys.executable).with_name("foreword")
    subprocess.run([program, *command, path, "--from", "en", "--to", "fr"], check=True)


def _add_terms(path: Path) -> None:
    names = ("eurlex-glossary", "wmt21-dev")
    marked = (row for name in names for row in rows(f"terminology/{name}.en-fr.tsv"))
    terms = dict(term for row in marked for term in json.loads(row["terms"]))
    _add(path, [LANGUAGES, *terms.items()], "terms", "import")


def _add_references(path: Path) -> None:
    debates = [list(debate) for _, debate in groupby(_rows(), lambda row: row["doc"])]
    long = [debate for debate in debates if len(debate) >= 100]
    chosen = (row for debate in long[:: len(long) // _REFERENCES][:_REFERENCES] for row in debate)
    table = [(row["doc"], row["source"], row["target"]) for row in chosen]
    _add(path, [("doc", *LANGUAGES), *table], "references", "add")


def _write_document(path: Path) -> None:
    document, words = docx.Document(), 0
    for source, _ in _pairs():
        document.add_paragraph(source)
        if (words := words + len(source.split())) >= WORDS:
            break
    document.save(path)


def _write_project(path: Path, *, is_begun: bool) -> None:
    """One that is begun has its references for drafts, and the first half typed and confirmed."""
    pairs = _pairs()
    (document := path.with_name("debates.txt")).write_text(
        "\n".join(source for source, _ in pairs), encoding="utf-8"
    )
    job = opening.borrow(document, *LANGUAGES, lines=True)
    if is_begun:
        job.draft_with("copy", job.typography)  # so that the real engine has them all to redo
        job.receive({n: _proposal(*pair) for n, pair in enumerate(pairs, 1)})
        for number, (_, target) in enumerate(pairs[: SEGMENTS // 2], 1):
            job.type(number, typed := Text(f"{target} "))
            job.confirm(number, typed)
    job.draft_with(ENGINE, job.typography)
    job.leave_at("translate", 1 + is_begun * SEGMENTS // 2)
    job.project.save_as(path)
    job.close()


def _proposal(source: str, target: str) -> Proposal:
    words = zip(find_words(source), find_words(target), strict=False)
    draft = Draft(target, tuple(Link(*pair, 0.9) for pair in words))
    return Proposal(draft, Rules(), draft)
