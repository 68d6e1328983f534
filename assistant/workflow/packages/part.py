"""One person's part of a job, as a package."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from assistant.model.document import File
from assistant.model.draft import Proposal
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_places
from assistant.model.package import Assignment, Package, PackagedFile
from assistant.model.question import Answer, Comment, Occurrence, Question
from assistant.model.segment import Origin, Segment, Status
from assistant.mt.catalogue import find_model
from assistant.mt.engines import NO_ENGINE
from assistant.store.library import Library
from assistant.store.weights import load_weights
from assistant.workflow import preferences
from assistant.workflow.job import Job
from assistant.workflow.packages import difficulty, splitting
from assistant.workflow.packages.gathering import Gatherer
from assistant.workflow.packages.wishes import Wishes, deadline

_Said = TypeVar("_Said", Answer, Comment)


class Packer:
    """One part. A file that it shares goes whole, with the others' segments locked."""

    def __init__(self, job: Job, part: range) -> None:
        self._job = job
        self._own = [number for number in part if splitting.is_due(job.segment(number))]
        self.files: list[File] = [
            own for own in job.files if any(number in own.numbers for number in self._own)
        ]
        if not self.files:
            raise InputError(f"{job.name} has nothing left to translate.")
        self._part, self._sent = part, [number for own in self.files for number in own.numbers]
        self._numbers = {old: new for new, old in enumerate(self._sent, 1)}
        self._own_numbers = {old: self._numbers[old] for old in self._own}

    def package(
        self,
        wishes: Wishes,
        index: int,
        questions: Sequence[Question],
        gatherer: Gatherer,
        library: Library,
    ) -> Package:
        job, asked = self._job, self._questions(questions)
        enclosure, bands = gatherer.gather(self._own, asked)
        proposals = self._proposals()
        texts = [
            (job.segment(old).source.plain, proposals[new].free if new in proposals else None)
            for old, new in self._own_numbers.items()
        ]
        enclosure = replace(
            enclosure,
            proposals=proposals,
            questions=asked,
            settled=renamed_places(self._holding(job.settled), self._numbers.get),
            difficulty=tuple(difficulty.packed(library, job.languages, job.engine, texts)),
            model=job.engine if find_model(job.engine) else "",
        )
        assignment = Assignment(
            uuid.uuid4().hex,
            job.identity,
            tuple(map(job.key, self._sent)),
            tuple(map(bands.get, self._sent)),
            dict(load_weights()),
            preferences.user_name(),
            wishes.instructions.strip(),
            deadline(wishes.deadline),
            index,
            wishes.parts,
            wishes.may_keep,
            job.sharing.forbids_mt,
            tuple(job.project.preferences().get("ancestors", ())),
        )
        return Package(
            assignment,
            job.name,
            job.heading.is_folder,
            job.languages,
            job.typography,
            job.sharing.checks,
            tuple(map(self._file, self.files)),
            tuple(self._segment(job.segment(number)) for number in self._sent),
            renamed_places(self._holding(job.answers), self._numbers.get),
            renamed_places(self._holding(job.comments), self._numbers.get),
            enclosure,
        )

    def _file(self, own: File) -> PackagedFile:
        lines = self._job.project.document(self._job.files.index(own)).lines
        return PackagedFile(own.name, len(own.numbers), lines, own.notices)

    def _segment(self, segment: Segment) -> Segment:
        number, is_others = self._numbers[segment.number], segment.number not in self._part
        if segment.status is Status.DRAFT and segment.origin is not Origin.FILE:
            segment = segment.translated(number, None, Status.NEW, Origin.NONE, None)
        return replace(segment, number=number, locked=segment.locked or is_others)

    def _holding(self, said: Iterable[_Said]) -> list[_Said]:
        """Those about words in these files."""
        places = self._job.rulebook.occurrences
        return [
            each
            for each in said
            if any(o.segment in self._numbers for o in each.occurrences or places(each.source))
        ]

    def _proposals(self) -> dict[int, Proposal]:
        job = self._job
        if job.engine == NO_ENGINE:  # matches are found again there
            return {}
        made = ((new, job.project.proposal(old)) for old, new in self._own_numbers.items())
        return {number: proposal for number, proposal in made if proposal}

    def _questions(self, questions: Sequence[Question]) -> tuple[Question, ...]:
        """Each with the share of its worth that lies here."""
        own, asked = self._own_numbers, []
        for question in questions:
            places = [Occurrence(own[n], span) for n, span in question.occurrences if n in own]
            if places:
                worth = round(question.worth * len(places) / len(question.occurrences), 2)
                asked.append(replace(question, occurrences=tuple(places), worth=worth))
        return tuple(sorted(asked, key=lambda question: not question.pays))
