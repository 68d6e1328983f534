"""A reviser's file numbers the segments as they were sent, before any later split or merge."""

from assistant.formats.review_table.markers import marked
from assistant.model.edit import Translations
from assistant.model.revision import Returned, ReturnedRow
from assistant.model.segment import Note
from assistant.workflow.job import Job

_OVERTAKEN = "The reviser’s version, from before the segment was split or merged: {}"


def as_numbered_now(job: Job, returned: Returned) -> Returned:
    """A change to a segment that is no more becomes a comment on the one in its place."""
    sendings = job.project.sent_rows()
    named = [sendings[stamp.sending] for stamp in returned.stamps if stamp.sending in sendings]
    if not (sendings and any(edit.reshaping for edit in job.edits)):
        return returned

    def agreement(sent: Translations) -> int:
        pairs = zip(sent, returned.rows, strict=False)
        return sum(marked(job.source_of(key).source) == row.source for (key, _), row in pairs)

    sent = max(named or sendings.values(), key=agreement)
    return returned._replace(rows=[_moved(job, row, sent) for row in returned.rows])


def _moved(job: Job, row: ReturnedRow, sent: Translations) -> ReturnedRow:
    if not row.number or row.number > len(sent):
        return row
    key, translation = sent[row.number - 1]
    if number := job.number_of(key):
        return row._replace(number=number)
    heir = job.segment(job.heir_of(key))
    theirs = row.target if isinstance(row.target, str) else marked(row.target)
    is_changed = theirs not in ("", marked(translation.target if translation else None))
    comments = row.comments + (Note(_OVERTAKEN.format(theirs), row.author),) * is_changed
    return ReturnedRow(row.place, heir.number, marked(heir.source), "", comments, row.author)
