"""Teaching a lexicon by incremental EM: each batch is counted at once, and helps with the next."""

import random
from collections.abc import Callable, Iterable
from itertools import islice

from assistant.alignment.batches import Batch, Pair, batched
from assistant.alignment.lexicon import Evidence, Lexicon
from assistant.alignment.tokens import tokenise

_LONGEST = 80  # tokens; longer pairs cost the most and teach the least
_PART = 5_000  # pairs held at a time
_MODEL_ONE_ROUNDS = 5
_HMM_ROUNDS = 2


def train(
    lexicon: Lexicon,
    pairs: Iterable[tuple[str, str]],
    progress: Callable[[int], None] = lambda done: None,
) -> None:
    """Adds the pairs to what it knows. The first are gone over until they settle, the rest once."""
    remaining, done = iter(pairs), 0
    while part := list(islice(remaining, _PART)):
        batches = batched(filter(_is_instructive, map(_tokenised, part)))
        random.Random(0).shuffle(batches)
        if done:
            for batch in batches:
                lexicon.add(lexicon.weigh(batch, ordered=True))
        else:
            _settle(lexicon, batches)
        done += len(part)
        progress(done)


def _settle(lexicon: Lexicon, batches: list[Batch]) -> None:
    counted: list[Evidence] = []
    for ordered in [False] * _MODEL_ONE_ROUNDS + [True] * _HMM_ROUNDS:
        found = [lexicon.weigh(batch, ordered=ordered) for batch in batches]
        for evidence in counted:
            lexicon.add(evidence, -1)
        for evidence in found:
            lexicon.add(evidence)
        counted = found


def _tokenised(pair: tuple[str, str]) -> Pair:
    return tokenise(pair[0].split()), tokenise(pair[1].split())


def _is_instructive(pair: Pair) -> bool:
    return max(map(len, pair)) <= _LONGEST
