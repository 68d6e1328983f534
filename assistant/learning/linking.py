"""Which source words each word of a final text renders, from its draft and the word aligner."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import LCSseq

from assistant.language.phrase_search import fold
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.text import Span

_STEM = 5  # letters
_SURE = 0.55  # of the aligner's links
_GUESSED = 0.5
_LONGEST_GUESS = 3  # content words that replace, or are replaced by, others at one go


class Words:
    """A text's words, by index."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.spans = text, find_words(text)
        folded = fold(text)
        self.keys = [span.of(folded) for span in self.spans]
        self.content = {n for n, key in enumerate(self.keys) if not is_stop_word(key, language)}
        self._at = {at: n for n, span in enumerate(self.spans) for at in range(*span)}

    def within(self, span: Span) -> set[int]:
        return {self._at[at] for at in range(*span) if at in self._at}


def linked_sources(links: Iterable[Link], source: Words, target: Words) -> list[set[int]]:
    """For each word of the target."""
    found: list[set[int]] = [set() for _ in target.spans]
    for link in links:
        sources = source.within(link.source)
        for word in target.within(link.target):
            found[word] |= sources
    return found


def final_links(source: str, draft: Draft, aligned: Draft, languages: LanguagePair) -> list[Link]:
    """`aligned` is the final text with the aligner's links, which are poor until it has a lexicon.

    A word that was kept or moved keeps the draft's link. A new one takes the aligner's, or else
    those of the words that it replaced.
    """
    ours = Words(source, languages.source)
    old, new = (Words(each.text, languages.target) for each in (draft, aligned))
    drafted = linked_sources(draft.links, ours, old)
    blocks = LCSseq.opcodes(old.keys, new.keys).as_list()
    kept = {c + n: a + n for tag, a, b, c, _ in blocks if tag == "equal" for n in range(b - a)}
    changes = list(_changes(blocks))
    left = {old.keys[n][:_STEM]: n for n in sorted(old.content - set(kept.values()))}
    for word in sorted(new.content - kept.keys()):
        if new.keys[word][:_STEM] in left:
            kept[word] = left.pop(new.keys[word][:_STEM])
    found = {word: dict.fromkeys(drafted[was], 1.0) for word, was in kept.items()}
    taken = {each for word in new.content & kept.keys() for each in found[word]}
    guesses = linked_sources((k for k in aligned.links if k.confidence >= _SURE), ours, new)
    unclaimed = ours.content.difference(taken, *guesses)
    for word, sources in enumerate(guesses):
        free = (sources - taken) & ours.content if word in new.content else sources - ours.content
        if free and not found.get(word):
            # The aligner finds "turn" for a verb; the draft knows that "off" went with it.
            partners = {each for linked in drafted if linked & free for each in linked} & unclaimed
            found[word] = dict.fromkeys(free | partners, _SURE)
    moved = set(kept.values())
    rendered = {each for word in new.content & found.keys() for each in found[word]}
    unlinked = ours.content.difference(*drafted, rendered)
    for gone, come in changes:
        words = [n for n in come if n in new.content and not found.get(n)]
        replaced = {each for n in gone if n not in moved for each in drafted[n]}
        replaced = replaced & ours.content or replaced
        sources = replaced - rendered or replaced
        if not gone:  # an insertion may render what the draft left out just there
            beside = [at for n in (come.start - 1, come.stop) for at in found.get(n, ())]
            sources = unlinked & {at + step for at in beside for step in (-1, 1)}
        is_short = max(len(words), len(sources)) <= _LONGEST_GUESS
        found |= {n: dict.fromkeys(sources, _GUESSED if is_short else _GUESSED / 2) for n in words}
    return [
        Link(ours.spans[each], new.spans[word], sure)
        for word in sorted(found)
        for each, sure in sorted(found[word].items())
    ]


def _changes(blocks: Sequence[tuple[str, int, int, int, int]]) -> Iterator[tuple[range, range]]:
    """What lies between the stretches that are equal."""
    equal = [block[1:] for block in blocks if block[0] == "equal"]
    old, new = 0, 0
    ends = (blocks[-1][2], 0, blocks[-1][4], 0) if blocks else (0, 0, 0, 0)
    for a, b, c, d in (*equal, ends):
        yield range(old, a), range(new, c)
        old, new = b, d
