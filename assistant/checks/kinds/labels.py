"""The letter or Roman numeral that tells one article, annex or subparagraph from the next."""

import re
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Side, blanked
from assistant.language.symbols import find_symbols
from assistant.model.finding import Severity
from assistant.model.text import Span

_PRONOUN = r"I (?!(?:to|of|and|or|du|de|et|ou)\b)[a-z]"  # as in "Then I met"
_KINDS = (
    # After a word, and neither an initial nor an elided article.
    re.compile(
        rf"\s(?=[A-Z])(?<=[^\W\d]{{4}}\s)(?!{_PRONOUN})([IVXL]{{2,7}}|[A-Z])(?:er)?(?![\w'’&-]|\.\s?[A-Z])"
    ),
    re.compile(r"(?:(?<=[\d\s)IVX]\()|(?<=\s)|^\(?)([a-z]|[ivx]{2,4})\)"),
)


class Labels(Check):
    """One that is merely absent has mostly become a figure or a word, or another alphabet's."""

    name, title, severity = "label", "Articles, annexes and subparagraphs", Severity.SERIOUS
    good = (
        Example("See Article XXIV:5(a) and Annex B.", "Voir l’annexe B et l’article XXIV:5 a)."),
        Example("See Article I.", "Voir l’article Ier."),
        Example("Then I met the rapporteur.", "J’ai rencontré M. Martin, du groupe V."),
        Example("See Annex B, point (b).", "См. приложение Б, пункт б).", "en ru"),
    )
    bad = (
        Example("See Article XX of the GATT.", "Voir l’article XXI du GATT."),
        Example("See Article XXIV:5(a).", "Voir l’article XXIV:5 b)."),
        Example("See point (iii).", "Voir le point ii)."),
        Example("See Annex B.", "Voir l’annexe C."),
        Example("It prevents hepatitis A.", "Il prévient l’hépatite B."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source, pair.target
        for kind in _KINDS if ")" in source.prose else _KINDS[:1]:
            lost = _lone(kind, source, target)
            for one, other in zip(lost, _lone(kind, target, source) if lost else (), strict=False):
                written = other.of(target.plain), one.of(source.plain)
                yield Fault("Has “{}” where the source has “{}”.", written, one, other)


def _lone(kind: re.Pattern[str], side: Side, other: Side) -> list[Span]:
    if not kind.search(side.prose):
        return []
    theirs = {match[1] for match in kind.finditer(other.prose)}
    # A capital may stand anywhere there. A small letter could be a word.
    theirs.update(re.findall(r"(?<![A-Za-z])[A-Z]+(?![A-Z'’])(?=e?r?\b)", other.prose))
    found = kind.finditer(blanked(side.prose, find_symbols(side.prose)))
    return [Span(*match.span(1)) for match in found if match[1] not in theirs]
