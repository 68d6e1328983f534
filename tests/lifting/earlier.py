"""A small archive, and what a new text takes from it."""

from contextlib import closing

from alignment.phrasebook import SENTENCES
from assistant.model.bead import Bead
from assistant.model.document import LanguagePair
from assistant.model.profile import Sharing
from assistant.model.reference import NewVersion
from assistant.store.references import Archive
from assistant.workflow.archive.memory import update_memory
from assistant.workflow.lifting.quotations import Quotations

DUTY = (
    "Members shall impose a duty of 15% on goods in transit through their territory.",
    "Les Membres imposeront un droit de 15 % sur les marchandises en transit sur leur territoire.",
)
NOTICE = (
    "Each importing country must notify the Committee of every safeguard measure without delay.",
    "Chaque pays importateur doit notifier sans retard au Comité toute mesure de sauvegarde.",
)
BAN = (
    "A Member shall not raise its tariffs on farm products above the rates bound in its schedule.",
    "Un Membre ne relèvera pas ses droits sur les produits agricoles au-delà des taux consolidés.",
)
OTHER_NOTICE = "Tout pays importateur notifiera immédiatement au Comité chaque sauvegarde."
AGREEMENT = [("Article 1", "Article premier"), DUTY, NOTICE, BAN]
CLAUSES = (
    "The bank raises the rent today, the board lowers the wage often, the buyer keeps the threshold"
    " too, the government checks the tariff today.",
    "La banque relève le loyer maintenant, le conseil abaisse le salaire souvent, l’acheteur"
    " maintient le seuil aussi, le gouvernement vérifie le droit de douane maintenant.",
)


def stock(name, pairs, *, symbol="", languages=("en", "fr"), is_doubtful=False, remember=True):
    sides = zip(languages, zip(*pairs, strict=True), strict=False)
    texts = {tag: NewVersion(f"{name}.{tag}.txt", "", side) for tag, side in sides}
    beads = [Bead(range(n, n + 1), range(n, n + 1), 0.9, is_doubtful) for n in range(len(pairs))]
    with Archive.open() as archive:
        reference = archive.add(name, symbol, texts, dict.fromkeys(languages[1:], beads))
    if remember:
        update_memory()
    return reference


def stock_phrasebook():
    """It teaches the word aligner all the words of CLAUSES."""
    stock("Phrasebook", [sentence[:2] for sentence in SENTENCES])


def lifted(*sources, languages=("en", "fr"), **choices):
    """Each passage's words, with the passage."""
    with closing(Quotations(sources, LanguagePair(*languages), Sharing(**choices))) as quotations:
        numbered = enumerate(sources, 1)
        return [(p.span.of(text), p) for n, text in numbered for p in quotations.within(n).passages]


def inner(sentence):
    """As it stands inside another."""
    return sentence[0].lower() + sentence[1:-1]
