"""Engines measured on a test set. They see its sources alone: no memory, reference or answer."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Rules
from assistant.model.errors import InputError
from assistant.model.evaluation import Evaluation, Figure, Kind, Metric, System, Trial
from assistant.model.scoring import Grade
from assistant.mt.catalogue import Model, models_for
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import NO_ENGINE, model_of, open_engine
from assistant.mt.obeying import unmet
from assistant.scoring.changes import proposed_grade
from assistant.workflow import batch, downloads, opening
from assistant.workflow.evaluating_set import Sample, offered
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.worker import Bench

_CHUNK = 32  # segments between reports of progress
_FEW = 100  # segments, below which intervals are too wide to tell much
_ENGINES = (Kind.ENGINE, Kind.WITH_TERMS)
_PLAIN = str.maketrans("’‘“”«»„\u00a0\u202f", '\'\'"""""  ')


class Offer(NamedTuple):
    """What could be measured on a test set."""

    name: str
    languages: LanguagePair
    segments: int
    systems: list[System]
    downloads: dict[str, int]  # megabytes, by the engine that has yet to be installed


def offer(trial: Trial) -> Offer:
    with closing(_open(trial)) as job:
        models = models_for(job.languages)
        engines = [System(kind, model.name) for model in models for kind in _ENGINES]
        missing = {model.name: model.megabytes for model in models if not model.is_installed}
        systems = [*offered(job), *engines]
        return Offer(job.name, job.languages, len(job.segments), systems, missing)


def evaluate_in_worker(bench: Bench, trial: Trial) -> Evaluation:
    def install(model: Model) -> None:
        downloads.install(model, None, bench.report_progress)

    return evaluate(trial, bench.report_progress, install)


def evaluate(trial: Trial, progress: Progress, install: Callable[[Model], None]) -> Evaluation:
    from assistant.scoring import metrics  # sacrebleu is slow to import

    with closing(_open(trial)) as job:
        test, language = Sample(job, trial), job.languages.target
        systems, rules = test.systems, test.rules()
        # Whatever can be wrong is found before the engines start.
        models = [_model(job, system.name) for system in systems if system.kind in _ENGINES]
        outputs = {s: test.output(s) for s in systems if s.kind not in _ENGINES}
        postedits = {s: found for s in systems if (found := test.postedit(s))}
        for model in models:
            if model and not model.is_installed:
                install(model)
        engines = [system for system in systems if system.kind in _ENGINES]
        size, measures = len(test.segments), metrics.metrics_for(language)
        total = size * (len(engines) + 1)
        for at, system in enumerate(engines):
            outputs[system] = []
            for drafts in _drafts(job, system, test.sources, rules):
                outputs[system] += drafts
                progress(at * size + len(outputs[system]), total)

    def scored(texts: Sequence[str]) -> list[str]:
        return list(map(_folded, texts)) if trial.ignores_typography else list(texts)

    texts, references = {s: scored(outputs[s]) for s in systems}, scored(test.references)
    figures: dict[System, dict[Metric, Figure]] = {system: {} for system in systems}
    signatures = {}
    for at, metric in enumerate(measures):
        progress(total - size + size * at // len(measures), total)
        found, signatures[metric] = metrics.measure(metric, [*texts.values()], references, language)
        for system, figure in zip(systems, found, strict=True):
            figures[system][metric] = figure
    for system, own in figures.items():
        corrected = scored(postedits.get(system, test.references))
        if system in postedits and Metric.TER in own:
            own[Metric.HTER], signatures[Metric.HTER] = own[Metric.TER], signatures[Metric.TER]
            if corrected != references:
                (own[Metric.HTER],), _ = metrics.measure(
                    Metric.TER, [texts[system]], corrected, language
                )
        if any(each.constraints for each in rules):
            own[Metric.TERMS] = metrics.share(list(_terms_met(outputs[system], rules, language)))
        grades = map(proposed_grade, texts[system], corrected)
        own[Metric.REUSABLE] = metrics.share([(grade is not Grade.USELESS, 1) for grade in grades])

    notes = *test.notes, *_doubts(texts, references)
    folding = "|typography:ignored" * trial.ignores_typography
    numbers = [str(segment.number) for segment in test.segments]
    columns = numbers, test.sources, test.references, *(outputs[system] for system in systems)
    return Evaluation(
        job.name,
        size,
        sum(len(each.constraints) for each in rules),
        {test.label(system): own for system, own in figures.items()},
        {metric: signature + folding for metric, signature in signatures.items()},
        notes,
        list(map(list, zip(*columns, strict=True))),
    )


def _open(trial: Trial) -> Job:
    job = opening.borrow(trial.file, trial.source, trial.target)
    batch.choose_resources(job, None, (), trial.termbases)
    return job


def _model(job: Job, name: str) -> Model | None:
    if name == NO_ENGINE:
        raise InputError("An evaluation needs an engine's drafts. Name an engine other than none.")
    return model_of(name, job.languages)


def _drafts(
    job: Job, system: System, sources: Sequence[str], rules: Sequence[Rules]
) -> Iterator[list[str]]:
    drafter = Drafter(open_engine(system.name, job.languages), job.languages, job.typography)
    given = rules if system.kind is Kind.WITH_TERMS else [Rules()] * len(sources)
    requests = [
        Request(text, own.constraints, forbidden=own.forbidden)
        for text, own in zip(sources, given, strict=True)
    ]
    for start in range(0, len(requests), _CHUNK):
        yield [draft.text for draft in drafter.draft(requests[start : start + _CHUNK])]


def _terms_met(
    output: Sequence[str], rules: Sequence[Rules], language: str
) -> Iterator[tuple[int, int]]:
    for text, (terms, _) in zip(output, rules, strict=True):
        yield len(terms) - len(unmet(terms, Draft(text), language)), len(terms)


def _folded(text: str) -> str:
    return re.sub(r"(?<=«)\s|\s(?=[»;:!?%])", "", text).translate(_PLAIN)


def _doubts(texts: Mapping[System, Sequence[str]], references: Sequence[str]) -> Iterator[str]:
    if len(references) < _FEW:
        yield f"With fewer than {_FEW} segments, these figures say little."
    for system, output in texts.items():
        if empty := sum(not text.strip() for text in output):
            yield f"{system.label} has no output for {empty:,} of the segments."
        if _is_curly(output) == (not _is_curly(references)) and _is_curly(references) is not None:
            yield (
                f"{system.label} and the references write apostrophes differently, which counts "
                "against it. You can have typography ignored."
            )


def _is_curly(texts: Sequence[str]) -> bool | None:
    """None if it has too few apostrophes to matter."""
    curly, straight = (sum(text.count(mark) for text in texts) for mark in "’'")
    return curly > straight if 10 * (curly + straight) > len(texts) else None
