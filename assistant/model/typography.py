"""The marks and spaces that drafts are written with."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Typography:
    quotes: tuple[str, str] = ("“", "”")
    quote_space: str = ""  # inside the quotes
    apostrophe: str = "’"
    colon_space: str = ""  # before :
    mark_space: str = ""  # before ; ! ?
    percent_space: str = ""  # before %
    unit_space: str = "\u00a0"  # between a number and its unit
    group_separator: str = ","
    decimal_separator: str = "."
