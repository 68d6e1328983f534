"""Running text or a piece of HTML, translated for a tool that knows nothing of segments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.formats.documents import read_document, write_document
from assistant.language.detection import detect_language as detect_language
from assistant.language.languages import language_name as language_name
from assistant.memory.scoring import EXACT
from assistant.model.document import Document, LanguagePair
from assistant.model.draft import Draft
from assistant.model.segment import Segment
from assistant.mt.engine import Request
from assistant.mt.tags import carry_tags
from assistant.workflow import segmentation
from assistant.workflow.serving.lookups import Lookups, Names

_MARK = "\ufeff"  # it settles the encoding, whatever a page says of its own


class Resources(NamedTuple):
    lookups: Lookups
    memories: Names
    termbases: Names


class Texts:
    """Exact matches stand as they are. Have the `requests` drafted, then ask for it `written`."""

    def __init__(
        self,
        texts: Sequence[str],
        languages: LanguagePair,
        resources: Resources | None,
        *,
        is_html: bool = False,
        drafts: int = 1,
    ) -> None:
        self._languages, self._resources = languages, resources
        self._splitter = segmentation.splitter(languages.source)
        self._read = [self._reading(text, is_html) for text in texts]
        due = (s for _, segments in self._read for s in segments if not s.target)
        self.requests = [self._request(segment.source.plain, drafts) for segment in due]

    def written(self, found: Sequence[Sequence[Draft]], rank: int = 0) -> list[str]:
        """With each segment's draft of that rank, or else its best."""
        drafts = (each[rank if rank < len(each) else 0] for each in found)
        files = (write_document(d, [*self._filled(segments, drafts)]) for d, segments in self._read)
        return [file.data.decode().removeprefix(_MARK) for file in files]

    def _reading(self, text: str, is_html: bool) -> tuple[Document, list[Segment]]:
        document, segments = read_document(
            "q.html" if is_html else "q.txt",
            (_MARK + text).encode(),
            source_language=self._languages.source,
            target_language=self._languages.target,
            splitter=lambda language: self._splitter,
        )
        return document, [*map(self._matched, segments)]

    def _matched(self, segment: Segment) -> Segment:
        if self._resources:
            lookups, memories, _ = self._resources
            asked = self._languages, memories, segment.source
            for offer in lookups.matches(*asked, least=EXACT, limit=1):
                return replace(segment, target=offer.target)
        return segment

    def _request(self, text: str, drafts: int) -> Request:
        if not self._resources:
            return Request(text, drafts=drafts)
        lookups, _, termbases = self._resources
        constraints, forbidden = lookups.terms(self._languages, termbases, text).rules
        return Request(text, constraints, drafts=drafts, forbidden=forbidden)

    def _filled(self, segments: Sequence[Segment], drafts: Iterator[Draft]) -> Iterator[Segment]:
        for segment in segments:
            target = segment.target or carry_tags(segment.source, next(drafts), self._languages)
            yield replace(segment, target=target)
