"""A library with something open and something confidential in it."""

from assistant.model.memory import Memory
from assistant.model.term import Entry, Term, TermStatus
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from units import unit

PAIR = {"source": "en", "target": "fr"}
DRAFTS = "/v1/drafts/en/fr"
OPEN = ("The panel met 3 times in May.", "Le groupe spécial s’est réuni 3 fois en mai.")
SECRET = ("The panel will reject the claim.", "Le groupe spécial déboutera le plaignant.")


def stock_library():
    with Library.open() as library:
        library.add(
            "Main", [unit(*OPEN, document="Report"), unit("Annex", "Annexe", document="Report")]
        )
        library.save_memory(Memory("Disputes", confidential=True))
        library.add("Disputes", [unit(*SECRET, document="Report")])
    with Termbases.open() as store:
        banned = Term("fr", "panel", TermStatus.FORBIDDEN)
        store.add("Main", [Entry((Term("en", "panel"), Term("fr", "groupe spécial"), banned))])
        store.add("Legal", [Entry((Term("en", "claim"), Term("fr", "allégation")), domain="law")])


def texts(answer):
    assert answer.status_code == 200, answer.text
    return [drafts[0]["text"] for drafts in answer.json()["drafts"]]
