"""How one server is set up, and its limits."""

from dataclasses import dataclass

from assistant.model.document import LanguagePair

LONGEST_TEXT = 20_000  # characters of one segment; a page has about 3,000
LARGEST_BATCH = 1000  # segments in one request
LONGEST_BATCH = 250_000  # characters in one request


@dataclass(frozen=True, slots=True)
class Config:
    engine: str | None = None  # for every pair; else each pair's best installed model
    pairs: tuple[LanguagePair, ...] = ()  # the only ones that it drafts; else all that it can
    processes: int | None = None  # that draft for people, and as many for bulk jobs
    is_node: bool = False  # it only drafts, and opens no memory
    tokens_from: str | None = None  # the remote engine that checks a node's tokens
    rate: int = 3000  # requests a minute for one token; fast typing makes about 600
    body_megabytes: int = 32
    steers: bool = False  # memories steer its drafts, which then take two thirds longer
    prepares: bool = False  # it loads a model and builds indexes before anyone asks
