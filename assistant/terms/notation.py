"""What a glossary writes around a noun, and a sentence must not have: "la facture", "taux (m)"."""

import re
from functools import cache

from assistant.language.wordlists import word_list
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair

_GRAMMAR = re.compile(r"(?<=\w)\([sx]\)| \((?:n\.? ?)?(?:(?:[mfn]|pl)\.?[ ,/]*){1,3}\)$")


def bare_noun(target: str, source: str, languages: LanguagePair) -> str:
    """What the source term has too is part of the term. "La Haye" keeps its article."""
    if "(" not in source:
        target = _GRAMMAR.sub("", target)
    if not is_stop_word(source.split()[0], languages.source):
        target = _article(languages.target).sub("", target)
    return target


@cache
def _article(language: str) -> re.Pattern[str]:
    """Before the noun, or after it as in "Vertrag, der"."""
    articles = word_list("words.bare_articles", language)
    listed = "|".join(article.replace("'", "['’]") for article in articles) or "(?!)"
    return re.compile(
        rf"^(?:{listed})(?: |(?<=['’]))(?=\w)|(?<=\w)(?:, (?:{listed})| \((?:{listed})\))$"
    )
