"""Three versions of a segment: as it was sent, as it came back, and as it now stands."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.formats.mending import mend
from assistant.formats.office.notices import some_of
from assistant.formats.review_table.markers import marked, unmarked
from assistant.model.edit import Translation
from assistant.model.revision import Amendment, Outcome, ReturnedRow, Revision
from assistant.model.segment import Note, Origin, Segment, Status
from assistant.model.text import Text
from assistant.workflow.job import Change, Job


class Hand(NamedTuple):
    """Whose changes they are, and the notes for the version that loses a conflict."""

    origin: Origin
    not_taken: str
    replaced: str


_REVISER = Hand(
    Origin.REVISER,
    "The reviser’s version, not taken: {}",
    "Your version, which the reviser’s replaced: {}",
)
_SECOND = "Another version in the reviser’s file: {}"


def listing(lists: Mapping[str, Sequence[int]]) -> Iterator[str]:
    """A warning for each kind of segment that there is any of."""
    for what, numbers in lists.items():
        if numbers:
            yield f"{what}: segment{'s' * (len(numbers) > 1)} {some_of(map(str, numbers))}."


def cell_of(row: ReturnedRow) -> str:
    return row.target if isinstance(row.target, str) else marked(row.target)


class Merger:
    def __init__(self, job: Job, sent: Mapping[int, Translation]) -> None:
        self._sent = sent
        self._taken = {(number, marked(target)) for number, target in job.revised()}
        self.emptied: list[int] = []
        self.only_tags: list[int] = []  # lost, with no word changed

    def amendment(self, segment: Segment, rows: Sequence[ReturnedRow]) -> Amendment | None:
        """A segment has several rows if the reviser copied one."""
        sent = self._sent.get(segment.number)
        before = marked(sent.target if sent else None)
        changed = {cell: row for row in rows if (cell := cell_of(row)) and cell != before}
        row, *_ = *changed.values(), rows[0]
        comments = [comment for each in rows for comment in each.comments]
        comments += (Note(_SECOND.format(cell), row.author) for cell in list(changed)[1:])
        known = {_words(note.text) for note in segment.notes}
        new = tuple(c for c in dict.fromkeys(comments) if _words(c.text) not in known)
        found = Amendment(segment, Outcome.COMMENTED, None, new, row.author, row.is_confirmed)
        if changed:
            found = self._with_target(found, row, sent.target if sent else None)
        elif before and not any(map(cell_of, rows)):
            self.emptied.append(segment.number)
        elif row.is_confirmed and sent and _awaits_confirmation(segment, sent):
            found = replace(found, outcome=Outcome.CONFIRMED, target=segment.target)
        return found if found.target or found.comments else None

    def _with_target(self, found: Amendment, row: ReturnedRow, sent: Text | None) -> Amendment:
        segment = found.segment
        target, is_damaged = read_target(row.target, segment.source, sent or Text(""))
        theirs, ours = marked(target), marked(segment.target)
        if target.is_empty:
            self.emptied.append(segment.number)
            return found
        if is_damaged and sent and _words(target.plain) == _words(sent.plain):
            self.only_tags.append(segment.number)
            return found
        is_noted = any(note.text == _REVISER.not_taken.format(theirs) for note in segment.notes)
        if theirs == ours or is_noted or (segment.number, theirs) in self._taken:
            return found
        if segment.locked:
            outcome = Outcome.LOCKED
        elif segment.is_protected and ours and ours != marked(sent):
            outcome = Outcome.CONFLICT
        else:  # a draft that the machine has redone meanwhile is nobody's work
            outcome = Outcome.CHANGED
        return replace(
            found, outcome=outcome, target=target, has_damaged_tags=is_damaged, caution=row.caution
        )


def apply(job: Job, revision: Revision, taken: Collection[int]) -> Change:
    """Takes these segments' changes, and every comment. The loser of a conflict becomes a note."""
    return job.revise(*merged(job, revision, taken, _REVISER))


def merged(
    job: Job, revision: Revision, taken: Collection[int], hand: Hand
) -> tuple[dict[int, Translation], list[tuple[int, Note]]]:
    translations, notes = {}, []
    for amendment in revision.amendments:
        segment, target = job.segment(amendment.segment.number), amendment.target
        said = list(amendment.comments)
        # Work done since the comparison was made is a conflict too, and one that nobody has seen.
        is_stale = segment.is_protected and segment.target != amendment.segment.target
        if target is None or (is_stale and segment.target == target):
            pass
        elif segment.number in taken and amendment.can_be_taken and not is_stale:
            translations[segment.number] = _translation(segment, amendment, target, hand)
            if amendment.outcome is Outcome.CONFLICT:
                said.append(Note(hand.replaced.format(marked(segment.target))))
        elif is_stale or not amendment.is_taken_by_default:
            said.append(Note(hand.not_taken.format(marked(target)), amendment.author))
        notes += [(segment.number, note) for note in said if note not in segment.notes]
    return translations, notes


def _translation(segment: Segment, amendment: Amendment, target: Text, hand: Hand) -> Translation:
    """A confirmed segment stays so, unless it has to be looked at."""
    is_confirmed = amendment.is_confirmed or segment.status is Status.CONFIRMED
    is_sound = is_confirmed and not amendment.is_doubtful
    origin = segment.origin if target == segment.target else hand.origin
    return Translation(target, Status.CONFIRMED if is_sound else Status.EDITED, origin)


def _awaits_confirmation(segment: Segment, sent: Translation) -> bool:
    is_open = Status.CONFIRMED not in (sent.status, segment.status) and not segment.locked
    return is_open and segment.target == sent.target


def read_target(returned: Text | str, source: Text, sent: Text) -> tuple[Text, bool]:
    """With sound tags, and whether the reviser left them otherwise."""
    target, is_damaged = unmarked(
        returned if isinstance(returned, str) else marked(returned), sent, source
    )
    # A bilingual file's target may have tags that its source lacks.
    ids, model = {tag.id for tag in source.tags}, source
    if own := [replace(t, offset=len(source.plain)) for t in sent.tags if t.id not in ids]:
        model = Text(source.plain, (*source.tags, *own))
    if not is_damaged and _outline(target) == _outline(sent):
        return target, False  # even if the translator has yet to place some
    mended, is_repaired = mend(model, target)
    is_lost = not set(_outline(sent)) <= set(_outline(target))
    return mended, is_damaged or is_repaired or is_lost


def _outline(text: Text) -> list[tuple[int, str]]:
    return [(tag.id, tag.kind) for tag in text.tags]


def _words(text: str) -> str:
    return " ".join(text.split())
