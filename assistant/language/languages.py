"""Language tags: reading them as people type them, comparing and naming them."""

import re
import unicodedata
from functools import cache

from assistant.language.detection import detect_language as detect_language
from assistant.model.errors import InputError

# Each language under its own name. CLDR has these too, but in a file each: too slow for a header.
_OWN_NAMES = {
    "ar": "العربية", "bg": "български", "bn": "বাংলা", "ca": "català", "cs": "čeština",
    "da": "dansk", "de": "Deutsch", "el": "ελληνικά", "en": "English", "es": "español",
    "et": "eesti", "fa": "فارسی", "fi": "suomi", "fr": "français", "ga": "Gaeilge",
    "he": "עברית", "hi": "हिन्दी", "hr": "hrvatski", "hu": "magyar", "id": "Bahasa Indonesia",
    "it": "italiano", "ja": "日本語", "ko": "한국어", "lt": "lietuvių", "lv": "latviešu",
    "mt": "Malti", "nb": "norsk", "nl": "Nederlands", "pl": "polski", "pt": "português",
    "ro": "română", "ru": "русский", "sk": "slovenčina", "sl": "slovenščina", "sr": "српски",
    "sv": "svenska", "sw": "Kiswahili", "th": "ไทย", "tr": "Türkçe", "uk": "українська",
    "ur": "اردو", "vi": "Tiếng Việt", "zh": "中文",
}  # fmt: skip
_COMMON_VARIANTS = ("de-CH", "en-GB", "en-US", "es-419", "fr-CA", "fr-CH", "pt-BR", "zh-Hant")
_NAMING_LANGUAGES = ("en", "fr", "es", "de")

# Codes that more often head a column of identifiers, numbers, machine translations and so on.
_ORDINARY_HEADER = re.compile(
    "id|no|nr|nb|mt|to|tl|tt|ts|st|ok|os|as|an|or|so|na|my|ie|io|li|pi|rm|rn|sc|se|ss|co|cr|ch|kw"
    "|cat|est|fin|ind|lit|per|ref|tel"
)
_TAG = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{1,8}){0,6}", re.IGNORECASE | re.ASCII)
_QUALIFIED_NAME = re.compile(r"([^(\[,]+)[(\[,]([^()\[\]]+)[)\]]?")
_LONGEST_NAME = 80

_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "syr", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"}
_UNSPACED = {"bo", "dz", "ja", "km", "lo", "my", "th", "yue", "zh"}


def parse_language(text: str) -> str:
    """The canonical tag for a code or a name: "fr_FR", "EN-gb", "French"."""
    text = text.strip()
    # Names go first among three letters, most runs of which are the code of some language.
    tag = (_from_name(text) if len(text) == 3 else None) or _from_code(text) or _from_name(text)
    if tag is None:
        raise InputError(
            f"“{text}” is not a known language. Give a code such as en or fr-CA, "
            "or a name such as French."
        )
    return tag


def parse_pair(typed: str) -> str:
    """The base languages of one such as "en-GB:fr"."""
    if len(tags := typed.split(":")) != 2:
        raise InputError(f"“{typed}” is not a language pair. Write it as en:fr.")
    return ":".join(base_language(parse_language(tag.strip())) for tag in tags)


def find_language(header: str) -> str | None:
    """The language that a table's column header names, if it does.

    A code that is also an everyday header needs a region or its name: "id-ID", "Maltese".
    """
    header = header.strip()
    code, *subtags = re.split("[-_]", header.lower())
    if _ORDINARY_HEADER.fullmatch(code) and not subtags:
        return None
    # "en_text" and "doc_id" are well-formed tags, but not of a language written widely.
    tag = _from_code(header)
    if tag and len(subtags) <= 2 and _is_plausible(tag, code):
        return tag
    return _from_name(header)


