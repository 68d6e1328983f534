"""The segments of a test set that are measured, with their references and the outputs at hand."""

import random
from pathlib import Path

from assistant.model.draft import Rules
from assistant.model.errors import InputError
from assistant.model.evaluation import MOST_SEGMENTS, Kind, System, Trial
from assistant.model.segment import Origin, Segment, Status
from assistant.mt.engines import NO_ENGINE
from assistant.workflow.evaluating.outputs import MT, POSTEDIT, Columns, read_output
from assistant.workflow.job import Job
from assistant.workflow.reviewing.ledger import ledger

DRAFTS = System(Kind.DRAFTS, "drafts")

_SEED = 12345


def offered(job: Job) -> list[System]:
    """The outputs that it holds itself."""
    has_drafts = any(_reference(s) and _engines_draft(job, s) for s in job.segments)
    return [*[DRAFTS] * has_drafts, *(System(Kind.COLUMN, n) for n in Columns(job).outputs)]


class Sample:
    def __init__(self, job: Job, trial: Trial) -> None:
        if not 0 < trial.limit <= MOST_SEGMENTS:
            raise InputError(f"From 1 to {MOST_SEGMENTS:,} segments can be measured at a time.")
        self._job, self._columns = job, Columns(job)
        self.notes = [notice.message for notice in job.heading.left_out]
        self.systems = list(dict.fromkeys(trial.systems)) or [self._usual_system()]
        references = self._references()
        due = [s for s in job.segments if references[s.number - 1].strip()]
        if not due:
            raise InputError(
                f"{job.name} has no translations to measure against. Give a table with a "
                "“target” column, a bilingual file, or a project with confirmed segments."
            )
        self._note_left_out(len(job.segments) - len(due), "have no reference")
        if DRAFTS in self.systems:
            every, due = due, [segment for segment in due if _engines_draft(job, segment)]
            if not due:
                raise InputError(f"No translation in {job.name} was made from an engine's draft.")
            self._note_left_out(len(every) - len(due), "were not made from an engine's draft")
        if len(due) > trial.limit:
            self.notes.append(f"A random sample of {trial.limit:,} of {len(due):,} segments.")
            due = sorted(random.Random(_SEED).sample(due, trial.limit), key=lambda s: s.number)
        self.segments = due
        self.sources = [segment.source.plain for segment in due]
        self.references = [references[segment.number - 1] for segment in due]

    def rules(self) -> list[Rules]:
        terms = self._job.rulebook.terms
        found = [terms.within(segment.number).rules for segment in self.segments]
        terms.check()
        return found

    def label(self, system: System) -> str:
        """Two files may have one name."""
        alike = [other for other in self.systems if other.label == system.label]
        return f"{system.label} ({alike.index(system) + 1})" if alike[1:] else system.label

    def output(self, system: System) -> list[str]:
        if system.kind is Kind.DRAFTS:
            return [_engines_draft(self._job, segment) for segment in self.segments]
        if system.kind is Kind.FILE:
            return read_output(self._job, Path(system.name), self.segments)
        cells = self._columns.cells(system.name)
        return [cells[segment.place.block] for segment in self.segments]

    def postedit(self, system: System) -> list[str] | None:
        """Its own output as a person corrected it, where there is one."""
        if system.kind is Kind.DRAFTS:
            return self.references
        beside = self._columns.postedit_of(system.name) if system.kind is Kind.COLUMN else ""
        if not (name := system.postedit or beside):
            return None
        found = self.output(System(Kind.COLUMN if self._columns.has(name) else Kind.FILE, name))
        if empty := sum(not text.strip() for text in found):
            self.notes.append(f"{system.label} has no HTER: {empty:,} post-edits are missing.")
            return None
        return found

    def _references(self) -> list[str]:
        segments = self._job.segments
        if any(given := list(map(_reference, segments))) or not self._columns.has(POSTEDIT):
            return given
        self.notes.append(
            "The post-edits are the references, which favours the engine behind them."
        )
        cells = self._columns.cells(POSTEDIT)
        return [cells[segment.place.block] for segment in segments]

    def _usual_system(self) -> System:
        if self._columns.has(MT):
            return System(Kind.COLUMN, MT)
        if self._job.engine == NO_ENGINE:
            raise InputError("Name something to measure: an engine, a column or a file.")
        return System(Kind.ENGINE, self._job.engine)

    def _note_left_out(self, count: int, why: str) -> None:
        if count:
            self.notes.append(f"Segments left out because they {why}: {count:,}.")


def _reference(segment: Segment) -> str:
    """A draft is none, nor is what a person has yet to confirm."""
    is_given = segment.origin is Origin.FILE and segment.status is not Status.DRAFT
    is_done = is_given or segment.status is Status.CONFIRMED
    return segment.target.plain if segment.target and is_done else ""


def _engines_draft(job: Job, segment: Segment) -> str:
    """A match is none: it may be the reference itself."""
    draft = ledger(job).draft(job.key(segment.number))
    return draft.target.plain if draft and draft.origin is Origin.ENGINE else ""
