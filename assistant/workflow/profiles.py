"""Giving a project the memories, engine and typography of a client or section."""

from assistant.language.languages import base_language, same_language
from assistant.model.errors import InputError
from assistant.model.profile import Profile, Sharing
from assistant.model.typography import Typography
from assistant.mt.engines import serves
from assistant.workflow.job import Job
from assistant.workflow.library import all_memories


def of_job(job: Job, sharing: Sharing) -> Profile:
    return Profile(job.languages.target, sharing, job.engine, job.typography)


def drafting_under(profile: Profile, job: Job) -> tuple[str, Typography]:
    """The profile's engine and typography, as far as they suit the job's languages."""
    engine = profile.engine if serves(profile.engine, job.languages) else job.engine
    is_same = same_language(base_language(profile.language), job.languages.target)
    return engine, profile.typography if is_same else job.typography


def known_memories(names: tuple[str, ...]) -> tuple[str, ...]:
    """The names as the library spells them. A mistyped one must not pass for an empty memory."""
    known = {memory.name.casefold(): memory.name for memory in all_memories()}
    if unknown := [name for name in names if name.casefold() not in known]:
        others = f" The memories are: {', '.join(known.values())}." if known else ""
        raise InputError(f"There is no memory called “{unknown[0]}”.{others}")
    return tuple(known[name.casefold()] for name in names)
