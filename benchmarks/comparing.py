"""Comparing two versions: how many planted changes are classed right, and how fast.

    python benchmarks/comparing.py [dev | test | speed | revision]

The peers are difflib and diff-match-patch. They are given whole sentences, and then the rules
that a user of theirs would write: a deleted sentence that is inserted elsewhere has moved, and one
that is replaced by a like one is edited. Times are of the CPU, and the best of three turns.
"""

import difflib
import io
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby, takewhile
from pathlib import Path

import docx
from diff_match_patch import diff_match_patch

from assistant.formats.documents import read_document
from assistant.memory.differences import differences
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from assistant.references.comparison.listing import pair
from assistant.workflow.reading_back.alignment import Alignment
from corpora import rows

SETS = {
    "dev": ("europarl-2009.en-fr.tsv.gz", "eurlex-markup-dev.en-fr.tsv", "medline-2018.en-fr.tsv"),
    "test": (
        *("europarl-2010.en-fr.tsv.gz", "eurlex-markup-test.en-fr.tsv"),
        *("medline-train.en-fr.tsv.gz", "mersenne.en-fr.tsv.gz", "tico19-dev.en-zh.tsv"),
    ),
}
KINDS = ("edited", "added", "deleted", "moved")
LENGTH, DOCUMENTS, RATE = 400, 40, 0.1  # in sentences; and changes for each sentence
WORDS_A_PAGE = 500

Verdict = tuple[str, str | None, str | None]  # the change, the old text and the new
Method = Callable[[list[str], list[str]], list[Verdict]]


def is_spaced(text: str) -> bool:
    return text.count(" ") * 12 > len(text)


def words(text: str) -> list[str]:
    return text.split() if text.isascii() or is_spaced(text) else list(text)


