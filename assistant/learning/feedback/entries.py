"""An item's two phrase tables, and the phrases of its correction that may become entries.

The store applies the paper's rules over all the useful items' tables.
"""

import re
from collections.abc import Iterator, Sequence

from assistant.language.citation import uncapitalised
from assistant.language.lemmas import lemma
from assistant.language.phrase_search import find_phrase
from assistant.language.phrases import noun_phrases
from assistant.learning.corrections import corrections
from assistant.learning.linking import Words, final_links, linked_sources
from assistant.model.draft import Draft, Link
from assistant.model.feedback import Excerpt, Feedback, Offer
from assistant.model.learning import GAP, Lesson
from assistant.model.text import Span
from assistant.store.feedback import Phrases

_FEWEST = 3  # words, in either phrase
_MOST = 5, 8  # words of the source and of the target
_LEAST_SURE = 0.3
_BREAK = re.compile(r"[^\w\s'’\-‐‑/]")


def phrases(item: Feedback, shown: Draft, corrected: Draft) -> Phrases:
    """The drafts are the translation and the correction, with the aligner's links."""
    ours, theirs = item.languages
    links = [
        link
        for link in final_links(item.source, shown, corrected, item.languages)
        if link.confidence > _LEAST_SURE
    ]
    source = Words(item.source, ours)
    old = [*_table(source, Words(shown.text, theirs), shown.links)]
    new = [*_table(source, Words(corrected.text, theirs), links)]
    return Phrases(
        [(pair.source.of(item.source), pair.target.of(shown.text)) for pair, _ in old],
        [(pair.source.of(item.source), pair.target.of(corrected.text)) for pair, _ in new],
        [*_offers(item, shown, links, [pair for pair, is_fit in new if is_fit])],
    )


def _table(source: Words, target: Words, links: Sequence[Link]) -> Iterator[tuple[Excerpt, bool]]:
    """The pairs that no link leaves and whose end words are linked, and whether each is fit."""
    sources = linked_sources(links, source, target)
    targets: dict[int, list[int]] = {}
    for word, linked in enumerate(sources):
        for each in linked:
            targets.setdefault(each, []).append(word)
    for first in sorted(source.content & targets.keys()):
        reached: list[int] = []
        for last in range(first, first + _MOST[0]):
            reached += targets.get(last, ())
            start, end = min(reached), max(reached)
            if last not in targets or last not in source.content or end - start >= _MOST[1]:
                continue
            if all(first <= at <= last for linked in sources[start : end + 1] for at in linked):
                pair = Excerpt(_stretch(source, first, last), _stretch(target, start, end))
                is_long = max(last - first, end - start) + 1 >= _FEWEST
                is_broken = _BREAK.search(pair.source.of(source.text) + pair.target.of(target.text))
                is_whole = all(
                    sources[n] for n in range(start, end) if n in target.content
                ) and all(n in targets for n in range(first, last) if n in source.content)
                yield (
                    pair,
                    is_long and is_whole and not is_broken and {start, end} <= target.content,
                )


def _offers(
    item: Feedback, shown: Draft, links: Sequence[Link], pairs: Sequence[Excerpt]
) -> Iterator[tuple[Offer, bool]]:
    """One pair for each corrected phrase, not all that hold it, and whether it is a noun phrase."""
    ours, theirs = item.languages
    found = corrections(Lesson("", item.source, shown, item.correction), links, item.languages)
    nouns = noun_phrases(item.source, ours) if found and pairs else []
    starts, ends = ({span[edge] for span in nouns} for edge in (0, 1))
    had = _lemmas(item.translation, theirs)

    def faults(pair: Excerpt) -> int:
        return (pair.source.start not in starts) + 2 * (pair.source.end not in ends)

    for correction in found:
        holding = [pair for pair in pairs if all(map(pair.target.contains, correction.spans))]
        # Words that the translation has already were only linked otherwise there.
        is_new = not _lemmas(correction.target, theirs) <= had
        if correction.is_doubtful or not holding or not is_new:
            continue
        pair = min(holding, key=lambda pair: (faults(pair), pair.source.end - pair.source.start))
        source, target = pair.source.of(item.source), pair.target.of(item.correction)
        if not any(find_phrase(target, item.translation)):
            source = source if pair.source.start else uncapitalised(source, ours)
            target = target if pair.target.start else uncapitalised(target, theirs)
            core = correction.source, correction.target
            core = (source, target) if GAP in "".join(core) else core
            yield Offer(source, target, pair, core), not faults(pair)


def _lemmas(text: str, language: str) -> set[str]:
    words = Words(text, language)
    return {lemma(words.keys[n], language) for n in words.content}


def _stretch(words: Words, first: int, last: int) -> Span:
    return Span(words.spans[first].start, words.spans[last].end)
