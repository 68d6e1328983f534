"""What a translator calls the inline codes of TMX and XLIFF."""

import re

from assistant.formats.blocks import Label

TYPES = {  # those that TMX recommends, by label
    "bold": "bold",
    "italic": "italic",
    "underline": "ulined",
    "small capitals": "scap",
    "colour": "color",
    "font": "font",
    Label.LINK.value: "link",
    Label.FOOTNOTE.value: "fnote",
    Label.ENDNOTE.value: "enote",
    Label.IMAGE.value: "image",
    Label.LINE_BREAK.value: "lb",
    Label.PAGE_BREAK.value: "pb",
}
_LABELS = {kind: label for label, kind in TYPES.items()}
_COMMAND = re.compile(r"(?:<|\{?\\)(\w+)")  # in HTML or RTF
_COMMANDS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ul": "underline",
    "sup": "superscript",
    "sub": "subscript",
    "a": Label.LINK.value,
    "hlnk": Label.LINK.value,  # memoQ's, as is the next
    "fn": Label.FOOTNOTE.value,
    "img": Label.IMAGE.value,
    "br": Label.LINE_BREAK.value,
}


def known_label(stated_type: str, code: str) -> str | None:
    """What a translator calls a tag of this type, or one that stands for this HTML or RTF."""
    command = _COMMAND.match(code)
    return _LABELS.get(stated_type.lower()) or (command and _COMMANDS.get(command[1].lower()))
