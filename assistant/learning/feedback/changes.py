"""Features of the words that were changed. The paper's cannot tell a small harm from a mend."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from rapidfuzz.distance import OSA, Indel, LCSseq

from assistant.alignment.aligner import Aligner
from assistant.alignment.counts import Floats
from assistant.alignment.tokens import tokens_of
from assistant.language.frequencies import RARE, zipf
from assistant.language.lemmas import is_known
from assistant.language.words import is_determiner, is_stop_word
from assistant.learning.feedback.signs import Signs
from assistant.learning.linking import Words
from assistant.model.document import LanguagePair

_STEM = 4  # letters
_ALIKE = 0.6
_SURE = 0.1  # an affinity that leaves no doubt
_LEAST_COVERED = 0.3  # of the source by the translation; with less, the lexicon is of no use


def wording(s: Words, t: Words, p: Words, languages: LanguagePair) -> Signs:
    ours, theirs = languages
    old, new = Counter(t.keys), Counter(p.keys)
    gone, come = [*(old - new).elements()], [*(new - old).elements()]
    signs: Signs = {}
    for name, words, others in (("gone", gone, come), ("come", come, gone)):
        content = [word for word in words if not is_stop_word(word, theirs)]
        stems = {other[:_STEM] for other in others}
        fresh = [word for word in content if word[:_STEM] not in stems]
        odd = [word for word in content if word not in s.keys and _is_odd(word, theirs)]
        slips = [word for word in odd if any(OSA.distance(word, other) < 3 for other in others)]
        foreign = [word for word in words if zipf(word, ours) > zipf(word, theirs) + 1]
        signs |= {
            f"{name}: function words": len(words) - len(content),
            f"{name}: other forms": len(content) - len(fresh),
            f"{name}: fresh": len(fresh),
            f"{name}: odd": len(odd) / (len(content) + 1),
            f"{name}: slips": len(slips) / (len(words) + 1),
            f"{name}: foreign": len(foreign) / (len(words) + 1),
            f"{name}: of the source": sum(word in s.keys for word in words) / (len(words) + 1),
        }
        if fresh:
            signs[f"{name}: commonness"] = fmean(zipf(word, theirs) for word in fresh)
    moved = (old & new).total() - LCSseq.similarity(t.keys, p.keys)
    numbers = {word for word in s.keys if word.isdigit()}
    return signs | {
        "moved": moved / (len(gone) + len(come) + moved + 1),
        "growth": (len(come) - len(gone)) / (len(gone) + len(come) + 1),
        "fresh growth": (signs["come: fresh"] + 1) / (signs["gone: fresh"] + 1),
        "numbers lost": len(numbers.intersection(old)) - len(numbers.intersection(new)),
        "numbers made up": sum(word.isdigit() and word not in numbers for word in come),
        **_form(s, t, p, theirs),
    }


def meaning(s: Words, t: Words, p: Words, aligner: Aligner) -> Signs:
    """How well each text renders the source's words, by the aligner's lexicon."""
    source, old, new = ([words.keys[n] for n in sorted(words.content)] for words in (s, t, p))
    before, after = _likeness(source, old, aligner), _likeness(source, new, aligner)
    was, now = before.max(axis=1, initial=0), after.max(axis=1, initial=0)
    if not source or was.mean() < _LEAST_COVERED:
        return {}
    lost, gained = float(np.maximum(was - now, 0).sum()), float(np.maximum(now - was, 0).sum())
    signs = {
        "rendered": float(now.mean()),
        "rendered: lost": lost / len(source),
        "rendered: balance": (gained - lost) / (gained + lost + 1),
    }
    for name, words, others, likeness in (("gone", old, new, before), ("come", new, old, after)):
        if changed := [n for n, word in enumerate(words) if word not in others]:
            signs[f"{name}: grounded"] = float(likeness.max(axis=0)[changed].mean())
    return signs


def _form(s: Words, t: Words, p: Words, language: str) -> Signs:
    """What a careful person does not do to a sentence."""

    def lapses(words: Words) -> Signs:
        text, pairs = words.text, [*pairwise([*words.keys, ""])]
        return {
            "doubled": sum(a == b for a, b in pairs),
            "stranded": sum(
                is_determiner(a, language) and (not b or is_stop_word(b, language))
                for a, b in pairs
            ),
            "no capital": text[:1].islower() and not s.text[:1].islower(),
            "no stop": text[-1:].isalnum() != s.text[-1:].isalnum(),
            "outcry": max(sum(text.count(mark) - s.text.count(mark) for mark in "!?"), 0),
            "shouting": text.isupper() and not s.text.isupper(),
        }

    before, after = lapses(t), lapses(p)
    blocks = LCSseq.editops(t.keys, p.keys).as_matching_blocks()[:-1]
    kept = sum(block.size for block in blocks)
    signs = {name: float(after[name] - before[name]) for name in after}
    if blocks:
        last = blocks[-1]
        signs["head"] = blocks[0].b - blocks[0].a
        signs["tail"] = (len(p.keys) - last.b) - (len(t.keys) - last.a)
        signs["scattered"] = len(blocks) / (len(t.keys) + len(p.keys) - 2 * kept + 1)
    return signs


def _is_odd(word: str, language: str) -> bool:
    return word.isalpha() and zipf(word, language) <= RARE and not is_known(word, language)


def _likeness(source: Sequence[str], target: Sequence[str], aligner: Aligner) -> Floats:
    """From 0 to 1, by source word and target word."""
    if not source or not target:
        return np.zeros((len(source), len(target)), np.float32)
    ours, theirs = (
        np.array([(tokens_of(word) or (0,))[0] for word in words], np.uint64)
        for words in (source, target)
    )
    known = np.sqrt(np.minimum(aligner.affinities(ours[:, None], theirs[None]) / _SURE, 1))
    alike = [
        [Indel.normalized_similarity(a, b, score_cutoff=_ALIKE) for b in target] for a in source
    ]
    return np.asarray(np.maximum(known, alike), np.float32)
