"""Which words of each hit translate the phrase, and how often each translation was used.

The aligner gives odds to each stretch of a hit. The hits then settle it among themselves: a
stretch that others have too is likelier, which mends a word missed or a stray one taken in.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from assistant.alignment.aligner import Aligner
from assistant.alignment.stretches import Pull
from assistant.alignment.tokens import split_words
from assistant.language.phrase_search import find_phrase
from assistant.language.scripts import HAN
from assistant.memory.concordance_stretches import Stretch, stretches, word_key
from assistant.model.concordance import Hit, Line, Translation
from assistant.model.document import LanguagePair
from assistant.model.text import Span

_ROUNDS = 3
_NOVELTY = 0.2  # the weight of a stretch that no other hit has, where each that has it adds 1
_DRAW = 0.8  # how hard a word that comes with the phrase in every hit is drawn in
_NEAR = 30  # characters
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]{{3,}}")
_USUAL = 3  # the commonest forms, which are looked for where the aligner is lost
_TIMES_COMMONER = 3


class Spotter:
    """Marks the translations of one phrase, page after page."""

    def __init__(self, aligner: Aligner, languages: LanguagePair) -> None:
        self._aligner, self._languages = aligner, languages
        self._seen: Counter[str] = Counter()
        self._forms: Counter[str] = Counter()

    def mark(self, sources: Sequence[Line], targets: Sequence[str]) -> list[Line]:
        return self.choose(sources, targets, pulls_of(self._aligner, sources, targets))

    def choose(
        self, sources: Sequence[Line], targets: Sequence[str], pulls: Sequence[list[Pull]]
    ) -> list[Line]:
        pulls = self._with_companions(sources, targets, pulls)
        options = [
            stretches(source.marked or "", target, found, self._languages)
            for source, target, found in zip(sources, targets, pulls, strict=True)
        ]
        best = self._settled(options)
        lines = [Line(text, one and one.span) for text, one in zip(targets, best, strict=True)]
        self._seen.update(one.key for one in best if one)
        self._forms.update(line.marked for line in lines if line.marked)
        usual = self._forms.most_common(_USUAL)
        return [
            self._corrected(line, self._seen[one.key] if one else 1, usual) if s.span else line
            for s, line, one in zip(sources, lines, best, strict=True)
        ]

    def _with_companions(
        self, sources: Sequence[Line], targets: Sequence[str], pulls: Sequence[list[Pull]]
    ) -> list[list[Pull]]:
        """Draws in a word that comes with the phrase more often than any source word does.

        The aligner likes one word for one, and leaves out the "base" of "base de données".
        """
        source, target = self._languages
        around = Counter(key for line in sources for key in _neighbours(line, source))
        keys = [
            [word_key(pull.word.of(text), target) for pull in found]
            for text, found in zip(targets, pulls, strict=True)
        ]
        hits = Counter(key for each in keys for key in set(each) if key)
        rival = max(around.values(), default=1)
        draws = {key: _DRAW * (n - rival) / len(sources) for key, n in hits.items() if n > rival}
        return [
            [
                Pull(word, inside + (1 - inside) * draw, outside * (1 - draw))
                for (word, inside, outside), draw in zip(
                    found, (draws.get(key, 0) for key in each), strict=True
                )
            ]
            for found, each in zip(pulls, keys, strict=True)
        ]

    def _settled(self, options: list[list[Stretch]]) -> list[Stretch | None]:
        shares = [_normalised([one.odds for one in each]) for each in options]
        for _ in range(_ROUNDS):
            votes: dict[str, float] = defaultdict(float, self._seen)
            for each, own in zip(options, shares, strict=True):
                for one, share in zip(each, own, strict=True):
                    votes[one.key] += share
            shares = [
                _normalised(
                    [
                        one.odds * (_NOVELTY + (votes[one.key] - share) * one.trust)
                        for one, share in zip(each, own, strict=True)
                    ]
                )
                for each, own in zip(options, shares, strict=True)
            ]
        return [
            each[own.index(max(own))] if each else None
            for each, own in zip(options, shares, strict=True)
        ]

    def _corrected(self, line: Line, own: int, usual: list[tuple[str, int]]) -> Line:
        """A rare span beside a usual translation is that translation, badly cut or missed."""
        for form, count in usual:
            if count >= _TIMES_COMMONER * own:
                for span in find_phrase(form, line.text):
                    if line.span is None or span.overlaps(line.span):
                        return Line(line.text, span)
        return line


def pulls_of(aligner: Aligner, sources: Iterable[Line], targets: Iterable[str]) -> list[list[Pull]]:
    pairs = zip(sources, targets, strict=True)
    return aligner.pulls([(s.text, s.span or Span(0, 0), t) for s, t in pairs])


def _neighbours(line: Line, language: str) -> set[str]:
    start, end = line.span or (0, 0)
    near = f"{line.text[max(start - _NEAR, 0) : start]} {line.text[end : end + _NEAR]}"
    return {word_key(word, language) for word in _WORD.findall(near)} - {""}


def _normalised(weights: list[float]) -> list[float]:
    total = sum(weights) or 1
    return [weight / total for weight in weights]


def count_translations(hits: Iterable[Hit], language: str) -> tuple[Translation, ...]:
    """The forms of one translation count together."""
    by_form: dict[str, list[int]] = defaultdict(list)
    for hit in hits:
        if form := hit.lines[1].marked:
            by_form[form].append(hit.unit)
    counts = Counter({form: len(units) for form, units in by_form.items()})
    return tuple(
        Translation(forms.most_common(1)[0][0], frozenset(u for f in forms for u in by_form[f]))
        for forms in group_forms(counts, language)
    )


def group_forms(forms: Counter[str], language: str) -> list[Counter[str]]:
    """The forms of each translation, the commonest translation first."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in forms.items():
        groups[_form_key(form, language)][form] = count
    return sorted(groups.values(), key=Counter.total, reverse=True)


@lru_cache(maxsize=5000)
def _form_key(form: str, language: str) -> str:
    return "".join(word_key(word.of(form), language) for word in split_words(form)) or form.lower()
