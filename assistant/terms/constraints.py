"""What the terms found in a segment ask of its translation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.language.nouns import paradigm
from assistant.language.word_classes import WordClass
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Role, Rules
from assistant.model.term import Sense, Term, TermHit, TermStatus
from assistant.model.text import Span
from assistant.terms.casing import (
    has_idle_capitals,
    in_running_text,
    is_acronym,
    is_other_word,
    is_typed_capital,
)
from assistant.terms.fitting import is_same_form, role_of
from assistant.terms.notation import bare_noun
from assistant.terms.usage import Usage

_CLASSES = {
    "noun": WordClass.NOUN, "proper noun": WordClass.NOUN, "verb": WordClass.VERB,
    "adjective": WordClass.ADJECTIVE, "adverb": WordClass.OTHER,
}  # fmt: skip
_GENDERS = {"masculine": "m", "feminine": "f", "neuter": "n"}
_ROLE_CLASSES = {Role.VERB: WordClass.VERB, Role.ADJECTIVE: WordClass.ADJECTIVE}


class _Choice(NamedTuple):
    """A translation that suits the occurrence."""

    priority: int
    text: str
    role: Role
    gender: str = ""


def term_rules(text: str, hits: Sequence[TermHit], languages: LanguagePair) -> Rules:
    constraints, forbidden = [], []
    for span, senses in hits:
        usage = Usage(text, span, languages.source)
        if usage.is_in_longer_name or usage.is_in_set_compound:
            senses = tuple(sense for sense in senses if sense.stored.entry.do_not_translate)
        senses = _in_its_spelling(usage.written, senses)
        bans = _bans(usage, senses, languages)
        choices = [c for sense in senses for c in _choices(usage, sense, bans, languages)]
        if choices:
            constraints.append(_constraint(usage, span, choices, list(bans), languages.target))
        forbidden += bans
    return Rules(tuple(constraints), tuple(dict.fromkeys(forbidden)))


def _in_its_spelling(written: str, senses: Sequence[Sense]) -> tuple[Sense, ...]:
    """A glossary may list "covid 19" and "COVID-19" apart. The text's own spelling comes first."""
    return tuple(sorted(senses, key=lambda sense: (-sense.priority, sense.term.text != written)))


def _bans(usage: Usage, senses: Sequence[Sense], languages: LanguagePair) -> list[str]:
    """Forbidden terms, but for those that a termbase of higher priority allows.

    Nor does one sense forbid what another of its priority allows: either may be the one meant.
    """
    terms = [(sense, term) for sense in senses for term in sense.targets]
    return [
        term.text
        for sense, term in terms
        if term.status is TermStatus.FORBIDDEN and _role(usage, sense, term, languages) is not None
        if not any(
            other.text == term.text and other.status is not TermStatus.FORBIDDEN
            for rival, other in terms
            if rival.priority >= sense.priority and rival is not sense
        )
    ]


def _choices(
    usage: Usage, sense: Sense, bans: Sequence[str], languages: LanguagePair
) -> Iterator[_Choice]:
    source = sense.term
    if sense.stored.entry.do_not_translate:
        is_verb = usage.is_plain and usage.word_class is WordClass.VERB
        if not is_verb and not is_other_word(usage, source.text, source.text, languages):
            yield _Choice(sense.priority, usage.written, Role.VERBATIM)
        return
    allowed = [t for t in sense.targets if t.status is not TermStatus.FORBIDDEN]
    roles = {t: _role(usage, sense, t, languages) for t in allowed if t.text not in bans}
    terms = [term for term, role in roles.items() if role is not None]
    terms = [term for term in terms if _is_short(term) == _is_short(source)] or terms
    for term in [term for term in terms if term.status is TermStatus.PREFERRED] or terms:
        text, gender = _cased(usage, source, term, languages), _GENDERS.get(term.gender, "")
        yield _Choice(sense.priority, text, roles[term] or Role.UNKNOWN, gender)


def _role(usage: Usage, sense: Sense, term: Term, languages: LanguagePair) -> Role | None:
    declared = _CLASSES.get(sense.term.part_of_speech or term.part_of_speech)
    return role_of(
        usage, sense.term.text, _cased(usage, sense.term, term, languages), languages, declared
    )


def _cased(usage: Usage, source: Term, target: Term, languages: LanguagePair) -> str:
    text = " ".join(filter(None, target.text.split(" ")))
    if usage.word_class is WordClass.NOUN:
        text = bare_noun(text, source.text, languages)
    is_code = any(map(str.isdigit, text)) and text == source.text and not target.case_sensitive
    if is_code and is_same_form(usage.written, text):
        return usage.written  # it is carried over, not translated
    if (
        target.case_sensitive
        or _is_short(target)
        or "proper noun"
        in (
            source.part_of_speech,
            target.part_of_speech,
        )
    ):
        return text
    is_idle = has_idle_capitals(usage, source.text, languages.source)
    if is_other_word(usage, source.text, text, languages):
        return text
    if is_idle or (source.text.islower() and is_typed_capital(text, languages.target)):
        is_noun = usage.word_class in (WordClass.NOUN, None) or source.text.islower()
        return in_running_text(text, usage.written, languages.target, is_noun)
    return text


def _constraint(
    usage: Usage, span: Span, choices: list[_Choice], bans: Sequence[str], language: str
) -> Constraint:
    top = max(choice.priority for choice in choices)
    choices = [choice for choice in choices if choice.priority == top]
    # Of "test" as a noun and as a verb, the tagger's guess picks one.
    kinds = [_ROLE_CLASSES.get(choice.role, WordClass.NOUN) for choice in choices]
    kind = usage.word_class if usage.word_class in kinds else kinds[0]
    chosen = {c.text: c for c, its in zip(choices, kinds, strict=True) if its == kind}
    roles = {choice.role for choice in chosen.values()}
    role = roles.pop() if len(roles) == 1 else Role.NOUN
    # Where "données" is preferred and "donnée" forbidden, the number is the point.
    is_fixed = any(ban in paradigm(text, language) for text in chosen for ban in bans)
    inflects = role not in (Role.VERBATIM, Role.UNKNOWN) and not is_fixed
    genders = tuple(choice.gender for choice in chosen.values())
    return Constraint(
        span, tuple(chosen), ConstraintKind.TERM, inflects, role, genders if any(genders) else ()
    )


def _is_short(term: Term) -> bool:
    """Few termbases mark their abbreviations."""
    return term.is_abbreviation or is_acronym(term.text.replace(".", ""), term.language)
