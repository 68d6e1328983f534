"""How much of a document is lifted, and from which earlier ones."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from assistant.memory.differences import differences
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.lifting import Citation, Lifted
from assistant.model.profile import Sharing
from assistant.model.question import Occurrence
from assistant.model.reference import Reference
from assistant.model.text import Span
from assistant.store.references import Archive
from assistant.workflow.archive.archive import named
from assistant.workflow.job import Job
from assistant.workflow.lifting.quotations import Quotations
from assistant.workflow.sharing.archives import archives_for

Progress = Callable[[int, int], None]

MOSTLY = 0.5  # of a document's words; beyond it, it pays to work from the earlier documents


class Contributor(NamedTuple):
    reference: Reference
    share: float  # of the new document's words; a passage counts for every document that has it
    passages: int = 0
    first_segment: int = 0  # that takes from it, or cites it


class Survey(NamedTuple):
    words: int
    lifted: int  # of them
    passages: list[tuple[int, Lifted]]  # each with its segment's number
    citations: list[tuple[int, Citation]]
    contributors: list[Contributor]  # the largest share first, and those only cited last

    @property
    def share(self) -> float:
        return self.lifted / max(self.words, 1)

    @property
    def is_mostly_lifted(self) -> bool:
        return self.share > MOSTLY


def survey(quotations: Quotations, progress: Progress = lambda done, total: None) -> Survey:
    """Any thread may make it."""
    from assistant.memory.analysis import count_words  # NumPy is slow to load

    passages, citations, words, lifted = [], [], 0, 0
    shares, counts, firsts = Counter[str](), Counter[str](), dict[str, int]()
    for number, source in enumerate(quotations.sources, 1):
        progress(number - 1, len(quotations.sources))
        found = quotations.within(number)
        words += count_words(source)
        for passage in found.passages:
            size = count_words(passage.span.of(source))
            names = [holder.reference for holder in passage.holders]
            passages.append((number, passage))
            lifted += size
            shares.update(dict.fromkeys(names, size))
            counts.update(names)
        citations += [(number, citation) for citation in found.citations]
    quotations.check()
    held = ((n, holder) for n, passage in passages for holder in passage.holders)
    known = {}
    for number, holder in (*held, *((n, citation.holder) for n, citation in citations)):
        firsts.setdefault(holder.reference, number)
        if holder.server:  # nothing more is known of it
            known[holder.reference] = Reference(0, holder.reference, "", holder.server, "", ())
    known |= {reference.name: reference for reference in references(list(firsts))}
    ranked = [
        Contributor(known[name], shares[name] / max(words, 1), counts[name], firsts[name])
        for name in sorted(firsts, key=lambda name: -shares[name])
        if name in known
    ]
    return Survey(words, lifted, passages, citations, ranked)


def contributors(
    sources: Sequence[str], languages: LanguagePair, sharing: Sharing
) -> list[Contributor]:
    """The library's documents that these segments take words from, the largest share first."""
    with closing(Quotations(sources, languages, sharing)) as quotations:
        return [
            found for found in survey(quotations).contributors if found.share and found.reference.id
        ]


def unsettled(job: Job) -> list[int]:
    """The drafted segments with a quotation that is a question, and has no answer."""
    return [
        segment.number
        for segment in job.segments
        if not segment.is_protected
        if any(
            passage.is_question
            and not job.rulebook.is_decided(Occurrence(segment.number, passage.span))
            for passage in job.rulebook.quotations.within(segment.number).passages
        )
    ]


def changes(passage: Lifted, words: str) -> list[tuple[Span, Span]]:
    """Where its earlier wording and its present words differ."""
    return differences(passage.original, words)


def references(names: Sequence[str]) -> list[Reference]:
    """Those that the library has."""
    if not names:
        return []
    with Archive.open() as archive:
        return list(filter(None, map(archive.by_name, names)))


def choose(job: Job, preferred: Sequence[str], excluded: Sequence[str]) -> None:
    """Each document is given by its name, its symbol or its file's name."""
    liked, shunned = ([_known_as(job, n) for n in names] for names in (preferred, excluded))
    if both := set(liked) & set(shunned):
        raise InputError(f"{min(both)} cannot be both preferred and excluded.")
    if liked or shunned:
        job.share(deciding(job.sharing, [*liked, *shunned], liked, shunned))


def _known_as(job: Job, name: str) -> str:
    try:
        return named(name).name
    except InputError:
        if not archives_for(job.sharing):
            raise
        return name  # a server's


def deciding(
    sharing: Sharing, names: Collection[str], preferred: Iterable[str], excluded: Iterable[str]
) -> Sharing:
    """With these choices in the place of all earlier ones for the named documents."""
    return replace(
        sharing,
        preferred=(*(name for name in sharing.preferred if name not in names), *preferred),
        excluded=(*(name for name in sharing.excluded if name not in names), *excluded),
    )


def update_indexes(progress: Progress = lambda done, total: None) -> None:
    """After documents are added or removed, so that no search has to wait for it."""
    from assistant.references.lifting.cutting import Cutter
    from assistant.references.lifting.index import Index  # NumPy is slow to load

    with Archive.open() as archive:
        every = archive.select("SELECT DISTINCT language FROM versions")
        for (language,) in every:
            Index(archive, language).parts(progress)
        latest = archive.version_of(archive.last_sentence())
    first, *others = latest[0].languages if latest else ("",)
    for other in others:
        Cutter(LanguagePair(first, other), progress)  # it learns, and keeps what it has learned
