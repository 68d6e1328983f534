"""Symbols, foreign scripts and accented names, which a draft must carry over as they are."""

from collections.abc import Sequence

import regex

from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.text import Span

_AS_IT_IS = regex.compile(
    r"""
    (?<![\w']) \p{Latin}*+ [²³¹⁰-₎ª™℃℉¼-¾⅐-⅞]++ \w*+           # CO₂, m², ½
    | (?<![\w']) (?=\p{Lu}) (?=\w*?[\p{Latin}--[A-Za-z]]) \p{Latin}++ (?!\w)     # Zoë, Peña
    | [\p{L}--\p{Latin}] [[\p{L}\p{M}]--\p{Latin}]*+ (?:\ [[\p{L}\p{M}]--\p{Latin}]++)*+
    | [[\p{S}§¶†‡‰{}\\]--[$€£+=|´`\N{REPLACEMENT CHARACTER}]] [\p{So}\p{Sk}\u200d\ufe0f]*+
    """,
    regex.VERBOSE | regex.VERSION1,
)
_FORMULA = regex.compile(
    r"""
    (?<![\w.,]) [0-9]++ [²³¹⁰⁴-⁻]++ (?!\w)                                  # 10⁷, 10⁻³
    | (?<!\w) (?=[\w()]*?[₀-₉])                                             # U₂O₇(NH₄)₂
      (?: (?<atoms> [A-Z][a-z]?+ [₀-₉]*+ ) | \( (?&atoms)++ \) [₀-₉]++ )++ [²³¹⁰⁴-⁻]*+ (?!\w)
    """,
    regex.VERBOSE | regex.VERSION1,
)
_WORDS = regex.compile(r"[\p{L}\p{M} ]+")


def find_formulas(text: str) -> list[Constraint]:
    """Powers and chemical formulas. Their digits are no numbers of their own."""
    found = _FORMULA.finditer(text)
    return [Constraint(Span(*m.span()), (m[0],), ConstraintKind.LITERAL) for m in found]


def find_symbols(text: str, language: str, taken: Sequence[Span]) -> list[Constraint]:
    """Those outside `taken`. In a language that has accents or another script, symbols alone."""
    found = []
    for match in _AS_IT_IS.finditer(text):
        span = Span(*match.span())
        is_own_word = language != "en" and _WORDS.fullmatch(match[0])
        if not is_own_word and not any(map(span.overlaps, taken)):
            found.append(Constraint(span, (match[0],), ConstraintKind.LITERAL))
    return found
