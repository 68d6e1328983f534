"""Any project as XLIFF, for someone who works in another tool, and that file coming back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.segment import Segment


class ReturnedUnit(NamedTuple):
    file: str  # the name that it was written under
    id: str  # the number of the segment that it was written from
    segment: Segment  # source, target, status and notes; tags have the ids that they went out with


def write_xliff(
    files: Iterable[tuple[str, Sequence[Segment]]], languages: LanguagePair, version: str = "1.2"
) -> bytes:
    """The segments of each named file, one a unit. The version is 1.2 or 2.0."""
    raise NotImplementedError


def read_xliff(name: str, data: bytes, languages: LanguagePair) -> list[ReturnedUnit]:
    """Raises InputError for a file that is broken or in other languages."""
    raise NotImplementedError
