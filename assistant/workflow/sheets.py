"""A sheet of questions on its way out, and back with answers and comments."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from assistant.formats.answer_sheet import AnswerRow, is_filled_in, read_answers
from assistant.formats.question_sheet import write_questions
from assistant.language.phrase_search import find_phrase
from assistant.model.errors import InputError
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.segment import Segment
from assistant.questions.answers import answer_key, superseded, tidied
from assistant.questions.mentions import key_of
from assistant.questions.ranking import Claims
from assistant.questions.sharing import shared_first
from assistant.store.files import read_file, write_file
from assistant.workflow.batch import LEAST_LISTED
from assistant.workflow.job import Job


class Offer(NamedTuple):
    """One row's answer, and what giving it would do."""

    row: int
    answer: Answer
    places: int
    displaces: list[Answer]  # of the project's own


class Reply(NamedTuple):
    name: str
    offers: list[Offer]
    comments: list[Comment]


def worth_sending(questions: Sequence[Question], skipped: frozenset[str]) -> list[Question]:
    """Those that pay or else the best few, and those that the translator has put off."""
    ranked = enumerate(questions)
    return [q for rank, q in ranked if q.pays or rank < LEAST_LISTED or q.name in skipped]


def check_sheet(path: Path, source: str) -> None:
    """Refuses a place that cannot take the sheet, or would lose answers, before any work."""
    write_questions(path.name, [], [], [])
    if path.exists() and is_filled_in(path.name, read_file(path), source):
        raise InputError(
            f"{path} holds answers or comments, which would be lost. Choose another name."
        )


def write_sheet(
    path: Path,
    lists: Mapping[str, Sequence[Question]],
    segments: Sequence[Segment],
    limit: int | None = None,
) -> None:
    """`lists` has the questions of each target language."""
    shared = shared_first(lists)[:limit]
    write_file(path, write_questions(path.name, shared, list(lists), segments))


def read_sheet(job: Job, path: Path) -> Reply:
    """It changes nothing, and any thread may call it."""
    answers, comments = {}, []
    for row in read_answers(path.name, read_file(path), job.languages):
        try:
            places = tuple(_places(job, row))
            if row.target:
                answers[row] = tidied(Answer(row.source, row.target, places))
        except InputError as error:
            raise InputError(f"{path.name}, row {row.row}: {error}") from error
        if row.comment:
            comments.append(Comment(row.source, row.comment, places))
    _refuse_contradictions(answers, path.name)
    offers = [
        Offer(row.row, answer, len(job.rulebook.places(answer)), _displaced(job, answer))
        for row, answer in answers.items()
    ]
    return Reply(path.name, offers, comments)


def answer_from(job: Job, path: Path) -> Iterator[str]:
    """Takes all of the sheet. Returns what its reader should know."""
    reply = read_sheet(job, path)
    job.answer(*(offer.answer for offer in reply.offers), comments=reply.comments)
    return _remarks(reply, job.name)


def _remarks(reply: Reply, document: str) -> Iterator[str]:
    for row, answer, places, displaced in reply.offers:
        if not places:
            yield f"{reply.name}, row {row}: “{answer.source}” does not occur in {document}."
        for own in displaced:
            yield (
                f"{reply.name}, row {row}: “{answer.target}” replaces the project's answer "
                f"“{own.target}” for “{own.source}”."
            )
    for comment in reply.comments:
        yield f"Comment on “{comment.source}”: {comment.text}"
    if not (reply.offers or reply.comments):
        yield f"{reply.name} has no answer and no comment filled in."


def _places(job: Job, row: AnswerRow) -> Iterator[Occurrence]:
    """A segment's number, which a person typed, outranks the places that the sheet left with."""
    if row.segment is not None:
        source, phrase = _source(job, row.segment), " ".join(row.source.split())
        spans = [*find_phrase(phrase, source, in_compounds=False)] or [*find_phrase(phrase, source)]
        if not spans:
            raise InputError(f"segment {row.segment} does not hold “{phrase}”.")
        yield from (Occurrence(row.segment, span) for span in spans)
        return
    language = job.languages.source
    for number, span in row.places:
        source = _source(job, number)
        is_there = key_of(span.of(source), language) == key_of(row.source, language)
        if not is_there or span.end > len(source):
            raise InputError(
                f"segment {number} does not hold “{row.source}” where the sheet says. If the "
                "document has changed, give the answer a segment number, or delete the row."
            )
        yield Occurrence(number, span)


def _source(job: Job, number: int) -> str:
    if not 1 <= number <= len(job.segments):
        raise InputError(f"{job.name} has no segment {number}.")
    return job.segment(number).source.plain


def _displaced(job: Job, new: Answer) -> list[Answer]:
    """Those that it would replace, or outrank somewhere with other words."""
    kept, claims = superseded(job.answers, new), Claims(job.rulebook.places(new))

    def is_outranked(own: Answer) -> bool:
        is_lower = not own.occurrences and (new.occurrences or len(new.source) >= len(own.source))
        return bool(is_lower) and not all(map(claims.is_free, job.rulebook.places(own)))

    return [
        own
        for own in job.answers
        if (own.target != new.target and own not in kept)
        or (own.target not in new.target and is_outranked(own))
    ]


def _refuse_contradictions(answers: dict[AnswerRow, Answer], sheet: str) -> None:
    first: dict[tuple[object, ...], AnswerRow] = {}
    for row, answer in answers.items():
        for place in answer.occurrences or [None]:
            earlier = first.setdefault((answer_key(answer.source), place), row)
            if answers[earlier].target != answer.target:
                raise InputError(
                    f"{sheet}: rows {earlier.row} and {row.row} answer “{answer.source}” "
                    "differently. Keep one, or give each the number of its segment."
                )
