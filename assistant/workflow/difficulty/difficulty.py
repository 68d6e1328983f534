"""Training the difficulty model, judging it, and marking a document with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.difficulty import evaluation, learning, schedule, shelf, testimony
from assistant.difficulty.examples import Example, Material, labelled
from assistant.difficulty.learning import Lesson, Verdict
from assistant.difficulty.memory_sample import runs_of
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.scores import Scores
from assistant.difficulty.sentence import View
from assistant.formats.post_edits import PostEdit
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.errors import InputError
from assistant.model.question import Risk
from assistant.model.remote import Clearance
from assistant.mt.catalogue import Model, find_model
from assistant.mt.engine import Request
from assistant.mt.engines import NO_ENGINE, model_of, pair_name
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from assistant.workflow import preferences
from assistant.workflow.difficulty import studies
from assistant.workflow.difficulty.studies import Study
from assistant.workflow.engines.consent import clearance_of
from assistant.workflow.engines.opening import drafter_for
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.worker import Bench

__all__ = [
    "FOREIGN_ENGINE", "Marked", "Scores", "Verdict", "View", "bounded", "evaluate",
    "forget_closed", "is_due", "mark", "missing_model", "retrain", "start_training", "train",
]  # fmt: skip

Progress = Callable[[int, int], None]

FOREIGN_ENGINE = "mt"  # whichever wrote a table's `mt` column
_MOST_EXAMPLES = 20_000  # where they need no drafting
_CHUNK = 256


class Marked(NamedTuple):
    risks: list[Risk]  # of every word
    threshold: float
    shown: list[Risk]


def is_due(languages: LanguagePair, engine: str) -> bool:
    """Whether `start_training` has work to do. It takes a few milliseconds."""
    if not _is_ready(engine, languages):
        return False
    with Library.open() as library:
        return schedule.is_due(library, languages, engine)


def start_training(languages: LanguagePair, engine: str) -> Errand:
    """Its result is whether the risks have changed. Predictors take that up by themselves."""
    return Errand(retrain, languages, engine)


def retrain(bench: Bench, languages: LanguagePair, engine: str) -> bool:
    if not is_due(languages, engine):
        return False
    study = studies.of_library(*languages, engine)
    return any(lesson.verdict is Verdict.KEPT for lesson in train(study, bench.report_progress))


def forget_closed(library: Library) -> None:
    """Call it when a memory has been deleted or made confidential."""
    shelf.forget_closed(library)
    testimony.forget_unwanted(library)


def missing_model(engine: str, languages: LanguagePair) -> Model | None:
    model = model_of(engine, languages)
    return model if model and not model.is_installed else None


def bounded(study: Study, limit: int | None) -> Study:
    is_drafted = all(example.draft for example in study.examples)
    most = limit or (_MOST_EXAMPLES if is_drafted else schedule.MOST_DRAFTED)
    return replace(study, examples=list(runs_of(study.examples, most)))


def train(study: Study, progress: Progress) -> list[Lesson]:
    if study.units is None and any(example.is_confidential for example in study.examples):
        raise InputError("A confidential project keeps what is learned from it to itself.")
    examples, lessons = _drafted(study, progress), list[Lesson]()
    if study.is_foreign:
        new = learning.unlearned(examples, study.languages, View.TEXT)
        examples = _with_opinions(study, [*runs_of(new, schedule.MOST_DRAFTED)], progress)
    with Library.open() as library, Termbases.open() as termbases:
        if examples:
            material = _material(study, examples, library, termbases)
            lessons += learning.learn(_shelf(study, library), material, study.memories, progress)
        if study.units is not None:
            schedule.note_training(library, study.languages, study.engine, study.units)
    return lessons


def evaluate(study: Study, progress: Progress) -> dict[str, Scores]:
    """The scores of the classifier in use. The memory is read as if it lacked these documents."""
    examples = _drafted(study, progress)
    view = learning.main_view(examples)
    with Library.open() as library, Termbases.open() as termbases:
        classifier = _shelf(study, library).best(view)
        if study.is_foreign and classifier.uses("opinion"):
            examples = _with_opinions(study, examples, progress)
        material = _material(study, examples, library, termbases)
        data = labelled([material], view, classifier.lexicon, progress)
    risks = classifier.risks(data.columns, data.traits)
    return evaluation.evaluate(data, risks, classifier.threshold)


def mark(job: Job, rows: Sequence[PostEdit], progress: Progress) -> list[Marked]:
    """For each segment. It reads sources and the `mt` column, and no target."""
    sources = [segment.source.plain for segment in job.segments]
    is_foreign, engine = any(row.mt for row in rows), job.engine
    with Library.open() as library:
        resources = job.memories, job.sharing.termbases, FOREIGN_ENGINE if is_foreign else engine
        predictor = Predictor(library, job.languages, sources, *resources)
        if is_foreign:
            is_wanted = _is_ready(engine, job.languages) and predictor.takes_opinions
            engine = engine if is_wanted else NO_ENGINE
        made = _draft(sources, job.languages, engine, clearance_of(job), progress)
        own = {number: made[text] for number, text in enumerate(sources, 1) if text in made}
        drafts = {
            number: (Draft(row.mt) if row.mt else None) if is_foreign else own.get(number)
            for number, row in enumerate(rows, 1)
        }
        risks = predictor.risks(drafts, own if is_foreign else None)
    return [
        Marked(risks[number], predictor.threshold(number), predictor.shown(number, risks[number]))
        for number in drafts
    ]


def _is_ready(engine: str, languages: LanguagePair) -> bool:
    """Whether it is an engine that translates the pair, with its model at hand."""
    model = find_model(engine)
    return bool(model and model.serves(languages) and model.is_installed)


def _shelf(study: Study, library: Library) -> shelf.Shelf:
    return shelf.Shelf(
        library, study.languages, FOREIGN_ENGINE if study.is_foreign else study.engine
    )


def _material(
    study: Study, examples: list[Example], library: Library, termbases: Termbases
) -> Material:
    witnesses = testimony.witnesses_of(library, study.languages, None)
    return Material(
        examples, study.languages, witnesses, Recogniser(termbases, study.languages).find
    )


def _drafted(study: Study, progress: Progress) -> list[Example]:
    bare = [example for example in study.examples if not example.draft]
    if study.engine == NO_ENGINE and any(example.labels is None for example in bare):
        raise InputError(
            f"Difficult words are those that a draft gets wrong, and there is no engine for "
            f"{pair_name(study.languages)}. Name one, or give a table with mt or source_tags."
        )
    made = _draft(
        [example.source for example in bare],
        study.languages,
        study.engine,
        study.clearance,
        progress,
    )
    return [replace(e, draft=e.draft or made.get(e.source)) for e in study.examples]


def _with_opinions(study: Study, chosen: list[Example], progress: Progress) -> list[Example]:
    engine = study.engine if _is_ready(study.engine, study.languages) else NO_ENGINE
    made = _draft(
        [example.source for example in chosen], study.languages, engine, study.clearance, progress
    )
    return [replace(example, opinion=made.get(example.source)) for example in study.examples]


def _draft(
    sources: list[str],
    languages: LanguagePair,
    engine: str,
    clearance: Clearance,
    progress: Progress,
) -> dict[str, Draft]:
    if engine == NO_ENGINE or not sources:
        return {}
    typography = preferences.typography(languages.target)
    drafter = drafter_for(engine, languages, typography, clearance)
    due, made = sorted(dict.fromkeys(sources), key=len), dict[str, Draft]()
    for done in range(0, len(due), _CHUNK):
        progress(done, len(due))
        chunk = due[done : done + _CHUNK]
        made.update(zip(chunk, drafter.draft(list(map(Request, chunk))), strict=True))
    return made
