"""Which words of each hit translate the phrase, and how often each translation was used."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from assistant.alignment.aligner import Aligner
from assistant.language.dictionary import look_up
from assistant.language.lemmas import lemma
from assistant.language.phrase_search import find_phrase, phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.model.concordance import Hit, Line, Translation
from assistant.model.document import LanguagePair
from assistant.model.text import Span

_USUAL = 5  # the commonest forms, which may correct a rare one
_TIMES_COMMONER = 3


class Spotter:
    """Marks the translations of one phrase, page after page."""

    def __init__(self, aligner: Aligner, languages: LanguagePair) -> None:
        self._aligner, self._languages = aligner, languages
        self._seen: Counter[str] = Counter()

    def mark(self, sources: Sequence[Line], targets: Sequence[str]) -> list[Line]:
        pairs = zip(sources, targets, strict=True)
        spans = self._aligner.render([(s.text, s.span or Span(0, 0), t) for s, t in pairs])
        lines = list(map(self._trimmed, sources, map(Line, targets, spans)))
        self._seen.update(phrase_key(line.marked) for line in lines if line.marked)
        usual = self._seen.most_common(_USUAL)
        return [self._corrected(line, usual) for line in lines]

    def _trimmed(self, source: Line, target: Line) -> Line:
        """Without the articles and prepositions at an end where the phrase has none."""
        if not source.marked or not target.marked or not target.span:
            return target
        asked = [word.of(source.marked) for word in find_words(source.marked)]
        keeps = [is_stop_word(word, self._languages.source) for word in asked] or [True]
        content = [
            Span(max(word.start, target.span.start), min(word.end, target.span.end))
            for word in find_words(target.text)  # whole, or the "n" of "n'a" would be a word
            if word.overlaps(target.span)
            and not is_stop_word(word.of(target.text), self._languages.target)
        ]
        if not content:
            return target
        start = target.span.start if keeps[0] else content[0].start
        return Line(target.text, Span(start, target.span.end if keeps[-1] else content[-1].end))

    def _corrected(self, line: Line, usual: list[tuple[str, int]]) -> Line:
        """A rare span that overlaps a usual translation is that translation, badly cut."""
        own = self._seen[phrase_key(line.marked)] if line.marked else 1
        for form, count in usual:
            if count >= _TIMES_COMMONER * own:
                for span in find_phrase(form, line.text):
                    if line.span is None or span.overlaps(line.span):
                        return Line(line.text, span)
        return line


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
    groups: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for form, count in forms.items():
        groups[_lemmas(form, language)][form] = count
    return sorted(groups.values(), key=Counter.total, reverse=True)


@lru_cache(maxsize=5000)
def _lemmas(form: str, language: str) -> tuple[str, ...]:
    key = phrase_key(form)
    words = [span.of(key) for span in find_words(key)]
    content = [word for word in words if not is_stop_word(word, language)]
    return tuple([lemma(_singular(word, language), language) for word in content] or words)


def _singular(word: str, language: str) -> str:
    """The dictionary has one lemma for a form, and reads the French "taxes" as a verb."""
    shorter = word.removesuffix("s")
    return shorter if look_up(shorter, language) == shorter else word
