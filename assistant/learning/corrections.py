"""The phrases that a translator rendered otherwise than the draft, with a gap or without."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from assistant.language.lemmas import is_known, lemma
from assistant.language.phrase_search import find_phrase, phrase_key
from assistant.learning.linking import Words, linked_sources
from assistant.model.document import LanguagePair
from assistant.model.draft import Link
from assistant.model.learning import GAP, Correction, Lesson
from assistant.model.text import Span

_LONGEST = 6  # words of a phrase
_WIDEST_GAP = 6
_LEAST_SURE = 0.3  # a link that is less sure comes from a passage that was written anew
_SHORTEST_SLIP = 5  # letters; most changes to a shorter word give another word


def rule_id(source: str, target: str) -> str:
    return f"{phrase_key(source)}\t{phrase_key(target)}"


def occurrences(phrase: str, text: str) -> Iterator[tuple[Span, ...]]:
    """The spans of its parts."""
    first, _, second = phrase.partition(GAP)
    for start in find_phrase(first, text):
        end = next((span for span in find_phrase(second, text) if span.start > start.end), None)
        if not second:
            yield (start,)
        elif end and len(text[start.end : end.start].split()) <= _WIDEST_GAP:
            yield start, end


def corrections(lesson: Lesson, links: Sequence[Link], languages: LanguagePair) -> list[Correction]:
    """Words that are linked, however indirectly, make one phrase.

    Unless a person drew the links, another inflection or article is no correction, nor an addition.
    """
    if lesson.draft is None:
        return []
    is_drawn, language = lesson.links is not None, languages.target
    source = Words(lesson.source, languages.source)
    old, new = Words(lesson.draft.text, language), Words(lesson.final, language)
    drafted = linked_sources(lesson.draft.links, source, old)
    final = linked_sources(
        (k for k in links if is_drawn or k.confidence > _LEAST_SURE), source, new
    )
    if not is_drawn:
        final = [sources if n in new.content else set() for n, sources in enumerate(final)]
    found = []
    for sources, targets in _components(final):
        before = {n for n, linked in enumerate(drafted) if linked & sources}
        before = before if is_drawn else before & old.content
        was, now = [old.keys[n] for n in sorted(before)], [new.keys[n] for n in sorted(targets)]
        if was == now or not any(map(str.isalpha, "".join(now))):
            continue
        if not is_drawn and not (sources & source.content and _is_new(now, was, language)):
            continue
        ours, theirs = _parts(source, sources), _parts(new, targets)
        if ours and theirs:
            is_slip = any(_is_slip(word, was, source.keys, language) for word in now)
            offered = _phrase(old, _parts(old, before))
            phrases = _phrase(source, ours), offered, _phrase(new, theirs)
            found.append(Correction(*phrases, theirs, is_slip))
    return found


def _components(linked: Sequence[set[int]]) -> list[tuple[set[int], set[int]]]:
    groups: list[tuple[set[int], set[int]]] = []
    for word, sources in enumerate(linked):
        if sources:
            joined = [group for group in groups if group[0] & sources]
            groups = [group for group in groups if group not in joined]
            groups.append(
                (sources.union(*(s for s, _ in joined)), {word}.union(*(t for _, t in joined)))
            )
    return groups


def _is_new(now: Sequence[str], was: Sequence[str], language: str) -> bool:
    """Words that only join the draft's are likelier to be linked wrongly than to correct it."""

    def forms(key: str) -> set[str]:
        word = key.replace(" ", "-")
        return {word, lemma(word, language)} if is_known(word, language) else {word}

    def lacks(words: Sequence[str], others: Sequence[str]) -> bool:
        return any(all(forms(word).isdisjoint(forms(other)) for other in others) for word in words)

    return lacks(now, was) and (not was or lacks(was, now))


def _parts(words: Words, chosen: set[int]) -> tuple[Span, ...]:
    """One stretch, or two with content between them. Nothing if it is too long or scattered."""
    runs: list[list[int]] = []
    for word in sorted(chosen):
        if runs and words.content.isdisjoint(range(runs[-1][1] + 1, word)):
            runs[-1][1] = word
        else:
            runs.append([word, word])
    is_scattered = len(runs) > 2 or (len(runs) == 2 and runs[1][0] - runs[0][1] > _WIDEST_GAP + 1)
    if is_scattered or sum(last + 1 - first for first, last in runs) > _LONGEST:
        return ()
    return tuple(Span(words.spans[first].start, words.spans[last].end) for first, last in runs)


def _phrase(words: Words, parts: Sequence[Span]) -> str:
    """Without a capital that only opens the sentence."""
    phrase = GAP.join(span.of(words.text) for span in parts)
    opens = bool(parts) and parts[0].start == words.spans[0].start and phrase[1:].islower()
    return phrase.lower() if opens else phrase


def _is_slip(word: str, drafted: Sequence[str], source: Sequence[str], language: str) -> bool:
    """No dictionary has it, but it is a key or two from the draft's word or from a listed one."""
    if word in source or word in drafted or not word.isalpha() or is_known(word, language):
        return False
    if any(OSA.distance(word, was) <= 1 + (len(was) > _SHORTEST_SLIP) for was in drafted):
        return any(is_known(was, language) for was in drafted)
    places = range(len(word) - 1) if len(word) >= _SHORTEST_SLIP else ()
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in places)
    undoubled = (word[:n] + word[n + 1 :] for n in places if word[n] == word[n + 1])
    return any(is_known(mended, language) for mended in (*swapped, *undoubled))