def edited(text: str, other: str, chance: random.Random) -> str:
    """With one to three stretches replaced, put in or taken out: up to a third of its words."""
    space = " " * is_spaced(text)
    own, others = (list(each.split(" ") if space else each) for each in (text, other))
    allowance = max(1, len(own) // 3)
    for _ in range(chance.randint(1, 3)):
        if length := min(chance.randint(1, 3), allowance):
            allowance -= length
            gone, come = chance.choice([(length, length), (0, length), (length, 0)])
            at = chance.randint(0, len(own) - gone)
            own[at : at + gone] = chance.choices(others, k=come)
    return space.join(own)


def planted(
    old: list[str], spare: list[str], chance: random.Random, rate: float = RATE
) -> tuple[list[str], list[Verdict]]:
    """Changes fall anywhere, side by side too. All but edits take up to five sentences at once.

    No sentence is both deleted and added, since that is what a move is.
    """
    truth: list[Verdict] = []
    rest, arrivals, added, deleted, at = [], [], set(), set(), 0
    while at < len(old):
        kind = chance.choice(KINDS) if chance.random() < rate else "same"
        block = old[at : at + chance.choice([1, 1, 1, 2, 3, 5])]
        if kind == "added":
            block = [text for text in chance.sample(spare, len(block)) if text not in deleted]
            truth += [(kind, None, text) for text in block]
            rest.append((at, block))
            added.update(block)
            continue
        if kind == "deleted" and added.intersection(block):
            continue
        deleted.update(block * (kind == "deleted"))
        if kind in ("same", "edited"):
            block, text = block[:1], block[0]
            if kind == "edited" and len(text) > 25:
                text = edited(text, chance.choice(spare), chance)
            truth.append(("same" if text.split() == block[0].split() else kind, block[0], text))
            rest.append((at, [text]))
        else:
            truth += [(kind, text, text if kind == "moved" else None) for text in block]
            if kind == "moved":  # far enough that it is this block which moved
                arrivals.append(((at + chance.randint(20, len(old) - 20)) % len(old), block))
        at += len(block)
    blocks = sorted(rest + arrivals, key=lambda placed: placed[0])
    return [text for _, block in blocks for text in block], truth


def ours(old: list[str], new: list[str]) -> list[Verdict]:
    found = []
    for kind, left, right, _, is_departure in pair(old, new):
        texts = " ".join(old[left.start : left.stop]), " ".join(new[right.start : right.stop])
        if not is_departure:
            found.append((kind, texts[0] or None, texts[1] or None))
            if kind == "edited":
                differences(*texts)
    return found


def with_difflib(old: list[str], new: list[str]) -> list[Verdict]:
    codes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return classed([(old[a:b], new[c:d]) for _, a, b, c, d in codes])


def with_diff_match_patch(old: list[str], new: list[str]) -> list[Verdict]:
    peer = diff_match_patch()
    peer.Diff_Timeout = 0
    left, right, lines = peer.diff_linesToChars("\n".join([*old, ""]), "\n".join([*new, ""]))
    peer.diff_charsToLines(diffs := peer.diff_main(left, right, False), lines)
    groups = (list(group) for _, group in groupby(diffs, key=lambda diff: diff[0] == 0))
    return classed(
        [
            tuple("".join(t for way, t in group if way != other).split("\n")[:-1] for other in ways)
            for group in groups
            for ways in [(1, -1)]
        ]
    )


def classed(stretches: list[tuple[list[str], list[str]]]) -> list[Verdict]:
    changed = [stretch for stretch in stretches if stretch[0] != stretch[1]]
    gone, come = (Counter(text for each in changed for text in each[side]) for side in (0, 1))
    moved = gone & come
    found: list[Verdict] = [("same", t, t) for old, new in stretches if old == new for t in old]
    found += [("moved", text, text) for text in moved.elements()]
    unseen = moved.copy(), moved.copy()
    for stretch in changed:
        old, new = (list(without(*both)) for both in zip(stretch, unseen, strict=True))
        for text in old:
            ratios = [difflib.SequenceMatcher(None, words(text), words(t)).ratio() for t in new]
            if max(ratios, default=0) >= 0.5:
                found.append(("edited", text, new.pop(ratios.index(max(ratios)))))
            else:
                found.append(("deleted", text, None))
        found += [("added", None, text) for text in new]
    return found


def without(texts: list[str], unseen: Counter[str]) -> Iterator[str]:
    for text in texts:
        unseen[text] -= 1
        if unseen[text] < 0:
            yield text


METHODS: dict[str, Method] = {
    "Foreword": ours,
    "difflib": with_difflib,
    "diff-match-patch": with_diff_match_patch,
}


def sentences(name: str) -> list[str]:
    column = "target" if name.endswith("zh.tsv") else "source"
    texts = (re.sub("</?[gx]( [^>]*)?>", "", row[column]) for row in rows(f"parallel/{name}"))
    return [text.strip() for text in texts if text.strip()]


def cases(name: str) -> Iterator[tuple[list[str], list[str], list[Verdict]]]:
    """What is added comes from elsewhere in the corpus, so it may repeat or resemble the text."""
    texts, chance = sentences(name), random.Random(1)
    for _ in range(DOCUMENTS):
        at = chance.randrange(len(texts) - LENGTH)
        old = texts[at : at + LENGTH]
        yield old, *planted(old, texts[:at] + texts[at + LENGTH :], chance)


def accuracy(names: tuple[str, ...]) -> None:
    print("text", "repeated", "method", "planted", *KINDS, "all", "unchanged", sep="\t")
    for name in names:
        made = list(cases(name))
        repeated = sum(n for old, *_ in made for n in Counter(old).values() if n > 1)
        truths = Counter(kind for *_, truth in made for kind, *_ in truth)
        for method, compare in METHODS.items():
            hits = (Counter(compare(old, new)) & Counter(truth) for old, new, truth in made)
            right = Counter(kind for hit in hits for kind, *_ in hit.elements())
            groups = (*zip(KINDS), KINDS, ["same"])
            shares = (sum(map(right.get, g, [0] * 4)) / sum(map(truths.get, g)) for g in groups)
            count, share = sum(map(truths.get, KINDS)), repeated / DOCUMENTS / LENGTH
            print(name, f"{share:.0%}", method, count, *(f"{s:.2%}" for s in shares), sep="\t")


def seconds(job: Callable[..., object], *arguments: object) -> float:
    def turn() -> float:
        before = time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        job(*arguments)
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(turn() for _ in range(3))


def as_word(texts: list[str], path: Path) -> Path:
    """In paragraphs of about four sentences, which end after the same ones in both versions."""
    document, paragraph = docx.Document(), []
    last = document.add_paragraph()
    for text in texts:
        paragraph.append(text)
        if len(text) % 4 == 0:
            last.insert_paragraph_before(" ".join(paragraph))
            paragraph = []
    last.text = " ".join(paragraph)
    document.save(path)
    return path


def speed() -> None:
    texts = sentences(SETS["test"][0])
    print("pages", "sentences", "changes", *METHODS, "command", "with -o", sep="\t")
    for pages, rate in ((500, 0.01), (500, RATE), (5000, RATE)):
        lengths = accumulate(len(text.split()) for text in texts)
        old = texts[: len(list(takewhile((pages * WORDS_A_PAGE).__gt__, lengths)))]
        new, _ = planted(old, texts[len(old) :], random.Random(1), rate)
        times = [seconds(m, old, new) for m in METHODS.values() if pages == 500 or m is ours]
        with tempfile.TemporaryDirectory() as folder:
            files = as_word(old, Path(folder, "old.docx")), as_word(new, Path(folder, "new.docx"))
            command = [Path(sys.executable).with_name("foreword"), "compare", *files]
            for more in (["--json"], ["-o", Path(folder, "out.docx")]) * (pages == 500):
                times.append(seconds(run, [*command, *more]))
        print(pages, len(old), f"{rate:.0%}", *(f"{t:.2f}" for t in times), sep="\t", flush=True)


def revision() -> None:
    """Real post-edits come back as a Word file, four sentences to a paragraph."""
    print("text", "segments", "edited", "right", "wrong and not flagged", sep="\t")
    for name, language in (("sap.en-fr.tsv", "fr"), ("sap.en-de.tsv", "de")):
        table, document = rows(f"postedit/{name}"), docx.Document()
        for at in range(0, len(table), 4):
            document.add_paragraph(" ".join(row["postedit"] for row in table[at : at + 4]))
        document.save(data := io.BytesIO())
        _, sentences = read_document("a.docx", data.getvalue(), source_language=language)
        segments = [
            Segment(n + 1, Text(row["source"]), Place(n // 4, n, n), target=Text(row["mt"]))
            for n, row in enumerate(table)
        ]
        found = [row for row in Alignment(segments, sentences, language).rows({}) if row.target]
        wrong = [
            r for r in found if r.target.plain.split() != table[r.number - 1]["postedit"].split()
        ]
        changed = sum(row["mt"] != row["postedit"] for row in table)
        unflagged = sum(not row.caution for row in wrong)
        print(name, len(table), changed, len(found) - len(wrong), unflagged, sep="\t")


def run(command: list[str | Path]) -> None:
    subprocess.run(command, check=True, capture_output=True)


if __name__ == "__main__":
    (part,) = sys.argv[1:] or ["test"]
    accuracy(SETS[part]) if part in SETS else {"speed": speed, "revision": revision}[part]()
