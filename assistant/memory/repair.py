"""Repairing a match by rule: numbers, dates and codes, capitals, and the closing mark."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from assistant.language.elision import junction_fixes
from assistant.language.literals import find_literals
from assistant.language.numerals import word_after
from assistant.language.phrase_search import find_phrase, phrase_key
from assistant.language.replacing import apply_replacements, move_span
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import find_words
from assistant.memory.differences import differences
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind
from assistant.model.text import Replacement, Span, Text
from assistant.model.typography import Typography

_CLOSING = regex.compile(r"(?r)(\s*)([.:;,]?)\Z")
_HALF_OF_DAY = regex.compile(r"(?<=\d\s?)[ap](?=\.?\s?m\b)")
_ONE = regex.compile(r"1(?![\d,])")
_DIGIT_GAP = regex.compile(r"(?<=\d)\s(?=\S)")


class Pair(NamedTuple):
    source: Text
    target: Text


@dataclass(frozen=True, slots=True)
class Repairer:
    languages: LanguagePair
    typography: Typography

    def repaired(self, unit: Pair, text: str) -> Text | None:
        """The unit's target as a translation of `text`, if rules alone can make it one."""
        source, target = self.updated(unit, text)
        if _gist(source.plain) != _gist(text):
            return None
        if source.plain.isupper() and not text.isupper():
            return None  # which of its words keep a capital cannot be told
        if not text.isupper() and _acronyms(source.plain) != _acronyms(text):
            return None  # "WHO" is not "who"
        fixes = []
        if text.isupper() and not source.plain.isupper():
            words = (w for w in find_words(target.plain) if w.of(target.plain) not in text)
            fixes = [Replacement(word, word.of(target.plain).upper()) for word in words]
        return self._closed(changed(target, fixes), source.plain, text)

    def updated(self, unit: Pair, text: str) -> Pair:
        """The unit with the values of `text` in the place of its own, wherever that is safe."""
        old_values, new_values = self._values(unit.source.plain), self._values(text)
        swaps: dict[Constraint, Constraint] = {}
        for old, new in differences(unit.source.plain, text, self.languages.source):
            gone = [value for value in old_values if value.span.overlaps(old)]
            come = [value for value in new_values if value.span.overlaps(new)]
            if len(gone) == len(come):
                swaps.update(zip(gone, come, strict=True))
        places = _places(old_values, unit)
        rest = apply_replacements(
            unit.target.plain, sorted(Replacement(s, "") for s in places.values())
        )
        if any(map(str.isdigit, rest)):
            return unit  # it may be one of them in other units: "40 °F (4 °C)"
        # Which 5 of the target is which 5 of the source cannot be told, unless all change alike.
        outcomes = {(v.span.of(unit.source.plain), swaps.get(v, v).targets) for v in old_values}
        fates = Counter(written for written, _ in outcomes)
        places = {v: at for v, at in places.items() if fates[v.span.of(unit.source.plain)] == 1}
        in_source, in_target = [], []
        for old_value, new_value in sorted(swaps.items(), key=lambda swap: swap[0].span):
            place = places.get(old_value)
            form = place and _in_format_of(place.of(unit.target.plain), old_value, new_value)
            if (
                place
                and form
                and self._stands_alone(unit, place, old_value.span, text, new_value.span)
            ):
                in_source.append(Replacement(old_value.span, new_value.span.of(text)))
                in_target.append(Replacement(place, form))
        return Pair(changed(unit.source, in_source), self.fitted(unit.target, sorted(in_target)))

    def fitted(self, target: Text, replacements: Sequence[Replacement]) -> Text:
        """The target after replacements that are in order, with articles that suit them."""
        target, apostrophe = changed(target, replacements), self.typography.apostrophe
        spans = (move_span(span, replacements) for span, _ in replacements)
        fixes = junction_fixes(target.plain, spans, self.languages.target)
        return changed(target, [Replacement(at, new.replace("'", apostrophe)) for at, new in fixes])

    def _stands_alone(self, unit: Pair, place: Span, old: Span, text: str, new: Span) -> bool:
        """Whether the words around the target's value would stay right with the new one."""
        source, target = unit.source.plain, unit.target.plain
        was, now = old.of(source).lower(), new.of(text).lower()
        repeats_words = target[place.start - 1] == "(" != source[old.start - 1]  # trente (30)
        halves = [_HALF_OF_DAY.findall(value) for value in (was, now)]  # 11 heures du matin
        scales = word_set("numbers.scales", self.languages.source)
        has_ending = word_after(text, new.end).lower() in scales or now.endswith(
            ("st", "nd", "rd", "th")
        )
        is_one = [bool(_ONE.match(value)) for value in (was, now)]  # 1 million, 1re session
        return not (
            repeats_words or halves[0] != halves[1] or (has_ending and is_one[0] != is_one[1])
        )

    def _values(self, text: str) -> list[Constraint]:
        """Its literals, and the months."""
        values = find_literals(text, self.languages, self.typography)
        months = dict(
            zip(*(word_list("numbers.months", tag) for tag in self.languages), strict=False)
        )
        for word in find_words(text) if values else ():
            month = months.get(word.of(text).lower())
            if month and any(_is_beside(word, value.span) for value in values):
                values.append(Constraint(word, (month,), ConstraintKind.LITERAL))
        return sorted(values, key=lambda value: value.span)

    def _closed(self, target: Text, source: str, text: str) -> Text | None:
        old, new, ours = (_CLOSING.search(t) for t in (source, text, target.plain))
        if not (old and new and ours) or old[2] == new[2]:
            return target
        if old[2] and not ours[2]:
            return None  # it closes in a way of its own, as with "。"
        spaces = {":": self.typography.colon_space, ";": self.typography.mark_space}
        return changed(target, [Replacement(Span(*ours.span()), spaces.get(new[2], "") + new[2])])


