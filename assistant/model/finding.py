"""What a check reports."""

from dataclasses import dataclass
from enum import StrEnum

from assistant.model.text import Span, Text


class Severity(StrEnum):
    OFF = "off"  # the level of a check that does not run
    MINOR = "minor"
    SERIOUS = "serious"


@dataclass(frozen=True, slots=True)
class Finding:
    segment: int
    check: str
    severity: Severity
    template: str  # apart from its arguments, so that the window can say it in its own language
    arguments: tuple[str, ...] = ()
    source: Span | None = None
    target: Span | None = None
    fix: Text | None = None  # the whole target, where mending it is safe

    @property
    def message(self) -> str:
        return self.template.format(*self.arguments)
