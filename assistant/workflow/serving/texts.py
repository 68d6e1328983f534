"""Running text or a piece of HTML, translated for a tool that knows nothing of segments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.formats.documents import read_document, write_document
from assistant.language.detection import detect_language as detect_language
from assistant.language.languages import language_name as language_name
from assistant.memory.scoring import EXACT
from assistant.model.document import Document, LanguagePair
from assistant.model.draft import Draft, Rules
from assistant.model.segment import Segment
from assistant.mt.engine import Request
from assistant.mt.tags import carry_tags
from assistant.workflow import segmentation
from assistant.workflow.serving.lookups import Lookups, Names

_MARK = "\ufeff"  # it settles the encoding, whatever a page says of its own


class Asked(NamedTuple):
    texts: Sequence[str]
    languages: LanguagePair
    is_html: bool = False
    drafts: int = 1  # of each segment
    memories: Names = ()
    termbases: Names = ()


class Texts(NamedTuple):
    """Exact matches stand as they are. Have the `requests` drafted, then ask for it `written`."""

    asked: Asked
    documents: list[tuple[Document, list[Segment]]]
    requests: list[Request]


def read(lookups: Lookups | None, asked: Asked) -> Texts:
    """A node has no lookups."""
    languages, splitter = asked.languages, segmentation.splitter(asked.languages.source)
    documents = [
        read_document(
            "q.html" if asked.is_html else "q.txt",
            (_MARK + text).encode(),
            source_language=languages.source,
            target_language=languages.target,
            splitter=lambda language: splitter,
        )
        for text in asked.texts
    ]
    if lookups:
        documents = [(each, _matched(lookups, asked, segments)) for each, segments in documents]
    due = [s.source.plain for _, segments in documents for s in segments if not s.target]
    rules = [Rules()] * len(due)
    if lookups:
        rules = [found.rules for found in lookups.terms(languages, asked.termbases, due)]
    requests = [
        Request(text, constraints, drafts=asked.drafts, forbidden=forbidden)
        for text, (constraints, forbidden) in zip(due, rules, strict=True)
    ]
    return Texts(asked, documents, requests)


def written(_: Lookups | None, texts: Texts, found: Sequence[Sequence[Draft]]) -> list[list[str]]:
    """All the texts with their best drafts, then with their second best, and so on."""

    def filled(segment: Segment, drafts: Iterator[Draft]) -> Segment:
        target = segment.target or carry_tags(segment.source, next(drafts), texts.asked.languages)
        return replace(segment, target=target)

    ranks = []
    for rank in range(texts.asked.drafts):
        drafts = iter([each[rank if rank < len(each) else 0] for each in found])
        files = [write_document(d, [filled(s, drafts) for s in its]) for d, its in texts.documents]
        ranks.append([file.data.decode().removeprefix(_MARK) for file in files])
    return ranks


def _matched(lookups: Lookups, asked: Asked, segments: list[Segment]) -> list[Segment]:
    sources = [(segment.source, None) for segment in segments]
    found = lookups.matches(asked.languages, asked.memories, sources, EXACT, 1)
    pairs = zip(segments, found, strict=True)
    return [replace(segment, target=best[0].target) if best else segment for segment, best in pairs]