def changed(text: Text, replacements: Sequence[Replacement]) -> Text:
    """After replacements that are in order. A tag within one moves to its start."""
    tags = []
    for tag in text.tags:
        within = (r.span for r in replacements if r.span.start < tag.offset < r.span.end)
        offset = next(within, Span(tag.offset, tag.offset)).start
        growth = sum(
            len(new) - (old.end - old.start) for old, new in replacements if old.end <= offset
        )
        tags.append(replace(tag, offset=offset + growth))
    return Text(apply_replacements(text.plain, replacements), tuple(tags))


def _acronyms(text: str) -> list[str]:
    return [word.of(text) for word in find_words(text) if word.of(text)[1:].isupper()]


def _gist(text: str) -> str:
    return phrase_key(_CLOSING.sub("", text))


def _is_beside(word: Span, number: Span) -> bool:
    return 0 < word.start - number.end <= 2 or 0 < number.start - word.end <= 2


def _places(values: list[Constraint], unit: Pair) -> dict[Constraint, Span]:
    """Where the target has each value. One that it has too seldom or too often is left out."""
    source, target = unit.source.plain, unit.target.plain
    alike: dict[str, list[Constraint]] = {}
    for value in values:
        alike.setdefault(value.span.of(source), []).append(value)
    places: dict[Constraint, Span] = {}
    for written in sorted(alike, key=len, reverse=True):  # or "1" could take the start of "1 250"
        forms = sorted({written, *alike[written][0].targets}, key=len, reverse=True)
        # "Un" is far more often an article than the number, so digits go first.
        for has_digits in (True, False):
            found: list[Span] = []
            for form in (f for f in forms if any(map(str.isdigit, f)) == has_digits):
                taken = [*places.values(), *found]
                found += (s for s in find_phrase(form, target) if not any(map(s.overlaps, taken)))
            if found:
                break
        if len(found) == len(alike[written]):
            places.update(zip(alike[written], sorted(found), strict=True))
    return places


def _in_format_of(found: str, old: Constraint, new: Constraint) -> str | None:
    """The new value as the translator wrote the old: with their spaces, or in words."""
    keys = list(map(phrase_key, old.targets))
    is_parallel = phrase_key(found) in keys and len(old.targets) == len(new.targets)
    form = new.targets[keys.index(phrase_key(found)) if is_parallel else 0]
    if any(map(str.isdigit, form)) != any(map(str.isdigit, found)):
        return None
    if gap := _DIGIT_GAP.search(found):
        form = _DIGIT_GAP.sub(gap[0], form)
    return form.capitalize() if found.istitle() and form.islower() and form.isalpha() else form
