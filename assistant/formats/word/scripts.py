"""Marks translated text with its language and direction, so that Word proofs and lays it out."""

from collections.abc import Collection
from copy import deepcopy

from assistant.formats.office.looks import is_on
from assistant.formats.office.scripts import proofing_tag, reads_leftwards, script_class
from assistant.formats.package import Element, child, local_name, namespace

_LANGUAGE_ATTRIBUTES = {"western": "val", "asian": "eastAsia", "complex": "bidi"}

# The schema fixes the order of properties. These are the ones that come after ours.
_AFTER_LANGUAGE = ("eastAsianLayout", "specVanish", "oMath", "rPrChange")
_AFTER_RTL = ("cs", "em", "lang", *_AFTER_LANGUAGE)
_RUN_ORDER = (
    "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow",
    "emboss", "imprint", "noProof", "snapToGrid", "vanish", "webHidden", "color", "spacing", "w",
    "kern", "position", "sz", "szCs", "highlight", "u", "effect", "bdr", "shd", "fitText",
    "vertAlign", "rtl", *_AFTER_RTL,
)  # fmt: skip
_AFTER_BIDI = (
    "adjustRightInd", "snapToGrid", "spacing", "ind", "contextualSpacing", "mirrorIndents",
    "suppressOverlap", "jc", "textDirection", "textAlignment", "textboxTightWrap", "outlineLvl",
    "divId", "cnfStyle", "rPr", "sectPr", "pPrChange",
)  # fmt: skip
_AFTER_TABLE_BIDI = (
    "tblStyleRowBandSize", "tblStyleColBandSize", "tblW", "jc", "tblCellSpacing", "tblInd",
    "tblBorders", "shd", "tblLayout", "tblCellMar", "tblLook", "tblCaption", "tblDescription",
    "tblPrChange",
)  # fmt: skip
_AFTER_SECTION_BIDI = ("rtlGutter", "docGrid", "printerSettings", "sectPrChange")


def mirror_layout(story: Element, right_to_left: bool) -> None:
    """Tables and sections whose words now run this way get their columns in the same order."""
    w = namespace(story)

    def runs_this_way(scope: Element) -> bool:
        words = "".join(text.text or "" for text in scope.iter(w + "t"))
        return reads_leftwards(words) == right_to_left

    def turn(properties: Element, name: str, followers: Collection[str]) -> None:
        if bool(is_on(child(properties, name))) != right_to_left:
            _property(properties, name, followers).set(w + "val", str(int(right_to_left)))

    for table in filter(runs_this_way, story.iter(w + "tbl")):
        for properties in table.iterchildren(w + "tblPr"):
            turn(properties, "bidiVisual", _AFTER_TABLE_BIDI)
    if runs_this_way(story):
        for path in (f".//{w}pPr/{w}sectPr", f"{w}body/{w}sectPr"):
            for section in story.findall(path):
                turn(section, "bidi", _AFTER_SECTION_BIDI)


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
    script = script_class(language)
    mark = _property(properties, "lang", _AFTER_LANGUAGE)
    mark.set(w + _LANGUAGE_ATTRIBUTES[script], proofing_tag(language))
    fonts = child(properties, "rFonts")
    if fonts is not None and script != "asian":
        fonts.attrib.pop(w + "hint", "")  # it would set quotation marks in an Asian font


def set_run_property(properties: Element, setting: Element) -> None:
    """In the place of any of its kind."""
    name = local_name(setting)
    properties.replace(_property(properties, name, _RUN_ORDER[_RUN_ORDER.index(name) :]), setting)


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
