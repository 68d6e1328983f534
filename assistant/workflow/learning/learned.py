"""Looking through what has been learned, and overruling it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.citation import in_number
from assistant.language.languages import parse_language, same_language
from assistant.language.phrase_search import phrase_key
from assistant.learning.corrections import occurrences
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.learning import GAP, Rule, Scope
from assistant.model.text import Span
from assistant.store import taught
from assistant.store.learned import LessonFile
from assistant.store.library import Library
from assistant.workflow import profiles, term_adding, termbases
from assistant.workflow.job import Job
from assistant.workflow.learning.learning import scope_of
from assistant.workflow.terms import Terms

if TYPE_CHECKING:
    from assistant.learning.lessons import Lessons

MOST_RULES = 500  # in one list


class Source(NamedTuple):
    """Whose rules are meant: those learned with one memory, or all that a project follows."""

    languages: LanguagePair
    scope: Scope
    is_on_loan: bool = False

    @classmethod
    def of(cls, job: Job) -> "Source":
        return cls(job.languages, scope_of(job), job.is_on_loan)


class Marked(NamedTuple):
    text: str
    spans: list[Span]


class Evidence(NamedTuple):
    """A segment in which a rule was a correction, with the rule's words marked."""

    source: Marked
    draft: Marked
    final: Marked
    is_drawn: bool


def sources() -> list[Source]:
    """The library's, the latest first."""
    with Library.open() as library:
        names = {str(id): name for id, name in library.select("SELECT id, name FROM memories")}
        if not (library.folder / LessonFile.layout.file_name).exists():
            return []
    with LessonFile.open() as file:
        shelves = [shelf.split() for shelf in taught.shelves(file)]
    return [
        Source(LanguagePair(*pair), Scope(names[id], (names[id],)))
        for *pair, id in shelves
        if id in names
    ]


def matching_sources(memory: str | None, *languages: str | None) -> list[Source]:
    """With this memory, source language and target language, of those that are named."""
    name = memory and profiles.known_memories((memory,))[0]
    tags = [tag and parse_language(tag) for tag in languages]
    return [
        source
        for source in sources()
        if name in (None, source.scope.memory)
        if all(not a or same_language(a, b) for a, b in zip(tags, source.languages, strict=True))
    ]


def rules(source: Source, containing: str = "", limit: int = MOST_RULES) -> list[Rule]:
    with _opened(source) as lessons:
        return lessons.rules(containing, limit)


def dropped(source: Source, containing: str = "") -> list[Rule]:
    """With no count, and in lower case."""
    with _opened(source) as lessons:
        gone = [(id, *id.split("\t", 1)) for id, kept in lessons.verdicts().items() if not kept]
    wanted = phrase_key(containing)
    return [Rule(id, words, "", was, 0, False) for id, words, was in gone[::-1] if wanted in id]


def named(source: Source, words: str, target: str | None, *, is_overruled: bool) -> list[Rule]:
    """A gap may be typed as three dots."""

    def is_same(typed: str, phrase: str) -> bool:
        return phrase_key(with_gap(typed)) == phrase_key(phrase)

    known = rules(source, with_gap(words), limit=100_000)
    if is_overruled:
        known = [*dropped(source), *(rule for rule in known if rule.is_edited)]
    return [
        r for r in known if is_same(words, r.source) and (not target or is_same(target, r.target))
    ]


def with_gap(typed: str) -> str:
    return " ".join(filter(None, typed.replace("...", "…").replace("…", GAP).split(" ")))


def evidence(source: Source, rule: Rule, limit: int = 20) -> list[Evidence]:
    with _opened(source) as lessons:
        found = lessons.evidence(rule, limit)
    return [
        Evidence(
            _marked(rule.source, lesson.source),
            _marked(rule.drafted, lesson.draft.text if lesson.draft else ""),
            _marked(rule.id.partition("\t")[2], lesson.final),
            lesson.links is not None,
        )
        for lesson in found
    ]


def edit(source: Source, rule: Rule, target: str) -> None:
    target = with_gap(target)
    if target and target.count(GAP) != rule.source.count(GAP):
        raise InputError("A rule’s translation needs a gap (…) only where its source has one.")
    with _opened(source) as lessons:
        lessons.edit(rule, target)


def drop(source: Source, rule: Rule) -> None:
    with _opened(source) as lessons:
        lessons.drop(rule)


def restore(source: Source, rule: Rule) -> None:
    """As it was learned, before it was edited or dropped."""
    with _opened(source) as lessons:
        for file, shelves in lessons.shelves():
            taught.restore(file, shelves, rule.id)


def as_term(source: Source, rule: Rule) -> tuple[str, str]:
    """Each side in its dictionary form."""
    if GAP in rule.source or GAP in rule.target:
        raise InputError("A rule with a gap cannot become a term.")
    sides = zip((rule.source, rule.target), source.languages, strict=True)
    words, target = (in_number(text, language, plural=False) for text, language in sides)
    return words, target


def promote(source: Source, words: str, target: str, termbase: str) -> None:
    if source.is_on_loan:
        raise InputError("This text may not enter your library. Add it as a proposed term instead.")
    entry = term_adding.new_entry(words, target, source.languages)
    with closing(Terms((), source.languages, None)) as terms:
        term_adding.store_term(terms, entry, termbases.spelled_name(termbase), source.languages)


def _marked(phrase: str, text: str) -> Marked:
    found = occurrences(phrase, text) if phrase else ()
    return Marked(text, [span for spans in found for span in spans])


@contextmanager
def _opened(source: Source) -> Iterator["Lessons"]:
    from assistant.learning.lessons import Lessons  # slow to load

    with (
        Library.open() as library,
        closing(Lessons(library, source.languages, source.scope)) as lessons,
    ):
        yield lessons
