"""Archives, and new documents with quotations planted in them, the same for the same seed."""

import html
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from assistant.workflow.archive.adding import add_references
from corpora import rows

LEAST = 8
_PAIR = re.compile(r'<g id="(\d+)">((?:(?!<g ).)*?)</g>')
_TAG = re.compile(r"<[^>]+>")
_AUXILIARY = re.compile(r"\b(is|are|was|were|will|shall|should|must|can|may|would) (?!not\b)")
_NUMBER = re.compile(r"(?<= )\d+(?=[ ,%])")
_MARKED = ("{} recalled that “{}”.", '{} wrote: "{}", and left it there.', "“{1}”, said {0}.")
_UNMARKED = ("{} told the meeting that {}, and the matter rested there.", "In the view of {}, {}.")
_SPEAKERS = ("Ms Okafor", "The Panel", "The delegate of Ruritania", "Professor Lindqvist")


class Part(NamedTuple):
    """Words of a sentence, with the words of its translation that people linked to them."""

    source: str
    target: str
    words: str
    translation: str


class Planted(NamedTuple):
    segments: list[str]
    words: str
    translation: str | None  # None where no person has said which target words are right


def archive_rows(is_test: bool) -> list[dict[str, str]]:
    names = ["europarl-2010", "mersenne"] if is_test else ["europarl-2009"]
    return [row for name in names for row in rows(f"parallel/{name}.en-fr.tsv.gz")]


def build_archive(is_test: bool) -> None:
    """In the library that FOREWORD_HOME names."""
    table = [(row["doc"], row["source"], row["target"]) for row in archive_rows(is_test)]
    for name, parts in (("hansards", hansards(is_test)), ("eurlex", eurlex(is_test))):
        table += dict.fromkeys((name, part.source, part.target) for part in parts)
    with tempfile.TemporaryDirectory() as folder:
        lines = ("\t".join(row) for row in [("doc", "en", "fr"), *table])
        (path := Path(folder, "archive.tsv")).write_text("\n".join(lines), encoding="utf-8")
        add_references([path], processes=1)


def hansards(is_test: bool) -> Iterator[Part]:
    """Every stretch whose links stay within one stretch of the translation, and no others do."""
    for row in rows("wordalign/hansards.en-fr.tsv")[is_test::2]:
        source, target = row["source"].split(), row["target"].split()
        pairs = f"{row['sure']} {row['possible']}".split()
        links = [tuple(map(int, link.split("-"))) for link in pairs]
        linked = sorted({i for i, _ in links if source[i][0].isalnum()})
        for first, last in ((a, b) for a in linked for b in linked if b - a >= LEAST - 1):
            reached = [j for i, j in links if first <= i <= last]
            start, end = min(reached), max(reached)
            is_closed = all(first <= i <= last for i, j in links if start <= j <= end)
            words = " ".join(source[first : last + 1])
            if is_closed and _is_part(words, row["source"]):
                yield Part(row["source"], row["target"], words, " ".join(target[start : end + 1]))


def eurlex(is_test: bool) -> Iterator[Part]:
    """What the translators put in the same bold, italics or link."""
    for row in rows(f"parallel/eurlex-markup-{'test' if is_test else 'dev'}.en-fr.tsv"):
        theirs = dict(_PAIR.findall(row["target"]))
        for id, words in _PAIR.findall(row["source"]):
            part = Part(*map(_plain, (row["source"], row["target"], words, theirs.get(id, ""))))
            if part.translation and _is_part(part.words, part.source):
                yield part


