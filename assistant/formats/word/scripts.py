"""Marks translated text with its language and direction, so that Word proofs and lays it out."""

import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache

from assistant.formats.package import Element, local_name, namespace
from assistant.formats.word.styles import child
from assistant.language.languages import base_language, is_right_to_left

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_WORDS = re.compile(
    rf"([^\W\d_{_RIGHT_TO_LEFT}](?:[^{_RIGHT_TO_LEFT}]*[^\W{_RIGHT_TO_LEFT}])?)"
)
_EAST_ASIAN = ("zh", "ja", "ko", "yue")

# The schema fixes the order of properties. These are the ones that come after ours.
_AFTER_LANGUAGE = ("eastAsianLayout", "specVanish", "oMath", "rPrChange")
_AFTER_RTL = ("cs", "em", "lang", *_AFTER_LANGUAGE)
_AFTER_BIDI = (
    "adjustRightInd", "snapToGrid", "spacing", "ind", "contextualSpacing", "mirrorIndents",
    "suppressOverlap", "jc", "textDirection", "textAlignment", "textboxTightWrap", "outlineLvl",
    "divId", "cnfStyle", "rPr", "sectPr", "pPrChange",
)  # fmt: skip


def new_direction(source: str, target: str, language: str | None) -> bool | None:
    """Whether a paragraph now runs from right to left. None if its script did not change."""
    before, after = (bool(_RIGHT_TO_LEFT_LETTER.search(text)) for text in (source, target))
    return after if language and before != after == is_right_to_left(language) else None


def directed(text: str, right_to_left: bool | None) -> Iterator[tuple[str, bool | None]]:
    """The text in stretches of one direction, since a run has only one."""
    if not right_to_left:
        yield text, right_to_left
        return
    for index, stretch in enumerate(_LEFT_TO_RIGHT_WORDS.split(text)):
        if stretch:
            yield stretch, index % 2 == 0


def set_paragraph_direction(paragraph: Element, right_to_left: bool) -> None:
    properties = child(paragraph, "pPr")
    if properties is None:
        properties = paragraph.makeelement(namespace(paragraph) + "pPr")
        paragraph.insert(0, properties)
    _property(properties, "bidi", _AFTER_BIDI).set(
        namespace(paragraph) + "val", str(int(right_to_left))
    )


def set_run_direction(properties: Element, right_to_left: bool) -> None:
    w = namespace(properties)
    _property(properties, "rtl", _AFTER_RTL).set(w + "val", str(int(right_to_left)))
    # Word takes the weight, slant and size of right-to-left text from properties of their own.
    for name in ("b", "i", "sz"):
        used, wanted = (name, name + "Cs") if right_to_left else (name + "Cs", name)
        setting = child(properties, used)
        if setting is not None and child(properties, wanted) is None:
            twin = deepcopy(setting)
            twin.tag = w + wanted
            properties.insert(properties.index(setting) + right_to_left, twin)


def set_run_language(properties: Element, language: str) -> None:
    w = namespace(properties)
    east_asian = base_language(language) in _EAST_ASIAN
    script = "eastAsia" if east_asian else "bidi" if is_right_to_left(language) else "val"
    _property(properties, "lang", _AFTER_LANGUAGE).set(w + script, proofing_tag(language))
    fonts = child(properties, "rFonts")
    if fonts is not None and not east_asian:
        fonts.attrib.pop(w + "hint", "")  # it would set quotation marks in an Asian font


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


def _property(properties: Element, name: str, followers: Collection[str]) -> Element:
    """That child, put in its place if it was not there. Other namespaces come last."""
    found = child(properties, name)
    if found is None:
        w = namespace(properties)
        found = properties.makeelement(w + name)
        later = (
            index
            for index, other in enumerate(properties)
            if local_name(other) in followers or namespace(other) != w
        )
        properties.insert(next(later, len(properties)), found)
    return found
