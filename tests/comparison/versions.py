"""A document, its translation, and ways to write other versions of them."""

import docx

from assistant.model.bead import Bead
from assistant.model.reference import NewVersion
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.store.references import Archive
from assistant.workflow import recall

PAIRS = {
    "The panel met in Geneva in May.": "Le groupe spécial s’est réuni à Genève en mai.",
    "It heard both parties at length.": "Il a longuement entendu les deux parties.",
    "The duty on steel rose by 12 per cent.": "Le droit sur l’acier a augmenté de 12 pour cent.",
    "No member objected to the report.": "Aucun membre ne s’est opposé au rapport.",
    "The appeal must be filed within 30 days.": "L’appel doit être formé dans les 30 jours.",
    "Costs are shared between the parties.": "Les frais sont partagés entre les parties.",
}
A, B, C, D, E, F = SOURCES = list(PAIRS)
TARGETS = list(PAIRS.values())
NEW = "Fisheries subsidies were discussed afterwards."


def word(path, *paragraphs):
    """Words between asterisks are bold."""
    document = docx.Document()
    for text in paragraphs:
        paragraph = document.add_paragraph()
        for index, piece in enumerate(text.split("*")):
            paragraph.add_run(piece).bold = bool(index % 2) or None
    path.parent.mkdir(exist_ok=True)
    document.save(path)
    return path


def confirm_all(job):
    for segment in list(job.segments):
        recall.follow(job, job.confirm(segment.number, Text(PAIRS[segment.source.plain])))
    return job


def remembered():
    with Library.open() as library:
        return sorted(stored.unit.variants[1].text.plain for stored in library.units())


def archived(name="first", sources=SOURCES):
    texts = {
        "en": NewVersion(f"{name}.en.txt", "", sources),
        "fr": NewVersion(f"{name}.fr.txt", "", [PAIRS.get(text, text) for text in sources]),
    }
    beads = [Bead(range(n, n + 1), range(n, n + 1), 0.99) for n in range(len(sources))]
    with Archive.open() as archive:
        archive.add(name, "", texts, {"fr": beads})
