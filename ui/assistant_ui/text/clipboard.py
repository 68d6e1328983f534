"""Copied text keeps its tags inside Foreword, and is plain to other programs."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QMimeData

from assistant.model.text import Tag, Text

_TAGS = "application/x-foreword-tags"
_LINE_END = re.compile("\r\n?|[\v\f\u2029]")
_UNFIT = re.compile("[\0-\x08\x0e-\x1f\x7f\ufeff\ufffc]")


def packed(text: Text) -> QMimeData:
    data = QMimeData()
    data.setText(text.plain)
    tags = [(tag.id, tag.kind, tag.label, tag.offset) for tag in text.tags]
    data.setData(_TAGS, json.dumps({"plain": text.plain, "tags": tags}).encode())
    return data


def unpacked(data: QMimeData, allowed: Iterable[Tag]) -> Text:
    """Other tags belong to another segment, or are already in place."""
    known = {(tag.id, tag.kind.value, tag.label): tag for tag in allowed}
    try:
        copied = json.loads(bytes(data.data(_TAGS).data()))
        places = {(number, kind, name): int(at) for number, kind, name, at in copied["tags"]}
        tags = (replace(known[key], offset=at) for key, at in places.items() if key in known)
        return Text(str(copied["plain"]), tuple(tags))
    except (ValueError, KeyError, TypeError):
        # Word processors and spreadsheets end what they copy with a line break.
        return Text(cleaned(data.text()).rstrip("\n"))


def cleaned(foreign: str) -> str:
    """Text from another program, without what is unseen here and unfit for a document."""
    return _UNFIT.sub("", _LINE_END.sub("\n", foreign))
