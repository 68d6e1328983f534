"""The three steps of an upload, in a helper. Each takes a project as the last one left it, so any
helper can do any step. Drafts and progress are asked of the server."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from assistant.formats.documents import read_document, write_document
from assistant.language.languages import language_name, same_language
from assistant.model.document import Heading
from assistant.model.draft import ConstraintKind, Draft
from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Question
from assistant.mt.engine import Abilities, Request
from assistant.mt.stand_ins import STAND_INS
from assistant.store.project import Project
from assistant.workflow import asking, batch, delivery, marks, segmentation
from assistant.workflow.desk import Desk
from assistant.workflow.job import Job
from assistant.workflow.opening import new_project
from assistant.workflow.orders import Brief
from assistant.workflow.reading import Part, Reading
from assistant.workflow.serving.scheduler import MOST_AWAITED
from assistant.workflow.serving.uploads import values
from assistant.workflow.serving.uploads.values import Card, Flag, Opened, Reach, Row, Translated
from assistant.workflow.worker import Bench

_CHUNK = 64  # segments between reports of progress
_CONTEXTS = 3
_LEAST_QUESTIONS = 5  # more are asked only if they pay
_LONGEST_SEGMENT = 20_000
_MOST_XML = 60_000_000  # bytes in a Word file, unpacked


def read(bench: Bench, sent: values.Sent) -> Opened:
    name, called = sent.name or "text.txt", sent.name or "The text"
    if _is_plainly_too_long(name, sent.data):
        raise _too_long(called)
    document, segments = read_document(
        name,
        sent.data if sent.name else "\ufeff".encode() + sent.data,
        source_language=sent.source,
        target_language=sent.target,
        splitter=segmentation.splitter,
    )
    lengths = [len(s.source.plain) for s in segments]
    if not segments:
        raise InputError(f"{called} has nothing to translate.")
    if sum(lengths) > values.MOST_CHARACTERS or len(lengths) > values.MOST_SEGMENTS:
        raise _too_long(called)
    if max(lengths) > _LONGEST_SEGMENT:
        raise InputError(f"{called} has a sentence of over {_LONGEST_SEGMENT:,} characters.")
    if not (source := document.source_language):
        raise InputError("The language of the text cannot be told. Choose it from the list.")
    if same_language(source, sent.target):
        raise InputError(f"{called} is in {language_name(source)} already. Check the languages.")
    with closing(
        new_project(Reading((Path(name),), Heading(name), (Part(document, segments),)))
    ) as project:
        return Opened(project.image(), project.languages(), sum(lengths))


def ask(bench: Bench, image: bytes, engine: str, reach: Reach) -> tuple[bytes, list[Card]]:
    with _at_work(bench, image, engine, reach) as (job, desk):
        plan = batch.planned(
            job, desk, _draft(bench, job, desk, analyse=True), values.MOST_QUESTIONS
        )
        job.settle(plan.settled)
        best = (q for rank, q in enumerate(plan.questions) if q.pays or rank < _LEAST_QUESTIONS)
        cards = [_card(job, question) for question in best]
        return job.project.image(), cards


def translate(
    bench: Bench, image: bytes, engine: str, reach: Reach, answers: Sequence[Answer]
) -> Translated:
    with _at_work(bench, image, engine, reach) as (job, desk):
        job.answer(*(Answer(a.source, job.typeset(a.target), a.occurrences) for a in answers))
        _draft(bench, job, desk, analyse=False)
        written = write_document(job.project.document(0), job.segments)
        return Translated(delivery.output_name(job), written.data, _rows(job), job.notices)


def _is_plainly_too_long(name: str, data: bytes) -> bool:
    """Reading it to find out would hold a helper for minutes."""
    if name.lower().endswith(".txt"):
        return len(data) > 4 * values.MOST_CHARACTERS  # the most bytes that a character takes
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(BytesIO(data)) as package:
        return sum(p.file_size for p in package.infolist() if ".xml" in p.filename) > _MOST_XML
    return False  # its filter will say what is wrong with it


def _too_long(called: str) -> InputError:
    return InputError(
        f"{called} is longer than this page takes: {values.MOST_CHARACTERS:,} characters, in "
        f"{values.MOST_SEGMENTS:,} sentences. Send it in parts."
    )


class _Scheduled:
    """The server's engine, by way of its scheduler."""

    def __init__(self, bench: Bench, name: str) -> None:
        embedded = Abilities(translates=True, takes_sentences=True)
        self._bench = bench
        self.abilities = STAND_INS[name].abilities if name in STAND_INS else embedded

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        return self._bench.ask(list(requests)) if requests else []


@contextmanager
def _at_work(bench: Bench, image: bytes, engine: str, reach: Reach) -> Iterator[tuple[Job, Desk]]:
    with closing(Job(Project.from_image(image, "The upload"))) as job:
        if not reach.references:
            job.rulebook.quotations.close()
        # Confidential: nothing of it enters the library, or goes to another server's archive.
        job.share(Sharing(reach.memories, None, confidential=True, termbases=reach.termbases))
        job.draft_with(engine, job.typography)
        yield job, Desk(Brief.of(job), engine=_Scheduled(bench, engine))


def _draft(bench: Bench, job: Job, desk: Desk, *, analyse: bool) -> list[int]:
    def progress(done: int, total: int) -> None:
        bench.ask(values.Reached(done, total))

    own = [segment.number for segment in job.segments if not segment.is_protected]
    due = [number for number in own if analyse or not job.is_drafted(number)]
    chunk = _CHUNK if len(due) > 2 * _CHUNK else MOST_AWAITED  # more would count as a bulk job
    batch.propose(job, desk, due, progress, analyse=analyse, chunk=chunk)
    progress(len(due), len(due))
    return due


def _card(job: Job, question: Question) -> Card:
    places = list(dict(reversed(question.occurrences)).items())[::-1][:_CONTEXTS]
    contexts = [values.Context(job.segment(n).source.plain, span) for n, span in places]
    return Card(question, contexts, asking.difference(question))


def _rows(job: Job) -> list[Row]:
    ready = delivery.readiness(job)
    flagged = {
        Flag.UNTRANSLATED: set(ready.untranslated),
        Flag.BREAKS_ANSWER: set(ready.breaking_answers),
        Flag.BREAKS_TERM: set(ready.breaking_terms),
        Flag.INCOMPLETE: set(ready.incomplete),
    }
    rows = []
    for segment in job.segments:
        number, target = segment.number, segment.target.plain if segment.target else ""
        met = marks.verdict(job, number).obeyed if job.rulebook.answered(number) else ()
        answered = sorted(p.target for p in met if p.constraint.kind is ConstraintKind.ANSWER)
        flags = [flag for flag, numbers in flagged.items() if number in numbers]
        rows.append(Row(segment.source.plain, target, segment.origin, answered, flags))
    return rows
