"""The number and gender of French nouns, and the forms of adjectives."""

from assistant.language.lemmas import lemma
from assistant.language.plurals import FRENCH
from assistant.language.word_tables import french_masculines, gender_by_ending, row
from assistant.language.wordlists import word_set


def is_plural(word: str) -> bool:
    """Words such as "cours" and "fonds" are singular too."""
    word, entry = word.casefold(), lemma(word, "fr")
    is_regular = word[-1] in "sx" and word[:-1] in (entry, f"{entry}e")
    return is_regular and not any(
        word in word_set(f"words.{name}", "fr") for name in ("invariable", "unlisted")
    )


def listed_genders(noun: str) -> str:
    """The letters of those that it has; none if it is not on record as a noun."""
    word = noun.lower()
    spellings = (FRENCH.in_number(word, plural=False, is_head=True), word.replace("œ", "oe"))
    return next((cells[0] for w in spellings if (cells := row(w, "fr")) and cells[0]), "")


def genders(noun: str) -> str:
    """Both letters where it has both, or where nothing tells."""
    if noun[1:] != noun[1:].lower():
        return "fm"  # an acronym
    if found := listed_genders(noun):
        return found
    if not noun.islower() or "-" in noun:
        return "fm"
    return gender_by_ending(FRENCH.in_number(noun, plural=False, is_head=True), "fr") or "fm"


def surely_feminine(word: str) -> bool | None:
    """Of the word after an article, which may be an adjective. None where there is a doubt."""
    found = set(genders(word))
    if forms := adjective_forms(word.lower()):
        found = {"mf"[cell % 2] for cell, form in enumerate(forms) if form == word.lower()}
        found |= set(listed_genders(word))
    return "f" in found if len(found) == 1 else None


def likely_feminine(word: str) -> bool:
    sure = surely_feminine(word)
    return word.endswith("e") if sure is None else sure


def adjective_forms(word: str) -> tuple[str, ...]:
    """Masculine, feminine, and the plural of each; nothing if it is no adjective or participle."""
    for singular in (word, word[:-1] if word.endswith(("s", "x")) else "", word[:-3] + "al"):
        masculine = french_masculines().get(singular, singular)
        feminine = (row(masculine, "fr") or ["", ""])[-1] if masculine.islower() else ""
        if not feminine and singular.endswith(("é", "ée")) and lemma(singular, "fr")[-2:] == "er":
            masculine = singular.removesuffix("e")
            feminine = f"{masculine}e"
        if feminine:
            plural = FRENCH.in_number(masculine, plural=True, is_head=False)
            if plural == masculine and not masculine.endswith(("s", "x")):
                plural += "s"
            if word in (forms := (masculine, feminine, plural, f"{feminine}s")):
                return forms
    return ()
