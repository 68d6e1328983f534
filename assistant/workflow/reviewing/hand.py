"""Whose hand an edit is in, and the draft that it was made on."""

from dataclasses import replace

from assistant.model.edit import Edit, EditKind, Translation
from assistant.model.segment import Origin, Segment
from assistant.store import codec
from assistant.workflow import preferences
from assistant.workflow.job_state import JobState

DRAFT = "draft"  # the topic under which an edit keeps the draft that it replaced

_WRITING = (EditKind.TYPE, EditKind.CONFIRM, EditKind.REVISE)


def is_revising(job: JobState) -> bool:
    """It holds for one user, so that a project sent back is the translator's again."""
    return job.reviser is not None and job.reviser == preferences.user_name()


def set_revising(job: JobState, is_on: bool) -> None:
    name = preferences.user_name() if is_on else None
    job.project.prefer(reviser=name)
    job.reviser = name


def signed(job: JobState, edit: Edit) -> Edit:
    """Segments go by number. The draft is kept, because the machine may make it again."""
    is_revisers = edit.kind in (*_WRITING, EditKind.REWRITE) and is_revising(job)
    if not (is_revisers or edit.kind in _WRITING):
        return edit
    translations, drafts = [], []
    for number, made in edit.translations:
        was = job.segment(number)
        if made and made.target != was.target and made.origin is not Origin.REPETITION:
            made = made._replace(origin=Origin.REVISER) if is_revisers else made
            drafts += [(number, (DRAFT, _kept(was)))] if not was.is_protected else []
        translations.append((number, made))
    return replace(edit, translations=tuple(translations), assessed=tuple(drafts))


def _kept(draft: Segment) -> str:
    return codec.encode(draft.target and Translation(draft.target, draft.status, draft.origin))
