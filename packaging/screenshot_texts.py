"""What the manual's images show besides the sample: answers, memories, terms and feedback."""

from assistant.model.document import LanguagePair
from assistant.model.feedback import Feedback
from assistant.model.term import Entry, Term, TermStatus

ANSWERS = {
    "bound rate": "taux consolidé",
    "duty drawback": "ristourne de droits",
    "single window": "guichet unique",
    "bonded warehouse": "entrepôt sous douane",
    "fill rate": "taux d’utilisation",
}
TERMS = [
    Entry(
        (
            Term("en", "safeguard measure"),
            Term("fr", "mesure de sauvegarde"),
            Term("fr", "sauvegarde", TermStatus.ADMITTED),
            Term("fr", "mesure de protection", TermStatus.FORBIDDEN),
        ),
        domain="Trade remedies",
        definition="A temporary limit on imports whose rise harms an industry.",
    ),
    Entry((Term("en", "anti-dumping duty"), Term("fr", "droit antidumping"))),
    Entry((Term("en", "Veldoria"), Term("fr", "Veldorie", gender="feminine"))),
]
LAST_YEAR = {
    "Tariffs and quotas": "Droits de douane et contingents",
    "Its exports of goods rose by 2.1% last year, led by seafood, timber and electrical parts.": (
        "Ses exportations de marchandises ont progressé de 2,1\u00a0% l’an dernier, "
        "tirées par les produits de la mer, le bois et les composants électriques."
    ),
    "Veldoria has set a bound rate for every industrial product.": (
        "La Veldorie a fixé un taux consolidé pour chaque produit industriel."
    ),
    "The average bound rate is 26.0%, while the average applied rate is only 11.2%.": (
        "Le taux consolidé moyen est de 26,0\u00a0%, alors que le taux appliqué moyen "
        "n’est que de 11,2\u00a0%."
    ),
    "A single window will open in March.": "Un guichet unique ouvrira en mars.",
    "No bound rate was changed.": "Aucun taux consolidé n’a été modifié.",
}
CORRECTIONS = {
    "entreprises": "sociétés",
    "réclament": "demandent",
    "présentent": "déposent",
    "courtier": "commissionnaire",
}
FEEDBACK = [
    Feedback(LanguagePair("en", "fr"), source, shown, 2, comment, shown.replace(*change))
    for source, shown, change, comment in (
        (
            "The customs duty rate was raised by the government in May.",
            "Le taux du devoir de douane a été relevé par le gouvernement en mai.",
            ("devoir", "droit"),
            "Un devoir, c’est à l’école.",
        ),
        (
            "The company opened a production plant in the north of the country.",
            "La société a ouvert une plante de production dans le nord du pays.",
            ("plante", "usine"),
            "",
        ),
    )
]
BOLD = '<bpt i="1" x="1" type="bold"/>{}<ept i="1"/>'
UNITS = [
    (
        "Veldoria is a small island economy that depends heavily on trade.",
        "La Veldorie est une petite économie insulaire très tributaire du commerce.",
    ),
    (
        f"Each {BOLD.format('tariff-rate quota')} is opened in January.",
        f"Chaque {BOLD.format('contingent tarifaire')} est ouvert en janvier.",
    ),
    (
        "The average bound rate is 24.5%, while the average applied rate is only 9.8%.",
        "Le taux consolidé moyen est de 24,5 %, contre 9,8 % seulement pour le taux appliqué.",
    ),
    ("Tariffs and quotas", "Droits de douane et contingents"),
    (
        "Small firms still face long delays at the border.",
        "Les petites entreprises subissent encore de longs retards à la frontière.",
    ),
]
GLOSSARY = """Trade glossary
English,Français,À éviter,Domain,Definition,Do not translate
bound rate,taux consolidé (m.),taux lié,Tariffs,The highest duty that a member may charge.,
tariff-rate quota; TRQ (abbr.),contingent tarifaire (m.),quota tarifaire,Tariffs,\
A quantity that enters at a lower duty.,
duty drawback,ristourne de droits (f.); drawback (admis),,Customs,\
A refund of duties on inputs that are exported again.,
single window,guichet unique (m.),fenêtre unique,Customs,One place to lodge all documents.,
bonded warehouse,entrepôt sous douane (m.),,Customs,,
safeguard (v.),sauvegarder (v.),,Remedies,,
TradeNet,,,Customs,Veldoria's single window.,yes
"""
# Slips for the checks to find, and for a reviser to put right: segment, and what replaces what.
SLIPS = ((5, "6,4", "4,6"), (6, " et ", " et et "), (8, "mais que", "mais  que"))
