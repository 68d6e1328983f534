"""French articles and prepositions, which change shape with the word that they stand before."""

import re
from collections.abc import Iterable, Sequence

from assistant.language.dictionary import look_up
from assistant.language.french_nouns import is_plural, likely_feminine, surely_feminine
from assistant.language.languages import base_language
from assistant.language.readings import Reading, cell
from assistant.language.wordlists import word_list
from assistant.language.words import is_stop_word
from assistant.model.text import Replacement, Span

_LEAD = re.compile(r"(?i)(?<![\w’'-])(?:(?:(?:de|à) )?(?:l[ea] |les |l['’])|\w+ |\w+['’])\Z")
_OWN_ARTICLE = re.compile(r"(?i)l[ea] |les |l['’]")
# Before y, and before "onze" and "oui", only a dictionary could tell.
_VOWEL = re.compile(r"(?!onz|oui|ouat)[aeiouàâéèêîôœæAEIOUÀÂÉÈÊÎÔŒÆ]")
_CONSONANT = re.compile(r"[bcçdfgjklmnpqrstvwxz]|[BCÇDFGJKLMNPQRSTVWXZ][a-zà-ÿ]")
_UNELIDED = re.compile(
    r"(?<![\w’'-])(?:que|de|ne|se) (?=(?!onz|oui|un à)[aeiouàéèê](?:\w|(?<=à) ))"
)

_BEFORE_VOWEL = {
    "le ": "l'", "la ": "l'", "de ": "d'", "que ": "qu'", "ne ": "n'", "se ": "s'",
    "du ": "de l'", "de la ": "de l'", "au ": "à l'", "à la ": "à l'", "ce ": "cet ",
    "sa ": "son ", "ma ": "mon ", "lorsque ": "lorsqu'",
}  # fmt: skip
# Before a masculine and a feminine noun.
_BEFORE_CONSONANT = {
    "l'": ("le ", "la "), "de l'": ("du ", "de la "), "à l'": ("au ", "à la "),
    "cet ": ("ce ", "cette "), "d'": ("de ", "de "), "qu'": ("que ", "que "),
    "n'": ("ne ", "ne "), "s'": ("se ", "se "), "lorsqu'": ("lorsque ", "lorsque "),
}  # fmt: skip
_PLURALS = {
    "le ": "les ", "la ": "les ", "l'": "les ", "un ": "des ", "une ": "des ", "du ": "des ",
    "de la ": "des ", "de l'": "des ", "au ": "aux ", "à la ": "aux ", "à l'": "aux ",
}  # fmt: skip
_GENDERED = (
    ("le ", "la "),
    ("un ", "une "),
    ("du ", "de la "),
    ("au ", "à la "),
    ("ce ", "cette "),
)
_CONTRACTIONS = {"de le ": "du ", "de les ": "des ", "à le ": "au ", "à les ": "aux "}
# What is left of each without its article.
_PREPOSITIONS = {
    preposition + article: preposition
    for preposition in ("", "de ", "à ")
    for article in ("le ", "la ", "les ", "l'")
} | {merged: parts.partition("le")[0] for parts, merged in _CONTRACTIONS.items()}


def missed_elisions(text: str, language: str) -> list[Replacement]:
    """Those that no sentence can do without: "que à" is "qu'à"."""
    found = _UNELIDED.finditer(text) if base_language(language) == "fr" else ()
    return [Replacement(Span(word.end() - 2, word.end()), "'") for word in found]


def elided(before: str, word: str) -> str:
    """An article or preposition, with its space, as it stands before the word."""
    return _BEFORE_VOWEL.get(before, before) if _starts_with_vowel(word) else before


def contractions(phrase: str, language: str) -> list[str]:
    """The forms of a phrase whose article has merged with a preposition: "du traité"."""
    article, _, rest = phrase.partition(" ")
    merged = (_CONTRACTIONS.get(f"{before}{article.lower()} ") for before in ("de ", "à "))
    return [form + rest for form in merged if form and rest and base_language(language) == "fr"]


def definite_article(phrase: str, language: str, readings: Sequence[Reading] = ()) -> str:
    """For a French noun phrase that has none, by its readings or its first word. Else nothing."""
    first = re.split(r"(?<=['’])| ", phrase)[0]
    if base_language(language) != "fr" or is_stop_word(first, language):
        return ""
    if len(readings) == 1:
        return elided(("le ", "la ", "les ", "les ")[cell(readings[0])], first)
    if is_plural(first):
        return "les "
    return elided("la " if likely_feminine(first) else "le ", first)


def junction_fixes(text: str, phrases: Iterable[Span], language: str) -> list[Replacement]:
    """Those before each of the phrases, which are in order. None reaches into the one before."""
    fixes, edge = [], 0
    for phrase in phrases:
        fix = _junction_fix(text, phrase, language)
        fixes += [fix] if fix and fix.span.start >= edge else []
        edge = phrase.end
    return fixes


def _junction_fix(text: str, phrase: Span, language: str) -> Replacement | None:
    """What the words before a phrase have to become, once it is written after them."""
    lead = _LEAD.search(text, max(0, phrase.start - 12), phrase.start)
    if base_language(language) != "fr" or not lead:
        return None
    before, words = lead[0].lower().replace("’", "'"), phrase.of(text)
    if article := _OWN_ARTICLE.match(words):
        # The phrase's own article replaces the sentence's, and may merge with the preposition.
        fixed = _PREPOSITIONS.get(before, before if before in ("de ", "à ") else None)
        if merged := _CONTRACTIONS.get(f"{fixed}{article[0].lower()}"):
            return Replacement(Span(lead.start(), phrase.start + article.end()), merged)
    else:
        fixed = _fitted(before, words.split()[0]) if words.strip() else None
    if fixed is None or fixed == before:
        return None
    return Replacement(Span(*lead.span()), fixed.capitalize() if lead[0][0].isupper() else fixed)


def _is_aspirated(word: str) -> bool:
    return word.lower().startswith(word_list("words.aspirated", "fr"))


def _starts_with_vowel(word: str) -> bool:
    is_mute = word.startswith("h") and not _is_aspirated(word) and look_up(word.split()[0], "fr")
    return bool(_VOWEL.match(word) or is_mute)


def _fitted(before: str, word: str) -> str | None:
    """The form of an article or preposition that suits the word after it."""
    if before in _PLURALS and is_plural(word):
        return _PLURALS[before]
    if _starts_with_vowel(word) and before in _BEFORE_VOWEL:
        return _BEFORE_VOWEL[before]
    if (_CONSONANT.match(word) or _is_aspirated(word)) and before in _BEFORE_CONSONANT:
        return _BEFORE_CONSONANT[before][likely_feminine(word)]
    pair = next((pair for pair in _GENDERED if before in pair), None)
    return (
        elided(pair[sure], word) if pair and (sure := surely_feminine(word)) is not None else None
    )
