"""What an office program must be told of a translation: its direction and its language."""

import re
from collections.abc import Iterator
from functools import cache

from assistant.language.languages import base_language, is_right_to_left

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_WORDS = re.compile(
    rf"([^\W\d_{_RIGHT_TO_LEFT}](?:[^{_RIGHT_TO_LEFT}]*[^\W{_RIGHT_TO_LEFT}])?)"
)
_EAST_ASIAN = ("zh", "ja", "ko", "yue")


def new_direction(source: str, target: str, language: str | None) -> bool | None:
    """Whether a paragraph now runs from right to left. None if its script did not change."""
    if not language:
        return None
    if is_right_to_left(language):
        is_turned = has_leftward_letters(target) and not reads_leftwards(source)
        return True if is_turned else None
    return False if reads_leftwards(source) and not reads_leftwards(target) else None


def has_leftward_letters(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT_LETTER.search(text))


def reads_leftwards(text: str) -> bool:
    """By most of its letters, for a text may quote a name in another script."""
    leftwards = len(_RIGHT_TO_LEFT_LETTER.findall(text))
    return leftwards > 0 and 2 * leftwards >= sum(map(str.isalpha, text))


def directed(text: str, right_to_left: bool | None) -> Iterator[tuple[str, bool | None]]:
    """The text in stretches of one direction, since a run has only one."""
    if not right_to_left:
        yield text, right_to_left
        return
    for index, stretch in enumerate(_LEFT_TO_RIGHT_WORDS.split(text)):
        if stretch:
            yield stretch, index % 2 == 0


@cache
def script_class(language: str) -> str:
    """Text has a language and a font for each of three: "western", "asian" and "complex"."""
    if base_language(language) in _EAST_ASIAN:
        return "asian"
    return "complex" if is_right_to_left(language) else "western"


@cache
def proofing_tag(language: str) -> str:
    """Office's dictionaries go by language and country: "fr" becomes "fr-FR"."""
    import langcodes

    full = langcodes.Language.get(language).maximize()
    if full.language == "ar" and "-" not in language:
        return "ar-SA"  # Office's own default
    if full.language == "zh" or "-" not in language:
        return "-".join(filter(None, (full.language, full.territory)))
    return language
