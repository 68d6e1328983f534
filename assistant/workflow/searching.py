"""Finding words or a regular expression in segments, and replacing them around the tags."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import NamedTuple

import regex
from rapidfuzz.distance import Postfix, Prefix

from assistant.language.replacing import apply_replacements
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Replacement, Span, TagKind, Text
from assistant.workflow.job import Change, Job

PATIENCE = 0.5  # seconds that a pattern may spend on one text
_GLANCE = 0.005
_MOST_REPEATS = 50_000  # the library spells each one out as it reads the pattern
_ALIKE = ("'’", " \u00a0\u202f", '"“”«»„', "-\u2010\u2011")  # a key, and what is typeset for it
_KEYS = {alike[0]: f"[{alike}]" for alike in _ALIKE}


@dataclass(frozen=True)
class Search:
    text: str = ""
    is_regex: bool = False
    matches_case: bool = False
    whole_words: bool = False

    def is_in(self, plain: str) -> bool:
        if clue := self._clue:
            if clue not in (plain if self.matches_case else plain.casefold()):
                return False
            if len(clue) == len(self.text) and not self.whole_words:
                return True
        try:  # most texts have no match, and this says so soonest, the more so without keywords
            if not self._pattern.search(plain, None, None, False, False, _GLANCE):
                return False
        except (TimeoutError, MemoryError):
            pass
        return any(match[0] for match in self._matches(plain))

    def spans(self, plain: str, patience: float) -> list[Span]:
        return [Span(*match.span()) for match in self._matches(plain, patience) if match[0]]

    def replacements(self, plain: str, new: str) -> list[Replacement]:
        """In a regular expression's replacement, \\1 and \\g<name> stand for its groups."""
        try:
            return [
                Replacement(Span(*match.span()), self._written(match, new))
                for match in self._matches(plain)
            ]
        except (regex.error, IndexError, ValueError) as error:
            raise InputError(f"The replacement cannot be used: {error}.") from error

    def _written(self, match: regex.Match[str], new: str) -> str:
        """A search that ignores case passes on the capitals that it did not ask for."""
        found, written = match[0], match.expand(new) if self.is_regex else new
        asked = regex.sub(r"\\[pPN]\{.*?\}|\\.", "", self.text) if self.is_regex else self.text
        if self.matches_case or found.casefold() == written.casefold():
            return written  # the capitals are what is being corrected
        if self.is_regex and not any(map(str.isalpha, asked)):
            return written
        if found.isupper() and not asked.isupper() and sum(map(str.isalpha, found)) > 1:
            return match.expand(_raised(new)) if self.is_regex else written.upper()
        is_new_capital = found[:1].isupper() and not asked[:1].isupper()
        is_plain = not any(map(str.isupper, written.partition(" ")[0]))  # not "iPhone"
        return written[:1].upper() + written[1:] if is_new_capital and is_plain else written

    def _matches(self, plain: str, patience: float = 0) -> list[regex.Match[str]]:
        with suppress(TimeoutError, MemoryError):
            return list(self._pattern.finditer(plain, timeout=patience or _GLANCE))
        with suppress(TimeoutError, MemoryError):
            if not patience:  # `concurrent` lets the window run, at a cost to each search
                return list(self._pattern.finditer(plain, timeout=PATIENCE, concurrent=True))
        raise InputError(
            "The regular expression takes too long. Look for a repeat inside a repeat, as in (a+)+."
        )

    @cached_property
    def _clue(self) -> str:
        """What any match holds, and is quicker to look for."""
        if self.is_regex:
            return ""
        longest = max(regex.split("|".join(_KEYS), self.text), key=len)
        return longest if self.matches_case else longest.casefold()

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        literal = (_KEYS.get(letter) or regex.escape(letter) for letter in self.text)
        pattern = self.text if self.is_regex else "".join(literal)
        if self.is_regex and _repeats(pattern) > _MOST_REPEATS:
            raise InputError("The regular expression repeats too often. Use + or * instead.")
        flags = 0 if self.matches_case else regex.IGNORECASE
        try:
            made = regex.compile(pattern, flags)
            return (
                regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)", flags) if self.whole_words else made
            )
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            raise InputError(f"The regular expression cannot be read: {error}.") from error


def _raised(template: str) -> str:
    """In capitals, but for its escapes."""
    return regex.sub(r"(\\g<.*?>|\\N\{.*?\}|\\.)|[^\\]+", lambda m: m[1] or m[0].upper(), template)


def _repeats(pattern: str) -> int:
    """At most, if all its groups are nested."""
    counts = regex.findall(r"(\))?\s*\{\s*0*(\d{1,9})", pattern)
    single = max((int(count) for is_group, count in counts if not is_group), default=1)
    return max(single, 1) * prod(max(int(count), 1) for is_group, count in counts if is_group)


class Replaced(NamedTuple):
    segment: Segment  # as it was found
    replacements: list[Replacement]

    @property
    def target(self) -> Text:
        assert self.segment.target
        return with_replacements(self.segment.target, self.replacements)


def preview(
    segments: Iterable[Segment],
    search: Search,
    new: str,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> list[Replaced]:
    """The translations that would change, the locked ones too. Any thread may ask."""
    found = []
    for segment in segments if search.text else ():
        if is_cancelled():
            break
        if segment.target and (plain := segment.target.plain):
            made = search.replacements(plain, new)
            if changes := [change for change in made if change.span.of(plain) != change.text]:
                found.append(Replaced(segment, changes))
    return found


def replace_all(job: Job, found: Iterable[Replaced]) -> Change:
    """As one step to undo. It leaves a segment that is locked, or has changed since the preview."""
    translations = {}
    for each in found:
        now = job.segment(each.segment.number)
        if now.target == each.segment.target and not now.locked:
            target = each.target
            stays = now.status is Status.CONFIRMED and not target.is_empty
            is_repeated = stays and now.origin is Origin.REPETITION
            translations[now.number] = Translation(
                target,
                Status.CONFIRMED if stays else Status.EDITED,
                Origin.REPETITION if is_repeated else Origin.TRANSLATOR,
            )
    return job.rewrite(translations)


def with_replacements(text: Text, replacements: Sequence[Replacement]) -> Text:
    """Every tag is kept, and they keep their order."""
    tags, reached = [], 0
    for tag in text.tags:
        growth, offset = 0, tag.offset
        for span, new in replacements:
            if span.end <= tag.offset:
                growth += len(new) - (span.end - span.start)
            elif span.start < tag.offset:
                inside = tag.offset - span.start
                offset = span.start + _carried(inside, span.of(text.plain), new, tag.kind)
        reached = max(reached, offset + growth)
        tags.append(replace(tag, offset=reached))
    return Text(apply_replacements(text.plain, replacements), tuple(tags))


def _carried(offset: int, old: str, new: str, kind: TagKind) -> int:
    """It stays beside letters that stay. Otherwise a pair takes in the new words."""
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    if offset >= len(old) - end:
        return offset + len(new) - len(old)
    if offset <= start:
        return offset
    return start if kind is TagKind.OPEN else len(new) - end
