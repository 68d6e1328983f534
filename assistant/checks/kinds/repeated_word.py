"""A word typed twice."""

import re
from collections.abc import Iterator
from operator import eq

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Side
from assistant.language.wordlists import word_set
from assistant.model.text import Replacement, Span

_TWICE = re.compile(r"(?<![\w'’-])([^\W\d_]+)([ \u00a0]+\1)(?![\w'’-])")


class RepeatedWord(Check):
    name, title, is_about_words = "repeated word", "Repeated words", True
    good = (
        Example("We met.", "Nous nous sommes réunis."),
        Example("In Bora Bora.", "À Bora Bora."),
        Example("It is very very late.", "Il est très très tard."),
        Example("The woman who saw it.", "Die Frau, die die Sache sah.", "en de"),
        Example("Is he ill?", "Est-il il y a peu tombé malade ?"),
    )
    bad = (Example("The report.", "Le le <1>rapport</1>.", fixed="Le <1>rapport</1>."),)

    def faults(self, pair: Pair) -> Iterator[Fault]:
        target = pair.target
        if (found := _repeats(target)) and len(found) > len(_repeats(pair.source)):
            for word, again in found:
                whole = Span(word.start, again.end)
                fix = [Replacement(again, "")]
                yield Fault("“{}” is there twice.", (word.of(target.plain),), None, whole, fix)


def _repeats(side: Side) -> list[tuple[Span, Span]]:
    if not any(map(eq, side.words, side.words[1:])):
        return []
    return [
        (Span(*match.span(1)), again)
        for match in _TWICE.finditer(side.lower)
        if match[1] not in word_set("checks.doubled", side.language)
        for again in [Span(*match.span(2))]
        if not again.of(side.plain).lstrip()[0].isupper()  # a name, or German "essen Essen"
        if not side.has_tag_in(Span(again.start, again.start + 1))
    ]
