"""A German noun phrase, the article and adjectives before it, and the case of its preposition."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.language.declension import GERMAN_ADJECTIVE
from assistant.language.german_nouns import CASES, adjective_ending, is_unmarked, strong_ending
from assistant.language.neighbours import Word, words_after, words_before
from assistant.language.readings import Paradigm, Reading
from assistant.language.word_classes import WordClass, adjective_forms, word_classes
from assistant.language.wordlists import word_list, word_map, word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Replacement, Span

_ARTICLES = ("der", "die", "das", "den", "dem", "des")
_GOVERNED = {"accusative": "a", "dative": "d", "genitive": "gd", "accusative_or_dative": "ad"}
_EVERY = [Reading(g, False, c) for g in "mfn" for c in CASES] + [
    Reading("", True, c) for c in CASES
]


class _Lead(NamedTuple):
    """What stands before a noun."""

    adjectives: list[Word]
    word: Word | None  # the determiner as written, perhaps with its preposition: "zum"
    determiner: str
    preposition: str
    follows_noun: bool
    follows_verb: bool = False
    opens: bool = False

    @property
    def cases(self) -> str:
        governed = (c for name, c in _GOVERNED.items() if self._is_listed(name))
        return next(governed, CASES)

    def admits(self, reading: Reading) -> bool:
        """Whether it could be made to fit."""
        is_same_kind = not self.word or reading.article == _kind(self.determiner)
        if reading.case == "g" and self.follows_verb:
            return False
        return reading.case in self.cases and is_same_kind

    def fits(self, reading: Reading) -> bool:
        if not self.admits(reading):
            return False
        if self.word and _declined(self.determiner, reading) != self.determiner:
            return False
        return all(_adjective(word.text, reading) == word.text for word in self.adjectives)

    def is_likely(self, reading: Reading) -> bool:
        """After a noun "der" is seldom a subject's, and at the start it is seldom anything else."""
        if self.follows_noun and self.determiner == "der" and reading.case == "n":
            return False
        is_doubtful = self.opens and self.determiner.endswith("er") and reading.case != "n"
        return self.fits(reading) and not is_doubtful

    def _is_listed(self, name: str) -> bool:
        return self.preposition in word_set(f"agreement.{name}", "de")


def fitting(before: str, forms: Paradigm) -> list[str]:
    lead = _lead(before, len(before))
    return [form for form, readings in forms.items() if any(map(lead.is_likely, readings))]


def fixes(
    text: str, phrase: Span, forms: Paradigm, joined: int, is_forced: bool
) -> Iterator[Replacement]:
    """`forms` are those that the phrase may take instead; the one that it has comes first.

    `joined` letters before it belong to a compound that it ends.
    """
    lead, (form, readings) = _lead(text, phrase.start - joined), next(iter(forms.items()))
    after = words_after(text, phrase.end)
    heads_nothing = after and not after[0].span.of(text).islower()  # "die Zoll Akademie"
    fits = lead.is_likely if is_forced else lead.fits
    if heads_nothing or any(map(fits, readings)) or not (lead.word or lead.preposition):
        return
    # The article that the engine wrote, for whichever noun, shows the case that it meant.
    meant = {r.case for r in _EVERY if _declined(lead.determiner, r) == lead.determiner}
    order = "gdan" if lead.follows_noun else "nadg"
    numbers = {reading.is_plural for reading in readings}
    options = [
        (other, reading)
        for other, found in forms.items()
        for reading in found
        if lead.admits(reading) and reading.is_plural in numbers
        if lead.word or not reading.article
    ]
    if not options:
        return
    new, reading = min(
        options,
        key=lambda o: (not fits(o[1]), o[1].case not in meant, order.index(o[1].case)),
    )
    if lead.word:
        yield _determiner_fix(text, lead, lead.word, _declined(lead.determiner, reading))
    for word in reversed(lead.adjectives):
        yield word.recased(text, _adjective(word.text, reading))
    if new != form:
        yield Replacement(phrase, phrase.of(text)[0] + new[1:])


def _determiner_fix(text: str, lead: _Lead, word: Word, new: str) -> Replacement:
    if word.text != lead.determiner:
        new = f"{lead.preposition} {new}"
        merged = word_map("agreement.contractions", "de").items()
        new = next((short for short, (long,) in merged if long == new), new)
    is_gone = not new  # "ein" has no plural
    return (
        Replacement(Span(word.span.start, word.span.end + 1), "")
        if is_gone
        else word.recased(text, new)
    )


def _lead(text: str, end: int) -> _Lead:
    words, adjectives = words_before(text, end), []
    while words and _is_adjective(words[0].span.of(text)):
        adjectives.append(words.pop(0))
    first, second = (word.text for word in [*words, *[Word(Span(0, 0), "")] * 2][:2])
    if merged := word_map("agreement.contractions", "de").get(first):
        preposition, article = merged[0].split()
        return _Lead(adjectives, words[0], article, preposition, False)
    if not _kind(first):
        # What looks like an adjective may then be a verb: "sie zahlen Zölle".
        lead = _Lead(adjectives, None, "", first, False)
        return lead if lead.cases != CASES else lead._replace(adjectives=[], preposition="")
    opening = words[-1].span.start if len(words) < 3 else 0
    is_preposition = _Lead([], None, "", second, False).cases != CASES
    may_be_pronoun = first in _ARTICLES and (len(words) == 1 or is_preposition)
    if may_be_pronoun and text[:opening].rstrip().endswith(","):
        return _Lead([], None, "", "", False)  # "der Staat, der Zölle erhebt"
    follows_noun = len(words) > 1 and words[1].span.of(text).istitle() and not is_preposition
    follows_verb = not (follows_noun or is_preposition or _kind(second)) and (
        WordClass.VERB in word_classes(second, "de")
    )
    return _Lead(adjectives, words[0], first, second, follows_noun, follows_verb, not words[1:])


def _is_adjective(word: str) -> bool:
    is_inflected = word.islower() and GERMAN_ADJECTIVE.fullmatch(word) and not _kind(word)
    return (
        bool(is_inflected) and not is_stop_word(word, "de") and len(adjective_forms(word, "de")) > 1
    )


def _adjective(word: str, reading: Reading) -> str:
    return re.sub("e[mnrs]?$", adjective_ending(reading), word)


def _stem(word: str, kind: str) -> str:
    ending = "(?:e[mnrs]?)" + "?" * (kind == "ein")
    stems = word_list(f"agreement.like_{kind}", "de")
    return next((stem for stem in stems if re.fullmatch(stem + ending, word)), "")


def _kind(word: str) -> str:
    return "der" if word in _ARTICLES or _stem(word, "der") else "ein" if _stem(word, "ein") else ""


def _declined(determiner: str, reading: Reading) -> str:
    ending = strong_ending(reading)
    if determiner in _ARTICLES:
        is_neuter = ending == "es" and reading.case != "g"
        return "das" if is_neuter else "die" if ending == "e" else f"d{ending}"
    if stem := _stem(determiner, "ein"):
        if stem == "ein" and reading.is_plural:
            return ""
        return stem if is_unmarked(reading) else stem + ending
    return _stem(determiner, "der") + ending
