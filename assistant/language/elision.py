"""French articles and prepositions, which change shape with the word that they stand before."""

import re

from assistant.language.languages import base_language
from assistant.language.lemmas import lemma
from assistant.language.wordlists import word_set
from assistant.language.words import is_stop_word
from assistant.model.text import Replacement, Span

_LEAD = re.compile(r"(?i)(?<![\w’'-])(?:(?:(?:de|à) )?(?:l[ea] |les |l['’])|\w+ |\w+['’])\Z")
_OWN_ARTICLE = re.compile(r"(?i)l[ea] |les |l['’]")
# Before h and y, and before "onze" and "oui", only a dictionary could tell.
_VOWEL = re.compile(r"(?!onz|oui|ouat)[aeiouàâéèêîôœæAEIOUÀÂÉÈÊÎÔŒÆ]")
_CONSONANT = re.compile(r"[bcçdfgjklmnpqrstvwxz]|[BCÇDFGJKLMNPQRSTVWXZ][a-zà-ÿ]")
_SURELY_FEMININE = re.compile(r"(?<!bas)tion$|sion$|ilité$|trice$|euse$|(?<!sil)[ae]nce$")
_UNELIDED = re.compile(
    r"(?<![\w’'-])(?:que|de|ne|se) (?=(?!onz|oui|un à)[aeiouàéèê](?:\w|(?<=à) ))"
)
_FEMININE = re.compile(
    r"(?<!ag)(?<!èm)(?<!ism)(?<!èg)(?<!oir)(?<!èr)e$|[stx]ion$|aison$|(?<!trai)(?<!comi)(?<!cô)(?<!ê)(?<!pu)(?<!é)té$"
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


def contractions(phrase: str, language: str) -> list[str]:
    """The forms of a phrase whose article has merged with a preposition: "du traité"."""
    article, _, rest = phrase.partition(" ")
    merged = (_CONTRACTIONS.get(f"{before}{article.lower()} ") for before in ("de ", "à "))
    return [form + rest for form in merged if form and rest and base_language(language) == "fr"]


def definite_article(phrase: str, language: str) -> str:
    """For a French noun phrase that has none, going by its first word. Otherwise nothing."""
    first = re.split(r"(?<=['’])| ", phrase)[0]
    if base_language(language) != "fr" or is_stop_word(first, language):
        return ""
    if _is_plural(first):
        return "les "
    return "l'" if _VOWEL.match(first) else "la " if _is_feminine(first) else "le "


def junction_fix(text: str, phrase: Span, language: str) -> Replacement | None:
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
    elif before in _PLURALS and _is_plural(words.split()[0]):
        fixed = _PLURALS[before]
    elif _VOWEL.match(words):
        fixed = _BEFORE_VOWEL.get(before)
    elif _CONSONANT.match(words) and before in _BEFORE_CONSONANT:
        fixed = _BEFORE_CONSONANT[before][_is_feminine(words.split()[0].lower())]
    else:
        fixed = None
    pair = next((pair for pair in _GENDERED if before in pair), None)
    if (
        not fixed
        and pair
        and not article
        and (sure := _gender(words.split()[0].lower())) is not None
    ):
        fixed = pair[sure]
    if fixed is None or fixed == before:
        return None
    return Replacement(Span(*lead.span()), fixed.capitalize() if lead[0][0].isupper() else fixed)


def _is_plural(word: str) -> bool:
    """Words such as "cours" and "fonds" are singular too."""
    word = word.casefold()
    is_regular = word[-1] in "sx" and word[:-1] in (lemma(word, "fr"), f"{lemma(word, 'fr')}e")
    return is_regular and word not in word_set("words.invariable", "fr") | word_set(
        "words.unlisted", "fr"
    )


def _gender(word: str) -> bool | None:
    """Whether it is feminine, where its form leaves no doubt."""
    if _SURELY_FEMININE.search(word) or f"{lemma(word, 'fr')}e" == word:
        return True
    return False if word.endswith(("isme", "ement")) else None


def _is_feminine(word: str) -> bool:
    sure = _gender(word)
    return bool(_FEMININE.search(word)) if sure is None else sure
