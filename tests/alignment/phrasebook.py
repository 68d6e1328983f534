"""A small parallel text whose word links are known."""

from itertools import product

from assistant.model.text import Span

SUBJECTS = [
    ("The government", "Le gouvernement", "政府"),
    ("The board", "Le conseil", "理事会"),
    ("The buyer", "L’acheteur", "买方"),
    ("The bank", "La banque", "银行"),
]
VERBS = [
    ("raises", "relève", "提高"),
    ("lowers", "abaisse", "降低"),
    ("keeps", "maintient", "维持"),
    ("checks", "vérifie", "检查"),
]
OBJECTS = [
    ("the tariff", "le droit de douane", "关税"),
    ("the wage", "le salaire", "工资"),
    ("the rent", "le loyer", "租金"),
    ("the threshold", "le seuil", "门槛"),
]
TIMES = [("today", "maintenant", "今天"), ("often", "souvent", "经常"), ("too", "aussi", "也")]


def _sentence(number, who, does, what, when):
    """In English, French and Chinese. As in real text, order varies and parts are left out."""
    english = f"{who[0]} {does[0]} {what[0]} {when[0]}."
    french = f"{who[1]} {does[1]} {when[1]} {what[1]}."
    if number % 5 == 1:
        english = f"{when[0].title()} {who[0].lower()} {does[0]} {what[0]}."
    if number % 7 < 3:
        french = f"{who[1]} {does[1]} {what[1]} {when[1]}."
    return english, french, f"{who[2]}{when[2]}{does[2]}{what[2]}。"


SENTENCES = [
    *(_sentence(n, *parts) for n, parts in enumerate(product(SUBJECTS, VERBS, OBJECTS, TIMES))),
    *(
        (english.removeprefix("the "), french.removeprefix("le "), chinese)
        for english, french, chinese in (VERBS + OBJECTS + TIMES) * 3
    ),
]


def rendered(aligner, source, target, phrase):
    start = source.index(phrase)
    span = aligner.align([(source, target)])[0].rendering(Span(start, start + len(phrase)))
    return span and span.of(target)
