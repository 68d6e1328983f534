"""A client who wants two words translated in a way that no shipped model could guess."""

import random

from assistant.language.words import find_words
from assistant.model.draft import Draft, Link

DRAFTED = {
    "panel": "groupe", "report": "rapport", "country": "pays", "market": "marché",
    "price": "prix", "minister": "ministre", "treaty": "traité", "company": "société",
}  # fmt: skip
WANTED = DRAFTED | {"report": "bilan", "market": "débouché"}
VERBS = {"sees": "voit", "follows": "suit", "changes": "change", "needs": "exige"}


def rows(count, seed=0, wanted=WANTED):
    """Each is a source, its draft and its translation, word for word."""
    choose = random.Random(seed)
    for _ in range(count):
        (a, b, c), verb = choose.sample(list(DRAFTED), 3), choose.choice(list(VERBS))
        yield (
            f"This {a} {verb} each {b} in this {c}.",
            *(f"Ce {f[a]} {VERBS[verb]} chaque {f[b]} dans ce {f[c]}." for f in (DRAFTED, wanted)),
        )


def word_for_word(source, text, unsure=()):
    pairs = zip(find_words(source), find_words(text), strict=True)
    return Draft(text, tuple(Link(s, t, 0.1 if s.of(source) in unsure else 0.95) for s, t in pairs))