def planted(is_test: bool, count: int, seed: int) -> dict[str, list[Planted]]:
    chance, table = random.Random(seed), archive_rows(is_test)
    long = [at for at, row in enumerate(table[:-1]) if _count(row["source"]) >= LEAST]
    drawn = iter(chance.sample(long, len(long)))

    def sentences() -> Iterator[dict[str, str]]:
        return (table[next(drawn)] for _ in range(count))

    def carried(words: str, translation: str | None, frames: tuple[str, ...]) -> Planted:
        words = words.strip(" .,;:")
        text = chance.choice(frames).format(chance.choice(_SPEAKERS), words)
        return Planted([text], words, translation)

    def stretch(text: str) -> str:
        words = text.split()
        while True:
            size = chance.randint(LEAST, min(len(words), 20))
            start = chance.randint(0, len(words) - size)
            if _count(found := " ".join(words[start : start + size])) >= LEAST or size >= 20:
                return found

    def across() -> Iterator[Planted]:
        for at in drawn:
            first, second = table[at], table[at + 1]
            if first["doc"] == second["doc"] and _count(second["source"]) >= LEAST:
                ends = (
                    " ".join(first["source"].split()[-6:]),
                    " ".join(second["source"].split()[:6]),
                )
                text = [f"The Panel wrote: “{ends[0]}", f"{ends[1]}”, and so on."]
                yield Planted(text, " ".join(ends), None)

    def clauses() -> Iterator[Planted]:
        """After the one colon or semicolon that both a sentence and its translation have."""
        for row in (table[at] for at in chance.sample(long, len(long))):
            ours, theirs = (re.split("[;:] ", row[side]) for side in ("source", "target"))
            if len(ours) == len(theirs) == 2 and _is_part(ours[1], row["source"]):
                shares = len(ours[1]) / len(row["source"]), len(theirs[1]) / len(row["target"])
                if abs(shares[0] - shares[1]) < 0.1:
                    yield carried(ours[1], theirs[1], _MARKED)

    found = {
        "sentence, alone": [Planted([r["source"]], r["source"], r["target"]) for r in sentences()],
        "sentence, in marks": [carried(r["source"], r["target"], _MARKED) for r in sentences()],
        "sentence, unmarked": [carried(r["source"], r["target"], _UNMARKED) for r in sentences()],
        "any stretch, in marks": [
            carried(stretch(r["source"]), None, _MARKED) for r in sentences()
        ],
        "any stretch, unmarked": [
            carried(stretch(r["source"]), None, _UNMARKED) for r in sentences()
        ],
        "across two sentences": list(islice(across(), count)),
        "clause": list(islice(clauses(), count)),
    }
    for name, parts in (("Hansards", list(hansards(is_test))), ("EUR-Lex", list(eurlex(is_test)))):
        chosen = chance.sample(parts, min(count, len(parts)))
        found[f"part, {name}"] = [carried(p.words, p.translation, _MARKED) for p in chosen]
    return found


def changed(is_test: bool, count: int, seed: int) -> dict[str, list[Planted]]:
    """Sentences with a "not" or another number: alone, in marks and unmarked by turns."""
    chance = random.Random(seed)
    table = [row for row in archive_rows(is_test) if _count(row["source"]) >= LEAST]
    chance.shuffle(table)
    kinds = {
        "an added not": lambda text: _AUXILIARY.sub(r"\1 not ", text, 1),
        "a dropped not": lambda text: text.replace(" not ", " ", 1),
        "another number": lambda text: _NUMBER.sub(lambda n: str(int(n[0]) + 3), text, 1),
        "not, just before": lambda text: f"Not {text[0].lower()}{text[1:]}",
        "a number, just after": lambda text: re.sub(r"(?<=[\w)])\.$", " in 1987.", text),
    }
    found: dict[str, list[Planted]] = {}
    for name, change in kinds.items():
        altered = ((r, text) for r in table if (text := change(r["source"])) != r["source"])
        for at, (row, text) in zip(range(count), altered, strict=False):
            frame = chance.choice((("{1}.",), _MARKED, _UNMARKED)[at % 3])
            segment = frame.format(chance.choice(_SPEAKERS), text.rstrip("."))
            found.setdefault(name, []).append(Planted([segment], text, row["target"]))
    return found


def _count(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _is_part(words: str, sentence: str) -> bool:
    return LEAST <= _count(words) <= _count(sentence) - 2


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", re.sub(r"<x [^>]+>", " ", markup))).split())
