"""What styles say of text, and new ones that give a translation its language and direction."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count

from lxml import etree

from assistant.formats.office.looks import Look
from assistant.formats.office.scripts import proofing_tag, script_class
from assistant.formats.package import Element, child, local_name

OFFICE, STYLE, TEXT, TABLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "text", "table")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"

# What an editor leaves behind without changing how the text looks.
_COSMETIC = ("rsid", "paragraph-rsid", "language", "country", "script", "rfc-language-tag")
# In the words of Word, which are those that a look knows.
_SETTINGS = {
    "font-weight": "b",
    "font-style": "i",
    "text-underline-style": "u",
    "text-line-through-style": "strike",
    "font-variant": "smallCaps",
    "text-transform": "caps",
    "background-color": "highlight",
    "font-name": "rFonts",
    "font-size": "sz",
}
_STYLE_NAMES = {"Strong_20_Emphasis": "Strong"}
_PROPERTIES = ("table-properties", "paragraph-properties", "text-properties")  # in their order


class Styles:
    """Those that one part can use: the named ones, and its own automatic ones."""

    def __init__(self, root: Element, named: Element | None) -> None:
        self._root = root
        self._named = _by_name(named)
        self._automatic = _by_name(child(root, "automatic-styles"))
        self._looks: dict[tuple[str, ...], Look] = {}
        self._hidden: dict[tuple[str, str], bool] = {}
        self._derived: dict[tuple[str, str, str | None, bool | None], str] = {}
        taken = {name for _, name in (*self._named, *self._automatic)}
        prefix = "Tr" if local_name(root) == "document-content" else "MTr"
        self._new_names = (name for n in count(1) if (name := f"{prefix}{n}") not in taken)

    def look(self, spans: tuple[str, ...]) -> Look:
        """Of text inside spans of these styles, outermost first. Its properties list them."""
        if spans not in self._looks:
            settings = dict(setting for name in spans for setting in self._settings(name))
            listed = etree.Element("spans")
            listed.extend(etree.Element("span", name=name) for name in spans)
            self._looks[spans] = Look(frozenset(settings.items()), listed)
        return self._looks[spans]

    def hides(self, family: str, name: str) -> bool:
        if (family, name) not in self._hidden:
            self._hidden[family, name] = self._inherited(family, name, TEXT + "display") == "none"
        return self._hidden[family, name]

    def is_heading(self, name: str) -> bool:
        lineage = self._lineage("paragraph", name)
        return any(style.get(STYLE + "name") in ("Title", "Subtitle") for style in lineage)

    def derived(self, family: str, name: str, language: str | None, direction: bool | None) -> str:
        """The name of a style like this one, in this language and direction."""
        key = family, name, language, direction
        if language is None and direction is None:
            return name
        if key not in self._derived:
            home = self._home()
            if (family, name) in self._automatic:  # which can be no style's parent
                home.append(style := deepcopy(self._automatic[family, name]))
            else:
                style = etree.SubElement(home, STYLE + "style", {STYLE + "family": family})
                style.attrib.update({STYLE + "parent-style-name": name} if name else {})
            self._derived[key] = next(self._new_names)
            style.set(STYLE + "name", self._derived[key])
            if language:
                _set_language(_properties(style, "text-properties"), language)
            if direction is not None:
                properties = _properties(style, f"{family}-properties")
                properties.set(STYLE + "writing-mode", "rl-tb" if direction else "lr-tb")
                # LibreOffice takes "start" for the left, whichever way a paragraph runs.
                side = self._inherited(family, name, _FO + "text-align") or "start"
                if (
                    family == "paragraph"
                    and side in (("end", "right"), ("start", "left"))[direction]
                ):
                    properties.set(_FO + "text-align", "end" if direction else "start")
        return self._derived[key]

    def _home(self) -> Element:
        home = child(self._root, "automatic-styles")
        if home is None:
            home = self._root.makeelement(OFFICE + "automatic-styles")
            next(self._root.iterchildren("{*}body", "{*}master-styles")).addprevious(home)
        return home

    def _settings(self, name: str) -> Iterator[tuple[str, str]]:
        style = self._automatic.get(("text", name))
        if named := name if style is None else style.get(STYLE + "parent-style-name"):
            yield "rStyle", _STYLE_NAMES.get(named, named)
        properties = child(style, "text-properties")
        for attribute, value in () if properties is None else properties.items():
            key = attribute.rpartition("}")[2]
            if key == "text-position" and not value.startswith("0"):
                yield "vertAlign", "subscript" if value.startswith(("sub", "-")) else "superscript"
            elif not key.startswith(_COSMETIC):
                yield (
                    _SETTINGS.get(key, key),
                    "off" if value in ("normal", "transparent") else value,
                )

    def _inherited(self, family: str, name: str, attribute: str) -> str | None:
        stated = (each.get(attribute) for style in self._lineage(family, name) for each in style)
        return next(filter(None, stated), None)

    def _lineage(self, family: str, name: str) -> Iterator[Element]:
        seen = set()
        style = self._automatic.get((family, name), self._named.get((family, name)))
        while style is not None and style not in seen:
            seen.add(style)
            yield style
            style = self._named.get((family, style.get(STYLE + "parent-style-name", "")))


def span_styles(look: Look) -> Sequence[str]:
    return [] if look.properties is None else [span.get("name", "") for span in look.properties]


def _by_name(styles: Element | None) -> dict[tuple[str, str], Element]:
    return {
        (style.get(STYLE + "family", ""), style.get(STYLE + "name", "")): style
        for style in (() if styles is None else styles.iterchildren(STYLE + "style"))
    }


def _properties(style: Element, name: str) -> Element:
    found = child(style, name)
    if found is None:
        found = style.makeelement(STYLE + name)
        earlier = _PROPERTIES[: _PROPERTIES.index(name)]
        style.insert(sum(local_name(each) in earlier for each in style), found)
    return found


def _set_language(properties: Element, language: str) -> None:
    code, *rest = proofing_tag(language).split("-")
    country = next((part for part in rest if len(part) == 2), "none")
    script = script_class(language)
    space, ending = (_FO, "") if script == "western" else (STYLE, f"-{script}")
    properties.attrib.update({f"{space}language{ending}": code, f"{space}country{ending}": country})
    # Weight, slant and size are stated for each class of script as well.
    for name in ("font-weight", "font-style", "font-size") if ending else ():
        if (value := properties.get(_FO + name)) and not properties.get(f"{STYLE}{name}{ending}"):
            properties.set(f"{STYLE}{name}{ending}", value)
    for stale in (f"{space}script{ending}", f"{STYLE}rfc-language-tag{ending}"):
        properties.attrib.pop(stale, "")
