"""Real post-edits as feedback, mixed with useless items that training has never seen the like of.

These spoilers share no code, word list or target language with packaging/feedback_spoiling.py.
"""

import re
import unicodedata
from collections.abc import Iterator
from random import Random

from assistant.language.frequencies import frequencies
from assistant.model.document import LanguagePair
from assistant.model.feedback import Feedback
from corpora import rows

REAL = "real post-edit"

_KEYBOARD = "azertyuiop", "qsdfghjklm", "wxcvbn", "1234567890"
_SPAM = (
    "Gagnez 500 € par jour sans bouger de chez vous, cliquez ici",
    "http://example.com/promo?id=4411",
    "test test 123",
    "lol",
    "jean.dupont@example.org",
    "je t'aime Camille <3",
    "N/A",
    "Cheap watches, best prices, free delivery worldwide",
)
_COMMENTS = (
    "Merci beaucoup, votre outil m'aide tous les jours.",
    "La conjugaison n'est pas la bonne.",
    "Le mot « {} » ne convient pas dans ce contexte.",
    "Pourquoi avoir mis {} ici ? Personne ne dit cela en France.",
    "C'est du mot à mot, on ne comprend rien",
    "Nul.",
    "À revoir avec le service juridique avant lundi.",
    "Je ne suis pas sûre de « {} », mais le reste me paraît correct.",
    "Our Paris office would never write '{}'.",
    "Sounds like a robot, sorry.",
)
_SOUNDS = (
    ("é", "er"),
    ("ent", "ant"),
    ("au", "o"),
    ("ss", "c"),
    ("ph", "f"),
    ("qu", "k"),
    ("nn", "n"),
)
_AGREEMENTS = {"le": "la", "la": "le", "un": "une", "une": "un", "les": "le", "est": "sont"}
_AGREEMENTS |= {"sont": "est", "des": "du", "du": "de le", "ce": "cette", "cette": "ce", "à": "a"}
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")


def post_edits(name: str) -> list[Feedback]:
    """Those that changed something."""
    languages = LanguagePair(*name.split(".")[1].split("-"))
    items = (
        Feedback(languages, row["source"], row["mt"], correction=row["postedit"]).unescaped()
        for row in rows(f"postedit/{name}")
    )
    return [item for item in items if item.corrects and not item.fault]


def mixed(items: list[Feedback], seed: int = 0) -> list[tuple[str, Feedback]]:
    """Each post-edit and a useless item for it: junk, a comment and worsened text in turn."""
    random, found = Random(seed), []
    for number, item in enumerate(items):
        family = ("junk", "comment", "worsened")[number % 3]
        made = {"junk": _junk, "comment": _comments, "worsened": _worsened}[family]
        texts = [(kind, item._replace(correction=t)) for kind, t in made(item, items, random)]
        kind, bad = random.choice([(kind, bad) for kind, bad in texts if bad.corrects])
        if kind == "post-edit undone":
            bad = item._replace(translation=item.correction, correction=item.translation)
        found += (REAL, item), (f"{family}: {kind}", bad)
    return found


def _junk(item: Feedback, items: list[Feedback], random: Random) -> Iterator[tuple[str, str]]:
    runs = (random.choice(_KEYBOARD)[random.randrange(4) :] for _ in range(random.randint(1, 5)))
    yield "keyboard runs", " ".join(runs)
    yield "spam", random.choice(_SPAM)
    yield "source pasted", item.source.lower()
    others = (other.correction for other in items[items.index(item) :] + items)
    same = {other.correction for other in items if other.source == item.source}
    yield "the next row's text", next(text for text in others if text not in same)


def _comments(item: Feedback, items: list[Feedback], random: Random) -> Iterator[tuple[str, str]]:
    comment = random.choice(_COMMENTS).format(random.choice(item.translation.split()))
    yield "alone", comment
    yield "alone", comment.lower()
    words = item.translation.split()
    at = random.randint(1, len(words))
    yield "inside the translation", " ".join([*words[:at], f"({comment})", *words[at:]])


def _worsened(item: Feedback, items: list[Feedback], random: Random) -> Iterator[tuple[str, str]]:
    text, words = item.translation, item.translation.split()

    def some(pattern: re.Pattern[str], change, share: float) -> str:
        return pattern.sub(lambda m: change(m[0]) if random.random() < share else m[0], text)

    def by_ear(word: str) -> str:
        return next((word.replace(a, b) for a, b in _SOUNDS if a in word), word.rstrip("se"))

    yield "spelt by ear", some(_LONG_WORD, by_ear, 0.4)
    bare = unicodedata.normalize("NFD", text.lower())
    yield "no accents or capitals", "".join(c for c in bare if not unicodedata.combining(c))
    yield "agreement broken", some(re.compile(r"\w+"), lambda w: _AGREEMENTS.get(w, w), 0.7)
    listed = [word for word in frequencies(item.languages.target) if _LONG_WORD.fullmatch(word)]
    yield "wrong words", some(_LONG_WORD, lambda _: random.choice(listed[:5000]), 0.2)
    yield "short words left out", " ".join(word for word in words if len(word) > 3)
    start = random.randrange(max(len(words) - 4, 1))
    turned = [*words[:start], *words[start : start + 5][::-1], *words[start + 5 :]]
    yield "a stretch reversed", " ".join(turned)
    source = item.source.split()
    yield "half in English", " ".join(words[: len(words) // 2] + source[len(source) // 2 :])
    yield "post-edit undone", item.correction
