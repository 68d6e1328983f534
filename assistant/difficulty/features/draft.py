"""What the draft says of a word: how it is rendered, and how sure the engine was."""

import math
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from rapidfuzz.distance import Indel

from assistant.difficulty.features.columns import Row
from assistant.difficulty.sentence import Sentence, View
from assistant.language.lemmas import is_known
from assistant.language.words import is_stop_word

_LEAST_CONFIDENCE = 1e-3
_UNSURE = 0.5


def rendering(sentence: Sentence) -> Iterator[Row]:
    language, draft_words = sentence.languages.target, sentence.draft_words
    shared = Counter(at for indexes in sentence.targets for at in indexes)
    in_source, in_draft = Counter(sentence.words), Counter(draft_words)
    whole = {
        "length ratio": len(sentence.draft.text) / len(sentence.text or " "),
        "word ratio": len(draft_words) / (len(sentence.words) or 1),
        "unlinked share": sentence.targets.count([]) / (len(sentence.words) or 1),
        "copied share": len(in_source.keys() & in_draft.keys()) / (len(in_source) or 1),
    }
    previous = -1
    for index, (word, indexes) in enumerate(zip(sentence.words, sentence.targets, strict=True)):
        row = {**whole, "words": len(indexes), "copied": word in in_draft}
        if (head := sentence.heads[index]) is not None:
            written = sentence.draft_spans[head].of(sentence.draft.text)
            row |= {
                "length": len(written),
                "growth": len(sentence.renderings[index]) - len(word),
                "likeness": Indel.normalized_similarity(word, draft_words[head]),
                "known": is_known(written, language),
                "capital": written[0].isupper(),
                "stop words": sum(is_stop_word(draft_words[at], language) for at in indexes),
                "spread": indexes[-1] - indexes[0] + 1 - len(indexes),
                "shared": max(shared[at] for at in indexes),
                "repeated": in_draft[draft_words[head]] - in_source[word],
                "jump": indexes[0] - previous,
                "drift": head - index * whole["word ratio"],
                "length before": len(sentence.draft_word(indexes[0] - 1)),
                "length after": len(sentence.draft_word(indexes[-1] + 1)),
            }
            if sentence.view is View.TEXT:
                row["link"] = sentence.confidences[head]
            previous = indexes[-1]
        yield row


def confidence(sentence: Sentence) -> Iterator[Row]:
    """As logarithms, so that one very doubtful word weighs on those around it."""
    draft = sentence.draft
    logs = [math.log(max(sure, _LEAST_CONFIDENCE)) for sure in sentence.confidences] or [0.0]
    whole = {
        "sentence": fmean(logs),
        "sentence least": min(logs),
        "unsure share": sum(sure < _UNSURE for sure in sentence.confidences) / len(logs),
    }
    omitted, unknown = sentence.among(draft.omitted), sentence.among(draft.unknown)
    for index, indexes in enumerate(sentence.targets):
        row = {**whole, "omitted": index in omitted, "fragments": index in unknown}
        if (head := sentence.heads[index]) is not None:
            own, first, last = [logs[at] for at in indexes], indexes[0], indexes[-1] + 1
            row |= {
                "least": min(own),
                "sum": sum(own),
                "most": max(own),
                "head": logs[head],
                "before": sum(logs[max(first - 1, 0) : first]),
                "after": sum(logs[last : last + 1]),
                "three before": sum(logs[max(first - 3, 0) : first]),
                "three after": sum(logs[last : last + 3]),
                "seven before": sum(logs[max(first - 7, 0) : first]),
                "seven after": sum(logs[last : last + 7]),
            }
        yield row
