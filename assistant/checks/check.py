"""What a check is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from assistant.checks.pair import Pair
from assistant.model.finding import Severity
from assistant.model.text import Replacement, Span, Text


class Fault(NamedTuple):
    """A finding, less what the check and the segment say for themselves."""

    template: str  # a literal, which the window translates
    arguments: tuple[str, ...] = ()
    source: Span | None = None
    target: Span | None = None
    fix: Sequence[Replacement] | Text = ()  # only where it cannot change the meaning for the worse


class Example(NamedTuple):
    """Tags are written <1>thus</1> and <2/>."""

    source: str
    target: str
    languages: str = "en fr"
    fixed: str | None = None  # the target after the fix
    facts: Mapping[str, Any] = {}  # further fields of the pair


class Check:
    name: ClassVar[str] = ""
    title: ClassVar[str]
    severity: ClassVar[Severity] = Severity.MINOR  # unless the user chooses another
    is_about_words: ClassVar[bool] = False  # so a finding, once ignored, is so in any sentence
    is_quick: ClassVar[bool] = True  # enough to run while a row is painted
    is_reminder: ClassVar[bool] = False  # worth showing while the sentence is still being typed
    takes_empty: ClassVar[bool] = False  # the others pass over a segment with no translation
    good: ClassVar[Sequence[Example]]
    bad: ClassVar[Sequence[Example]]

    def faults(self, pair: Pair) -> Iterable[Fault]:
        raise NotImplementedError

    def faults_in(self, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Fault]]:
        """A check that is quicker on many pairs at once replaces this instead."""
        return ((pair, fault) for pair in pairs for fault in self.faults(pair))
