"""Telling a verb from a noun in an answer, and the forms of a French one."""

from assistant.language.dictionary import look_up
from assistant.language.languages import base_language
from assistant.language.wordlists import word_list


def conjugations(phrase: str, language: str) -> list[str]:
    """The other forms of a phrase that opens with an infinitive, as far as they are regular."""
    verb, space, rest = phrase.partition(" ")
    if not verb.endswith(("er", "ir", "re")):
        return []
    forms = (verb[:-2] + ending for ending in word_list("words.verb_endings", language))
    found = [form for form in forms if form != verb and look_up(form, language) == verb]
    # A noun such as "ordre" has its plural there too, but never a past tense.
    is_verb = any(form.endswith("ait") for form in found)
    return [form + space + rest for form in found if is_verb]


def may_be_verb(phrase: str, language: str) -> bool:
    first = phrase.split()[0]
    match base_language(language):
        case "fr":
            return bool(conjugations(look_up(first, language) or first, language))
        case "de":
            return not first[0].isupper()
    return True
