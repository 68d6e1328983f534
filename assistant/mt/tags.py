"""Carrying tags from a source to its draft, across the word alignment."""

from dataclasses import replace

from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Span, Tag, TagKind, Text


def carry_tags(source: Text, draft: Draft, languages: LanguagePair) -> Text:
    """The draft with every tag of the source, well-formed and nested as in the source."""
    is_in_step = len(draft.text) == len(source.plain) and all(
        link.source == link.target for link in draft.links
    )
    if not source.tags or is_in_step:
        return Text(draft.text, source.tags)
    tags = _Carrier(source.plain, draft, languages).place(source.tags, Span(0, len(draft.text)))
    return Text(draft.text, tuple(tags))


class _Carrier:
    def __init__(self, source: str, draft: Draft, languages: LanguagePair) -> None:
        self._languages = languages
        self._source = source
        self._draft = draft
        self._words = find_words(source)

    def place(self, tags: tuple[Tag, ...], room: Span) -> list[Tag]:
        """Places sibling tags side by side within `room`, and their children within them."""
        siblings = _siblings(tags)
        wanted = [_clamped(self._wanted(group[0], group[-1]), room) for group in siblings]
        placed: list[Tag] = []
        edge = room.start
        order = sorted(range(len(siblings)), key=lambda index: wanted[index])
        for position, index in enumerate(order):
            first, *rest = siblings[index]
            start, end = _clamped(wanted[index], Span(edge, room.end))
            following = (wanted[later] for later in order[position + 1 :])
            rival = next((span for span in following if span.start < span.end), None)
            if rival and start < rival.start < end:  # the next pair keeps its own words
                end = start + len(self._draft.text[start : rival.start].rstrip())
            placed.append(replace(first, offset=start))
            if rest:
                placed += self.place(tuple(rest[:-1]), Span(start, end))
                placed.append(replace(rest[-1], offset=end))
            edge = end
        return placed

    def _wanted(self, first: Tag, last: Tag) -> Span:
        inside = Span(first.offset, last.offset)
        text = inside.of(self._source)
        found = self._draft.rendering(inside) if text.strip() else None
        if found is None:
            point = self._point(first.offset)
            # Punctuation has no links; it is looked for where it would stand.
            at = self._draft.text.find(text.strip(), point, point + len(text) + 2)
            return Span(at, at + len(text.strip())) if at >= 0 else Span(point, point)
        at = self._draft.text.find(text.strip(), *found)
        cuts_word = any(w.start < edge < w.end for w in self._words for edge in inside)
        if cuts_word and at >= 0:  # as the 2 of CO2
            return Span(at, at + len(text.strip()))
        return self._with_punctuation(inside, self._without_article(text, found))

    def _without_article(self, source: str, found: Span) -> Span:
        """Attention gives a noun its article, but formatting that left it out still does."""
        text = found.of(self._draft.text)
        ours, theirs = find_words(text), find_words(source)
        if theirs and not is_stop_word(theirs[0].of(source), self._languages.source):
            for word in ours:
                if not is_stop_word(word.of(text), self._languages.target):
                    return Span(found.start + word.start, found.end)
        return found

    def _with_punctuation(self, inside: Span, found: Span) -> Span:
        """Takes in the marks around the rendering where the source pair holds its own."""
        words = [word for word in self._words if word.overlaps(inside)]
        if not words:
            return found
        before = self._source[inside.start : words[0].start]
        after = self._source[words[-1].end : inside.end]
        return Span(
            self._pass_marks(found.start, before, -1), self._pass_marks(found.end, after, 1)
        )

    def _point(self, offset: int) -> int:
        """Where an object goes: with the word that it touches, else the one before it."""
        source, text = self._source, self._draft.text
        before = [word for word in self._words if word.start < offset]
        after = self._words[len(before) :]
        if not source[:offset].strip():
            return 0
        if not source[offset:].strip():
            return len(text)
        leans_forward = source[offset - 1].isspace() and not source[offset].isspace()
        if after and (leans_forward or not before):
            found = next(filter(None, map(self._draft.rendering, after)), None)
            return found.start if found else len(text)
        marks = source[before[-1].end : offset] if before else ""
        ends_clause = not after or source[before[-1].end : after[0].start].strip()
        # "Safeguard measures¹," is "mesures de sauvegarde¹,": it follows the whole phrase.
        nearest = before[-3:] if ends_clause else before[-1:]
        ends = [found.end for found in map(self._draft.rendering, nearest) if found]
        if not ends:
            earlier = next(filter(None, map(self._draft.rendering, reversed(before))), None)
            ends = [earlier.end if earlier else 0]
        return self._pass_marks(max(ends), marks, 1)

    def _pass_marks(self, at: int, marks: str, step: int) -> int:
        """Moves over as many punctuation marks of the draft as `marks` holds."""
        text, left, probe = self._draft.text, len("".join(marks.split())), at
        while left and 0 <= (index := probe if step > 0 else probe - 1) < len(text):
            if text[index].isalnum():
                break
            probe += step
            if not text[index].isspace():
                at, left = probe, left - 1
        return at


def _siblings(tags: tuple[Tag, ...]) -> list[tuple[Tag, ...]]:
    """The outermost tags: each object alone, and each pair with all that it holds."""
    groups = []
    depth = start = 0
    for index, tag in enumerate(tags):
        depth += {TagKind.OPEN: 1, TagKind.CLOSE: -1, TagKind.OBJECT: 0}[tag.kind]
        if depth == 0:
            groups.append(tags[start : index + 1])
            start = index + 1
    return groups


def _clamped(span: Span, room: Span) -> Span:
    start, end = (min(max(edge, room.start), room.end) for edge in span)
    return Span(start, end)
