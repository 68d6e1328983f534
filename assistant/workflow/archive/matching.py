"""Finding each new version's translations: by name, by symbol, and then by content."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from assistant.language.symbols import symbol_key
from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.reference import CERTAIN, NewVersion, Reference, Version
from assistant.references import pairing
from assistant.references.pairing import Ground, Proposal
from assistant.store.references.ledger import Ledger
from assistant.workflow.archive.crew import Crew
from assistant.workflow.archive.pairing import Trial, Warn, try_pair

Step = Callable[[float], None]  # told the share of the work that is done
Job = tuple[LanguagePair, NewVersion, NewVersion]


class Matchmaker:
    def __init__(self, ledger: Ledger, crew: Crew, first: str, warn: Warn) -> None:
        """`first`: the language that the others are aligned with, where a document has it."""
        self._ledger, self._crew, self._first, self._warn = ledger, crew, first, warn
        self._tried: set[tuple[int, int]] = set()
        self.grown: set[int] = set()  # documents that took another in

    def pair_all(self, step: Step) -> None:
        """Names that the texts barely bear out count only if the content finds nothing better."""
        ledger, seekers = self._ledger, self._ledger.seekers()
        by_name = pairing.by_name(ledger, seekers, self._first)
        weak = self._try_all(by_name, lambda share: step(0.7 * share))
        by_content = pairing.by_content(ledger, seekers, self._first)
        self._try_all(by_content, lambda share: step(0.7 + 0.3 * share))
        for proposal in weak:
            if not (sides := self._sides(proposal)):
                continue
            one, other = _firsts(sides)
            if _have_two_symbols(sides):
                why = "their symbols differ"
            elif (trial := try_pair(*self._job(one, other))).odds < proposal.ground.least_odds:
                why = "they do not read as translations"
            else:
                self._join(*sides, trial.beads)
                continue
            if proposal.ground < Ground.NAME:
                self._warn(f"{one.path} and {other.path} are not paired: {why}.")
        ledger.end_seeking(seekers)

    def _try_all(self, proposals: Sequence[Proposal], step: Step) -> list[Proposal]:
        """Joins those whose texts leave no doubt, and returns the rest.

        Other processes align a few proposals ahead, so each is checked again at its turn.
        """
        turns: deque[tuple[Proposal, tuple[Version, Version]]] = deque()
        weak = []

        def jobs() -> Iterator[Job]:
            for done, proposal in enumerate(proposals):
                step(done / len(proposals))
                if (sides := self._sides(proposal)) and (key := _key(sides)) not in self._tried:
                    self._tried.add(key)
                    turns.append((proposal, _firsts(sides)))
                    yield self._job(*_firsts(sides))

        for guessed in self._crew.map(try_pair, jobs()):
            proposal, tried = turns.popleft()
            if sides := self._sides(proposal):
                trial: Trial = guessed
                if _firsts(sides) != tried:
                    trial = try_pair(*self._job(*_firsts(sides)))
                if trial.odds >= Ground.CONTENT.least_odds and not _have_two_symbols(sides):
                    self._join(*sides, trial.beads)
                else:
                    weak.append(proposal)
        return weak

    def _job(self, one: Version, other: Version) -> Job:
        languages = LanguagePair(one.language, other.language)
        return languages, self._ledger.text(one), self._ledger.text(other)

    def _sides(self, proposal: Proposal) -> tuple[Reference, Reference] | None:
        """The document that would take the other in, and that other; None if they cannot join."""
        held = [self._ledger.version_of(id) for id in (proposal.one, proposal.other)]
        sides = [reference for reference, _ in filter(None, held)]
        if len(sides) < 2 or not pairing.can_join(*sides):
            return None
        host, guest = sorted(
            sides, key=lambda r: (-len(r.versions), pairing.rank(r.languages[0], self._first), r.id)
        )
        is_reviewed = any(
            bead.confidence == CERTAIN
            for version in guest.versions[1:]
            for bead in self._ledger.beads(guest.versions[0], version)
        )
        return None if is_reviewed else (host, guest)

    def _join(self, host: Reference, guest: Reference, beads: list[Bead]) -> None:
        ledger, first = self._ledger, host.versions[0]
        new = {v.language: try_pair(*self._job(first, v)).beads for v in guest.versions[1:]}
        with ledger.together():
            if {*ledger.read([host.id, guest.id])} != {host, guest}:
                return  # another process has been at them
            own = {other.language: ledger.beads(first, other) for other in host.versions[1:]}
            texts = {version.language: version for version in (*host.versions, *guest.versions)}
            ledger.change(host, texts, {**own, guest.languages[0]: beads, **new})
            ledger.describe(host, host.symbol or guest.symbol, host.title, host.date or guest.date)
            ledger.remove(guest)
            self.grown.add(host.id)
            if guest.name == first.name:
                ledger.rename(host, first.name)


def _firsts(sides: tuple[Reference, Reference]) -> tuple[Version, Version]:
    return sides[0].versions[0], sides[1].versions[0]


def _key(sides: tuple[Reference, Reference]) -> tuple[int, int]:
    return sides[0].versions[0].id, sides[1].versions[0].id


def _have_two_symbols(sides: tuple[Reference, Reference]) -> bool:
    return len({symbol_key(side.symbol) for side in sides if side.symbol}) > 1
