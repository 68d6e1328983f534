"""From a text to candidates in their dictionary forms, with examples."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from assistant.language.citation import cited, is_plural, uncapitalised
from assistant.language.lemmas import lemma
from assistant.language.wordlists import word_set
from assistant.memory.renderings import SAMPLE
from assistant.model.concordance import Line
from assistant.model.extraction import Example, Row, TermCandidate
from assistant.terms.extraction.counting import Phrase, count_phrases
from assistant.terms.extraction.ranking import Ranking

_MOSTLY = 0.75
_LEAST_PLURALS = 40  # with never a singular, to make a plural of a term whose head does not
_LOWER_CASE = 0.25  # the share of uses without a capital that shows it to be no name
_LEAST_FREE = 3  # examples outside longer terms; with fewer, the others are taken too
_LEADING, _LONG = 300, 10_000  # of so many segments, later candidates get half the examples
_MOST_VARIANTS = 5
_NUMBER = re.compile(r"\d+")


def distinct(rows: Sequence[Row]) -> list[Row]:
    """A heading or formula that recurs, with whatever numbers, says nothing new."""
    kept: dict[str, Row] = {}
    for row in rows:
        key = _NUMBER.sub("0", row.source)
        if key not in kept or (row.target and not kept[key].target):
            kept[key] = row
    return list(kept.values())


def find_candidates(
    rows: Sequence[Row], language: str, progress: Callable[[int, int], None]
) -> Iterator[TermCandidate]:
    """Best first. In their examples only the source is marked."""
    texts = [row.source for row in rows]
    phrases = count_phrases(texts, language, progress)
    for rank, phrase in enumerate(Ranking(texts, phrases, language).best_first()):
        sample = SAMPLE if rank < _LEADING or len(rows) < _LONG else SAMPLE // 2
        spellings = _spellings(phrase, texts, language)
        source = _dictionary_form(spellings, language)
        source = lemma(source, language) if phrase.is_verb else source
        others = (form for form, _ in spellings.most_common() if form.lower() != source.lower())
        short = (
            [span.of(texts[row]) for row, span, _ in phrase.acronym.places]
            if phrase.acronym
            else []
        )
        yield TermCandidate(
            source,
            len(phrase.places) + len(short),
            phrase.part_of_speech,
            tuple(islice(others, _MOST_VARIANTS)),
            examples=_examples(phrase, rows, sample),
            abbreviation=short[0].removesuffix("s") if short else "",
        )


def _spellings(phrase: Phrase, texts: Sequence[str], language: str) -> Counter[str]:
    """In lower case, unless it mostly has its capitals in the middle of sentences too."""
    places = phrase.places[: phrase.free] if phrase.free >= _LEAST_FREE else phrase.places
    written = Counter((span.of(texts[row]), span.start == 0) for row, span, _ in places)
    inner = sum(count for (_, opens), count in written.items() if not opens)
    lower = sum(count for (form, _), count in written.items() if form[0].islower())
    is_common = lower >= _LOWER_CASE * inner
    spellings: Counter[str] = Counter()
    for (form, _), count in written.items():
        spellings[uncapitalised(form, language) if is_common else form] += count
    usual = Counter(
        {
            form: count
            for form, count in spellings.items()
            if (form[0].islower() if lower and is_common else not form.isupper())
        }
    )
    return usual or spellings


def _dictionary_form(spellings: Counter[str], language: str) -> str:
    """A plural stays in a name, and in a term that has no singular: "human rights"."""
    forms, total = [form for form, _ in spellings.most_common()], spellings.total()
    plurals = sum(count for form, count in spellings.items() if is_plural(form, language))
    words = forms[0].split()
    is_name = len(words) > 1 and words[-1].istitle()
    stays = plurals == total and (is_name or total >= _LEAST_PLURALS)
    has_plural_head = not word_set("terms.plural_heads", language).isdisjoint(words)
    return cited(forms, language, stays or (has_plural_head and plurals >= _MOSTLY * total))


def _examples(phrase: Phrase, rows: Sequence[Row], most: int) -> tuple[Example, ...]:
    """One a segment, spread over the text, and translated if any are."""
    places = [place for place in phrase.places if rows[place.row].target] or phrase.places
    free = {place.row for place in phrase.places[: phrase.free]}.intersection(p.row for p in places)
    spans = {row: span for row, span, _ in reversed(places)}
    pool = sorted(free if len(free) >= _LEAST_FREE else spans)
    count = min(most, len(pool))
    chosen = (pool[n * len(pool) // count] for n in range(count))
    return tuple(
        Example(Line(rows[row].source, spans[row]), Line(rows[row].target), rows[row].segment)
        for row in chosen
    )
