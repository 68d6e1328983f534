"""What the question card needs besides its question."""

from collections.abc import Sequence

from assistant.language.citation import is_plural
from assistant.memory.differences import redline
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.report import Style
from assistant.model.text import Span
from assistant.questions.answers import MAX_ANSWER_LENGTH, answer_key, wording
from assistant.questions.completion import completion, first_word, vocabulary
from assistant.workflow import term_adding
from assistant.workflow.job import Change, Job

__all__ = [
    "MAX_ANSWER_LENGTH",
    "commented_first",
    "comments_on",
    "completion",
    "difference",
    "first_word",
    "save_term",
    "taken_back",
    "vocabulary",
]


def comments_on(job: Job, phrase: str, occurrences: Sequence[Occurrence]) -> list[Comment]:
    return [
        comment
        for comment in job.comments
        if answer_key(comment.source) == answer_key(phrase)
        and not (comment.occurrences and set(comment.occurrences).isdisjoint(occurrences))
    ]


def difference(question: Question) -> str:
    """What a quotation has changed, as plain text: "[-may-] {+shall not+}"."""
    passage = question.passage
    if not passage or not passage.is_changed:
        return ""
    marks = {Style.DELETED: "[-{}-]", Style.ADDED: "{{+{}+}}"}
    runs = redline(passage.original, question.source)
    return "".join(marks.get(run.style, "{}").format(run.text) for run in runs)


def commented_first(job: Job, questions: Sequence[Question]) -> list[Question]:
    """A phrase with a comment is a question, even if it has left the ranking since it was sent."""
    if not job.comments:
        return list(questions)
    said = [comments_on(job, question.source, question.occurrences) for question in questions]
    unlisted = (comment for comment in job.comments if not any(comment in own for own in said))
    asked = {question.name: question for question in (_question(job, c) for c in unlisted)}
    ranked = sorted(zip(questions, said, strict=True), key=lambda pair: not pair[1])
    return [*filter(job.is_open, asked.values()), *(question for question, _ in ranked)]


def _question(job: Job, comment: Comment) -> Question:
    places = comment.occurrences or tuple(job.rulebook.occurrences(comment.source))
    sense = str(places[0].segment) if comment.occurrences else ""
    return Question(comment.source, places, (), "", (), 0, sense=sense)


def taken_back(job: Job) -> set[str]:
    """Those of the skipped phrases that the memory had settled."""
    last = {name: edit.takes_back for edit in job.edits for name in edit.skipped}
    return {name for name in job.skipped if last[name]}


def save_term(job: Job, answer: Answer) -> Change:
    """In dictionary form. Both sides change number or neither: "evidence" keeps "preuves"."""
    languages = job.languages
    source, target = answer.source, wording(answer, languages)
    whole = term_adding.Selection(source, target, None, Span(0, len(source)), Span(0, len(target)))
    numbers = is_plural(source, languages.source), is_plural(target, languages.target)
    is_singularised = bool(numbers[0]) and numbers[1] is not None
    terms = term_adding.suggest(whole, languages) if is_singularised else (source, target)
    return term_adding.add_term(job, term_adding.new_entry(*terms, languages))
