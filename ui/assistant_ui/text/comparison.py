"""Two versions of a text in one."""

from collections.abc import Iterable

from assistant.model.text import Span, Text
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage


def comparison(
    before: str, after: str, differences: Iterable[tuple[Span, Span]], language: str
) -> Passage:
    """The earlier one, with its own words struck out and the later one's put in."""
    text, marks, done = "", [], 0
    for old, new in differences:
        text += before[done : old.start]
        gone, come = old.of(before), new.of(after)
        for words, look in ((gone, highlights.removed), (come, highlights.added)):
            if words:
                text += " " * (text[-1:].isalnum() and words[0].isalnum())
                marks.append(Highlight(Span(0, len(words)).shifted(len(text)), look()))
                text += words
        done = old.end
        text += " " * (text[-1:].isalnum() and before[done : done + 1].isalnum() and not gone)
    return Passage(Text(text + before[done:]), language, marks)
