"""How one server is set up."""

from dataclasses import dataclass

from assistant.model.document import LanguagePair

LONGEST_TEXT = 20_000  # characters of one segment; a page has about 3,000
LARGEST_BATCH = 500  # segments in one request
LONGEST_BATCH = 250_000  # characters in one request


@dataclass(frozen=True, slots=True)
class Config:
    engine: str | None = None  # for every pair; else each pair's best
    pairs: tuple[LanguagePair, ...] = ()  # the only ones that it drafts; else all that it can
    is_node: bool = False  # it only drafts, and opens no memory
    rate: int = 3000  # requests a minute for one token; fast typing makes about 600
    body_megabytes: int = 32
