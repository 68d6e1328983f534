"""Aligning a document's versions, and keeping one by itself."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import repeat
from pathlib import Path, PurePath
from typing import NamedTuple

from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.reference import CERTAIN, NewVersion, Reference, Version
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from assistant.mt.catalogue import sentence_encoder
from assistant.references.pairing import Ground, note_texts
from assistant.references.pairing_clues import name_clues
from assistant.references.pairing_facts import facts_of
from assistant.references.pairing_verdict import odds
from assistant.references.realigning import keeping_approved, unapproved
from assistant.store.references.ledger import Ledger
from assistant.store.settings import library_folder
from assistant.workflow.aligning import SentenceAligner

Warn = Callable[[str], None]

_MANY_DOUBTS = 0.2  # of the beads


class Trial(NamedTuple):
    beads: list[Bead]
    odds: float  # that the texts translate each other


def try_pair(languages: LanguagePair, source: NewVersion, target: NewVersion) -> Trial:
    """The encoder is slow, so it is kept for likely translations that leave many doubts."""
    sides, library = (_segments(source), _segments(target)), library_folder()
    beads = _aligner(languages, False, library).align(*sides)
    likelihood = odds(source.sentences, target.sentences, beads)
    is_hard = sum(bead.is_doubtful for bead in beads) > _MANY_DOUBTS * len(beads)
    if is_hard and likelihood >= Ground.PATH.least_odds and sentence_encoder().is_installed:
        beads = _aligner(languages, True, library).align(*sides)
    return Trial(unapproved(beads), likelihood)


class Pairer:
    def __init__(self, ledger: Ledger, warn: Warn) -> None:
        self._ledger, self._warn = ledger, warn
        _aligner.cache_clear()  # the library may have learned since

    def add_alone(self, language: str, text: NewVersion) -> Reference:
        symbol, title, date = facts_of(text, language)
        with self._ledger.together():
            added = self._ledger.add(
                text.name, symbol, {language: text}, {}, title=title, date=date
            )
            self.announce(added, added.versions[0])
        return added

    def announce(self, reference: Reference, version: Version) -> None:
        """It can be found by its name, and will look for its translations."""
        clues = name_clues(PurePath(version.path), version.language, reference.symbol)
        self._ledger.note_clues({version.id: clues})
        self._ledger.seek(version)

    def aligned(
        self,
        texts: Mapping[str, NewVersion],
        earlier: Reference | None,
        given: Mapping[str, list[Bead]] | None = None,
    ) -> dict[str, list[Bead]]:
        """Each with the first. What is unchanged since `earlier`, or was approved there, stays."""
        (first, source), *others = texts.items()
        aligned = {}
        for language, target in others:
            old: list[Bead] = []
            was = now = source.sentences, target.sentences
            one, other = (earlier.version(tag) if earlier else None for tag in (first, language))
            if one and other and one != other:
                old = list(self._ledger.beads(one, other))
                was = self._ledger.sentences(one.sentences), self._ledger.sentences(other.sentences)
            beads = old if was == now else []
            is_reviewed = any(bead.is_doubtful or bead.confidence == CERTAIN for bead in beads)
            if given and language in given and not is_reviewed:
                beads = given[language]
            if not beads:
                beads, likelihood = try_pair(LanguagePair(first, language), source, target)
                if likelihood < Ground.PATH.least_odds:
                    beads = [bead._replace(is_doubtful=True) for bead in beads]
                    self._warn(
                        f"{source.name} and {target.name} do not read as translations. "
                        "They stay out of the memory until you review them."
                    )
            aligned[language] = keeping_approved(old, was, beads, now)
        return aligned


def separate(ledger: Ledger, reference: Reference, version: Version) -> Reference:
    """It becomes a document of its own, and the others stay aligned with each other."""
    first, *others = rest = [each for each in reference.versions if each.id != version.id]
    symbol, title, date = facts_of(ledger.text(version), version.language)
    beads = {other.language: ledger.beads(first, other) for other in others}
    with ledger.together():
        if first != reference.versions[0]:
            ledger.describe(reference, *facts_of(ledger.text(first), first.language))
            ledger.rename(reference, first.name)
        texts = {version.language: version}
        alone = ledger.add(version.name, symbol, texts, {}, title=title, date=date)
        ledger.change(ledger.read([reference.id])[0], {v.language: v for v in rest}, beads)
        note_texts(ledger, [first, version])
    return alone


@lru_cache(maxsize=12)
def _aligner(languages: LanguagePair, uses_encoder: bool, library: Path) -> SentenceAligner:
    return SentenceAligner(languages, uses_encoder=uses_encoder)


def _segments(text: NewVersion) -> list[Segment]:
    layout = text.layout or zip(range(len(text.sentences)), repeat(""))
    return [
        Segment(number, Text(sentence), Place(block, 0, len(sentence)), context)
        for number, (sentence, (block, context)) in enumerate(
            zip(text.sentences, layout, strict=True), 1
        )
    ]
