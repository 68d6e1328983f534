"""A replayed translator who post-edits in order, while the engine learns from each segment."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.model.learning import Lesson, Scope
from assistant.workflow.desk import Desk
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.orders import Brief, Order


def adapted_drafts(job: Job, references: Mapping[int, str], progress: Progress) -> dict[int, str]:
    """Each as it stands just before its reference is learned. Nothing of that is kept."""
    desk = Desk(replace(Brief.of(job), scope=Scope(None, job.memories)), learns=True)
    texts = {}
    for done, (number, reference) in enumerate(references.items()):
        progress(done, len(references))
        order = Order.of(job, number).afresh()
        proposal = desk.propose([order], analyse=False)[number]
        draft, reuse = proposal.draft, proposal.reuse
        texts[number] = reuse.target.plain if reuse else draft.text if draft else ""
        key = f"replay:{number}"
        desk.learn({key: Lesson(key, order.source.plain, draft, reference)})
    return texts
