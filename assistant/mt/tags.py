"""Carrying tags from a source to its draft, across the word alignment."""

from dataclasses import replace

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.mt.tag_words import Renderings

_Group = tuple[Tag, ...]  # an object alone, or a pair with all that it holds
_PHRASE = 3  # words


def carry_tags(source: Text, draft: Draft, languages: LanguagePair) -> Text:
    """The draft with every tag of the source, well-formed and nested as in the source."""
    is_in_step = len(draft.text) == len(source.plain) and all(
        link.source == link.target for link in draft.links
    )
    if not source.tags or (is_in_step and draft.links) or draft.text == source.plain:
        return Text(draft.text, source.tags)
    whole = Span(0, len(source.plain)), Span(0, len(draft.text))
    tags = _Carrier(source.plain, draft, languages).place(source.tags, *whole)
    return _spaced(source, Text(draft.text, tuple(tags)))


class _Carrier:
    def __init__(self, source: str, draft: Draft, languages: LanguagePair) -> None:
        self._renderings = Renderings(source, draft, languages)
        self._source, self._target = self._renderings.source, self._renderings.target

    def place(self, tags: _Group, parent: Span, room: Span) -> list[Tag]:
        """Places the tags within `parent` side by side in `room`, and their children in them."""
        groups = _siblings(tags)
        insides = [Span(group[0].offset, group[-1].offset) for group in groups]
        spans = self._around_words(insides, parent, room)
        for index in range(len(insides)):
            if index not in spans:
                spans[index] = self._between_words(index, insides, spans, parent, room)

        placed: list[Tag] = []
        edge = room.start
        for index in sorted(spans, key=lambda index: (*spans[index], index)):
            first, *rest = groups[index]
            start, end = _clamped(spans[index], Span(edge, room.end))
            placed.append(replace(first, offset=start))
            if rest:
                placed += self.place(tuple(rest[:-1]), insides[index], Span(start, end))
                placed.append(replace(rest[-1], offset=end))
            edge = end
        return placed

    def _around_words(self, insides: list[Span], parent: Span, room: Span) -> dict[int, Span]:
        """The surest pair chooses first, and the others from the words that are left."""
        source, target = self._source, self._target
        free, all_words = [target.touched_by(room)], source.touched_by(parent)
        worded = {n: words for n, span in enumerate(insides) if (words := source.touched_by(span))}
        runs = {n: run for n in worded if (run := self._renderings.best(worded[n], free))}
        spans = {}
        for index in sorted(runs, key=lambda index: -runs[index].fit):
            words, inside = runs[index].words, insides[index]
            if worded[index] == all_words and len(worded) == 1:
                words = free[0]
            elif not any(words.start in r and words.stop - 1 in r for r in free):
                if not (other := self._renderings.best(worded[index], free)):
                    continue
                words = other.words
            found = self._to_the_letter(inside, target.span(words), parent, room)
            spans[index] = _clamped(found, room)
            if inside.contains(source.span(worded[index])):  # or another may hold the word's rest
                free = [part for stretch in free for part in _without(stretch, words) if part]
        return spans

    def _to_the_letter(self, inside: Span, found: Span, parent: Span, room: Span) -> Span:
        """Takes in the marks that the source pair holds, or leaves out the rest of a word."""
        source, text = self._source.text, self._target.text
        words = self._source.span(self._source.touched_by(inside))
        part = inside.of(source).strip()
        if not inside.contains(words) and (at := text.find(part, *found)) >= 0:  # as the 2 of CO2
            return Span(at, at + len(part))
        start = self._pass_marks(found.start, source[inside.start : words.start], -1)
        end = self._pass_marks(found.end, source[words.end : inside.end], 1)
        if inside.start == parent.start and not _has_words(text[room.start : start]):
            start = room.start
        if inside.end == parent.end and not _has_words(text[end : room.end]):
            end = room.end
        return Span(start, end)

    def _between_words(
        self, index: int, insides: list[Span], spans: dict[int, Span], parent: Span, room: Span
    ) -> Span:
        """For an object, or a pair around no word. It follows a pair that it touches."""
        source, text, inside = self._source.text, self._target.text, insides[index]
        before, after = source[parent.start : inside.start], source[inside.end : parent.end]
        marks = inside.of(source).strip()
        if not before.strip():
            at = room.start
        elif not after.strip():
            at = max(room.start, len(text[: room.end].removesuffix(marks)) if marks else room.end)
        elif index - 1 in spans and insides[index - 1].end == inside.start:
            at = spans[index - 1].end
        elif index + 1 in spans and insides[index + 1].start == inside.end:
            at = spans[index + 1].start
        else:
            at = self._point(inside.start, parent, room)
            at = next((span.end for span in spans.values() if span.start < at < span.end), at)
        # Punctuation has no links; it is looked for where it would stand.
        found = text.find(marks, at, at + len(marks) + 2) if marks else -1
        return _clamped(Span(found, found + len(marks)) if found >= 0 else Span(at, at), room)

    def _point(self, offset: int, parent: Span, room: Span) -> int:
        """With the word that it touches, else the one before it."""
        source, target, links = self._source, self._target, self._renderings
        own, free = source.touched_by(parent), target.touched_by(room)
        split = source.touched_by(Span(offset, offset)).start  # the words that start before it
        if not (own and free):
            return room.start + min(offset - parent.start, room.end - room.start)
        if split <= own.start:
            return self._pass_marks(room.start, source.text[parent.start : offset], 1)
        marks = source.text[source.words[split - 1].end : offset]
        if split >= own.stop:
            return self._pass_marks(target.span(free).end, marks, 1)
        if source.text[offset - 1].isspace() and source.text[offset].isalnum():
            after = (min(found) for found in links.targets[split : own.stop] if found)
            return target.words[next(after, free.stop - 1)].start

        # "Safeguard measures¹," is "mesures de sauvegarde¹,": it follows the whole phrase.
        ends_clause = bool(source.marks[split])
        nearest = links.targets[max(own.start, split - (_PHRASE if ends_clause else 1)) : split]
        earlier = next((found for found in reversed(links.targets[:split]) if found), [free.start])
        last = max((j for found in nearest for j in found), default=max(earlier))
        for beyond in range(last + 1, min(last + _PHRASE + 2, free.stop + 1)):
            follows = beyond < free.stop and any(i >= split for i in links.sources[beyond])
            if follows or source.marks[split] & target.marks[beyond]:
                stays = not ends_clause and all(target.is_stop[last + 1 : beyond])
                last = last if stays else beyond - 1
                break
        return self._pass_marks(target.words[last].end, marks, 1)

    def _pass_marks(self, at: int, marks: str, step: int) -> int:
        """Moves over as many punctuation marks of the draft as `marks` holds."""
        text, left, probe = self._target.text, len("".join(marks.split())), at
        while left and 0 <= (index := probe if step > 0 else probe - 1) < len(text):
            if text[index].isalnum():
                break
            probe += step
            if not text[index].isspace():
                at, left = probe, left - 1
        return at


def _spaced(source: Text, target: Text) -> Text:
    """An object that stands as a word, such as a placeholder, is not glued to the draft's words."""
    offsets = {tag.id: tag.offset for tag in source.tags if tag.kind is TagKind.OBJECT}
    plain, tags, done = "", [], 0
    for tag in target.tags:
        plain, done = plain + target.plain[done : tag.offset], tag.offset
        at = offsets.get(tag.id, 0)
        before, after = source.plain[max(at - 1, 0) : at], source.plain[at : at + 1]
        is_word = tag.id in offsets and not _has_words(before + after)
        if is_word and before == " " and _takes_space(plain[-1:]):
            plain += " "
        tags.append(replace(tag, offset=len(plain)))
        if is_word and after == " " and _takes_space(target.plain[done : done + 1]):
            plain += " "
    return Text(plain + target.plain[done:], tuple(tags))


def _takes_space(letter: str) -> bool:
    return letter.isalnum() and letter < "\u2e80"  # Chinese and Japanese have none


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _without(words: range, taken: range) -> tuple[range, range]:
    before = range(words.start, min(words.stop, taken.start))
    return before, range(max(words.start, taken.stop), words.stop)


def _siblings(tags: _Group) -> list[_Group]:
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
