import pytest

from assistant.language.typography import default_typography
from assistant.memory.lexicons import WordAligner
from assistant.memory.pretranslation import Pretranslator
from assistant.memory.repair import Pair, Repairer
from assistant.model.document import LanguagePair
from assistant.model.memory import Match
from assistant.model.text import Tag, TagKind, Text
from assistant.store.library import Library

FRENCH = Repairer(LanguagePair("en", "fr"), default_typography("fr"))


@pytest.mark.parametrize(
    ("source", "target", "text", "expected"),
    [
        (
            "Due within 30 days.",
            "Dû dans les 30 jours.",
            "Due within 60 days.",
            "Dû dans les 60 jours.",
        ),
        ("It is 1,250.5 t.", "C’est 1 250,5 t.", "It is 2,400.75 t.", "C’est 2 400,75 t."),
        ("It is 1,250 now.", "C’est 1\u202f250.", "It is 12,400 now.", "C’est 12\u202f400."),
        ("It rose by 3.5%.", "Hausse de 3,5 %.", "It rose by 12.25%.", "Hausse de 12,25 %."),
        ("See G/SPS/N/12 too.", "Voir G/SPS/N/12.", "See G/TBT/W/7 too.", "Voir G/TBT/W/7."),
        ("See Article 3.5.", "Voir l’article 3.5.", "See Article 12.1.", "Voir l’article 12.1."),
        ("It sent 5 of 12.", "Sur 12, il en a 5.", "It sent 12 of 20.", "Sur 20, il en a 12."),
        (
            "Done on 3 May 2019.",
            "Fait le 3 mai 2019.",
            "Done on 1 June 2020.",
            "Fait le 1er juin 2020.",
        ),
        ("As of May 2019.", "À partir de mai 2019.", "As of April 2019.", "À partir d’avril 2019."),
        ("It has 3 parts.", "Il a trois parties.", "It has 4 parts.", "Il a quatre parties."),
        (
            "General provisions",
            "Dispositions générales",
            "GENERAL PROVISIONS",
            "DISPOSITIONS GÉNÉRALES",
        ),
        ("the first item;", "le premier point ;", "the first item.", "le premier point."),
        ("The Member's reply.", "La réponse.", "The Member’s reply.", "La réponse."),
        # Where a rule cannot be sure, there is no repair.
        ("It shall apply.", "Il s’applique.", "It shall not apply.", None),
        ("Due within 30 days.", "Dû dans le mois.", "Due within 60 days.", None),
        ("It sent 5 of 5.", "Il a envoyé les 5.", "It sent 4 of 5.", None),
        ("It sent 5 of 5.", "Sur 5, il en a envoyé 5.", "It sent 4 of 5.", None),
        ("GENERAL PROVISIONS", "DISPOSITIONS GÉNÉRALES", "General provisions", None),
        ("Notice is 30 days.", "Il est de trente (30) jours.", "Notice is 60 days.", None),
        ("Keep at 40 °F.", "À garder à 40 °F (4 °C).", "Keep at 70 °F.", None),
        ("Open at 11 a.m. daily", "Dès 11 heures du matin", "Open at 3 p.m. daily", None),
        ("It has 2 million users.", "Il a 2 millions d’abonnés.", "It has 1 million users.", None),
        ("The 2nd session", "La 2e session", "The 1st session", None),
        ("Tell us who is there.", "Dites qui est là.", "Tell us WHO is there.", None),
        ("Close the door.", "关门。", "Close the door:", None),
        ("It applies.", "Il s’applique.", "It applies?", None),
    ],
)
def test_repair_by_rule(source, target, text, expected):
    repaired = FRENCH.repaired(Pair(Text(source), Text(target)), text)
    assert (repaired and repaired.plain) == expected


def test_tags_stay_around_a_repaired_value():
    def bold(start, end):
        return (Tag(1, TagKind.OPEN, start, "bold"), Tag(1, TagKind.CLOSE, end, "bold"))

    unit = Pair(Text("In 30 days", bold(3, 5)), Text("Dans 30 jours", bold(5, 7)))
    assert FRENCH.repaired(unit, "In 120 days") == Text("Dans 120 jours", bold(5, 8))


def test_a_repaired_match_must_not_hold_a_forbidden_term(tmp_path):
    match = Match(1, "Main", Text("It has 3 duties."), Text("Il a 3 taxes."), 90)
    with Library.open(tmp_path) as library:
        aligner = WordAligner(library, FRENCH.languages)
    pretranslator = Pretranslator(aligner, FRENCH.languages, FRENCH.typography)
    assert pretranslator.without_engine(match, Text("It has 4 duties."), [], ["droit"])
    assert not pretranslator.without_engine(match, Text("It has 4 duties."), [], ["taxe"])
