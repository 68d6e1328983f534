"""Where answers hold, and which wins where they overlap."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.language.lemmas import inflections, is_known
from assistant.language.phrase_search import find_phrase, fold, phrase_key
from assistant.language.tagging import tag_words
from assistant.language.verbs import conjugations, may_be_verb
from assistant.language.wordlists import word_set
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint
from assistant.model.errors import InputError
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span

MAX_ANSWER_LENGTH = 1000
_LONGEST_ACRONYM = 5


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


class _Claim(NamedTuple):
    segment: int
    rank: tuple[int, ...]
    constraint: Constraint


class AnswerIndex:
    def __init__(self, sources: Sequence[str], languages: LanguagePair) -> None:
        self._sources = sources
        self._languages = languages
        self._found: dict[str, list[Occurrence]] = {}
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

    def constraints(self, answers: Sequence[Answer]) -> dict[int, tuple[Constraint, ...]]:
        """By segment. An answer for the occurrence wins, then the longer span, then the form."""
        self._claims = {a: self._claims.get(a) or list(self._claims_of(a)) for a in answers}
        claims: defaultdict[int, list[_Claim]] = defaultdict(list)
        for answer in reversed(answers):  # of two equal claims, the later answer's wins
            for claim in self._claims[answer]:
                claims[claim.segment].append(claim)
        winners = {}
        for number, claimed in claims.items():
            won: list[Constraint] = []
            for _, _, constraint in sorted(claimed, key=lambda claim: claim.rank, reverse=True):
                if not any(constraint.span.overlaps(other.span) for other in won):
                    won.append(constraint)
            winners[number] = tuple(sorted(won, key=lambda constraint: constraint.span))
        return winners

    def _claims_of(self, answer: Answer) -> Iterator[_Claim]:
        target = answer.target if answer.occurrences else wording(answer, self._languages)
        is_verb = may_be_verb(target, self._languages.target)
        for occurrence in answer.occurrences or self.occurrences(answer.source):
            (number, span), found = occurrence, self._text(occurrence)
            if answer.occurrences:
                constraint = Constraint(span, (target,))
            elif " " not in found and self._is_plainly_verb(occurrence):
                if not is_verb:
                    continue
                constraint = Constraint(
                    span, (target, *conjugations(target, self._languages.target))
                )
            else:
                constraint = self._constraint(answer, target, found, span)
            size = (len(phrase_key(found).split()), len(found))
            rank = (bool(answer.occurrences), *size, not constraint.inflects)
            yield _Claim(number, rank, constraint)

    def _constraint(self, answer: Answer, target: str, found: str, span: Span) -> Constraint:
        if answer.source[0].isupper() and found.islower() and self._is_common_word(target):
            target = target[0].lower() + target[1:]  # it was answered at the start of a sentence
        inflects = next(find_phrase(answer.source, found), None) != Span(0, len(found))
        return Constraint(span, (target,), inflects=inflects)

    def _is_common_word(self, target: str) -> bool:
        first = target.split()[0]
        language = self._languages.target
        capitalises_nouns = base_language(language) in ("de", "lb")
        return not capitalises_nouns and first.istitle() and is_known(first.lower(), language)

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

    def _is_plainly_verb(self, occurrence: Occurrence) -> bool:
        """The tagger's word alone is not enough to withhold an answer: "they grant", "to grant"."""
        source, language = self._sources[occurrence.segment - 1], self._languages.source
        before = source[: occurrence.span.start].rsplit(maxsplit=1)[-1:]
        if not before or before[0].lower() not in word_set("words.before_verbs", language):
            return False
        return not self._is_noun(occurrence)

    def _is_noun(self, occurrence: Occurrence) -> bool:
        words = tag_words(self._sources[occurrence.segment - 1], self._languages.source)
        inside = [word for word in words if word.span.overlaps(occurrence.span)]
        return not inside or inside[-1].tag not in ("VERB", "AUX")


def _tidy(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(filter(None, spaced.split(" "))).strip())
