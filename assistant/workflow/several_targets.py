"""One document's questions for several target languages."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from assistant.language.languages import base_language, common_languages, parse_language
from assistant.model.document import Document, Heading, LanguagePair
from assistant.model.errors import ForewordError, InputError
from assistant.model.profile import Sharing
from assistant.model.question import Question
from assistant.model.segment import Segment
from assistant.mt.catalogue import models_for
from assistant.mt.engines import NO_ENGINE, pair_name, serves
from assistant.questions.sharing import shared_first
from assistant.workflow import batch, opening
from assistant.workflow.engines.consent import clearance_of
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.reading import Part, Reading
from assistant.workflow.worker import Bench, Died, Done, Failed

__all__ = ["Original", "ask_aside", "further_languages", "parse_targets", "shared_first"]

_POLL_S = 0.05


class Original(NamedTuple):
    """All that a job for another language needs of this one. Another process can take it."""

    document: Document
    segments: list[Segment]
    sharing: Sharing
    engine: str
    consents: frozenset[str] = frozenset()

    @classmethod
    def of(cls, job: Job) -> "Original":
        sources = [Segment(s.number, s.source, s.place, s.context) for s in job.segments]
        document = Document(job.name, b"", *job.languages)
        return cls(document, sources, job.sharing, job.engine, clearance_of(job).consents)

    def into(self, language: str) -> Job:
        """In memory, with the same resources, and the same engine if that serves the pair."""
        document = replace(self.document, target_language=language)
        reading = Reading((), Heading(document.name), (Part(document, self.segments),))
        job = opening.borrow_read(reading)
        job.share(self.sharing)
        job.consents = self.consents
        if serves(self.engine, job.languages):
            job.draft_with(self.engine, job.typography)
        if job.engine == NO_ENGINE:
            pair = pair_name(job.languages)
            raise InputError(f"Questions come from an engine's drafts, and {pair} has no engine.")
        return job


def parse_targets(typed: str) -> list[str]:
    """As in "fr,de"."""
    return [*dict.fromkeys(parse_language(tag.strip()) for tag in typed.split(",") if tag.strip())]


def further_languages(job: Job) -> list[str]:
    """Those that an installed model translates its source into."""
    source, target = job.languages
    return [
        language
        for language in common_languages()
        if language == base_language(language) != base_language(target)
        and any(model.is_installed for model in models_for(LanguagePair(source, language)))
    ]


def ask_aside(
    original: Original, languages: Sequence[str], is_cancelled: Callable[[], bool]
) -> dict[str, list[Question]]:
    """Waits for another process to find their questions."""
    if not languages:
        return {}
    errand = Errand(_ask, original, languages)
    try:
        while not is_cancelled():
            match errand.poll():
                case Done(lists):
                    return dict(lists)
                case Failed(message):
                    raise ForewordError(message)
                case Died():
                    raise ForewordError("The engine stopped. The machine may be short of memory.")
            time.sleep(_POLL_S)
        return {}
    finally:
        errand.stop()


def _ask(bench: Bench, original: Original, languages: Sequence[str]) -> dict[str, list[Question]]:
    lists = {}
    for language in languages:
        with closing(original.into(language)) as job:
            lists[language] = batch.questions(job, None, bench.report_progress).questions
    return lists
