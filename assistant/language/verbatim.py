"""What is never translated: addresses, file names, placeholders and codes."""

import re
from collections.abc import Iterator
from functools import cache

from assistant.language.wordlists import word_set
from assistant.model.text import Span

_URL_TAIL = r"""[^\s<>"“”„«»\u3000-\u9fff\uff00-\uffef]"""
_FILE_ENDINGS = (
    "bat|cfg|conf|csv|dll|docx?|exe|gif|gz|html?|ini|jar|jpe?g|js|json|log|md|mp[34]|od[pst]|pdf"
    "|png|po|pptx?|py|rtf|sh|sql|svg|tbx|tmx|toml|tsv|txt|xlf|xliff|xlsx?|xml|ya?ml|zip"
)
_DOMAIN_ENDINGS = "com|org|net|int|edu|gov|info|io|eu|fr|uk|ch|de|ca|cn|ru"
# Each branch starts at the edge of a token or is of bounded length, which keeps the search linear.
_ADDRESS = rf"""
    (?P<open_ended>
        (?<![A-Za-z0-9]) (?:[a-zA-Z]{{2,10}}://|www\.|mailto:|doi:(?=10)|10\.\d{{4,9}}/(?=[^\s\d]))
        {_URL_TAIL}++
      | (?<![\w.@-]) (?:[A-Za-z0-9-]++\.){{1,8}}(?:{_DOMAIN_ENDINGS})\b(?!\.\w|@)(?:/{_URL_TAIL}*+)?
      | (?<!\w) (?:[A-Za-z]:\\|\\\\\w){_URL_TAIL}*+
      | (?<![^\s(\["“«]) (?:~|\.\.?)?(?:/[\w.~-]++){{2,}}+/?
    )
  | (?<![A-Za-z0-9_.+-]) [A-Za-z0-9_.+-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++
  | (?<![\w./\\-]) (?:[\w-]++[./\\]){{1,12}}(?<=\.)(?:{_FILE_ENDINGS})\b
  | \{{\{{[^{{}}]{{1,60}}\}}\}} | \$?\{{[\w.:!,$-]{{0,60}}\}}
  | (?<!\d) %(?:\(\w{{1,40}}\)|\d\$)?-?\d{{0,2}}(?:\.\d)?l?[sdifx@](?![a-z])
  | (?<![\w%]) (?<!\d\s) (?:%\d(?![\d.,])|%[A-Z_]{{2,40}}%)
  | </?[a-zA-Z][\w:-]{{0,30}}(?:\s[\w:-]{{1,30}}="[^"<>]{{0,200}}"){{0,9}}\s?/?>
  | &(?:[a-z]{{2,8}}|\#\d{{1,6}}|\#x[0-9a-fA-F]{{1,5}});
"""
_HINT = re.compile(r"[/\\@{<&]|%\S|\.\w")  # every address has one, and most sentences have none

_NUMBER_CODE = re.compile(
    r"""
    (?<![\w.,/+-]) (?:
        \+\d{1,3}(?:[ \u00a0.-](?:\(\d{1,4}\)\s?\d{0,4}|\d{1,8})){3,6}  # telephone numbers
      | \(\d{3}\)\s?\d{3}-\d{4}
      | 0\d{1,3}(?:[ \u00a0]\d{2,4}){3,4}
      | \d{1,4}(?:-\d{1,7}){3,4} | \d{3}-\d{2,4}-\d{4}  # also ISBNs
      | [IVXL]{1,6}:\d{1,2}  # a paragraph of a treaty's article
    ) (?!\w)
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"[A-Za-z0-9À-ɏ_]++(?:(?:[-‑/]|\.(?=\d))[A-Za-z0-9À-ɏ_]++)*+")
# Periods, amounts and numbers with a unit or an ending: a translator changes these.
_NO_CODE = re.compile(
    r"(?:[QHTS][1-4]|[1-4][QH]|FY)(?:[-/]?\d{2,4})*|[QT][1-4][-/][QT][1-4]"
    r"|(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|ECU|Rs|No|no|pp?|Art|Fig)\.?\d.*"
    r"|[\d./-]+(?:-?[^\W\d]+\d?(?:/\w+)*)?"
)
_CODE_WITH_LEADING_NUMBER = re.compile(r"\d[DG]|\d+-[a-z][A-Z]\w*")  # 3D, 5G, 2019-nCoV


def find_addresses(text: str) -> Iterator[Span]:
    """URLs, e-mail addresses, paths, file names, placeholders and markup."""
    if not _HINT.search(text):
        return
    for match in _address_pattern().finditer(text):
        address = _without_punctuation(match[0]) if match["open_ended"] else match[0]
        yield Span(match.start(), match.start() + len(address))


@cache
def _address_pattern() -> re.Pattern[str]:
    return re.compile(_ADDRESS, re.VERBOSE)


def _without_punctuation(address: str) -> str:
    """Less the sentence's marks at its end; a bracket that it opened itself is its own."""
    trimmed = address.rstrip(".,;:!?…'’)]")
    is_open = trimmed.count("(") > trimmed.count(")")
    return trimmed + ")" if is_open and address[len(trimmed) :].startswith(")") else trimmed


def find_number_codes(text: str) -> Iterator[Span]:
    """Telephone numbers and the like, whose groups of digits are not quantities."""
    return (Span(*match.span()) for match in _NUMBER_CODE.finditer(text))


def find_codes(text: str, language: str) -> Iterator[Span]:
    """Mixtures of letters and digits: "WT/DS58/AB/R", and "COVID-19" in "post-COVID-19 era"."""
    translated = word_set("numbers.translated_acronyms", language)
    for token in _TOKEN.finditer(text):
        if token[0].isalpha():
            continue
        for span in _between_words(token, translated):
            code = span.of(text)
            if any(map(str.isdigit, code)) and (
                _CODE_WITH_LEADING_NUMBER.fullmatch(code) or not _is_changed(code)
            ):
                yield span


def _is_changed(code: str) -> bool:
    return len(code) <= 40 and bool(_NO_CODE.fullmatch(code))


def _between_words(token: re.Match[str], translated: frozenset[str]) -> Iterator[Span]:
    """The stretches of a hyphenated or slashed token that are not words to translate."""
    start = token.start()
    for part in re.finditer(r"[^-‑/]+", token[0]):
        word = part[0]
        is_word = word.isalpha() and len(word) > 1 and word[1:].islower()
        if is_word or (word in translated and token[0].count("/") < 3):
            if token.start() + part.start() > start:
                yield Span(start, token.start() + part.start() - 1)
            start = token.start() + part.end() + 1
    if start < token.end():
        yield Span(start, token.end())
