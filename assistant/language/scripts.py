"""The scripts that put no space between words, as ranges for a character class.

Search indexes, lexicons and term keys are built on these, so a change must raise their versions.
"""

HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = "\u3040-\u309f"
KATAKANA = "\u30a0-\u30ff\uff66-\uff9f"
SOUTH_EAST_ASIAN = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer

UNSPACED = HAN + HIRAGANA + KATAKANA + SOUTH_EAST_ASIAN
BY_CHARACTER = HAN + HIRAGANA + SOUTH_EAST_ASIAN  # a run of katakana, though, is mostly one word
