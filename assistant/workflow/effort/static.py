"""What learning saved: an engine that has learned nothing drafts confirmed segments again."""

from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.remote import Clearance
from assistant.model.typography import Typography
from assistant.mt.engines import model_of, serves
from assistant.simulation.effort import word_edits
from assistant.store.effort import EffortFile
from assistant.workflow.effort.recording import wait_for_entries
from assistant.workflow.engines.consent import clearance_of, objection
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.worker import Bench

_CHUNK = 32  # segments; each is stored as it is done, so stopping loses little


class Due(NamedTuple):
    """One person's segments that one engine drafted. The texts come from the project."""

    heading: int
    engine: str
    languages: LanguagePair
    typography: Typography
    texts: list[tuple[int, str, str]]  # key, source and final text
    clearance: Clearance


def awaiting(job: Job) -> list[Due]:
    """Those whose engine is not installed, or may not be given the text, must go on waiting."""
    wait_for_entries()
    if not EffortFile.exists():
        return []
    found: dict[tuple[int, str], list[tuple[int, str, str]]] = {}
    with EffortFile.open() as file:
        for id in file.headings(job.identity):
            works = [work for work in file.standing(id) if work.awaits_static_draft]
            recorded = file.texts(id, (work.key for work in works))
            for work in works:
                segment = (number := job.number_of(work.key)) and job.segment(number)
                if own := recorded.get(work.key):
                    texts = own.source, own.final
                elif segment and segment.target and len(segment.target.plain) == work.characters:
                    texts = segment.source.plain, segment.target.plain
                else:
                    continue  # it is confidential, and a reviser has changed it since
                found.setdefault((id, work.engine), []).append((work.key, *texts))
    return [
        Due(id, engine, job.languages, job.typography, texts, clearance_of(job))
        for (id, engine), texts in found.items()
        if serves(engine, job.languages) and not objection(job, engine)
        if not (model := model_of(engine, job.languages)) or model.is_installed
    ]


def measure(dues: list[Due], progress: Progress) -> None:
    from assistant.mt.engine import Request
    from assistant.workflow.engines.opening import drafter_for

    done, total = 0, sum(len(due.texts) for due in dues)
    for id, engine, languages, typography, texts, clearance in dues:
        drafter = drafter_for(engine, languages, typography, clearance)
        for first in range(0, len(texts), _CHUNK):
            progress(done, total)
            keys, sources, finals = zip(*texts[first : first + _CHUNK], strict=True)
            drafts = drafter.draft(list(map(Request, sources)))
            edits = map(word_edits, (draft.text for draft in drafts), finals)
            with EffortFile.open() as file:
                file.put_static_edits(id, dict(zip(keys, edits, strict=True)))
            done += len(keys)


def start_measuring(dues: list[Due]) -> Errand:
    return Errand(_measure, dues)


def _measure(bench: Bench, dues: list[Due]) -> None:
    measure(dues, bench.report_progress)
