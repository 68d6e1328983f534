"""Each factor's score: how often its signs occur, against the spread over other documents."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache

from assistant.difficulty.profile.signs import finders, length, without_addresses
from assistant.language.languages import base_language
from assistant.model.difficulty_profile import Basis, Case, Factor, Rating
from assistant_resources import ROOT

NORMS = ROOT / "difficulty" / "norms.toml"  # benchmarks/difficulty_profile.py writes it
# Their signs are alike in all languages, and only the English corpora have informal text.
UNIVERSAL = (Factor.UNSTRUCTURED, Factor.PUNCTUATION, Factor.PARTIAL_WORDS)

_UNSEEN = (Factor.SPEECH_RECOGNITION, Factor.OVERLAP)
_LEAST_WORDS = 100
_LEAST_CASES = 3  # fewer are no "high incidence", however short the text
_EXAMPLES = 3
_LONGEST_EXAMPLE = 60


def find_cases(sources: Mapping[int, str], language: str) -> dict[Factor, list[Case]]:
    texts = {number: without_addresses(text) for number, text in sources.items()}
    looked_for = finders(list(texts.values()), language)
    cases: dict[Factor, list[Case]] = {factor: [] for factor in looked_for}
    for number, text in texts.items():
        for factor, find in looked_for.items():
            cases[factor] += (Case(number, _shortened(span.of(text))) for span in find(text))
    return cases


def rate_factors(sources: Mapping[int, str], language: str) -> Iterator[Rating]:
    cases = find_cases(sources, language)
    words = sum(length(text, language) for text in sources.values())
    for factor in Factor:
        if factor not in cases or not (usual := _usual(factor, language)):
            yield Rating(factor, Basis.UNSEEN if factor in _UNSEEN else Basis.LANGUAGE)
            continue
        found = cases[factor]
        rate = round(1000 * len(found) / max(words, 1), 1)
        basis, score = Basis.TOO_SHORT, None
        if words >= _LEAST_WORDS:
            is_high = rate > usual[1] and len(found) >= _LEAST_CASES
            basis, score = Basis.MEASURED, -1 if rate <= usual[0] else int(is_high)
        distinct = {case.text.casefold(): case for case in reversed(found)}.values()
        yield Rating(
            factor, basis, score, len(found), rate, usual, (*sorted(distinct)[:_EXAMPLES],)
        )


def _usual(factor: Factor, language: str) -> tuple[float, float] | None:
    norms = _norms().get("en" if factor in UNIVERSAL else base_language(language), {})
    return (norms[factor][0], norms[factor][1]) if factor in norms else None


@cache
def _norms() -> dict[str, dict[str, list[float]]]:
    return tomllib.loads(NORMS.read_text(encoding="utf-8"))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE].rstrip()}…"
