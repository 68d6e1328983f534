"""A library to search."""

import pytest

from alignment.phrasebook import SENTENCES
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library
from units import unit

TRADE = [
    unit("Foreword", "Avant-propos", document="Report", author="ana", date="2020-01-05T10:00:00Z"),
    *(
        unit(english, french, document="Report", author="ana", date="2021-06-30T23:00:00Z")
        for english, french in [
            ("The bank keeps the levy.", "La banque maintient la taxe."),
            ("The board checks the levy.", "Le conseil vérifie les taxes."),
            ("The buyer lowers the levy.", "L’acheteur abaisse la taxe."),
        ]
    ),
    *(
        unit(english, french, document="Memo <b>", author="ben", date="2023-02-01T00:00:00Z")
        for english, french in [
            ("The board raises the levy.", "Le conseil relève le prélèvement."),
            ("The bank kept the levies.", "La banque maintient les taxes."),
            ('Say "NEAR" AND not: OR.', "Dites près et non ou."),
        ]
    ),
]


def stock(library):
    phrasebook = (
        Unit(tuple(map(Variant, ("en-GB", "fr", "zh"), map(Text, row))), "Phrasebook")
        for row in SENTENCES
    )
    library.add("Main", phrasebook)
    library.add("Trade", TRADE)


@pytest.fixture
def library(home):
    with Library.open() as opened:
        stock(opened)
        yield opened
