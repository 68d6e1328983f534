"""Whether a translation suits an occurrence of its source, and how it inflects there.

Terms and answers alike go through this.
"""

import re

from assistant.language.citation import is_plural
from assistant.language.nouns import number_of
from assistant.language.phrase_search import phrase_key
from assistant.language.word_classes import WordClass, word_classes
from assistant.language.wordlists import word_list
from assistant.model.document import LanguagePair
from assistant.model.draft import Role
from assistant.terms.casing import is_other_word
from assistant.terms.usage import Usage

_DERIVED = r"\A\w+(?:aire|al|el|if|ien)\Z"
_ROLES = {WordClass.VERB: Role.VERB, WordClass.ADJECTIVE: Role.ADJECTIVE}


def role_of(
    usage: Usage,
    source: str,
    target: str,
    languages: LanguagePair,
    declared: WordClass | None = None,
) -> Role | None:
    """None where the words are plainly another part of speech, or another word.

    `declared` is the part of speech that a termbase gives.
    """
    own = word_classes(target, languages.target)
    classes = frozenset([declared]) if declared else own
    if is_other_word(usage, source, target, languages) or _clashes(
        usage, source, classes, declared
    ):
        return None
    if not classes and _is_no_verb(usage, target, languages.target):
        return None
    guess, possible = usage.word_class, own or classes
    if usage.is_modifier and WordClass.ADJECTIVE in own and re.search(_DERIVED, target):
        guess = WordClass.ADJECTIVE  # "air traffic" is "trafic aérien"
    elif declared in possible:
        guess = declared
    elif possible and guess not in possible:
        guess = next(each for each in WordClass if each in possible)
    if guess is WordClass.OTHER:
        return Role.UNKNOWN
    if guess is None or guess is WordClass.NOUN or (guess is WordClass.VERB and not possible):
        return _noun_role(usage, source, target, languages)
    return _ROLES[guess]


def is_same_form(written: str, source: str) -> bool:
    """But for case, hyphens and spaces."""
    return phrase_key(written).replace(" ", "") == phrase_key(source).replace(" ", "")


def _clashes(
    usage: Usage, source: str, classes: frozenset[WordClass], declared: WordClass | None
) -> bool:
    written, guess = usage.written.lower(), usage.word_class
    if not classes:
        return False
    is_participle = written.endswith(("ed", "ing"))
    if guess and written[-2:] != source.lower()[-2:]:
        if is_participle and WordClass.VERB not in classes:
            return True  # "tested" of the noun "test"
        if written.endswith(("er", "est")) and WordClass.ADJECTIVE in classes:
            return True  # "lower" of "low": a comparative may be another word
        if guess is WordClass.VERB and guess not in classes and " " not in written:
            return usage.is_plain or usage.follows_subject
    if guess is WordClass.ADJECTIVE and classes == {WordClass.VERB}:
        return not is_participle and (usage.is_plain or usage.is_modifier)
    if guess in classes or not usage.is_plain:
        return False
    if guess is WordClass.NOUN:
        # "Tariff" is "tarifaire" in "tariff quota".
        return bool(declared) or WordClass.ADJECTIVE not in classes or not usage.is_modifier
    # A participle serves as either.
    return not is_participle or not classes & {WordClass.ADJECTIVE, WordClass.VERB}


def _is_no_verb(usage: Usage, target: str, language: str) -> bool:
    """Whether a verb is wanted, and a target that no dictionary has does not even look like one."""
    endings = word_list("verbs.infinitives", language)
    looks_like_one = not endings or any(word.endswith(endings) for word in target.split()[:1])
    return usage.word_class is WordClass.VERB and usage.is_plain and not looks_like_one


def _noun_role(usage: Usage, source: str, target: str, languages: LanguagePair) -> Role:
    """The target changes its number where the source has changed its own."""
    now, given = (
        is_plural(phrase, languages.source) or number_of(phrase, languages.source) or False
        for phrase in (usage.written, source)
    )
    if not is_same_form(usage.written, source):
        if now != given:
            return Role.PLURAL if now else Role.SINGULAR
        if usage.written.lower() in (f"{source.lower()}s", f"{source.lower()}es"):
            return Role.PLURAL
    if usage.is_modifier:
        return Role.MODIFIER
    if number_of(target, languages.target):
        return Role.PLURAL
    return Role.SINGULAR if not now and usage.is_counted_once else Role.NOUN
