"""Spaces too many and too few."""

import re
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.model.text import Replacement, Span

_SPACE = "[ \u00a0\u202f]"
_LOWER, _UPPER = "a-zà-ÿа-я", "A-ZÀ-ÝА-Я"
_HINT = re.compile(rf"[ \u00a0\u202f(][ \u00a0\u202f,.)،]|[,;.!?][{_LOWER}{_UPPER}]")
# What is wrong, the gap that it is wrong with, and what belongs there.
_RULES = (
    ("There are two spaces in a row.", rf"(?<=\S)({_SPACE}{{2,}})(?=[^\s,.)])", " "),
    ("There is a space before a punctuation mark.", rf"(?<=\w)({_SPACE}+)[,.)،](?![\w.])", ""),
    ("A comma has its space on the wrong side.", rf"(?<=\w)( ,)[{_LOWER}{_UPPER}]", ", "),
    ("There is a space after a bracket.", rf"\(({_SPACE}+)\w", ""),
    (
        "A space is missing after a punctuation mark.",
        rf"(?<=[{_LOWER}]{{2}})(?:[,;]|[.!?](?=[{_UPPER}][{_LOWER}]))()(?=[{_LOWER}{_UPPER}]{{2}})",
        " ",
    ),
)


class Spaces(Check):
    name, title = "space", "Spaces"
    good = (
        Example("Yes.  No.", "Oui.  Non."),
        Example("A <1/> mark", "Une <1/> marque"),
        Example("Wait ... no.", "Attendez ... non."),
        Example("See wto.org, now.", "Voir wto.org, maintenant."),
        Example("Yes,<1/>now.", "Oui,<1/>maintenant."),
    )
    bad = (
        Example("Yes, now.", "Oui ,maintenant.", fixed="Oui, maintenant."),
        Example("A car.", "Une  voiture.", fixed="Une voiture."),
        Example("A car.", "Une voiture .", fixed="Une voiture."),
        Example("Yes, now.", "Oui,maintenant.", fixed="Oui, maintenant."),
        Example("A (red) car.", "Une voiture ( rouge).", fixed="Une voiture (rouge)."),
        Example("A car.", " Une voiture.", fixed="Une voiture."),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source.prose, pair.target.prose
        if _HINT.search(target):
            for template, pattern, wanted in _RULES:
                found = list(re.finditer(pattern, target))
                gaps = [Span(*match.span(1)) for match in found]
                gaps = [gap for gap in gaps if not pair.target.has_tag_in(gap)]
                if gaps and not re.search(pattern, source):
                    shown = Span(gaps[0].start - 1, gaps[0].end + 1)
                    yield Fault(template, target=shown, fix=[Replacement(g, wanted) for g in gaps])
        if target != target.strip() and source == source.strip():
            edges = (Span(*edge.span()) for edge in re.finditer(r"^\s+|(?<=\S)\s+$", target))
            if fix := [Replacement(edge, "") for edge in edges if not pair.target.has_tag_in(edge)]:
                yield Fault(
                    "The translation starts or ends with a space.", (), None, fix[0].span, fix
                )
