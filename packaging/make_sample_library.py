"""Writes the memory, terms and reference passages that the sample project brings with it.

Run it from the repository's root, after make_sample.py: python packaging/make_sample_library.py
"""

import json
import os
import tempfile
from contextlib import closing
from pathlib import Path

from assistant.model.memory import Unit, Variant
from assistant.model.term import Entry, Term, TermStatus
from assistant.model.text import Text
from assistant.store import codec
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.workflow import opening
from assistant.workflow.archive import archive
from assistant.workflow.packages.gathering import Gatherer
from assistant_resources import SAMPLE, SAMPLE_LIBRARY

NAME = "Veldoria"
LAST_REVIEW = {
    "Summary": "Résumé",
    "Recommendations": "Recommandations",
    "Veldoria is a small island economy that depends heavily on trade.": (
        "Veldoria est une petite économie insulaire fortement tributaire du commerce."
    ),
    "Its exports of goods rose by 2.1% last year, led by seafood, timber and electrical parts.": (
        "Ses exportations de marchandises ont augmenté de 2,1\u00a0% l’an dernier, tirées par les "
        "produits de la mer, le bois et les composants électriques."
    ),
    "Trading partners have criticised this rule.": (
        "Les partenaires commerciaux ont critiqué cette règle."
    ),
    "The review recommends that the Government take the following steps:": (
        "Il est recommandé au Gouvernement de prendre les mesures suivantes\u00a0:"
    ),
    "The next review will take place in four years.": (
        "Le prochain examen aura lieu dans quatre ans."
    ),
}
TERMS = {
    "trade deficit": ("déficit commercial",),
    "public hearing": ("audition publique", "audience publique"),  # the second is forbidden
    "financial guarantee": ("garantie financière",),
    "raw sugar": ("sucre brut",),
}
CUSTOMS_CODE = {
    "This Code applies throughout the customs territory.": (
        "Le présent code s’applique sur l’ensemble du territoire douanier."
    ),
    "Manufacturers may store imported materials in a bonded warehouse for up to two years.": (
        "Les fabricants peuvent placer des matières importées en entrepôt sous douane pendant "
        "deux ans au plus."
    ),
    "The Minister may extend that period once.": "Le ministre peut proroger ce délai une fois.",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = scratch
        fill_library(Path(scratch, "references.tsv"))
        with closing(opening.borrow(SAMPLE, "en", "fr")) as job, Library.open() as library:
            numbers = [segment.number for segment in job.segments]
            enclosure, _ = Gatherer(job, library, lambda *_: None).gather(numbers, ())
    text = json.dumps(json.loads(codec.encode(enclosure)), ensure_ascii=False)
    SAMPLE_LIBRARY.write_text(text + "\n", encoding="utf-8")


def fill_library(table: Path) -> None:
    units = [
        Unit((Variant("en", Text(source)), Variant("fr", Text(target))), "Last review")
        for source, target in LAST_REVIEW.items()
    ]
    statuses = TermStatus.PREFERRED, TermStatus.FORBIDDEN
    entries = [
        Entry((Term("en", source), *map(Term, ("fr", "fr"), targets, statuses)))
        for source, targets in TERMS.items()
    ]
    with Library.open() as library, Termbases.open() as store:
        library.add(NAME, units)
        store.add(NAME, entries)
    rows = [("doc", "en", "fr"), *(("Customs Code", *pair) for pair in CUSTOMS_CODE.items())]
    table.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    archive.add([table], [], lambda *_: None)


if __name__ == "__main__":
    main()
