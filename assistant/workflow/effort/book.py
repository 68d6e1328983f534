"""Entering a project's visits and confirmations in the record of effort. For one thread."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from assistant.difficulty.labels import ter_words
from assistant.memory.analysis import count_words
from assistant.model.effort import Asking, Heading, Spent, Texts, Work
from assistant.model.segment import Origin
from assistant.scoring.post_editing import bleu_plus_one
from assistant.simulation.effort import word_edits
from assistant.store.effort import EffortFile


class Offer(NamedTuple):
    """What stood in a segment when the translator came to it."""

    key: int
    texts: Texts
    origin: Origin
    engine: str
    adapts: bool
    is_fresh: bool  # the machine's or the file's, rather than a person's earlier typing


class Book:
    """`own` has the texts of a confidential project, which last only while it is open."""

    def __init__(self, file: EffortFile, heading: Heading, own: dict[int, Texts]) -> None:
        self._file, self._own, self._is_confidential = file, own, not heading.document
        self._id = file.id_of(heading)

    def visit(self, offer: Offer, spent: Spent, final: str | None, now: float) -> None:
        """`final` is given if the visit confirmed it."""
        old = self._file.work(self._id, [offer.key]).get(offer.key)
        work, texts = self._started(offer), offer.texts
        if old and not offer.is_fresh:
            work, texts = old, self._texts([offer.key]).get(offer.key, Texts(texts.source, None))
        if old:
            work, spent = replace(work, confirmed=old.confirmed), Spent.total([spent, old.spent])
        work = replace(work, spent=spent)
        if final is not None:
            work, texts = _finished(replace(work, confirmed=work.confirmed or now), texts, final)
        self._put([work], {offer.key: texts})

    def follow(self, finals: Mapping[int, str | None]) -> None:
        """After an undo or a replacement. None is for a segment that is no longer confirmed."""
        before = self._file.work(self._id, finals)
        known, works, texts = self._texts(list(before)), {}, {}
        for key, work in before.items():
            if (final := finals[key]) is None or not work.confirmed:
                works[key] = replace(work, stands=False)
            else:
                works[key], texts[key] = _finished(work, known.get(key, Texts("", None)), final)
        changed = [work for key, work in works.items() if work != before[key]]
        self._put(changed, {key: own for key, own in texts.items() if own != known.get(key, own)})

    def reshape(self, gone: Sequence[int], made: Sequence[Offer]) -> None:
        """The new segments share what the old ones cost, by their length."""
        if not (old := list(self._file.work(self._id, gone).values())):
            return
        earlier = self._file.work(self._id, [offer.key for offer in made])  # if this is an undo
        works, texts = [replace(work, spent=Spent(), stands=False) for work in old], {}
        lengths = [len(offer.texts.source) or 1 for offer in made]
        shares = _shared(Spent.total(work.spent for work in old), lengths)
        for offer, share in zip(made, shares, strict=True):
            if not (work := earlier.get(offer.key)):
                work = replace(self._started(offer), origin=old[0].origin, adapts=old[0].adapts)
                texts[offer.key] = Texts(offer.texts.source, None)  # no such draft was ever seen
            works.append(replace(work, spent=share))
        self._put(works, texts)

    def ask(self, asking: Asking) -> None:
        self._file.add_asking(self._id, asking)

    def _started(self, offer: Offer) -> Work:
        source = offer.texts.source
        name = "" if self._is_confidential else sha256(source.encode()).hexdigest()[:12]
        return Work(offer.key, count_words(source), offer.origin, offer.engine, offer.adapts, name)

    def _texts(self, keys: Sequence[int]) -> dict[int, Texts]:
        own = {key: self._own[key] for key in keys if key in self._own}
        return own | self._file.texts(self._id, keys)

    def _put(self, works: Sequence[Work], texts: Mapping[int, Texts]) -> None:
        if self._is_confidential:
            self._own.update(texts)
        if works:
            self._file.put(self._id, works, {} if self._is_confidential else texts)


def _finished(work: Work, texts: Texts, final: str) -> tuple[Work, Texts]:
    size = len(final), len(ter_words(final))
    # Where the earlier text is not known, its size has to speak for it.
    is_same = texts.final == final if texts.final else (work.characters, work.tokens) == size
    if not is_same:
        work = replace(
            work,
            characters=size[0],
            tokens=size[1],
            bleu=bleu_plus_one(texts.draft, final) if texts.draft else None,
            edits=word_edits(texts.draft, final) if texts.draft else None,
            free_edits=word_edits(texts.free, final) if texts.free else None,
            static_edits=None,
        )
    return replace(work, stands=True), texts._replace(final=final)


def _shared(spent: Spent, lengths: Sequence[int]) -> list[Spent]:
    """Nothing is lost to rounding."""
    shares, left = [], sum(lengths)
    for length in lengths:
        seconds, *counts = (amount * length / left for amount in spent)
        shares.append(share := Spent(seconds, *map(round, counts)))
        spent = Spent.total([spent, Spent(-share.seconds, *(-count for count in share[1:]))])
        left -= length
    return shares
