"""What the doctor finds."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, and no hindrance to work
    FAULT = "fault"


class Result(NamedTuple):
    """Its text holds nothing that a user wrote or named."""

    area: str
    verdict: Verdict
    text: str


Said = tuple[Verdict, str]
