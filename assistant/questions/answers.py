"""Where answers hold, and which wins where they overlap."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.lemmas import inflections, is_known
from assistant.language.nouns import number_of
from assistant.language.phrase_search import find_phrase, fold, phrase_key
from assistant.language.verbs import conjugations
from assistant.language.word_classes import WordClass
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Role
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span
from assistant.mt.forms import NOUNS
from assistant.terms.casing import in_running_text, is_typed_capital
from assistant.terms.fitting import is_same_form, role_of
from assistant.terms.usage import Usage

MAX_ANSWER_LENGTH = 1000
_LONGEST_ACRONYM = 5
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


def answer_key(phrase: str) -> tuple[str, bool]:
    """Equal for phrases that one answer covers. Capitals matter in acronyms: "WHO" is not "who"."""
    return phrase_key(phrase), phrase.isupper() and len(phrase) <= _LONGEST_ACRONYM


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


class AnswerIndex:
    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        self._sources = sources
        self._languages = languages
        self._found: dict[str, list[Occurrence]] = {}
        self._expected: dict[Occurrence, Usage] = {}
        self._claims: dict[Answer, list[_Claim]] = {}

    def occurrences(self, phrase: str) -> list[Occurrence]:
        """The phrase as it stands, and as a noun in its other inflections."""
        if phrase not in self._found:
            found = set(self._find(phrase))
            for form in inflections(phrase, self._languages.source)[1:]:
                # A tagger errs more often than several words together turn out to be a verb.
                found.update(o for o in self._find(form) if " " in form or self._is_noun(o))
            if answer_key(phrase)[1]:
                plurals = self._find(f"{phrase}s")
                found.update(o for o in plurals if self._text(o) == f"{phrase}s")
            self._found[phrase] = sorted(found)
        return self._found[phrase]

    def expect(self, phrase: str) -> list[Occurrence]:
        """Its occurrences, made ready for an answer: tagging thousands of them takes seconds."""
        found = self.occurrences(phrase)
        self._expected = {occurrence: self._usage(occurrence).studied() for occurrence in found}
        return found

    def asked(self, phrase: str) -> list[Occurrence]:
        """The occurrences that a question is about: not as a verb, nor inside a longer name."""
        usages = {occurrence: self._usage(occurrence) for occurrence in self.occurrences(phrase)}
        alone = [o for o, usage in usages.items() if not usage.is_in_longer_name] or list(usages)
        return [o for o in alone if usages[o].word_class is not WordClass.VERB] or alone

    def constraints(self, answers: Sequence[Answer]) -> dict[int, tuple[Constraint, ...]]:
        """By segment. An answer for the occurrence wins, then the longer span, then the form."""
        self._claims = {a: self._claims.get(a) or list(self._claims_of(a)) for a in answers}
        claims: defaultdict[int, list[_Claim]] = defaultdict(list)
        for answer in reversed(answers):  # of two equal claims, the later answer's wins
            for claim in self._claims[answer]:
                claims[claim.segment].append(claim)
        for claimed in claims.values():
            claimed.sort(key=lambda claim: claim.rank, reverse=True)
        return {n: winners(claim.constraint for claim in claimed) for n, claimed in claims.items()}

    def _claims_of(self, answer: Answer) -> Iterator[_Claim]:
        target = answer.target if answer.occurrences else wording(answer, self._languages)
        usages = {o: self._usage(o) for o in answer.occurrences or self.occurrences(answer.source)}
        # One that is only ever inside longer names was given for those.
        alone = {o: usage for o, usage in usages.items() if not usage.is_in_longer_name}
        for (number, span), usage in (usages if answer.occurrences else alone or usages).items():
            if constraint := self._constraint(answer, target, usage, span):
                found = usage.written
                size = (len(phrase_key(found).split()), len(found))
                rank = (bool(answer.occurrences), *size, is_same_form(found, answer.source))
                yield _Claim(number, rank, constraint)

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

    @cached_property
    def _folded(self) -> list[str]:
        return [phrase_key(source.replace("\u00ad", "")) for source in self._sources]

    def _find(self, phrase: str) -> Iterator[Occurrence]:
        key = phrase_key(fold(phrase).replace("\u00ad", ""))
        _, is_acronym = answer_key(phrase)
        for number, folded in enumerate(self._folded, 1):
            if key in folded:
                source = self._sources[number - 1]
                for span in find_phrase(phrase, source, in_compounds=False):
                    if source.isupper() or answer_key(span.of(source))[1] == is_acronym:
                        yield Occurrence(number, span)

    def _text(self, occurrence: Occurrence) -> str:
        return occurrence.span.of(self._sources[occurrence.segment - 1])

    def _usage(self, occurrence: Occurrence) -> Usage:
        source = self._sources[occurrence.segment - 1]
        return self._expected.get(occurrence) or Usage(
            source, occurrence.span, self._languages.source
        )

    def _is_noun(self, occurrence: Occurrence) -> bool:
        return self._usage(occurrence).word_class is not WordClass.VERB


def _tidy(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(filter(None, spaced.split(" "))).strip())
