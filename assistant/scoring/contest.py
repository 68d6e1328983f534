"""Every figure of several systems on one test set."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from assistant.model.draft import Constraint, Draft
from assistant.model.evaluation import Figure, Metric
from assistant.model.scoring import Grade
from assistant.mt.obeying import unmet
from assistant.scoring.changes import proposed_grade
from assistant.scoring.metrics import measure, metrics_for, share

_FEW = 100  # segments or terms, below which the intervals are too wide to tell much
_PLAIN = str.maketrans("’‘“”«»„\u00a0\u202f", '\'\'"""""  ')
_TYPESET_SPACE = re.compile(r"(?<=«)\s|\s(?=[»;:!?%])")


class Output(NamedTuple):
    name: str
    texts: Sequence[str]
    postedits: Sequence[str] | None = None


class Contest:
    def __init__(
        self, outputs: Sequence[Output], references: Sequence[str], language: str, *, is_plain: bool
    ) -> None:
        """With `is_plain`, typography is ignored."""

        def scored(texts: Sequence[str]) -> list[str]:
            texts = [normalize("NFC", text) for text in texts]  # é is é, however it is encoded
            return [_TYPESET_SPACE.sub("", t).translate(_PLAIN) if is_plain else t for t in texts]

        self._outputs = [Output(n, scored(t), p and scored(p)) for n, t, p in outputs]
        self._references, self._language = scored(references), language
        self._suffix = "|typography:ignored" * is_plain
        self.figures: dict[str, dict[Metric, Figure]] = {output.name: {} for output in outputs}
        self.signatures: dict[Metric, str] = {}

    def run(self, terms: Sequence[Sequence[Constraint]], progress: Callable[[float], None]) -> None:
        metrics, texts = metrics_for(self._language), [output.texts for output in self._outputs]
        for done, metric in enumerate(metrics):
            progress(done / len(metrics))
            found, signature = measure(metric, texts, self._references, self._language)
            self.signatures[metric] = signature + self._suffix
            for own, figure in zip(self.figures.values(), found, strict=True):
                own[metric] = figure
        for output in self._outputs:
            self._add_own(output, terms)

    def doubts(self, terms: int) -> Iterator[str]:
        if len(self._references) < _FEW:
            yield f"With fewer than {_FEW} segments, these figures say little."
        elif 0 < terms < _FEW:
            yield f"With fewer than {_FEW} terms, term accuracy says little."
        for name, texts, _ in self._outputs:
            if empty := sum(not text.strip() for text in texts):
                yield f"{name} has no output for {empty:,} of the segments."
            if {_is_curly(texts), _is_curly(self._references)} == {True, False}:
                yield (
                    f"{name} and the references write apostrophes differently, which counts "
                    "against it. You can have typography ignored."
                )

    def _add_own(self, output: Output, terms: Sequence[Sequence[Constraint]]) -> None:
        (name, texts, postedits), language = output, self._language
        own = self.figures[name]
        if postedits and Metric.TER in own:
            self.signatures[Metric.HTER] = self.signatures[Metric.TER]
            own[Metric.HTER] = own[Metric.TER]._replace(p=None)
            if postedits != self._references:
                (own[Metric.HTER],), _ = measure(Metric.TER, [texts], postedits, language)
        if any(terms):
            pairs = zip(terms, map(Draft, texts), strict=True)
            own[Metric.TERMS] = share(
                [(len(due) - len(unmet(due, draft, language)), len(due)) for due, draft in pairs]
            )
        grades = map(proposed_grade, texts, postedits or self._references)
        own[Metric.REUSABLE] = share([(grade is not Grade.USELESS, 1) for grade in grades])


def _is_curly(texts: Sequence[str]) -> bool | None:
    """None if it has too few apostrophes to matter."""
    curly, straight = (sum(text.count(mark) for text in texts) for mark in "’'")
    return curly > straight if 10 * (curly + straight) > len(texts) else None
