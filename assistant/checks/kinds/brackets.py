"""Brackets and quotation marks that lack their partner."""

import re
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.model.text import Span

_BRACKET = re.compile(r"[()\[\]{}（）【】]")
_OPENER = {")": "(", "]": "[", "}": "{"}
_NARROW = str.maketrans("（）【】", "()[]")
_ITEM = re.compile(r"(?:^|[\s:;,，：；])(?:\d{1,2}|[^\W\d]|[ivx]{2,4}|bis|ter)\s?$")
_QUOTE = re.compile('["“”„«»「」]')


class Brackets(Check):
    name, title = "bracket", "Brackets and quotation marks"
    good = (
        Example("See point (a).", "Voir le point a)."),
        Example("Costs (net) fell.", "Les coûts nets ont baissé."),
        Example("(It fell.", "(Il a baissé."),
        Example('"It fell.', "« Il a baissé."),
        Example("'Yes', he said.", "« Oui », a-t-il dit."),
        Example("Costs (net).", "成本（净额）。", "en zh"),
    )
    bad = (
        Example("Costs (net) fell.", "Les coûts (nets ont baissé."),
        Example("Costs (net) fell.", "Les coûts [nets) ont baissé."),
        Example('He said "yes" twice.', "Il a dit « oui deux fois."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source.plain, pair.target.plain  # an address may take in a bracket
        if (lone := _lone(target)) and not _lone(source):
            yield Fault("“{}” has no partner.", (lone[0].of(target),), target=lone[0])
        quotes = list(_QUOTE.finditer(target))
        if len(quotes) % 2 and len(_QUOTE.findall(source)) % 2 == 0:
            # A quotation of several sentences opens in one segment and closes in another.
            inner = [q for q in quotes if q.start() and target[q.end() :].strip(" .,;!?。")]
            if len(inner) == len(quotes) and _QUOTE.search(source):
                yield Fault("A quotation mark has no partner.", target=Span(*inner[-1].span()))


def _lone(text: str) -> list[Span]:
    opened: list[tuple[str, Span]] = []
    lone = []
    for match in _BRACKET.finditer(text):
        mark, span = match[0].translate(_NARROW), Span(*match.span())
        if mark not in _OPENER:
            opened.append((mark, span))
        elif opened and opened[-1][0] == _OPENER[mark]:
            opened.pop()
        elif mark != ")" or not _ITEM.search(text, max(0, span.start - 6), span.start):
            lone.append(span)
    return lone + [span for _, span in opened]
