"""Telling a text's language from its script and its function words."""

import re
import unicodedata
from collections import Counter
from functools import cache

from assistant.language.wordlists import word_set

_SAMPLE = 4000  # code points
_WORD = re.compile(r"[^\W\d_]+'?")

_SCRIPT_LANGUAGES = {"GREEK": "el", "HEBREW": "he", "HANGUL": "ko", "THAI": "th"}
_LATIN_LANGUAGES = ("en", "fr", "es", "de", "it", "pt", "nl", "ro")
# Common words of languages that we have no lists for. Without them to compete,
# Catalan would pass for Spanish or French, and Danish for Dutch.
_OTHER_LATIN = (
    "de la el els les i a en un una que per amb del dels al és són però aquest aquesta l' d' es no",
    "de a o os as e en un unha que do da dos das no na non é ao polo pola máis para con se",
    "og och i att at det en et ett den de er är som på til till av af for för med ikke inte har om",
    "i a w v z s o na do se się sa je że že to nie ne od po za da u su jest jsou by pro",
    "a az és hogy nem is egy van meg de el",
    "ve bir bu da de için ile ne en o",
    "ja on ei se että et oli ka kui ning",
    "die en van is in te nie het 'n om vir wat op met sy word",
)
_FUNCTION_WORD_SHARE = 0.15  # of all words, below which a text is a list or in another language
_MARGIN = 1.2  # over the runner-up


def detect_language(text: str) -> str | None:
    """The language of a text, or None when it cannot be told."""
    sample = unicodedata.normalize("NFC", _sample(text)).lower().replace("’", "'")
    letters = Counter(filter(str.isalpha, sample))
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        script = unicodedata.name(letter, "").partition(" ")[0]
        # One ideograph or syllable says as much as several letters.
        scripts[script] += count * (3 if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL") else 1)
    if not scripts:
        return None

    def share(some: str) -> float:
        return sum(letters[letter] for letter in some) / letters.total()

    match scripts.most_common(1)[0][0]:
        case "LATIN":
            return _by_function_words(_WORD.findall(sample))
        case "CJK" | "HIRAGANA" | "KATAKANA":
            return (
                "ja" if 20 * (scripts["HIRAGANA"] + scripts["KATAKANA"]) > scripts["CJK"] else "zh"
            )
        case "CYRILLIC":
            if share("ўђјљњћџѓќѕәғқңөұүһ") > 0.002:
                return None
            if share("іїєґ") > share("ыэё"):
                return "uk"
            # Bulgarian has no letter of its own, but writes ъ often and ы never.
            return "ru" if share("ыэё") > share("ъ") or share("ь") > 2 * share("ъ") + 0.01 else None
        case "ARABIC":
            if share("ٹڈڑںےہټډړښږۆێڵە") > 0.002:
                return "ur" if share("ےں") else None
            return "fa" if share("پچژگکی") > share("ةكي") else "ar"
        case script:
            return _SCRIPT_LANGUAGES.get(script)


def _sample(text: str) -> str:
    """Stretches from all over, since a cover page or an abstract may be in another language."""
    if len(text) <= _SAMPLE:
        return text
    stretches = 8
    starts = range(0, len(text), len(text) // stretches + 1)
    return " ".join(text[start : start + _SAMPLE // stretches] for start in starts)


def _by_function_words(words: list[str]) -> str | None:
    counts = Counter(words)
    # The square root keeps one shared word ("de", "a") from outvoting a variety of them.
    scores = [
        (sum(counts[word] ** 0.5 for word in known & counts.keys()), language, known)
        for language, known in _function_words()
    ]
    (best, language, known), (second, _, _) = sorted(scores, key=lambda s: -s[0])[:2]
    covered = sum(counts[word] for word in known & counts.keys())
    if best < 2 or best < _MARGIN * second or covered < _FUNCTION_WORD_SHARE * len(words):
        return None
    return language


@cache
def _function_words() -> list[tuple[str | None, frozenset[str]]]:
    listed = [
        (code, word_set("words.determiners", code) | word_set("words.function_words", code))
        for code in _LATIN_LANGUAGES
    ]
    return [*listed, *((None, frozenset(words.split())) for words in _OTHER_LATIN)]
