"""The terminologist's side of feedback: the queue of entries, and the piles of items."""

from collections.abc import Iterator, Sequence
from itertools import islice

from assistant.language.phrase_search import phrase_key
from assistant.memory.differences import redline as redline
from assistant.model.concordance import Line
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.extraction import Example, Extraction, Rendering, TermCandidate
from assistant.model.feedback import Pile, Proposal, Settled, StoredFeedback
from assistant.store.feedback import FeedbackStore
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from assistant.workflow import termbases
from assistant.workflow.extraction.review import Decision, Review, entry_of

MOST_LISTED = 500

_ORIGIN = "Feedback"  # as the source of an entry in a termbase
_LATEST_SETTLED = 20


class Queue(Review):
    """The review of term candidates, with decisions that outlast it."""

    def __init__(self, languages: LanguagePair, proposals: Sequence[Proposal]) -> None:
        super().__init__(Extraction(_ORIGIN, languages, [*map(_candidate, proposals)], 0, 0))
        self.proposals = proposals
        for index in reversed(range(len(proposals))):
            if settled := proposals[index].settled:
                words = settled.source, settled.target
                entry = entry_of(self.candidates[index], *words, languages, _ORIGIN)
                self.decisions[index] = Decision(entry if settled.termbase else None, *settled)

    def accept(self, index: int, source: str, target: str, termbase: str) -> None:
        super().accept(index, source, target, termbases.spelled_name(termbase))
        self._keep(index)

    def reject(self, index: int) -> None:
        self.take_back(index)
        self.decisions[index] = Decision()
        self._keep(index)

    def take_back(self, index: int) -> None:
        if decision := self.decisions.get(index):
            if decision.entry:
                super().take_back(index)
            self.decisions.pop(index, None)
            self._keep(index)

    def _keep(self, index: int) -> None:
        decision = self.decisions.get(index)
        with FeedbackStore.open() as store:
            store.settle(self.proposals[index].id, Settled(*decision[1:]) if decision else None)


def queue(languages: LanguagePair, limit: int = MOST_LISTED) -> Queue:
    """The best open entries that no termbase has, and then the latest decisions."""
    with FeedbackStore.open() as store:
        proposals = [*islice(_open(store, languages), limit)]
        proposals += map(store.proposal, store.settled_entries(languages, _LATEST_SETTLED))
    return Queue(languages, proposals)


def queue_of(id: int) -> Queue:
    """Of that entry alone."""
    with FeedbackStore.open() as store:
        proposal = store.proposal(id)
    return Queue(proposal.evidence[0][0].feedback.languages, [proposal])


def counts() -> dict[LanguagePair, dict[Pile, int]]:
    with FeedbackStore.open() as store:
        return store.counts()


def pile(languages: LanguagePair, which: Pile, limit: int = MOST_LISTED) -> list[StoredFeedback]:
    with FeedbackStore.open() as store:
        return store.pile(languages, which, limit)


def rule(ids: Sequence[int], *, is_useful: bool) -> None:
    """Rescues items, or discards them and their entries."""
    with FeedbackStore.open() as store:
        store.rule(ids, is_useful)


def origins() -> dict[str, int]:
    with FeedbackStore.open() as store:
        return store.origins()


def remove(origin: str) -> int:
    with FeedbackStore.open() as store:
        if origin not in store.origins():
            raise InputError(f"No feedback came from “{origin}”.")
        return store.remove(origin)


def _open(store: FeedbackStore, languages: LanguagePair) -> Iterator[Proposal]:
    with Termbases.open() as terms:
        recogniser = Recogniser(terms, languages)
        for proposal in map(store.proposal, store.open_entries(languages)):
            source, target, *_ = proposal.offer
            hits = (hit for hit in recogniser.find(source) if hit.span.of(source) == source)
            known = (term.text for hit in hits for sense in hit.senses for term in sense.targets)
            if phrase_key(target) not in map(phrase_key, known):
                yield proposal


def _candidate(proposal: Proposal) -> TermCandidate:
    source, target, *_ = proposal.offer
    examples = tuple(
        Example(Line(item.feedback.source, at.source), Line(item.feedback.correction, at.target))
        for item, at in proposal.evidence
    )
    renderings = (Rendering(target, proposal.items, 1),)
    return TermCandidate(source, proposal.items, renderings=renderings, examples=examples)