def base_language(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


def same_language(a: str, b: str) -> bool:
    """Whether nothing that both tags state differs: en is en-GB, but en-GB is not en-US."""
    return base_language(a) == base_language(b) and all(
        left == right or not left or not right
        for left, right in zip(_script_and_region(a), _script_and_region(b), strict=True)
    )


def language_name(tag: str, spoken: str = "en") -> str:
    """Its name in the spoken language, such as "French (Canada)"."""
    from babel import Locale

    locale = Locale(spoken)
    name = locale.languages.get(base_language(tag))
    if name is None:
        return tag
    script, region = _stated_script_and_region(tag)
    details = filter(
        None, (locale.scripts.get(script, script), locale.territories.get(region, region))
    )
    return f"{name} ({qualifier})" if (qualifier := ", ".join(details)) else str(name)


def common_languages() -> list[str]:
    """Tags for a picker, in the order of their English names."""
    return sorted([*_OWN_NAMES, *_COMMON_VARIANTS], key=language_name)


def is_right_to_left(tag: str) -> bool:
    script, _ = _stated_script_and_region(tag)
    return script in _RIGHT_TO_LEFT_SCRIPTS if script else base_language(tag) in _RIGHT_TO_LEFT


def uses_spaces(tag: str) -> bool:
    """Whether spaces stand between its words."""
    return base_language(tag) not in _UNSPACED or _stated_script_and_region(tag)[0] == "Latn"


def _stated_script_and_region(tag: str) -> tuple[str, str]:
    script = region = ""
    for subtag in re.split("[-_]", tag)[1:]:
        if len(subtag) == 1:  # an extension or private use follows
            break
        if len(subtag) == 4 and subtag.isalpha():
            script = subtag.title()
        elif len(subtag) <= 3:
            region = subtag.upper()
    return script, region


def _script_and_region(tag: str) -> tuple[str, str]:
    script, region = _stated_script_and_region(tag)
    if base_language(tag) == "zh" and region and not script:
        script = "Hant" if region in ("TW", "HK", "MO") else "Hans"
    return script, region


def _from_code(text: str) -> str | None:
    text = text.replace("_", "-")
    if text.lower() in _OWN_NAMES:
        return text.lower()
    if not _TAG.fullmatch(text):
        return None
    import langcodes

    if not langcodes.tag_is_valid(text):
        return None
    tag = langcodes.standardize_tag(text)
    return None if base_language(tag) in ("und", "mul", "mis", "zxx") else tag


def _is_plausible(tag: str, typed_code: str) -> bool:
    """Whether a header is likelier to be this tag than a word that happens to be one."""
    from babel import Locale, localedata

    base = base_language(tag)
    script, region = _stated_script_and_region(tag)
    if script and script not in Locale("en").scripts:
        return False
    if region and region not in Locale("en").territories:  # "en_old"
        return False
    if region in ("ID", "MT", "NO") or _ORDINARY_HEADER.fullmatch(typed_code):  # "fr_mt", "to_do"
        return localedata.exists(tag.replace("-", "_")) and (base, region) != ("en", "ID")
    return base in _OWN_NAMES if len(typed_code) == 3 else len(base) <= 3


def _from_name(text: str) -> str | None:
    if len(text) > _LONGEST_NAME:
        return None
    if tag := _language_names().get(_fold(text)):
        return tag
    if not (match := _QUALIFIED_NAME.fullmatch(text)):
        return None
    base = _language_names().get(_fold(match[1]))
    if base is None:
        return None
    if (code := _from_code(match[2].strip())) and base_language(code) == base:  # "French (fr-CA)"
        return code
    subtags = [_subtag_names().get(_fold(part)) for part in match[2].split(",")]
    return _from_code("-".join([base, *filter(None, subtags)])) if all(subtags) else None


@cache
def _language_names() -> dict[str, str]:
    from babel import Locale

    names = {
        _fold(name): code.replace("_", "-")
        for language in reversed(_NAMING_LANGUAGES)
        for code, name in Locale(language).languages.items()
        # Among the rarer languages' names are everyday words: "Root", "Bench", "Mono".
        if len(base_language(code)) == 2 or code in ("fil", "yue")
    }
    return names | {_fold(name): code for code, name in _OWN_NAMES.items()}


@cache
def _subtag_names() -> dict[str, str]:
    from babel import Locale

    names = {"uk": "GB", "usa": "US", "prc": "CN"}
    for locale in map(Locale, _NAMING_LANGUAGES):
        for subtag in ("Hans", "Hant", "Latn", "Cyrl", "Arab"):
            names[_fold(locale.scripts[subtag])] = subtag
        for subtag, name in locale.territories.items():
            names[_fold(name)] = names[subtag.lower()] = subtag
    return names


def _fold(name: str) -> str:
    """Without case or accents, since people type "francais"."""
    name = name.strip().casefold()
    if name.isascii():
        return name
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
