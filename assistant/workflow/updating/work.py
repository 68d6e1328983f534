"""Brings a project's work into that of the next version."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from assistant.formats.review_table.markers import marked
from assistant.language.languages import uses_spaces
from assistant.language.replacing import move_span
from assistant.memory.differences import replacements
from assistant.model.comparison import Comparison, Kind, Pairing
from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.numbering import Numbering, renamed_pairs
from assistant.model.question import Answer, Comment, Occurrence
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.text import Span, Text
from assistant.store.project import Project
from assistant.workflow.job import Job
from assistant.workflow.reviewing.ledger import ledger
from assistant.workflow.updating.text import AUTHOR, Retagger, change_note

_Said = TypeVar("_Said", Answer, Comment)
_OF_ONE_VERSION = {"heading", "identity", "step", "cursor", "judgement"}  # among the preferences
_OURS = "Your version, which the new file’s replaced: {}"


class Carrier:
    """In a new project, a segment's key is its number."""

    def __init__(self, job: Job, comparison: Comparison) -> None:
        self._job, self._comparison = job, comparison
        self._pairings = [p for p in comparison.pairings if p.old and not p.is_gone]
        self._by_old = {index + 1: pairing for pairing in self._pairings for index in pairing.old}
        self._unchanged = {  # new numbers by old
            pairing.old.stop: pairing.new.stop
            for pairing in self._pairings
            if pairing.kind is not Kind.EDITED and len(pairing.old) == len(pairing.new) == 1
        }
        self._translations: dict[int, Translation] = {}
        self._imported: dict[int, Translation] = {}  # which nobody has touched since
        self._notes: list[tuple[int, Note]] = []
        self.carried = 0
        self.to_check: list[int] = []

    def fill(self, project: Project) -> None:
        job, news = self._job, self._comparison.new.segments
        with Retagger(job.languages) as retagger:
            for pairing in self._pairings:
                self._carry(pairing, retagger)
        pairs = [(job.segment(old), news[new - 1]) for old, new in self._unchanged.items()]
        # A lock that came with the file goes with the file.
        locks = [(o.locked, n.number) for o, n in pairs if o.locked != self._base(o).locked]
        project.append(Edit(EditKind.IMPORT, tuple(self._imported.items())))
        project.append(
            Edit(
                EditKind.CARRY,
                tuple(self._translations.items()),
                given=tuple(self._moved(job.answers)),
                skipped=tuple(sorted(job.skipped)),
                commented=tuple(self._moved(job.comments)),
                noted=tuple(self._notes),
                unlocked=tuple(number for is_locked, number in locks if not is_locked),
                relocked=tuple(number for is_locked, number in locks if is_locked),
                exempted=tuple(new.number for old, new in pairs if old.is_exempt),
                assessed=ledger(job).handed_on(
                    {job.key(old.number): new.number for old, new in pairs if self._keeps(old, new)}
                ),
            )
        )
        project.numbering = Numbering(range(1, len(news) + 1))
        for name, sent in job.project.sendings().items():
            project.record_sending(name, dict(renamed_pairs(sent.items(), self._unchanged.get)))
        self._carry_drafts(project, pairs)
        self._carry_preferences(project)

    def _keeps(self, old: Segment, new: Segment) -> bool:
        """Whether it goes on with the very texts that were revised and scored."""
        made = self._translations.get(new.number) or self._imported.get(new.number)
        target = made.target if made else new.target
        return old.source == new.source and target in (None, old.target)

    def _base(self, segment: Segment) -> Segment:
        return self._job.source_of(self._job.key(segment.number))

    def _carry(self, pairing: Pairing, retagger: Retagger) -> None:
        job, comparison = self._job, self._comparison
        olds = [comparison.old.segments[index] for index in pairing.old]
        old, new = olds[0], comparison.new.segments[pairing.new.start]
        self._notes += [
            (new.number, note)
            for each in olds
            for note in job.added_notes(each.number)
            if note.author != AUTHOR or each.status is not Status.CONFIRMED
        ]
        if not (target := _joined(olds, job.languages.target)):
            return
        is_imported = all(v.kind is EditKind.IMPORT for o in olds for v in job.versions(o.number))
        is_unchanged = old.number in self._unchanged
        if new.target and (is_imported or not is_unchanged or self._was_locked_since(old, new)):
            if not is_imported and target.plain != new.target.plain:
                self._notes.append((new.number, Note(_OURS.format(marked(target)))))
            return
        if not is_unchanged and new.locked:
            return
        source = old.source if len(olds) == 1 else Text("")
        target, is_retagged = retagger.fitted(target, source, new.source)
        if is_unchanged and not is_retagged:
            into = self._imported if is_imported else self._translations
            into[new.number] = Translation(target, old.status, old.origin)
            self.carried += 1
        else:
            origin = next(each.origin for each in olds if each.is_protected)
            self._translations[new.number] = Translation(target, Status.EDITED, _own(origin))
            texts = comparison.old.text(pairing.old), comparison.new.text(pairing.new)
            self._notes.append((new.number, change_note(*texts)))
            self.to_check.append(new.number)

    def _was_locked_since(self, old: Segment, new: Segment) -> bool:
        return new.locked and not self._base(old).locked

    def _moved(self, said: Iterable[_Said]) -> Iterator[_Said]:
        """One that has lost all its occurrences is dropped: it would hold everywhere."""
        for each in said:
            places = tuple(filter(None, map(self._occurrence, each.occurrences)))
            if places or not each.occurrences:
                yield replace(each, occurrences=places)

    def _occurrence(self, occurrence: Occurrence) -> Occurrence | None:
        """None unless its very words are still there."""
        if not (pairing := self._by_old.get(occurrence.segment)):
            return None
        old, new = self._comparison.old, self._comparison.new
        before, after = old.text(pairing.old), new.text(pairing.new)
        lead = len(before) - len(old.text(range(occurrence.segment - 1, pairing.old.stop)))
        was = occurrence.span.shifted(lead)
        span = move_span(was, replacements(before, after))
        if span.of(after).split() == was.of(before).split():
            for index in pairing.new:
                length = len(new.segments[index].source.plain)
                if Span(0, length).contains(span):
                    return Occurrence(index + 1, span)
                span = span.shifted(-length - 1)
        return None

    def _carry_drafts(self, project: Project, pairs: Sequence[tuple[Segment, Segment]]) -> None:
        earlier, drafts = self._job.project, self._job.project.drafts()
        project.store_drafts(
            {
                new.number: (stored, proposal)
                for old, new in pairs
                if old.source == new.source and (stored := drafts.get(self._job.key(old.number)))
                if (proposal := earlier.proposal(old.number))
            }
        )

    def _carry_preferences(self, project: Project) -> None:
        job, stored = self._job, self._job.project.preferences()
        keys = {str(job.key(old)): str(new) for old, new in self._unchanged.items()}
        project.prefer(**{name: stored[name] for name in stored.keys() - _OF_ONE_VERSION})
        units = {
            number: job.unit_name(job.key(number))
            for number in range(1, len(job.segments) + 1)
            if job.last_confirmed(number)
        }
        # Each goes on as the owner of its unit, so that confirming it again doubles nothing.
        inherited = {
            new: units[old]
            for old, new in self._unchanged.items()
            if old in units and new not in self._imported
        }
        # Others are no segment's, but must leave the memory if the project becomes confidential.
        owned = {new for new, made in self._translations.items() if made.status is Status.CONFIRMED}
        left = {*units.values()} - {inherited[new] for new in owned & inherited.keys()}
        project.prefer(
            settled=list(self._moved(job.settled)),
            inherited=inherited,
            left_units=sorted(left.union(job.left_units)),
            ancestors=[*stored.get("ancestors", ()), job.identity],
            ignored=[[keys[key], *rule] for key, *rule in stored.get("ignored", ()) if key in keys],
            matches={keys[k]: v for k, v in stored.get("matches", {}).items() if k in keys},
        )


def _joined(segments: Sequence[Segment], language: str) -> Text | None:
    """What people have made of them. A draft is made again."""
    own = [s.target for s in segments if s.target and not s.target.is_empty and _is_kept(s)]
    if len(segments) == 1 or not own:
        return next(iter(own), None)
    return Text((" " * uses_spaces(language)).join(target.plain for target in own))


def _is_kept(segment: Segment) -> bool:
    return segment.status is not Status.DRAFT or segment.origin is Origin.FILE


def _own(origin: Origin) -> Origin:
    """It no longer follows the repetitions of its old source."""
    return Origin.TRANSLATOR if origin is Origin.REPETITION else origin
