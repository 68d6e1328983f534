"""The spans that an engine must be made to render exactly: numbers, units, codes, addresses.

The decoder forces one of a literal's targets and then a word boundary, so the targets have to
hold every form that the sentence may need. What cannot be listed so is left to the engine.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from assistant.language.numerals import Rendering
from assistant.language.quantities import find_numbers
from assistant.language.replacing import apply_replacements
from assistant.language.times import find_clock_times, find_dates, find_decades, find_ordinals
from assistant.language.verbatim import find_addresses, find_codes, find_number_codes
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.text import Replacement, Span
from assistant.model.typography import Typography

_TAKEN = "\ufffc"
_DIGIT = re.compile("[0-9]")


def find_literals(text: str, languages: LanguagePair, typography: Typography) -> list[Constraint]:
    """The literals of a source text in order, with their renderings in the target's format."""

    def unchanged(spans: Iterable[Span]) -> Iterator[Rendering]:
        return (Rendering(span, (span.of(text),)) for span in spans)

    # From the most specific down. Each sees only what those before it left.
    finders: list[Callable[[str], Iterable[Rendering]]] = [
        lambda rest: unchanged(find_addresses(rest)),
        lambda rest: find_dates(rest, languages),
        lambda rest: unchanged(find_number_codes(rest)),
        lambda rest: find_clock_times(rest, languages.target, typography),
        lambda rest: unchanged(find_codes(rest, languages.source)),
        lambda rest: find_decades(rest, languages),
        lambda rest: find_ordinals(rest, languages),
        lambda rest: find_numbers(rest, languages, typography),
    ]
    renderings: list[Rendering] = []
    rest = text
    for finder in finders:
        found = list(finder(rest))
        renderings += found
        blanks = [Replacement(span, _TAKEN * (span.end - span.start)) for span, _ in found]
        rest = apply_replacements(rest, blanks)
        if not _DIGIT.search(rest):
            break
    return [
        Constraint(span, tuple(dict.fromkeys(targets)), ConstraintKind.LITERAL)
        for span, targets in sorted(renderings)
        if targets
    ]
