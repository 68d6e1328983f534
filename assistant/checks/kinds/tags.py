"""Formatting and objects that have to survive translation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair
from assistant.model.finding import Severity
from assistant.model.text import Span, Tag, TagKind, Text


class Tags(Check):
    name, title, severity = "tag", "Tags", Severity.SERIOUS
    is_reminder = True
    good = (
        Example("A <1>red</1> <2>car</2>.<3/>", "Une <2>voiture</2> <1>rouge</1><3/>."),
        Example("An <1></1>anchor", "Une <1></1>ancre"),
    )
    bad = (
        Example("A <1>red</1> car.", "Une voiture rouge."),
        Example("<1>Stop.</1><2/>", "Halte.", fixed="<1>Halte.</1><2/>"),
        Example("A <1>red</1> car.", "Une voiture </1>rouge<1>."),
        Example("A <1>red</1> car.", "Une voiture <1></1>rouge."),
        Example("A car.<1/>", "Une voiture<1/>.<1/>"),
        Example("A car.", "Une voiture.<1/>", fixed="Une voiture."),
        Example("<1>A</1> <2>car</2>", "<1>Une <2>voi</1>ture</2>"),
    )

    def faults(self, pair: Pair) -> Iterator[Fault]:
        source, target = pair.source.text, pair.target.text
        if not (source.tags or target.tags):
            return
        wanted, present = (Counter((t.id, t.kind) for t in text.tags) for text in (source, target))
        if missing := [tag for tag in source.tags if (tag.id, tag.kind) not in present]:
            template = "{} tags are missing." if missing[1:] else "{} tag is missing."
            yield Fault(template, (str(len(missing)),), fix=_at_edges(source, target) or ())
        if strangers := [tag for tag in target.tags if (tag.id, tag.kind) not in wanted]:
            kept = Text(target.plain, tuple(tag for tag in target.tags if tag not in strangers))
            yield Fault("Has a tag that the source does not have.", fix=kept)
        elif present - wanted:
            yield Fault("A tag is there twice.")
        if wanted == present and _is_nested(source.tags) and not _is_nested(target.tags):
            yield Fault("Tags open and close in the wrong order.")
        elif wanted == present and _filled(source) - _filled(target):
            yield Fault("A pair of tags holds no text.")


def _at_edges(source: Text, target: Text) -> Text | None:
    """The target with all the tags, if the source has them only at its two ends."""
    places = {0: 0, len(source.plain): len(target.plain)}
    if any(tag.offset not in places for tag in source.tags):
        return None
    return Text(target.plain, tuple(replace(t, offset=places[t.offset]) for t in source.tags))


def _is_nested(tags: tuple[Tag, ...]) -> bool:
    """A pair may have its other end in another segment."""
    ends, opened = Counter(tag.id for tag in tags), []
    for tag in tags:
        if ends[tag.id] < 2 or tag.kind is TagKind.OBJECT:
            continue
        if tag.kind is TagKind.OPEN:
            opened.append(tag.id)
        elif not opened or opened.pop() != tag.id:
            return False
    return True


def _filled(text: Text) -> set[int]:
    """The pairs that hold letters or digits."""
    starts = {tag.id: tag.offset for tag in text.tags if tag.kind is TagKind.OPEN}
    return {
        tag.id
        for tag in text.tags
        if tag.kind is TagKind.CLOSE and tag.id in starts
        if any(map(str.isalnum, Span(starts[tag.id], tag.offset).of(text.plain)))
    }
