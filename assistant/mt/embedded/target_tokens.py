"""A Marian model with several targets is told which to write by a first token: >>fra<<."""

import re
from collections.abc import Iterable

from assistant.language.languages import base_language

TARGET_TOKEN = re.compile(r">>([A-Za-z]{2,3}(?:_\w+)?)<<")
_OPUS_CODES = {"pob": "pt-BR", "nor": "nb", "no": "nb"}


def opus_language(code: str) -> str | None:
    """The tag for one of OPUS's codes: "fr", "spa", "cmn_Hans"."""
    import langcodes

    try:
        return _OPUS_CODES.get(code) or langcodes.standardize_tag(code, macro=True)
    except ValueError:
        return None


def target_token(tokens: Iterable[str], language: str) -> str | None:
    """Of those for the language, the one nearest in script and region."""
    import langcodes

    wanted = opus_language(language) or language
    ranked = []
    for token in tokens:
        tag = opus_language(code := token[2:-2])
        if tag and base_language(tag) == base_language(wanted):
            found = langcodes.Language.get(tag)
            is_usual = code in (found.language, found.to_alpha3())  # "ron", not "mol"
            distance = langcodes.tag_distance(wanted, tag)
            is_elsewhere = found.territory != langcodes.Language.get(wanted).territory
            ranked.append((distance, is_elsewhere, not found.script, not is_usual, token))
    return min(ranked)[-1] if ranked else None
