"""How fast the user has lately worked, for the time to expect and the time left."""

from collections import Counter, defaultdict
from contextlib import suppress

from assistant.language.languages import base_language
from assistant.model.effort import Heading, Pace, Paces, Work
from assistant.model.errors import InputError
from assistant.model.segment import Origin
from assistant.store.effort import EffortFile
from assistant.workflow import preferences
from assistant.workflow.job import Job

ENOUGH = 30  # segments, for a pace
_LEAST_SECONDS = 300  # or drafts that were confirmed unread would make one
_LATEST = 1000
_MATCHED = (Origin.MEMORY, Origin.REPAIRED, Origin.FILE)


def heading_of(job: Job) -> Heading:
    languages = "-".join(map(base_language, job.languages))
    document = "" if job.sharing.confidential else job.name
    return Heading(job.identity, job.reviser or preferences.user_name(), languages, document)


def measured_paces(job: Job) -> Paces | None:
    """None until there is enough work like this project's."""
    with suppress(InputError):  # the report says what is wrong with the record
        if EffortFile.exists():
            with EffortFile.open() as file:
                return paces_in(file, heading_of(job), job.engine)
    return None


def paces_in(file: EffortFile, heading: Heading, engine: str) -> Paces | None:
    by_origin, words = defaultdict[Origin, list[Work]](list), Counter[int]()
    for id, work in file.latest(heading, _LATEST):
        by_origin[work.origin].append(work)
        words[id] += work.words
    own = by_origin[Origin.NONE if engine == preferences.NO_ENGINE else Origin.ENGINE]
    if not (unmatched := _pace(own)) or sum(w.spent.seconds for w in own) < _LEAST_SECONDS:
        return None
    matched = {origin: pace for origin in _MATCHED if (pace := _pace(by_origin[origin]))}
    headings = file.headings(None)
    asked = sum(headings[id][1].spent.seconds for id in words) / sum(map(file.words, words))
    return Paces(unmatched, matched, asked / 3600 * (engine != preferences.NO_ENGINE))


def _pace(works: list[Work]) -> Pace | None:
    words, seconds = sum(w.words for w in works), sum(w.spent.seconds for w in works)
    is_enough = len(works) >= ENOUGH and words and seconds
    return Pace(len(works), 3600 * words / seconds) if is_enough else None
