"""Answers read off the references by an aligner that owes nothing to the engine (eflomal)."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from eflomal import Aligner

from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Constraint
from assistant.model.text import Span
from corpora import Case, rows

_TRAINING_ROWS = 30_000
_MOST_WORDS = 3

Links = set[tuple[int, int]]


def aligned(cases: list[Case]) -> list[Links]:
    """The word links of English-French cases on which both directions agree."""
    europarl = rows("parallel/europarl-2009.en-fr.tsv.gz")[:_TRAINING_ROWS]
    pairs = [case[:2] for case in cases] + [(row["source"], row["target"]) for row in europarl]
    sides = (
        [" ".join("".join(w.of(text).split()) for w in find_words(text)) for text in side]
        for side in zip(*pairs, strict=True)
    )
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("forward", "reverse")]
        Aligner(n_samplers=1, source_prefix_len=6, target_prefix_len=6).align(
            *sides, *map(str, paths)
        )
        forward, reverse = (path.read_text().splitlines()[: len(cases)] for path in paths)
    return [
        {tuple(map(int, link.split("-"))) for link in set(one.split()) & set(other.split())}
        for one, other in zip(forward, reverse, strict=True)
    ]


def answered(cases: list[Case], links: list[Links], share: float) -> list[Case]:
    """The cases with answers for about this share of all their source words, drawn at random."""
    chance = random.Random(0)
    done, owed = [], 0.0
    for case, found in zip(cases, links, strict=True):
        owed += share * len(find_words(case.source))
        pairs = list(phrase_pairs(case, found))
        chance.shuffle(pairs)
        answers: list[Constraint] = []
        for source, target in pairs:
            if owed > 0 and not any(source.overlaps(answer.span) for answer in answers):
                answers.append(Constraint(source, (target.of(case.reference),)))
                owed -= len(find_words(source.of(case.source)))
        done.append(case._replace(answers=tuple(sorted(answers, key=lambda answer: answer.span))))
    return done


def phrase_pairs(case: Case, links: Links) -> Iterator[tuple[Span, Span]]:
    """Short phrases, with content words at both ends, that translate each other and no more."""
    sources, targets = find_words(case.source), find_words(case.reference)
    linked = {source for source, _ in links}
    for first in linked:
        for last in linked.intersection(range(first, first + _MOST_WORDS)):
            reached = [target for source, target in links if first <= source <= last]
            start, end = min(reached), max(reached)
            is_closed = all(first <= s <= last for s, t in links if start <= t <= end)
            source = Span(sources[first].start, sources[last].end)
            target = Span(targets[start].start, targets[end].end)
            if (
                is_closed
                and end - start <= last - first + 2
                and _is_phrase(case.source, sources[first : last + 1], "en")
                and _is_phrase(case.reference, targets[start : end + 1], "fr")
            ):
                yield source, target


def _is_phrase(text: str, words: list[Span], language: str) -> bool:
    whole = text[words[0].start : words[-1].end]
    ends = (words[0].of(text), words[-1].of(text))
    return all(letter.isalpha() or letter in " -'’" for letter in whole) and not any(
        is_stop_word(word, language) or word != word.strip("'’") for word in ends
    )
