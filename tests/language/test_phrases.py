import shutil

import pytest

from assistant.language import tagging
from assistant.language.phrases import noun_phrases
from assistant.language.tagging import tag_words
from assistant.language.words import find_words


def tags(text, language="en"):
    return [word.tag for word in tag_words(text, language)]


def test_the_context_decides_a_word_s_tag():
    assert tags("They report that the report is late.") == (
        ["PRON", "VERB", "SCONJ", "DET", "NOUN", "AUX", "ADJ"]
    )


def test_tagged_words_are_the_words():
    text = "“Don't,” said the panel's chair (twice)."
    assert [word.span for word in tag_words(text, "en-GB")] == find_words(text)
    assert tags("…") == []


def test_a_language_without_a_tagger_gets_a_neutral_tag():
    assert tags("Le comité siège.", "fr") == ["X", "X", "X"]


def test_the_model_loads_from_a_path_in_any_script(tmp_path, monkeypatch):
    monkeypatch.setattr(tagging, "MODEL", tmp_path / "модель 模型.gz")
    shutil.copy(tagging.FOLDER / "en.crfsuite.gz", tagging.MODEL)
    tagging._load.cache_clear()
    assert tags("the duty") == ["DET", "NOUN"]


@pytest.mark.parametrize(
    "marked",
    [
        "[Members] may apply such [safeguard measures] in a [bonded warehouse].",
        "[Severe acute respiratory syndrome] was found in several other [countries].",
        "The [World Trade Organization] has reviewed many [tariff-rate quotas].",
        "The [panel]'s [report] lists 25 [least developed countries].",
        "The [most favoured nation clause] helps [less developed regions].",
        "They took the [measures] necessary for their [farmers], [traders] and [banks].",
        "[Safeguard Measures] And [Tariff Quotas]",
        "[SAFEGUARD MEASURES] IN THE [STEEL SECTOR]",
        "[Bonded warehouses]",
    ],
)
def test_english_noun_phrases(marked):
    text = marked.replace("[", "").replace("]", "")
    expected = [part.partition("]")[0] for part in marked.split("[")[1:]]
    assert [span.of(text) for span in noun_phrases(text, "en")] == expected


def test_other_languages_have_runs_between_stop_words():
    text = "L’accord commercial, les 3 contingents tarifaires et la douane."
    phrases = [span.of(text) for span in noun_phrases(text, "fr")]
    assert phrases == ["accord commercial", "contingents tarifaires", "douane"]
