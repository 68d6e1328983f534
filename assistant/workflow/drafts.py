"""What the machine has proposed for a project's segments. All of it can be made again."""

from collections.abc import Mapping, Sequence

from assistant.model.document import LanguagePair
from assistant.model.draft import ConstraintKind, Proposal
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.mt.tags import carry_tags
from assistant.store.drafts import StoredDraft
from assistant.store.project import Project


class Drafts:
    def __init__(self, project: Project, languages: LanguagePair, recipe: str) -> None:
        self.recipe = recipe  # today's engine and typography
        self._project, self._languages = project, languages
        self._stored = project.drafts()

    def get(self, number: int) -> StoredDraft | None:
        return self._stored.get(self._project.numbering.key(number))

    def fresh(self, number: int) -> StoredDraft | None:
        """If it was made by today's recipe."""
        stored = self.get(number)
        return stored if stored and stored.recipe == self.recipe else None

    def applied(self, source: Segment, number: int) -> Segment:
        """The segment under that number, with its draft for a target if it has one."""
        if not (stored := self.get(number)):
            return source if source.number == number else source.numbered(number)
        origin, score = Origin.ENGINE, None
        if reuse := stored.reuse:
            origin, score = Origin.REPAIRED if reuse.is_repaired else Origin.MEMORY, reuse.score
            origin = Origin.QUOTATION if _is_quoted(source.source.plain, stored) else origin
        return source.translated(number, stored.target, Status.DRAFT, origin, score)

    def store(self, proposals: Mapping[int, Proposal], segments: Sequence[Segment]) -> None:
        records, gone = {}, []
        for number, proposal in proposals.items():
            key = self._project.numbering.key(number)
            if stored := self._summary(proposal, segments[number - 1].source):
                records[key] = (stored, proposal)
            elif (old := self.get(number)) and old.reuse:
                gone.append(key)  # no engine is at work, and its match is no more
        if records:
            self._project.store_drafts(records)
            self._stored.update((key, stored) for key, (stored, _) in records.items())
        if gone:
            self._project.discard_drafts(gone)
            for key in gone:
                del self._stored[key]

    def discard_all(self) -> None:
        self._project.discard_drafts(self._stored)
        self._stored.clear()

    def _summary(self, proposal: Proposal, source: Text) -> StoredDraft | None:
        draft, reuse, has_free = proposal.draft, proposal.reuse, proposal.free is not None
        if reuse:
            target, omits = reuse.target, False
        elif draft:
            target, omits = carry_tags(source, draft, self._languages), bool(draft.omitted)
        else:
            return None
        settled = [constraint.span for constraint in proposal.rules.constraints]
        risks = (r.level for r in proposal.risks if not any(map(r.span.overlaps, settled)))
        facts = has_free, omits, max(risks, default=0)
        return StoredDraft(self.recipe, target, proposal.rules, reuse, *facts)


def _is_quoted(source: str, draft: StoredDraft) -> bool:
    """Whether all its words are in quotations, whose official translations the draft has."""
    quoted = [c for c in draft.rules.constraints if c.kind is ConstraintKind.QUOTATION]
    if not quoted or sum(len(_letters(c.span.of(source))) for c in quoted) < len(_letters(source)):
        return False
    return all(_letters(c.targets[0]) in _letters(draft.target.plain) for c in quoted)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
