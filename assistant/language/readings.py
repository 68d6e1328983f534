"""What a form of a noun phrase can be in a sentence."""

from typing import NamedTuple


class Reading(NamedTuple):
    gender: str  # "m", "f" or "n"
    is_plural: bool
    case: str = ""  # in German and Romanian: "n", "a", "d" or "g"
    article: str = ""  # there, too: "der" if it is definite, "ein", or nothing


# The forms of a phrase, likeliest first. One with no readings can be anything.
Paradigm = dict[str, tuple[Reading, ...]]


def cell(reading: Reading) -> int:
    """Its place in a row of masculine, feminine, masculine plural and feminine plural."""
    return (reading.gender == "f") + 2 * reading.is_plural
