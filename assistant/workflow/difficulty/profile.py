"""A document's difficulty profile, and what the user adds to it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from assistant.model.difficulty_profile import (
    DEFAULT_PACE,
    PACES,
    SCORES,
    DifficultyProfile,
    Factor,
    Forecast,
)
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.effort import Paces
from assistant.model.package import PACKAGED
from assistant.model.profile import Sharing
from assistant.mt.engines import NO_ENGINE
from assistant.store.library import Library
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.worker import Bench

_MOST_READ = 2000  # segments searched for the factors' signs
_MOST_PREDICTED = 200


class Specimen(NamedTuple):
    """All that a profile needs of a job, so that another process can make it."""

    languages: LanguagePair
    sharing: Sharing
    engine: str
    sources: dict[int, str]
    drafts: list[tuple[str, Draft | None]]  # sources that no match covers
    enclosed: Path | None = None

    @classmethod
    def of(cls, job: Job) -> "Specimen":
        numbers = range(1, len(job.segments) + 1)
        sources = {n: job.segment(n).source.plain for n in spread(numbers, _MOST_READ)}
        unmatched = [number for number in sources if not job.reuse(number)] or [*sources]
        drafts = [(sources[n], _free_draft(job, n)) for n in spread(unmatched, _MOST_PREDICTED)]
        enclosed = job.enclosed_folder if job.assignment else None
        return cls(job.languages, job.sharing, job.engine, sources, drafts, enclosed)


class Judgement(NamedTuple):
    """What only the user knows. It is stored with the project."""

    scores: Mapping[Factor, int]
    pace: int | None  # None leaves it to the record of effort

    @classmethod
    def of(cls, job: Job) -> "Judgement":
        match job.project.preferences().get("judgement"):
            case [dict(scores), int() | None as pace] if pace is None or pace in PACES:
                return cls({f: scores[f] for f in Factor if scores.get(f) in SCORES}, pace)
        return cls({}, None)

    def store(self, job: Job) -> None:
        job.project.prefer(judgement=self)

    def forecast(
        self, name: str, measured: DifficultyProfile, weighted_words: float, paces: Paces | None
    ) -> Forecast:
        pace = paces.all_in if paces and not self.pace else None
        hours = measured.hours(weighted_words, self.pace or DEFAULT_PACE)
        hours = weighted_words / pace.words_an_hour if pace else hours
        return Forecast(name, measured.with_scores(self.scores), round(hours, 2), pace)


def spread(numbers: Sequence[int], most: int) -> list[int]:
    count = min(len(numbers), most)
    return [numbers[at * len(numbers) // count] for at in range(count)]


def profile(specimen: Specimen) -> DifficultyProfile:
    from assistant.difficulty.predictor import Predictor  # NumPy is slow to load
    from assistant.difficulty.profile.edit_rate import edit_rate, mean_risk
    from assistant.difficulty.profile.ratings import rate_factors

    languages, sharing, engine, sources, drafted, enclosed = specimen
    ratings = tuple(rate_factors(sources, languages.source))
    if engine == NO_ENGINE or not drafted:
        return DifficultyProfile(ratings, len(sources), None)
    texts, drafts = zip(*drafted, strict=True)
    with Library.open(enclosed) as library:
        resources = sharing.consulted, sharing.termbases, engine
        resources = (None, None, PACKAGED) if enclosed else resources
        risks = Predictor(library, languages, texts, *resources).risks(dict(enumerate(drafts, 1)))
    is_from_drafts = 2 * sum(map(bool, drafts)) > len(drafts)
    rate = edit_rate(mean_risk(risks.values()))
    return DifficultyProfile(ratings, len(sources), rate, is_from_drafts)


def start_profile(job: Job) -> Errand:
    return Errand(_profile, Specimen.of(job))


def _profile(bench: Bench, specimen: Specimen) -> DifficultyProfile:
    return profile(specimen)


def _free_draft(job: Job, number: int) -> Draft | None:
    proposal = job.project.proposal(number) if job.is_analysed(number) else None
    return proposal.free if proposal else None
