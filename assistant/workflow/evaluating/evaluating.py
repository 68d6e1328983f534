"""Engines measured on a test set. They see its sources alone: no memory, reference or answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Rules
from assistant.model.errors import InputError
from assistant.model.evaluation import Evaluation, Kind, System, Trial
from assistant.mt.catalogue import Model, models_for
from assistant.mt.engine import Request
from assistant.mt.engines import NO_ENGINE, model_of, remotes_for
from assistant.workflow import batch, downloads, opening
from assistant.workflow.engines.consent import by_naming, clearance_of, insist
from assistant.workflow.evaluating.measured import Sample, offered
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.worker import Bench

_CHUNK = 32  # segments between reports of progress
_ENGINES = (Kind.ENGINE, Kind.WITH_TERMS)


class Offer(NamedTuple):
    """What could be measured on a test set."""

    name: str
    languages: LanguagePair
    segments: int
    systems: list[System]
    downloads: dict[
        str, int | None
    ]  # megabytes if known, by the engine that has yet to be installed
    outside: dict[str, str]  # hosts, by the engine that is outside the organization


def offer(trial: Trial) -> Offer:
    with closing(_open(trial)) as job:
        models = models_for(job.languages)
        remotes = remotes_for(job.languages)
        names = [engine.name for engines in (models, remotes) for engine in engines]
        engines = [System(kind, name) for name in names for kind in _ENGINES]
        outside = {remote.name: remote.host for remote in remotes if not remote.inside}
        missing = {model.name: model.megabytes for model in models if not model.is_installed}
        systems = [*offered(job), *engines]
        return Offer(job.name, job.languages, len(job.segments), systems, missing, outside)


def evaluate_in_worker(bench: Bench, trial: Trial) -> Evaluation:
    def install(model: Model) -> None:
        downloads.install(model, None, bench.report_progress)

    return evaluate(trial, bench.report_progress, install)


def evaluate(trial: Trial, progress: Progress, install: Callable[[Model], None]) -> Evaluation:
    from assistant.scoring.contest import Contest, Output  # sacrebleu is slow to import

    with closing(_open(trial)) as job:
        test = Sample(job, trial)
        systems, rules, size = test.systems, test.rules(), len(test.segments)
        engines = [system for system in systems if system.kind in _ENGINES]
        # Whatever can be wrong is found before the engines start.
        job.consents = by_naming(*(system.name for system in trial.systems if system in engines))
        models = [_model(job, system.name) for system in engines]
        texts = {system: [] if system in engines else test.output(system) for system in systems}
        outputs = [Output(test.label(s), texts[s], test.postedit(s)) for s in systems]
        for model in models:
            if model and not model.is_installed:
                install(model)
        total = size * (len(engines) + 1)
        for at, system in enumerate(engines):
            for drafts in _drafts(job, system, test.sources, rules):
                texts[system].extend(drafts)
                progress(at * size + len(texts[system]), total)

    terms = [each.constraints for each in rules]
    language = job.languages.target
    contest = Contest(outputs, test.references, language, is_plain=trial.ignores_typography)
    contest.run(terms, lambda share: progress(total - size + int(share * size), total))
    numbers = [str(segment.number) for segment in test.segments]
    rows = list(
        map(list, zip(numbers, test.sources, test.references, *texts.values(), strict=True))
    )
    count = sum(map(len, terms))
    notes = *test.notes, *contest.doubts(count)
    return Evaluation(job.name, size, count, contest.figures, contest.signatures, notes, rows)


def _open(trial: Trial) -> Job:
    job = opening.borrow(trial.file, trial.source, trial.target)
    batch.choose_resources(job, None, (), trial.termbases)
    return job


def _model(job: Job, name: str) -> Model | None:
    if name == NO_ENGINE:
        raise InputError("An evaluation needs an engine's drafts. Name an engine other than none.")
    model = model_of(name, job.languages)
    insist(job, name)
    return model


def _drafts(
    job: Job, system: System, sources: Sequence[str], rules: Sequence[Rules]
) -> Iterator[list[str]]:
    from assistant.workflow.engines.opening import drafter_for  # not for the window to load

    drafter = drafter_for(system.name, job.languages, job.typography, clearance_of(job))
    given = rules if system.kind is Kind.WITH_TERMS else [Rules()] * len(sources)
    requests = [
        Request(text, own.constraints, forbidden=own.forbidden)
        for text, own in zip(sources, given, strict=True)
    ]
    for start in range(0, len(requests), _CHUNK):
        yield [draft.text for draft in drafter.draft(requests[start : start + _CHUNK])]
