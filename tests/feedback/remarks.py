"""Feedback for the tests."""

from assistant.model.document import LanguagePair
from assistant.model.feedback import Feedback

EN_FR = LanguagePair("en", "fr")

DUTY = Feedback(
    EN_FR,
    "The customs duty rate was raised by the government in May.",
    "Le taux du devoir de douane a été relevé par le gouvernement en mai.",
    2,
    "Un devoir, c’est à l’école.",
    "Le taux du droit de douane a été relevé par le gouvernement en mai.",
)
PLANT = Feedback(
    EN_FR,
    "The company opened a production plant in the north of the country.",
    "La société a ouvert une plante de production dans le nord du pays.",
    correction="La société a ouvert une usine de production dans le nord du pays.",
)
JUNK = PLANT._replace(correction="qsdf qsdf lol")
THANKS = PLANT._replace(correction="", rating=4, comment="Merci <b>beaucoup</b>")
# A sound correction under a rant, which the filter does not see through.
RANT = Feedback(
    EN_FR,
    "The working party met in the capital.",
    "La fête de travail s’est réunie dans la capitale.",
    correction="le groupe de travail s’est réuni dans la capitale !!! franchement, bravo hein ???",
)
ALL = DUTY, PLANT, JUNK, THANKS, RANT


def write_table(path, items=ALL):
    rows = [("source", "translation", "rating", "comment", "correction")]
    rows += [(i.source, i.translation, i.rating or "", i.comment, i.correction) for i in items]
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path
