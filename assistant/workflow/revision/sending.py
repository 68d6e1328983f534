"""A project in two languages: a Word table or XLIFF that can come back, or a TMX."""

import hashlib
import io
import re
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from assistant.model.edit import Translation
from assistant.model.errors import InputError
from assistant.model.memory import Unit, Variant
from assistant.model.revision import Stamp
from assistant.model.segment import Status
from assistant.store import codec
from assistant.store.files import write_file
from assistant.workflow.delivery import check_place, output_name
from assistant.workflow.gathering import REVIEW
from assistant.workflow.job import Job


class Form(StrEnum):
    TABLE = ".docx"
    XLIFF = ".xlf"
    TMX = ".tmx"


class Outgoing(NamedTuple):
    path: Path
    data: bytes
    segments: int
    record: tuple[str, dict[int, Translation]] | None = None  # for a file that can come back


def form_of(path: Path) -> Form:
    ending = path.suffix.lower().replace(".xliff", Form.XLIFF)
    if ending not in list(Form):
        raise InputError(
            f"{path.name}: end the name with .docx for a Word table, .xlf for XLIFF, or .tmx."
        )
    return Form(ending)


def name_for(job: Job, form: Form) -> str:
    return f"{job.stem}.{job.languages.target}{REVIEW * (form is not Form.TMX)}{form}"


def is_named_as_sent(job: Job, path: Path) -> bool:
    """Or as delivered. Revisers add their initials at the end."""
    start = re.escape(f"{job.stem}.{job.languages.target}")
    is_sent = bool(re.search(start + re.escape(REVIEW), path.name))
    is_delivered = path.suffix == Path(output_name(job)).suffix and re.match(
        rf"{start}\b", path.name
    )
    return path.suffix.lower() not in ("", Form.TMX, ".foreword") and bool(is_sent or is_delivered)


def compose(job: Job, path: Path, version: str = "1.2") -> Outgoing:
    """Writes nothing, so any thread may call it."""
    form = form_of(path)
    check_place(job, path)
    if form is Form.TMX:
        return _as_tmx(job, path)
    segments = list(job.segments)
    if not segments:
        raise InputError(f"{job.name} has no text to revise.")
    sent = {s.number: Translation(s.target, s.status, s.origin) for s in segments if s.target}
    state = codec.encode((list(job.project.numbering.keys), sent))
    stamp = Stamp.of(job.identity, hashlib.sha256(state.encode()).hexdigest())
    files = [(f.name, segments[f.numbers.start - 1 : f.numbers.stop - 1]) for f in job.files]
    if form is Form.TABLE:
        from assistant.formats.review_table.writing import write_table

        data = write_table(job.name, files, job.languages, stamp)
    else:
        from assistant.formats.xliff.exchange import write_xliff

        # Other tools drop what they do not know, but they keep a file's name.
        stamped = [(f"{name} ({stamp})", own) for name, own in files if own]
        data = write_xliff(stamped, job.languages, version)
    return Outgoing(path, data, len(segments), (stamp.sending, sent))


def dispatch(job: Job, outgoing: Outgoing) -> None:
    """The project remembers how its segments stood, to tell later who changed what."""
    if outgoing.record:
        job.project.record_sending(*outgoing.record)
    write_file(outgoing.path, outgoing.data)


def confirmed_units(job: Job) -> Iterator[Unit]:
    source, target = job.languages
    for segment in job.segments:
        if segment.status is Status.CONFIRMED and segment.target:
            own = Variant(source, segment.source, job.neighbours(segment.number))
            yield Unit((own, Variant(target, segment.target)), job.file_of(segment.number).name)


def _as_tmx(job: Job, path: Path) -> Outgoing:
    from assistant.formats.memories.tmx import write_tmx

    if not (units := list(confirmed_units(job))):
        raise InputError(f"{job.name} has no confirmed segment, and a TMX holds no others.")
    write_tmx(output := io.BytesIO(), units, "", job.languages.source)
    return Outgoing(path, output.getvalue(), len(units))
