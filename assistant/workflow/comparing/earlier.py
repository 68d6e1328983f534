"""The earlier version of a document among the reference documents, and its translation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from assistant.language.languages import parse_language, same_language
from assistant.model.comparison import Comparison, Edition
from assistant.model.document import LanguagePair
from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.model.reference import Reference, Version
from assistant.model.segment import Note, Origin, Place, Segment, Status
from assistant.model.text import Text
from assistant.store.references import Archive
from assistant.store.references.beads import is_sure
from assistant.store.references.reading import join_sentences
from assistant.workflow import preferences
from assistant.workflow.comparing import comparing
from assistant.workflow.job import Job
from assistant.workflow.lifting.lifting import contributors
from assistant.workflow.updating import updating
from assistant.workflow.updating.text import Retagger, change_note

_CANDIDATES = 3
_LEAST_KEPT = 0.3  # or it is a document that is only quoted

Recycled = tuple[dict[int, Translation], list[tuple[int, Note]]]


def of_job(job: Job, new: Edition) -> list[Comparison]:
    """The project that it was updated from comes first. Any thread may call it."""
    found = suggestions(new, job.sharing)
    if previous := updating.previous_project(job):
        with suppress(InputError):
            old = replace(comparing.open_edition(previous), name=previous.name)
            found.insert(0, comparing.compare(old, new))
    return found


def suggestions(new: Edition, sharing: Sharing) -> list[Comparison]:
    """The likeliest first."""
    sources = [segment.source.plain for segment in new.segments]
    languages = LanguagePair(new.language, new.target_language or new.language)
    ranked = contributors(sources, languages, sharing)[:_CANDIDATES]
    with Archive.open() as archive:
        found = [
            _compared(archive, each.reference, version, new)
            for each in ranked
            if (version := each.reference.version(new.language))
        ]
    likely = [comparison for comparison in found if comparison.share_kept >= _LEAST_KEPT]
    return sorted(likely, key=lambda comparison: -comparison.share_kept)


def compare_with_likeliest(
    path: Path, source: str | None, target: str | None, *, lines: bool = False
) -> Comparison:
    new = comparing.open_edition(path, source, lines)
    if not new.language:
        raise InputError(f"The language of {path.name} cannot be told. Give it, as in --from en.")
    target = parse_language(target) if target else new.target_language
    new = replace(new, target_language=target or preferences.target_language() or "")
    if not (found := suggestions(new, Sharing())):
        raise InputError(
            f"No reference document seems to be an earlier version of {path.name}. "
            "Name both versions, the older first."
        )
    return found[0]


def recyclable(job: Job, comparison: Comparison) -> list[tuple[Segment, Segment]]:
    """Earlier segments that have a translation, each with one that no person has translated."""
    pairs = (
        (comparison.old.segments[pairing.old.start], job.segment(pairing.new.stop))
        for pairing in comparison.pairings
        if len(pairing.old) == len(pairing.new) == 1 and comparison.translation(pairing)
    )
    is_ours = same_language(comparison.old.target_language or "und", job.languages.target)
    return [(old, new) for old, new in pairs if is_ours and old.target and not new.is_protected]


def recycled(job: Job, pairs: Sequence[tuple[Segment, Segment]]) -> Recycled:
    """For `Job.rewrite`. None is confirmed: it is another document's translation."""
    translations, notes = {}, []
    with Retagger(job.languages) as retagger:
        for old, new in pairs:
            target, _ = retagger.fitted(old.target or Text(""), old.source, new.source)
            translations[new.number] = Translation(target, Status.EDITED, Origin.MEMORY)
            if old.source.plain.split() != new.source.plain.split():
                notes.append((new.number, change_note(old.source.plain, new.source.plain)))
    return translations, notes


def _compared(archive: Archive, reference: Reference, version: Version, new: Edition) -> Comparison:
    """A sentence that was translated together with another shows both translations."""
    text, shown = archive.text(version), dict[range, str]()
    layout = text.layout or [(index, "") for index in range(len(text.sentences))]
    segments = [
        Segment(number, Text(sentence), Place(block, 0, len(sentence)), context)
        for number, sentence, (block, context) in zip(count(1), text.sentences, layout)
    ]
    other = reference.version(new.target_language) if new.target_language else None
    if other and other != version:
        sentences = archive.sentences(other.sentences)
        for bead in filter(is_sure, archive.beads(version, other)):
            target = join_sentences(map(sentences.__getitem__, bead.target), other.language)
            shown |= {range(index, index + 1): target for index in bead.source if target}
            if len(bead.source) == 1 and target:
                own = segments[bead.source.start]
                segments[bead.source.start] = replace(own, target=Text(target), origin=Origin.FILE)
    old = Edition(version.name, version.language, segments, (), other.language if other else "")
    comparison = comparing.compare(old, new)
    return replace(comparison, translations={**shown, **comparison.translations})
