"""The formatting of runs: telling two apart, and naming the difference."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache

from assistant.formats.blocks import Label
from assistant.formats.package import Element, local_name

# What an editor leaves behind without changing how the text looks.
_COSMETIC = frozenset({"lang", "altLang", "noProof", "hint", "dirty", "err", "smtClean"})
_REVISION_STAMPS = frozenset({"id", "date"})
_ON = frozenset({"1", "true", "on"})
_OFF = frozenset({"0", "false", "off"})

_NAMES = {
    "hlinkClick": Label.LINK,
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "strike": "strikethrough",
    "dstrike": "strikethrough",
    "smallCaps": "small capitals",
    "caps": "capitals",
    "highlight": "highlight",
    "shd": "highlight",
    "color": "colour",
    "solidFill": "colour",
}
_LESSER_NAMES = {
    "rStyle": "style",
    "rFonts": "font",
    "latin": "font",
    "rFont": "font",
    "sz": "size",
}
_STYLE_NAMES = {"Strong": "bold", "Emphasis": "italic"}


@dataclass(frozen=True, slots=True)
class Look:
    """Runs that look alike are equal, whichever properties element stands for them."""

    settings: frozenset[tuple[str, str]] = frozenset()
    properties: Element | None = field(default=None, compare=False)

    @classmethod
    def of(cls, properties: Element | None) -> "Look":
        if properties is None:
            return cls()
        # A file has few looks and very many runs.
        spelling = tuple([(each.tag, len(each), *each.items()) for each in properties.iter()])
        return _look(_Spelled(spelling, properties))

    @property
    def is_link(self) -> bool:
        return any(name == "hlinkClick" for name, _ in self.settings)

    def label(self, around: "Look") -> str:
        """What a translator would call this formatting in the midst of the other."""
        added = dict(self.settings - around.settings)
        if added.get("vertAlign") in ("superscript", "subscript"):
            return added["vertAlign"]
        if added.get("rStyle") in _STYLE_NAMES:
            return _STYLE_NAMES[added["rStyle"]]
        if added.get("baseline", "0") != "0":
            return "subscript" if added["baseline"].startswith("-") else "superscript"
        on = {key for key, value in added.items() if value not in (*_OFF, "none")}
        off = {key for key, _ in self.settings ^ around.settings} - on
        if "hlinkClick" in on:
            return Label.LINK
        names = [name for key, name in _NAMES.items() if key in on]
        names = names or [f"not {_NAMES[key]}" for key in ("b", "i") if key in off]
        names = names or [name for key, name in _LESSER_NAMES.items() if key in on][:1]
        return ", ".join(dict.fromkeys(names)) or "formatting"


@dataclass(frozen=True, slots=True)
class _Spelled:
    spelling: tuple[object, ...]
    properties: Element = field(compare=False)


@lru_cache(maxsize=4096)
def _look(spelled: _Spelled) -> Look:
    """With a copy of the properties, which does not keep their file in memory."""
    return Look(frozenset(_settings(spelled.properties)), deepcopy(spelled.properties))


def value(element: Element | None) -> str | None:
    """What a property is set to: "on" if it is there and says no more, None if it is not there."""
    if element is None:
        return None
    return next((text for name, text in element.items() if name.endswith("}val")), "on")


def is_true(attribute: str | None) -> bool:
    return attribute in _ON


def is_on(element: Element | None) -> bool | None:
    return None if element is None else value(element) not in _OFF


def _settings(element: Element) -> list[tuple[str, str]]:
    """Its attributes and children, each as a name and one string."""
    stamps = _REVISION_STAMPS if local_name(element) == "rPrChange" else ()
    settings = [
        (name, "on" if text in _ON else text)
        for key, text in element.items()
        if (name := key.rpartition("}")[2]) not in _COSMETIC and name not in stamps
    ]
    for child in element:
        name = local_name(child)
        if not name or name in _COSMETIC:
            continue
        match _settings(child):
            case [] if name == "rFonts":
                pass
            case []:
                settings.append((name, "on"))
            case [("val", text)]:
                settings.append((name, text))
            case several:
                settings.append((name, repr(sorted(several))))
    return settings
