"""Builds the lists of general word frequencies that ship with Foreword, from wordfreq.

uv run --with wordfreq==3.1.1 packaging/build_frequencies.py
"""

import gzip
from itertools import groupby
from pathlib import Path

from wordfreq import freq_to_zipf, get_frequency_dict, top_n_list

FOLDER = Path(__file__).parents[1] / "resources/assistant_resources/language/frequencies"
WORDS = dict.fromkeys(("ar", "de", "es", "fr", "it", "nl", "pt", "ro", "ru"), 15_000)
WORDS |= {"en": 25_000, "zh": 40_000}  # the Chinese list also cuts text into words

CREDIT = """\
# The commonest words, by Zipf value. CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
# Shortened and rounded from wordfreq 3.1.1, by Robyn Speer: https://github.com/rspeer/wordfreq
# Its sources include Wikipedia, Google Books Ngrams, the Leeds Internet Corpus, ParaCrawl,
# OpenSubtitles, and the freely available SUBTLEX lists of Marc Brysbaert and colleagues.
"""


def listed(language: str, count: int) -> str:
    frequencies, words = get_frequency_dict(language), top_n_list(language, count)
    rated = sorted((-round(freq_to_zipf(frequencies[w]), 1), w) for w in words if w.isalpha())
    lines = (
        f"{-zipf} {' '.join(word for _, word in group)}\n"
        for zipf, group in groupby(rated, key=lambda pair: pair[0])
    )
    return CREDIT + "".join(lines)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for language, count in WORDS.items():
        packed = gzip.compress(listed(language, count).encode(), mtime=0)
        (FOLDER / f"{language}.txt.gz").write_bytes(packed)
