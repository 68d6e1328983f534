"""A segment's source and target as the translator sees them, and the codes behind their tags."""

from collections.abc import Callable, Sequence

from assistant.formats.xliff.codes import CLOSE, OBJECT, OPEN, Code, Key, Row
from assistant.model.text import Tag, TagKind, Text

End = tuple[Key, TagKind]


class Side:
    """A row, less what only surrounds its text."""

    __slots__ = ("has_text", "lead", "row", "trail")

    def __init__(self, row: Row) -> None:
        self.row = row
        self.lead: Row = []
        self.trail: Row = []
        self.has_text = any(isinstance(item, str) and not item.isspace() for item in row)
        if self.has_text:
            self._trim()

    @property
    def frame(self) -> Key | None:
        """The pair that covers all of it, if one does."""
        first, last = self.row[0], self.row[-1]
        if isinstance(first, str) or isinstance(last, str):
            return None
        is_pair = first.key == last.key and first.kind is OPEN and last.kind is CLOSE
        return first.key if is_pair else None

    def unframe(self) -> None:
        self.lead.append(self.row.pop(0))
        self.trail.insert(0, self.row.pop())
        self._trim()

    def _trim(self) -> None:
        row = self.row
        if isinstance(first := row[0], str) and first[0].isspace():
            kept = first.lstrip()
            self.lead.append(first[: len(first) - len(kept)])
            row[:1] = [kept] if kept else []
        if isinstance(last := row[-1], str) and last[-1].isspace():
            kept = last.rstrip()
            self.trail.insert(0, last[len(kept) :])
            row[-1:] = [kept] if kept else []


class Texts:
    """A code has one tag on both sides. Those that only the target has are numbered last."""

    __slots__ = ("_label", "source", "source_side", "tags", "target", "target_side")

    def __init__(
        self, source: Row, target: Row, label: Callable[[Code, TagKind], str], hides_frames: bool
    ) -> None:
        self.source_side, self.target_side = ours, theirs = Side(source), Side(target)
        while hides_frames and ours.has_text and (frame := ours.frame):
            if theirs.has_text:
                if theirs.frame != frame:
                    break
                theirs.unframe()
            ours.unframe()
        self._label = label
        self.tags: dict[End, tuple[int, TagKind, str]] = {}  # each code's id, kind and label
        self.source = self._text(ours.row)
        self.target = self._text(theirs.row) if theirs.has_text else None

    def _text(self, row: Row) -> Text:
        known = self.tags
        if new := [c for c in row if not isinstance(c, str) and (c.key, c.kind) not in known]:
            self._number(new)
        plain, tags = "", []
        for item in row:
            if isinstance(item, str):
                plain += item
            else:
                id, kind, label = known[item.key, item.kind]
                tags.append(Tag(id, kind, len(plain), label))
        return Text(plain, tuple(tags))

    def _number(self, codes: Sequence[Code]) -> None:
        """An end whose partner is elsewhere, or whose pair crosses another, is an object."""
        known, paired = self.tags, _nesting(codes)
        id = max(known.values())[0] if known else 0
        for code in codes:
            is_paired = code.kind is not OBJECT and code.key in paired
            if is_paired and code.kind is CLOSE:
                start, _, label = known[code.key, OPEN]
                known[code.key, CLOSE] = start, CLOSE, label
            else:
                id, kind = id + 1, OPEN if is_paired else OBJECT
                known[code.key, code.kind] = id, kind, self._label(code, kind)


def _nesting(codes: Sequence[Code]) -> set[Key]:
    """The pairs that nest. Those that are elements always do, and so go first."""
    nesting = set()
    unclosed: list[Code] = []
    for code in codes:
        if code.kind is OPEN:
            unclosed.append(code)
        elif code.kind is CLOSE:
            for depth in range(len(unclosed) - 1, -1, -1):
                if unclosed[depth].key == code.key:
                    nesting.add(code.key)
                    del unclosed[depth:]
                    break
                if unclosed[depth].wraps:
                    break
    return nesting
