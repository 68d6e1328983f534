"""A small report whose terms and translations are known."""

from itertools import product

from assistant.model.extraction import Row
from assistant.workflow.extraction.extraction import extract
from assistant.workflow.extraction.sources import Corpus
from units import EN_FR

_SUBJECTS = [
    ("The panel", "Le groupe spécial"),
    ("The importer", "L’importateur"),
    ("The Member State", "L’État membre"),
]
_VERBS = [("examined", "a examiné"), ("rejected", "a rejeté"), ("accepted", "a accepté")]
_OBJECTS = [
    ("the safeguard measures", "les mesures de sauvegarde"),
    ("a safeguard measure", "une mesure de sauvegarde"),
    ("the tariff quotas", "les contingents tarifaires"),
    ("the database", "la base de données"),
    ("the anti-dumping duty", "le droit antidumping"),
]
PAIRS = [
    (f"{who[0]} {does[0]} {what[0]}.", f"{who[1]} {does[1]} {what[1]}.")
    for who, does, what in product(_SUBJECTS, _VERBS, _OBJECTS)
]


def candidates(rows, languages=EN_FR):
    """By source, best first. A row is a text, or a text and its translation."""
    rows = [Row(row) if isinstance(row, str) else Row(*row) for row in rows]
    found = extract(Corpus("text", languages, rows, len(rows))).candidates
    return {candidate.source: candidate for candidate in found}


def write_table(path, pairs=PAIRS, header=("source", "target")):
    path.write_text("".join(f"{a}\t{b}\n" for a, b in [header, *pairs]), encoding="utf-8")
    return path
