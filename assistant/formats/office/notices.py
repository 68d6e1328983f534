"""What a translator is told of an office file, in the same words for each kind."""

from collections.abc import Iterable, Iterator

from assistant.model.document import Notice, NoticeKind

# By kind of relationship.
EMBEDDED = {
    "package": "embedded files",
    "oleObject": "embedded objects",
}


def tracked_changes(name: str) -> Notice:
    return Notice(
        NoticeKind.TRACKED_CHANGES,
        f"{name} has tracked changes. Inserted text is translated; "
        "deleted text stays in the file, untranslated.",
    )


def comments(name: str) -> Notice:
    return Notice(NoticeKind.COMMENTS, f"{name} has comments. They stay in it, untranslated.")


def hidden_text(name: str) -> Notice:
    return Notice(
        NoticeKind.HIDDEN_TEXT, f"{name} has hidden text. It stays hidden and untranslated."
    )


def left_out(name: str, kinds: Iterable[str]) -> Iterator[Notice]:
    if listed := "; ".join(dict.fromkeys(kinds)):
        yield Notice(NoticeKind.LEFT_OUT, f"Not translated in {name}: {listed}.")


def some_of(names: Iterable[str], most: int = 8) -> str:
    first = list(dict.fromkeys(names))
    rest = f" and {len(first) - most} more" if len(first) > most else ""
    return ", ".join(first[:most]) + rest
