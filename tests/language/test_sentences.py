from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.sentences import split_sentences

ROWS = Path(__file__).with_name("segments.tsv").read_text(encoding="utf-8").splitlines()[1:]

KINDS = {
    "ordinals": [
        ("de", "Die 10. Ministerkonferenz tagt im 21. Jahrhundert."),
        ("de", "Es waren 25. ¦Die anderen fehlten."),
        ("de", "Es gilt Artikel 5. ¦Ausnahmen gibt es nicht."),
        ("en", "There were 25. ¦Others stayed away."),
        ("en", "IV. Findings"),
        ("en", "3.2. Scope of the review. ¦It is narrow."),
        ("en", "It has two aims: 1. Growth and jobs."),
    ],
    "ellipses": [
        ("en", "It waited... and waited… ¦Nothing came."),
        ("en", "The text reads “Members [...] Parties shall comply”."),
        ("en", "It ended . . . ¦Then it began again."),
        ("en", "Well... I think so."),
    ],
    "quotations": [
        ("en", '"Is it so?" he asked. ¦"It is." ¦They left.'),
        ("en", "He said ‘no.’ ¦(Nobody heard.) ¦It passed."),
        ("fr", "Il a dit : « C’est fini. » ¦Personne n’a bougé."),
        ("fr", 'Il a dit : " C’est fini. " ¦Personne n’a bougé. ¦" Soit. "'),
        ("de", "Er sagte: „Halt.“ ¦Niemand ging."),
        ("ru", "— Вы согласны? — спросил он. ¦— Да."),
        ("zh", "他说：“好。”¦会议结束！¦20 人出席。"),
        ("ja", "「終わりです。」と言った。¦会議を開く。"),
    ],
    "initials": [
        ("en", "J. A. Smith met George W. Bush in the U.S. ¦They talked."),
        ("en", "See Annex B. ¦Members agreed."),
        ("en", "It took 5 ms. ¦Ms. Lee timed it."),
        ("en", "Acme Inc. Chairman Lee spoke at 3 p.m. ¦The rest listened."),
        ("fr", "J.-P. Martin est venu. ¦L’accord tient."),
        ("ru", "А. С. Пушкин жил в г. Москва в 1826 г. ¦Многие помнят."),
    ],
    "note numbers": [
        ("en", "The panel agreed.12 ¦Members did not."),
        ("en", "The panel agreed.¹² ¦Members did not.[3][4] ¦It ended."),
        ("en", "It was adopted in 2019.7 ¦The rest followed."),
        ("en", "Tariffs average 3.12 US cents, see p.12 Annex B."),
    ],
    "stray punctuation": [("en", "It ended. ..."), ("en", "... It began. )"), ("fr", "Quoi ?! »")],
    "white space": [
        ("en", "The panel\nmet twice.\n¦It agreed."),
        ("en", "A heading\n\n¦Its text"),
    ],
    "asides": [("en", "The duty (it is new. Few pay it) applies. ¦mRNA is exempt.")],
    "general rules": [
        ("hi", "बैठक हुई। ¦सब आए।"),
        ("ur", "اجلاس ہوا۔ ¦سب آئے۔"),
        ("sv", "Mötet hölls t.ex. i maj. ¦Alla kom."),
    ],
}


@pytest.mark.parametrize(
    ("language", "marked"),
    [row.split("\t") for row in ROWS] + [case for cases in KINDS.values() for case in cases],
)
def test_text_splits_at_the_marks(language, marked):
    text = marked.replace("¦", "")
    sentences = [span.of(text) for span in split_sentences(text, language)]
    assert sentences == [sentence.strip() for sentence in marked.split("¦")]


def test_a_variant_has_its_language_s_abbreviations():
    assert len(split_sentences("Mme. Roy est là.", "fr-CA")) == 1


@given(st.lists(st.sampled_from([*' \n.?。…"»()1', "The", "word", "Mr", " A"])).map("".join))
def test_sentences_are_trimmed_hold_words_and_lose_nothing(text):
    sentences = [span.of(text) for span in split_sentences(text, "en")]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert len(sentences) < 2 or all(any(map(str.isalnum, s)) for s in sentences)
