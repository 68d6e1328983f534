"""An office and a freelancer, each with a library, and the steps between them."""

import os
import shutil
from contextlib import closing, contextmanager

from assistant.model.memory import Memory, Unit, Variant
from assistant.model.term import Entry, Term
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.workflow.packages import importing, making, returning, unpacking
from assistant.workflow.packages.wishes import Wishes

LINES = (
    "The panel met in Quuxville.",
    "The bound rate rose sharply last year.",
    "Nothing else changed in Quuxville.",
    "The single window opens in March.",
)


def remember(memory, *pairs, confidential=False, document="earlier.docx", **settings):
    units = [
        Unit((Variant("en", Text(s)), Variant("fr", Text(t))), document, "Staff Member")
        for s, t in pairs
    ]
    with Library.open() as library:
        library.save_memory(Memory(memory, confidential=confidential, **settings))
        library.add(memory, units)


def define(*pairs, termbase="Main"):
    with Termbases.open() as store:
        store.add(termbase, [Entry((Term("en", s), Term("fr", t))) for s, t in pairs])


def send(project, passphrase=None, **wishes):
    parcels = making.prepare([project], Wishes(**wishes))
    making.write_all(parcels, passphrase, lambda: False)
    return list(parcels)


@contextmanager
def away(folder):
    """With the library of whoever works in that folder."""
    office = os.environ["FOREWORD_HOME"]
    folder.mkdir(exist_ok=True)
    os.environ["FOREWORD_HOME"] = str(folder / "library")
    try:
        yield folder
    finally:
        os.environ["FOREWORD_HOME"] = office


@contextmanager
def opened(package, passphrase=None, who="freelancer"):
    with away(package.parent / who) as folder:
        copy = folder / package.name
        shutil.copy(package, copy)
        with closing(unpacking.open_package(copy, passphrase)) as job:
            yield job


def send_back(job, name="back.fwreturn"):
    returning.dispatch(job, returning.compose(job), path := job.path.with_name(name))
    return path


def compare(job, path, passphrase=None):
    return importing.compare(job, importing.read(path, passphrase), path.name)


def take(job, path):
    intake = compare(job, path)
    taken = {a.segment.number for a in intake.revision.amendments if a.is_taken_by_default}
    importing.apply(job, intake, taken, intake.answers)
    return intake


def all_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
