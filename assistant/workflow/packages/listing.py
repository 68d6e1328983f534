"""All that a package or a return holds, for a person to look through."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from assistant.memory.analysis import count_words
from assistant.model.document import NoticeKind
from assistant.model.package import Package, Return
from assistant.model.question import Answer, Comment
from assistant.model.term import Entry


class Kind(StrEnum):
    DOCUMENT = "document"
    NOTICE = "notice"
    TRANSLATION = "translation"
    COMMENT = "comment"
    ANSWER = "answer"
    UNIT = "unit"
    TERM = "term"
    PASSAGE = "passage"
    DRAFT = "draft"
    QUESTION = "question"
    DIFFICULTY = "difficulty model"
    MODEL = "model file"


class Item(NamedTuple):
    kind: Kind
    source: str
    target: str = ""
    origin: str = ""  # its memory, termbase, document or author


def words_of(package: Package) -> int:
    pairs = zip(package.segments, package.assignment.bands, strict=True)
    return sum(count_words(segment.source.plain) for segment, band in pairs if band)


def notices(package: Package) -> list[str]:
    """Of comments, tracked deletions and hidden text, which leave with the documents."""
    found = (notice for file in package.files for notice in file.notices)
    return [notice.message for notice in found if notice.kind is not NoticeKind.LEFT_OUT]


def of_package(package: Package) -> Iterator[Item]:
    enclosure = package.enclosure
    yield from (Item(Kind.DOCUMENT, file.name) for file in package.files)
    yield from (Item(Kind.NOTICE, message) for message in notices(package))
    for segment in package.segments:
        if segment.target:
            yield Item(Kind.TRANSLATION, segment.source.plain, segment.target.plain)
        yield from (Item(Kind.COMMENT, segment.source.plain, *note) for note in segment.notes)
    yield from _said((*package.answers, *enclosure.settled), package.comments)
    for memory, unit in enclosure.units:
        first, *others = (variant.text.plain for variant in unit.variants)
        origin = " · ".join(filter(None, (memory, unit.document, unit.date[:10])))
        yield Item(Kind.UNIT, first, " | ".join(others), origin)
    yield from (of_entry(entry, termbase) for termbase, entry in enclosure.entries)
    for passage in (passage for found in enclosure.passages for passage in found.lifted):
        officials = " | ".join(official.text for official in passage.officials)
        documents = ", ".join(holder.document for holder in passage.holders)
        yield Item(Kind.PASSAGE, passage.original, officials, documents)
    for number, made in enclosure.proposals.items():
        texts = [made.reuse.target.plain] if made.reuse else []
        texts += (draft.text for draft in (made.draft, made.free) if draft)
        drafts = " | ".join(dict.fromkeys(texts))
        yield Item(Kind.DRAFT, package.segments[number - 1].source.plain, drafts)
    for question in enclosure.questions:
        yield Item(Kind.QUESTION, question.name, " | ".join(c.text for c in question.candidates))
    yield from (Item(Kind.DIFFICULTY, model.view) for model in enclosure.difficulty)
    yield from (Item(Kind.MODEL, name, "", enclosure.model) for name in package.model_files)


def of_return(returned: Return) -> Iterator[Item]:
    for work in returned.work:
        if work.target:
            yield Item(Kind.TRANSLATION, work.source, work.target.plain)
        yield from (Item(Kind.COMMENT, work.source, *note) for note in work.notes)
    yield from _said(returned.answers, returned.comments)
    yield from map(of_entry, returned.terms)


def of_entry(entry: Entry, termbase: str = "") -> Item:
    """With its definitions and notes, which leave too."""
    first, *others = [term.text for term in entry.terms] or [""]
    parts = (entry.domain, entry.definition, entry.source, entry.note)
    own = (part for t in entry.terms for part in (t.definition, t.context, t.source, t.note))
    return Item(
        Kind.TERM, first, " | ".join(others), " · ".join(filter(None, (termbase, *parts, *own)))
    )


def _said(answers: Iterable[Answer], comments: Iterable[Comment]) -> Iterator[Item]:
    yield from (Item(Kind.COMMENT, comment.source, comment.text) for comment in comments)
    yield from (Item(Kind.ANSWER, answer.source, answer.target) for answer in answers)
