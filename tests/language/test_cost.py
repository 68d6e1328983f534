import subprocess
import sys
import time

import pytest

from assistant.language.literals import find_literals
from assistant.language.sentences import split_sentences
from assistant.language.typography import default_typography, typography_fixes
from assistant.language.words import find_words
from assistant.model.document import LanguagePair


def test_importing_loads_no_heavy_library():
    script = (
        "import sys\n"
        "from assistant.language import lemmas, literals, phrases, sentences, typography\n"
        "print(*{'babel', 'langcodes', 'pycrfsuite', 'regex', 'simplemma'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize(
    "piece", ["a", "1", " ", ".", "a.", "1,", "a-1", "A. ", '"(', "/a", "111 "]
)
def test_long_repetitive_text_takes_linear_time(piece):
    """At this length a quadratic search takes many seconds."""
    text = "x.y " + piece * (30_000 // len(piece)) + " 1"
    typography = default_typography("fr")
    start = time.process_time()
    split_sentences(text, "en")
    find_words(text)
    find_literals(text, LanguagePair("en", "fr"), typography)
    typography_fixes(text, typography)
    assert time.process_time() - start < 1.5
