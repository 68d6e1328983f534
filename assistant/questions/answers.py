"""Where answers hold, and which wins where they overlap."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.lemmas import is_known
from assistant.language.nouns import number_of
from assistant.language.phrase_search import phrase_key
from assistant.language.verbs import conjugations
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Role
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span
from assistant.mt.forms import NOUNS
from assistant.questions.occurrences import Occurrences
from assistant.questions.occurrences import answer_key as answer_key
from assistant.terms.casing import in_running_text, is_typed_capital
from assistant.terms.fitting import is_same_form, role_of
from assistant.terms.usage import Usage

MAX_ANSWER_LENGTH = 1000
_DECLINING = ("de", "ro")


def tidied(answer: Answer) -> Answer:
    """Without stray white space; the no-break spaces that a translator typed are kept."""
    source, target = (_tidy(text) for text in (answer.source, answer.target))
    if not source or not target:
        raise InputError("An answer needs source words and their translation.")
    if max(len(source), len(target)) > MAX_ANSWER_LENGTH:
        raise InputError(f"An answer may be at most {MAX_ANSWER_LENGTH:,} characters long.")
    return replace(answer, source=source, target=target)


def superseded(answers: Iterable[Answer], new: Answer) -> list[Answer]:
    """The answers with `new` in the place of those for the same phrase, or the same places."""
    kept = []
    for old in answers:
        if not old.occurrences:
            if new.occurrences or answer_key(old.source) != answer_key(new.source):
                kept.append(old)
        elif left := tuple(o for o in old.occurrences if o not in new.occurrences):
            kept.append(replace(old, occurrences=left))
    return [*kept, new]


def wording(answer: Answer, languages: LanguagePair) -> str:
    """A project-wide answer without an article or full stop that its source lacks.

    Each sentence brings its own. "La Haye" and "etc." keep theirs.
    """
    source, target = answer.source, answer.target
    ours, theirs = find_words(target), find_words(source)
    if not ours or not theirs:
        return target
    last = ours[-1].of(target)
    is_word = len(last) > 3 and last.islower() and is_known(last, languages.target)
    if source[-1].isalnum() and target[ours[-1].end :] == "." and is_word:
        target = target[:-1]
    first = ours[0].of(target)
    has_article = first.lower().replace("’", "'") in word_set(
        "words.bare_articles", languages.target
    )
    if has_article and len(ours) > 1 and not is_stop_word(theirs[0].of(source), languages.source):
        is_name = first[0].isupper() and source[0].isupper() and ours[1].of(target)[0].isupper()
        if not is_name and len(ours) <= 2 * len(theirs) + 3:
            target = target[ours[1].start :]
    return target


def winners(ranked: Iterable[Constraint]) -> tuple[Constraint, ...]:
    """Of two that overlap, the earlier."""
    won: list[Constraint] = []
    for constraint in ranked:
        if not any(constraint.span.overlaps(other.span) for other in won):
            won.append(constraint)
    return tuple(sorted(won, key=lambda constraint: constraint.span))


class _Claim(NamedTuple):
    segment: int
    rank: tuple[int, ...]
    constraint: Constraint


class AnswerIndex(Occurrences):
    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        super().__init__(sources, languages)
        self._claims: dict[Answer, list[_Claim]] = {}
        self._stands_alone: dict[str, bool] = {}

    def constraints(self, answers: Sequence[Answer]) -> dict[int, tuple[Constraint, ...]]:
        """By segment. An answer for the occurrence wins, then the longer span, then the form."""
        self._claims = {
            a: self._claims.get(a)
            or self._claims_of(a, a.occurrences or self.occurrences(a.source))
            for a in answers
        }
        claims: defaultdict[int, list[_Claim]] = defaultdict(list)
        for answer in reversed(answers):  # of two equal claims, the later answer's wins
            for claim in self._claims[answer]:
                claims[claim.segment].append(claim)
        return {number: _upheld(claimed) for number, claimed in claims.items()}

    def within(self, answers: Sequence[Answer], number: int) -> tuple[Constraint, ...]:
        """The same for one segment, without a search of the whole document."""
        claims: list[_Claim] = []
        for answer in reversed(answers):
            here = (o for o in answer.occurrences if o.segment == number)
            places = here if answer.occurrences else self._among(answer.source, [number])
            if found := list(places):
                claims += self._claims_of(answer, found)
        return _upheld(claims)

    def _claims_of(self, answer: Answer, places: Iterable[Occurrence]) -> list[_Claim]:
        target = answer.target if answer.occurrences else wording(answer, self._languages)
        claims = []
        for place in places:
            usage = self._usage(place)
            # One that is only ever inside longer names was given for those.
            if (
                not answer.occurrences
                and usage.is_in_longer_name
                and self._is_ever_alone(answer.source)
            ):
                continue
            if constraint := self._constraint(answer, target, usage, place.span):
                found = usage.written
                size = (len(phrase_key(found).split()), len(found))
                rank = (bool(answer.occurrences), *size, is_same_form(found, answer.source))
                claims.append(_Claim(place.segment, rank, constraint))
        return claims

    def _is_ever_alone(self, phrase: str) -> bool:
        if phrase not in self._stands_alone:
            places = self._found.get(phrase) or self._among(
                phrase, range(1, len(self._sources) + 1)
            )
            self._stands_alone[phrase] = not all(self._usage(o).is_in_longer_name for o in places)
        return self._stands_alone[phrase]

    def _constraint(
        self, answer: Answer, target: str, usage: Usage, span: Span
    ) -> Constraint | None:
        source, language = answer.source, self._languages.target
        role = role_of(usage, source, target, self._languages)
        if answer.occurrences:
            return Constraint(span, (target,), role=role or Role.UNKNOWN)
        if role is None:
            return None
        if source[0].isupper() and usage.written.islower() and is_typed_capital(target, language):
            # It was answered at the start of a sentence, or in a heading.
            target = in_running_text(target, usage.written, language, role in NOUNS)
        if role in NOUNS and is_same_form(usage.written, source):
            # Its number stays as it was given. Only its case is the sentence's to choose.
            inflects = base_language(language) in _DECLINING
            if inflects and role is not Role.MODIFIER:
                role = Role.PLURAL if number_of(target, language) else Role.SINGULAR
        elif role is Role.VERB:  # one that was given conjugated stays so
            inflects = any(map(target.endswith, conjugations(target, language)[:1]))
        else:
            inflects = role is not Role.UNKNOWN
        return Constraint(span, (target,), inflects=inflects, role=role)


def _upheld(claims: list[_Claim]) -> tuple[Constraint, ...]:
    return winners(c.constraint for c in sorted(claims, key=lambda c: c.rank, reverse=True))


def _tidy(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(filter(None, spaced.split(" "))).strip())
